//! The parts of a pose that are not in its columns: the camera, the fade and clips.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::camera::{self, Cameras};
use super::clocks::Phase;
use super::scene::Scene;
use super::shots::{self, LiveCamera};
use super::staging::Staging;
use crate::camera::Camera;
use crate::draft::Clip;
use crate::index::RoleId;
use crate::sequence::{CameraRef, Program};
use crate::value::Fade;

/// One of the game's own animation clips, as it plays now.
#[derive(Clone, Debug)]
pub(crate) struct ClipState {
    pub(crate) role: RoleId,
    pub(crate) name: Arc<str>,
    pub(crate) time: Time,
    pub(crate) weight: f32,
}

#[derive(Debug)]
pub(crate) struct Extras {
    /// In world space. Its jump flag stays set from one evaluation to the next until it is cleared.
    pub(crate) camera: Option<Camera>,
    camera_source: Option<CameraRef>,
    cameras: Cameras,
    pub(crate) fade: Option<Fade>,
    pub(crate) clips: Vec<ClipState>,
}

impl Extras {
    pub(super) fn new(program: &Program) -> Self {
        // Room for a few clips of each track to overlap.
        let lists = program.instances.iter().flat_map(|instance| &instance.draft.clips);
        let room = lists.map(|list| list.clips.len().min(4)).sum();
        let cameras = Cameras::new(program);
        Self { camera: None, camera_source: None, cameras, fade: None, clips: Vec::with_capacity(room) }
    }

    pub(super) fn evaluate(&mut self, scene: Scene<'_>, staging: Staging<'_>) {
        // What is left after the end has no camera, and looking at it must not count as a cut.
        if scene.pose.clocks.root().phase == Phase::Running {
            self.evaluate_camera(scene, staging);
        }
        self.evaluate_clips(scene);
        self.fade = scene.pose.live.fade.map(|(instance, index)| {
            let curve = &scene.program.instances[instance].draft.fades[index];
            let time = scene.pose.clocks.of(instance).time;
            Fade::new(curve.opacity.sample(time).clamp(0.0, 1.0), curve.color.sample(time))
        });
    }

    fn evaluate_camera(&mut self, scene: Scene<'_>, staging: Staging<'_>) {
        let live = match staging.camera {
            Some(source) => Some(LiveCamera { source, camera: self.cameras.evaluate(scene, source) }),
            None => shots::live_camera(scene, &mut self.cameras, self.camera_source),
        };
        let had_jumped = self.camera.as_ref().is_some_and(|camera| camera.jump);
        self.camera_source = live.as_ref().map(|live| live.source);
        self.camera = live.map(|live| live.camera);
        if let Some(camera) = &mut self.camera {
            camera.jump |= had_jumped;
            if let Some(origin) = staging.origin {
                camera::put_in_world(camera, origin);
            }
        }
    }

    fn evaluate_clips(&mut self, scene: Scene<'_>) {
        self.clips.clear();
        for &instance in scene.pose.clocks.running() {
            let own = &scene.program.instances[instance];
            let now = scene.pose.clocks.of(instance).time;
            for list in own.draft.clips.iter().filter(|list| scene.pose.live.tracks[own.tracks[list.track]]) {
                list.by_time.touching(now, now, &mut |index| {
                    let (name, clip) = &list.clips[index];
                    // A clip also plays on its end if the sequence ends there.
                    if now < clip.end || now == own.draft.length {
                        self.clips.push(ClipState {
                            role: own.roles[list.role],
                            name: name.clone(),
                            time: clip_time(clip, now),
                            weight: clip_weight(clip, now),
                        });
                    }
                });
            }
        }
    }
}

fn clip_time(clip: &Clip, now: Time) -> Time {
    let elapsed = i128::from((now - clip.start).ticks());
    let scaled = elapsed * i128::from(clip.rate.numerator()) / i128::from(clip.rate.denominator());
    clip.offset + Time::from_ticks(scaled.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

fn clip_weight(clip: &Clip, now: Time) -> f32 {
    let ramp = |distance: Time, length: Time| {
        if distance >= length { 1.0 } else { distance.ticks() as f64 / length.ticks() as f64 }
    };
    f64::min(ramp(now - clip.start, clip.blend_in), ramp(clip.end - now, clip.blend_out)) as f32
}
