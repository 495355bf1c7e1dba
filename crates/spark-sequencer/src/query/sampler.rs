//! Sampling a sequence, and listing its cues.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::pose::{Cue, NameIndex, Pose, RolePose, SampledClip, TimedCue};
use super::voices::{SampledVoice, voices_at};
use crate::camera::Camera;
use crate::cues::{CueHit, CueKey, HitKind, LapBudget, Pass, gather};
use crate::draft::{SubtitleCue, VariableValue};
use crate::error::Error;
use crate::eval::{Epoch, Evaluator, Nowhere, OutputSpace, Phase, Staging};
use crate::index::{Id, RoleId, Table, TrackId};
use crate::pose::shake_camera;
use crate::sequence::{CameraRef, CueData, Program, Selection, Sequence, TrackRef, TrackSet};
use crate::sink::SampledSpan;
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
            enabled: selection.enabled(self.program()),
            selection,
            only: None,
            space: OutputSpace::Parent,
            camera: None,
            evaluator: None,
            epoch: Epoch::default(),
        }
    }
}

/// Samples a sequence with options, and keeps its working space from one time to the next.
///
/// ```
/// use spark_sequencer::{Draft, Role, Transform, TransformTrack};
///
/// let sequence = Draft::new("ride")
///     .role(Role::new("rider").parent("cart").rest(Transform::at([0.0, 1.0, 0.0])))
///     .track("Cart", TransformTrack::new("cart").position([(0.0, [0.0, 0.0, 0.0]), (2.0, [8.0, 0.0, 0.0])]))
///     .build()?;
/// let mut sampler = sequence.sampler().world_space();
/// let rider = sampler.sample(1.0).role("rider").map(|rider| rider.transform.position);
/// assert_eq!(rider, Some(Some([4.0, 1.0, 0.0])));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Sampler {
    sequence: Sequence,
    selection: Selection,
    only: Option<Vec<TrackId>>,
    enabled: TrackSet,
    space: OutputSpace,
    camera: Option<CameraRef>,
    evaluator: Option<Evaluator>,
    /// A new one begins whenever other tracks play.
    epoch: Epoch,
}

impl Clone for Sampler {
    /// The clone has the same options, and working space of its own.
    fn clone(&self) -> Self {
        Self {
            sequence: self.sequence.clone(),
            selection: self.selection.clone(),
            only: self.only.clone(),
            enabled: self.enabled.clone(),
            evaluator: None,
            ..*self
        }
    }
}

impl Sampler {
    /// Picks the language, as [`Playback::set_language`](crate::Playback::set_language) does.
    pub fn language(mut self, language: &str) -> Self {
        self.selection.language = Some(language.into());
        self.select()
    }

    /// Picks among the audio tracks, as [`Playback::set_voice_language`](crate::Playback::set_voice_language) does.
    pub fn voice_language(mut self, language: &str) -> Self {
        self.selection.voice_language = Some(language.into());
        self.select()
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// If there is no such variable, or `value` is of another type or not finite.
    pub fn variable(mut self, name: &str, value: impl Into<VariableValue>) -> Result<Self, Error> {
        let value = value.into();
        let program = self.sequence.program();
        self.selection.set_value(program, program.variables.check(name, &value)?, &value);
        Ok(self.select())
    }

    /// Gives every role, the virtual ones too, with its whole transform in the world.
    pub fn world_space(self) -> Self {
        Self { space: OutputSpace::World, evaluator: None, ..self }
    }

    /// Looks through the camera track called `name`, whether it is live or not.
    ///
    /// # Errors
    /// If there is no such camera.
    pub fn camera(self, name: &str) -> Result<Self, Error> {
        let found = self.sequence.program().instances.with_ids().find_map(|(instance, own)| {
            let (camera, _) = own.draft.cameras.with_ids().find(|(_, rig)| rig.name.as_deref() == Some(name))?;
            Some(CameraRef { instance, camera })
        });
        Ok(Self { camera: Some(found.ok_or_else(|| Error::unknown("camera", name))?), ..self })
    }

    /// Turns tracks on or off.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn track_enabled(mut self, track: impl Into<TrackRef>, enabled: bool) -> Result<Self, Error> {
        let TrackRef(key) = track.into();
        self.selection.switch(self.sequence.program(), key, enabled, &mut self.enabled, |_, _| {})?;
        self.epoch.advance();
        // One track alone ignores what is turned on or off.
        Ok(if self.only.is_some() { self.select() } else { self })
    }

    /// Samples one track alone, even if it is disabled or in another language. A sequence track brings its children.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn only_track(mut self, track: impl Into<TrackRef>) -> Result<Self, Error> {
        let TrackRef(key) = track.into();
        self.only = Some(key.find(self.sequence.program())?.to_vec());
        Ok(self.select())
    }

    fn select(mut self) -> Self {
        self.epoch.advance();
        let program = self.sequence.program();
        let enabled = match &self.only {
            Some(tracks) => self.selection.alone(program, tracks),
            None => self.selection.enabled(program),
        };
        Self { enabled, ..self }
    }

    /// The pose at `time`, which is clamped to the duration and not looped. One that is not finite counts as 0.
    pub fn sample(&mut self, time: impl IntoTime) -> Pose {
        let time = self.sequence.program().clamp(time.into_time().unwrap_or_default());
        let shown = self.shown_at(time);
        let subtitles = shown.iter().filter_map(|hit| self.subtitle(hit)).collect();
        let spans = shown.iter().filter_map(|hit| self.span(hit)).collect();
        let time_scale = self.sequence.program().time_scale_at(&self.enabled, time);
        let presence = presence(self.sequence.program(), &self.enabled, time);
        let evaluator = self.evaluator.get_or_insert_with(|| Evaluator::new(&self.sequence, self.space));
        evaluator.locate(time, Phase::Running, &self.enabled);
        evaluator.evaluate(Staging { origin: None, camera: self.camera, epoch: self.epoch, live: None }, &mut Nowhere);

        let (roles, by_name) = role_poses(evaluator, &presence);
        let extras = evaluator.extras();
        let camera = extras.and_then(|extras| {
            let mut camera = Camera { jump: false, ..extras.view.as_ref()?.camera.clone() };
            shake_camera(&mut camera, &extras.shakes);
            Some(camera)
        });
        Pose { time, camera, roles, subtitles, fade: extras.and_then(|extras| extras.fade), spans, time_scale, by_name }
    }

    /// The voices that a seek to `time` starts, in track order. `length_of` stands in for
    /// [`AudioSink::length`](crate::AudioSink::length).
    pub fn voices_at(&self, time: impl IntoTime, mut length_of: impl FnMut(&str) -> Option<Time>) -> Vec<SampledVoice> {
        let program = self.sequence.program();
        let time = program.clamp(time.into_time().unwrap_or_default());
        voices_at(program, &self.enabled, time, &mut |sound| length_of(sound).map(|length| length.max(Time::ZERO)))
    }

    /// The events, sounds, subtitles and spans that begin as the playhead moves from `from` to `to`, in order: those in
    /// `(from, to]`, or in `[to, from)` backwards. A negative `from` takes in the cues at 0.
    ///
    /// Holds, `goto`s and the sequence's own loop play no part. Children repeat for at most 1,024 laps, or until
    /// there are 100,000 cues, and then give only their last lap.
    pub fn cues_between(&self, from: impl IntoTime, to: impl IntoTime) -> Vec<TimedCue> {
        let (Ok(from), Ok(to)) = (from.into_time(), to.into_time()) else { return Vec::new() };
        let mut pass = Pass::beyond(from, to);
        pass.first = pass.first.max(Time::ZERO);
        pass.last = pass.last.min(self.sequence.duration().unwrap_or(Time::MAX));
        if from == to || pass.first > pass.last {
            return Vec::new();
        }
        let timed = |hit: &CueHit| {
            let time = match hit.kind {
                HitKind::Subtitle { edges, .. } => edges.entry(pass.backwards),
                HitKind::Span { at, .. } => at,
                HitKind::Event { .. } | HitKind::Voice { .. } | HitKind::PlayEnds(_) => hit.tick,
            };
            Some(TimedCue { time, cue: self.cue(hit)? })
        };
        self.hits(pass).iter().filter_map(timed).collect()
    }

    /// The subtitles and spans that cover `time`, in the order that a player keeps them in.
    fn shown_at(&self, time: Time) -> Vec<CueHit> {
        let mut hits = self.hits(Pass::arriving(time, false));

        hits.sort_by_key(|hit| {
            let (HitKind::Subtitle { cue, range, .. } | HitKind::Span { cue, range, .. }) = hit.kind else {
                return None;
            };
            let instance = &self.sequence.program().instances[hit.instance];
            Some(CueKey { start: range.first, track: instance.tracks[instance.draft.cues.entries[cue].track], cue })
        });
        hits
    }

    fn subtitle(&self, hit: &CueHit) -> Option<Arc<SubtitleCue>> {
        if let Cue::Subtitle(subtitle) = self.cue(hit)? { Some(subtitle) } else { None }
    }

    fn filled(&self, cue: Arc<SubtitleCue>) -> Arc<SubtitleCue> {
        // Most lines name no variable, and so need no values.
        if !cue.text.contains('{') {
            return cue;
        }
        let program = self.sequence.program();
        program.variables.fill_subtitle(&cue, &self.selection.values(program))
    }

    fn span(&self, hit: &CueHit) -> Option<SampledSpan> {
        let HitKind::Span { cue, .. } = hit.kind else { return None };
        let program = self.sequence.program();
        let instance = &program.instances[hit.instance];
        let entry = &instance.draft.cues.entries[cue];
        let CueData::Span(span) = &entry.data else { return None };
        Some(SampledSpan {
            span: span.clone(),
            // The hit has the time that a beginning is reported with, which is that of an edge.
            time: span.time_at(program.local_time(hit.instance, hit.tick)),
            role: entry.role.map(|role| program.roles[instance.roles[role]].name.clone()),
        })
    }

    fn hits(&self, pass: Pass) -> Vec<CueHit> {
        let mut hits = Vec::new();
        gather(self.sequence.program(), &self.enabled, pass, &mut |_| None, &mut LapBudget::new(), &mut hits);
        hits
    }

    fn cue(&self, hit: &CueHit) -> Option<Cue> {
        let cues = &self.sequence.program().instances[hit.instance].draft.cues;
        Some(match cues.entries[hit.kind.cue()?].data.clone() {
            CueData::Event(cue) => Cue::Event(cue),
            CueData::Audio(sound) => Cue::Audio(sound.cue.clone()),
            CueData::Subtitle(cue) => Cue::Subtitle(self.filled(cue)),
            CueData::Span(span) => Cue::Span(span.cue.clone()),
        })
    }
}

/// Whether a role is in a pose.
#[derive(Clone, Debug)]
enum Presence {
    IfDriven,
    Spawned(Arc<str>),
    Unspawned,
}

/// Empty if no role is spawned.
fn presence(program: &Program, enabled: &TrackSet, time: Time) -> Table<RoleId, Presence> {
    if program.spawns.actors.is_empty() {
        return Table::default();
    }
    let mut all: Table<_, _> = program
        .roles
        .iter()
        .map(|role| if role.is_spawned { Presence::Unspawned } else { Presence::IfDriven })
        .collect();
    let mut present = Vec::new();
    program.spawns_at(enabled, time, |range| present.push(range.actor));
    // Of several actors, the last has the role.
    present.sort_unstable();
    for actor in present.into_iter().map(|actor| &program.spawns.actors[actor]) {
        all[actor.role] = Presence::Spawned(actor.spawn.prefab.as_str().into());
    }
    all
}

/// The roles that are spawned now, and the others of which something is driven.
fn role_poses(evaluator: &Evaluator, presence: &[Presence]) -> (Vec<RolePose>, NameIndex) {
    let program = evaluator.sequence().program();
    let role_pose = |role: RoleId| {
        let transform = match evaluator.space() {
            OutputSpace::Parent => evaluator.transform(role),
            OutputSpace::World => evaluator.world_transform(role).into(),
        };
        RolePose {
            name: program.roles[role].name.clone(),
            transform,
            properties: Vec::new(),
            clips: Vec::new(),
            prefab: None,
        }
    };
    let mut all: Table<RoleId, RolePose> = program.roles.ids().map(role_pose).collect();
    for (id, property) in program.properties.with_ids() {
        if let Some(value) = evaluator.property(id) {
            all[property.role].properties.push((property.path.clone(), value.clone()));
        }
    }
    for clip in evaluator.extras().iter().flat_map(|extras| &extras.clips) {
        all[clip.role].clips.push(SampledClip { clip: clip.name.clone(), time: clip.time, weight: clip.weight });
    }

    let mut driven = Vec::new();
    let mut places: Table<RoleId, Option<usize>> = Table::default();
    for (index, mut role) in all.into_vec().into_iter().enumerate() {
        let is_driven = match presence.get(index).unwrap_or(&Presence::IfDriven) {
            Presence::IfDriven
                if program.roles[RoleId::new(index)].is_virtual && evaluator.space() == OutputSpace::Parent =>
            {
                false
            }
            Presence::IfDriven => {
                role.transform != PartialTransform::NONE || !role.properties.is_empty() || !role.clips.is_empty()
            }
            Presence::Spawned(prefab) => {
                role.prefab = Some(prefab.clone());
                true
            }
            Presence::Unspawned => false,
        };
        places.push(is_driven.then_some(driven.len()));
        if is_driven {
            driven.push(role);
        }
    }
    let by_name = program.roles_by_name.iter().filter_map(|&(hash, role)| Some((hash, places[role]?))).collect();
    (driven, NameIndex(by_name))
}
