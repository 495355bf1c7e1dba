//! The parts of a pose that are not in its columns: the camera, shakes, the fade and clips.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Curve, Noise, Time};

use super::blended_camera::BlendedCamera;
use super::camera::Cameras;
use super::clocks::Phase;
use super::groups;
use super::memory::{TurnKey, ViewSource};
use super::scene::Scene;
use super::shots::Crew;
use super::staging::Staging;
use crate::draft::Clip;
use crate::index::{RoleId, TrackId};
use crate::pose::{Origin, ShakeSample, ShakeSource, Turn, View, ramp, widen};
use crate::sequence::{Program, ShakeAt};
use crate::value::Fade;

/// One of the game's own animation clips, as it plays now.
#[derive(Clone, Debug)]
pub(crate) struct ClipState {
    pub(crate) role: RoleId,
    pub(crate) name: Arc<str>,
    pub(crate) time: Time,
    pub(crate) weight: f32,
    pub(crate) track: TrackId,
    /// Its place in that track.
    pub(crate) index: usize,
    /// Whether a child that it is in has just crossed a seam.
    pub(crate) has_wrapped: bool,
}

#[derive(Debug)]
pub(crate) struct Extras {
    /// In world space. Its jump flag stays set from one evaluation to the next until it is cleared.
    pub(crate) view: Option<View>,
    /// Below 1 while a child blends its camera over none of the sequence's own.
    pub(crate) camera_share: f32,
    camera_source: Option<ViewSource>,
    /// If some child blends in or out.
    blended: Option<BlendedCamera>,
    cameras: Cameras,
    pub(crate) shakes: Vec<ShakeSample>,
    pub(crate) fade: Option<Fade>,
    pub(crate) clips: Vec<ClipState>,
}

impl Extras {
    pub(super) fn new(program: &Program) -> Self {
        // Room for a few clips of each track to overlap.
        let lists = program.instances.iter().flat_map(|instance| &instance.draft.clips);
        let room = lists.map(|list| list.clips.len().min(4)).sum();
        let cameras = Cameras::new(program);
        let blended = program.has_blended_children.then(|| BlendedCamera::new(program));
        let shakes = Vec::with_capacity(program.instances.iter().map(|instance| instance.draft.shakes.len()).sum());
        Self {
            view: None,
            shakes,
            camera_share: 1.0,
            blended,
            camera_source: None,
            cameras,
            fade: None,
            clips: Vec::with_capacity(room),
        }
    }

    pub(super) fn evaluate(
        &mut self,
        scene: Scene<'_>,
        staging: Staging<'_>,
        turn_at: &mut dyn FnMut(TurnKey) -> Turn,
    ) {
        // What is left after the end has no camera, and looking at it must not count as a cut.
        if scene.pose.clocks.root().phase == Phase::Running {
            self.evaluate_camera(scene, staging, turn_at);
            self.evaluate_shakes(scene, staging.origin);
        }
        self.evaluate_clips(scene);
        self.fade = scene.pose.live.fade.map(|(instance, index)| {
            let curve = &scene.program.instances[instance].draft.fades[index];
            let time = scene.pose.clocks.of(instance).time;
            Fade::new(curve.opacity.sample(time).clamp(0.0, 1.0), curve.color.sample(time))
        });
    }

    fn evaluate_camera(&mut self, scene: Scene<'_>, staging: Staging<'_>, turn_at: &mut dyn FnMut(TurnKey) -> Turn) {
        let had_jumped = self.view.as_ref().is_some_and(|view| view.camera.jump);
        let mut crew = Crew { scene, staging, cameras: &mut self.cameras, turn_at };
        match (staging.camera, &mut self.blended) {
            (Some(camera), _) => self.view = crew.cameras.view(scene, ViewSource::Camera(camera), staging),
            (None, Some(blended)) => {
                let top = blended.evaluate(&mut crew, self.view.as_ref());
                self.camera_share = top.as_ref().map_or(1.0, |top| top.share);
                self.view = top.map(|top| top.view);
            }
            (None, None) => {
                let live = crew.live_camera(self.camera_source);
                self.camera_source = live.as_ref().map(|live| live.source);
                self.view = live.and_then(|live| live.view);
            }
        }
        if let Some(view) = &mut self.view {
            view.camera.jump |= had_jumped;

            if let Some(origin) = staging.origin {
                view.put_in_world(origin);
            }
        }
    }

    fn evaluate_shakes(&mut self, scene: Scene<'_>, origin: Option<&Origin>) {
        self.shakes.clear();
        for &instance in scene.pose.clocks.running() {
            let own = &scene.program.instances[instance];
            let now = scene.pose.clocks.of(instance).time;
            for shake in own.draft.shakes.iter().filter(|shake| scene.pose.live.tracks[own.tracks[shake.track]]) {
                let wobble = |size: &Option<Curve<f32>>, noise: &[Noise; 3]| {
                    let size = size.as_ref().map_or(0.0, |curve| curve.sample(now));
                    noise.map(|noise| size * noise.sample(now, shake.frequency))
                };
                let center = shake.at.map(|at| match at {
                    ShakeAt::Point(point) => widen(point),
                    ShakeAt::Role(role) => scene.joints[own.roles[role]].space.position,
                });
                let source = center.map(|center| ShakeSource {
                    center: origin.map_or(center, |origin| origin.point(center)),
                    radius: shake.radius.into(),
                });
                self.shakes.push(ShakeSample {
                    rotation: wobble(&shake.rotation, &shake.noise[0]),
                    position: wobble(&shake.position, &shake.noise[1]),
                    weight: groups::weight(scene.program, &scene.pose.clocks, instance),
                    source,
                });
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
                            track: own.tracks[list.track],
                            index,
                            has_wrapped: scene.pose.clocks.of(instance).wrapped,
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
    ramp(now - clip.start, clip.blend_in).min(ramp(clip.end - now, clip.blend_out))
}
