//! The parts of a pose that are not in its columns: the camera, the fade and clips.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::frame::{Frame, Staging};
use super::liveness::Phase;
use super::shots::CameraIndex;
use crate::camera::Camera;
use crate::draft::Clip;
use crate::sequence::Program;
use crate::value::Fade;

#[derive(Clone, Debug)]
pub(crate) struct ClipState {
    pub(crate) role: u32,
    pub(crate) name: Arc<str>,
    pub(crate) time: Time,
    pub(crate) weight: f32,
}

#[derive(Debug)]
pub(crate) struct Extras {
    /// In world space.
    pub(crate) camera: Option<Camera>,
    live_camera: Option<CameraIndex>,
    pub(crate) fade: Option<Fade>,
    pub(crate) clips: Vec<ClipState>,
}

impl Extras {
    pub(super) fn new(program: &Program) -> Self {
        let lists = program.instances.iter().flat_map(|instance| &instance.part.clips);
        let room = lists.map(|list| list.clips.len().min(4)).sum();
        Self { camera: None, live_camera: None, fade: None, clips: Vec::with_capacity(room) }
    }

    fn find_camera(&mut self, frame: &Frame, program: &Program, staging: Staging<'_>) {
        (self.live_camera, self.camera) = match staging.camera {
            Some(forced @ (instance, camera)) => {
                let rig = &program.instances[instance as usize].part.cameras[camera as usize];
                Some((forced, frame.camera(program, instance, rig)))
            }
            None => frame.live_camera(program, self.live_camera),
        }
        .unzip();
        if let (Some(camera), Some(origin)) = (&mut self.camera, staging.origin) {
            super::camera::put_in_world(camera, origin);
        }
    }

    pub(super) fn evaluate(&mut self, frame: &Frame, program: &Program, staging: Staging<'_>) {
        // What is left after the end has no camera, and looking at it must not count as a cut.
        if frame.live.root.phase == Phase::Running {
            self.find_camera(frame, program, staging);
        }
        self.clips.clear();
        let mut last_fade = None;
        for (instance, index) in program.instances.iter().zip(0..) {
            let place = frame.live.place(index);
            let live =
                |track: u32| Some(instance.tracks[track as usize]).filter(|&track| frame.live.tracks[track as usize]);
            for curve in &instance.part.fades {
                if let Some(track) =
                    live(curve.track).filter(|track| last_fade.is_none_or(|(last, _, _)| *track > last))
                {
                    last_fade = Some((track, curve, place.time));
                }
            }
            for list in
                instance.part.clips.iter().filter(|list| place.phase == Phase::Running && live(list.track).is_some())
            {
                list.spans.touching(place.time, place.time, &mut |found| {
                    let (name, clip) = &list.clips[found as usize];
                    if place.time < clip.end || place.time == instance.part.length {
                        let (time, weight) = play_clip(clip, place.time);
                        self.clips.push(ClipState {
                            role: instance.roles[list.role as usize],
                            name: name.clone(),
                            time,
                            weight,
                        });
                    }
                });
            }
        }
        self.fade = last_fade
            .map(|(_, curve, time)| Fade::new(curve.opacity.sample(time).clamp(0.0, 1.0), curve.color.sample(time)));
    }
}

/// The clip's own time and its weight.
fn play_clip(clip: &Clip, now: Time) -> (Time, f32) {
    let ramp = |distance: Time, length: Time| {
        if distance >= length { 1.0 } else { distance.ticks() as f64 / length.ticks() as f64 }
    };
    let elapsed = i128::from((now - clip.start).ticks()) * i128::from(clip.rate.numerator())
        / i128::from(clip.rate.denominator());
    let elapsed = Time::from_ticks(elapsed.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
    (
        clip.offset + elapsed,
        f64::min(ramp(now - clip.start, clip.blend_in), ramp(clip.end - now, clip.blend_out)) as f32,
    )
}
