use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::{Cue, Pose, RolePose, SampledClip, TimedCue};
use crate::camera::Camera;
use crate::cues::{Firing, Found, Gatherer, MAX_LAPS, Pass, What};
use crate::error::Error;
use crate::eval::{Frame, Nowhere, Staging};
use crate::sequence::{CueData, Selection, Sequence, TrackRef};
use crate::value::PartialTransform;

impl Sequence {
    /// The pose at `time`, which is clamped to the duration and not looped. It has the same bits as a player's.
    /// Whatever a player would read from the game is taken from the rest poses.
    ///
    /// To sample many times, or with options, use [`sampler`](Self::sampler).
    pub fn sample(&self, time: impl IntoTime) -> Pose {
        self.sampler().sample(time)
    }

    /// The cues that are reached in moving from `from` to `to`, as [`Sampler::cues_between`] lists them.
    pub fn cues_between(&self, from: impl IntoTime, to: impl IntoTime) -> Vec<TimedCue> {
        self.sampler().cues_between(from, to)
    }

    /// Something to sample this sequence with, in its first language.
    pub fn sampler(&self) -> Sampler {
        let selection = Selection::default();
        Sampler {
            sequence: self.clone(),
            enabled: selection.enabled(&self.0),
            selection,
            only: None,
            world_space: false,
            camera: None,
            frame: None,
        }
    }
}

/// Samples a sequence with options, and keeps its working space from one time to the next.
#[derive(Debug)]
#[must_use]
pub struct Sampler {
    sequence: Sequence,
    selection: Selection,
    only: Option<Vec<usize>>,
    enabled: Arc<[bool]>,
    world_space: bool,
    camera: Option<(u32, u32)>,
    frame: Option<Frame>,
}

impl Clone for Sampler {
    /// The clone has the same options, and working space of its own.
    fn clone(&self) -> Self {
        let (sequence, selection, only, enabled) =
            (self.sequence.clone(), self.selection.clone(), self.only.clone(), self.enabled.clone());
        Self { sequence, selection, only, enabled, frame: None, ..*self }
    }
}

impl Sampler {
    /// Picks the language, as [`Playback::set_language`](crate::Playback::set_language) does.
    pub fn language(mut self, language: &str) -> Self {
        self.selection.language = Some(language.into());
        self.select()
    }

    /// Gives every role, with its whole transform in the world.
    pub fn world_space(self) -> Self {
        Self { world_space: true, frame: None, ..self }
    }

    /// Looks through the camera track called `name`, whether it is live or not.
    ///
    /// # Errors
    /// If there is no such camera.
    pub fn camera(self, name: &str) -> Result<Self, Error> {
        let found = self.sequence.0.instances.iter().zip(0..).find_map(|(instance, index)| {
            Some((index, instance.part.cameras.iter().position(|rig| rig.name.as_deref() == Some(name))? as u32))
        });
        Ok(Self { camera: Some(found.ok_or_else(|| Error::unknown("camera", name))?), ..self })
    }

    /// Turns tracks on or off.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn track_enabled(mut self, track: impl Into<TrackRef>, enabled: bool) -> Result<Self, Error> {
        let TrackRef(key) = track.into();
        key.find(&self.sequence.0)?;
        self.selection.set(key, enabled);
        Ok(self.select())
    }

    /// Samples one track alone, even if it is disabled or in another language. A sequence track brings its children.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn only_track(mut self, track: impl Into<TrackRef>) -> Result<Self, Error> {
        self.only = Some(track.into().0.find(&self.sequence.0)?);
        Ok(self.select())
    }

    fn select(self) -> Self {
        let program = &*self.sequence.0;
        let enabled = match &self.only {
            Some(tracks) => self.selection.alone(program, tracks),
            None => self.selection.enabled(program),
        };
        Self { enabled, ..self }
    }

    /// The pose at `time`, which is clamped to the duration and not looped. One that is not finite counts as 0.
    pub fn sample(&mut self, time: impl IntoTime) -> Pose {
        let program = &*self.sequence.0;
        let time = program.clamp(time.into_time().unwrap_or_default());
        let frame = self.frame.get_or_insert_with(|| Frame::new(program, self.world_space));
        frame.locate(program, time, &self.enabled, false);
        frame.evaluate(program, Staging { origin: None, camera: self.camera }, &mut Nowhere);

        let roles = program.roles.iter().enumerate().map(|(index, role)| {
            let transform = if self.world_space {
                frame.world_transform(index).into()
            } else {
                frame.columns.read(frame.output(program, index).1)
            };
            RolePose { name: role.name.clone(), transform, properties: Vec::new(), clips: Vec::new() }
        });
        let mut pose = Pose { time, roles: roles.collect(), ..Pose::default() };
        for (index, property) in
            program.properties.iter().enumerate().filter(|(index, _)| frame.drives_property(*index))
        {
            pose.roles[property.role as usize].properties.push((property.path.clone(), frame.values[index].clone()));
        }
        if let Some(extras) = &frame.extras {
            (pose.camera, pose.fade) =
                (extras.camera.clone().map(|camera| Camera { jump: false, ..camera }), extras.fade);
            for clip in &extras.clips {
                pose.roles[clip.role as usize].clips.push(SampledClip {
                    clip: clip.name.clone(),
                    time: clip.time,
                    weight: clip.weight,
                });
            }
        }
        pose.roles.retain(|role| {
            role.transform != PartialTransform::NONE || !role.properties.is_empty() || !role.clips.is_empty()
        });

        let mut showing = self.gather(Pass::showing(time));
        showing.sort_by_key(|found| {
            let (What::Subtitle { cue, span, .. }, own) = (found.what, &program.instances[found.instance as usize])
            else {
                return None;
            };
            Some((span.first, own.tracks[own.part.cues.entries[cue as usize].track as usize], cue))
        });
        let subtitles =
            showing.iter().filter_map(|found| if let Cue::Subtitle(cue) = self.cue(found)? { Some(cue) } else { None });
        Pose { subtitles: subtitles.collect(), ..pose }
    }

    /// The events, sounds and subtitles that begin as the playhead moves from `from` to `to`, in order: those in
    /// `(from, to]`, or in `[to, from)` backwards. A negative `from` takes in the cues at 0.
    ///
    /// Holds, `goto`s and the sequence's own loop play no part. Children give at most 1,024 laps.
    pub fn cues_between(&self, from: impl IntoTime, to: impl IntoTime) -> Vec<TimedCue> {
        let (Ok(from), Ok(to)) = (from.into_time(), to.into_time()) else { return Vec::new() };
        let pass = Pass::beyond(from, to, Firing::Everything);
        let pass = Pass {
            first: pass.first.max(Time::ZERO),
            last: pass.last.min(self.sequence.duration().unwrap_or(Time::MAX)),
            ..pass
        };
        let found = if from != to && pass.first <= pass.last { self.gather(pass) } else { Vec::new() };
        let time = |found: &Found| {
            if let What::Subtitle { edges, .. } = found.what { edges[usize::from(pass.backwards)] } else { found.tick }
        };
        found.iter().filter_map(|found| Some(TimedCue { time: time(found), cue: self.cue(found)? })).collect()
    }

    fn gather(&self, pass: Pass) -> Vec<Found> {
        let (program, mut found) = (&*self.sequence.0, Vec::new());
        let (seams_left, silent_laps) = (&mut (MAX_LAPS - 1), &mut 0);
        Gatherer {
            program,
            enabled: &self.enabled,
            pass,
            length_of: &mut |_| None,
            seams_left,
            silent_laps,
            found: &mut found,
        }
        .gather();
        found
    }

    fn cue(&self, found: &Found) -> Option<Cue> {
        let (What::Event { cue } | What::Voice { cue, .. } | What::Subtitle { cue, .. }) = found.what else {
            return None;
        };
        Some(match self.sequence.0.instances[found.instance as usize].part.cues.entries[cue as usize].data.clone() {
            CueData::Event(cue) => Cue::Event(cue),
            CueData::Audio(cue) => Cue::Audio(cue),
            CueData::Subtitle(cue) => Cue::Subtitle(cue),
        })
    }
}
