//! One camera track at one time.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DQuat, DVec3};
use spark_curves::{EulerOrder, Rotation, Time};

use super::drive::{self, Samples};
use super::framing::frame;
use super::heading::{HeadingCache, Sight};
use super::memory::ViewSource;
use super::scene::{At, Scene, line_of_sight};
use super::staging::Staging;
use crate::camera::Camera;
use crate::draft::{CAMERA_SCALARS, LEAST_SIZE};
use crate::index::{Id, InstanceId, RoleId};
use crate::pose::{Angles, Avoid, Axes, Subject, View, narrow, quat, screen_slopes, unit, widen};
use crate::sequence::{CameraRef, CameraRig, FocalLength, Program, Target};

/// Evaluates the cameras of one program.
#[derive(Debug)]
pub(super) struct Cameras {
    /// For each camera of each instance.
    headings: Vec<HeadingCache>,
}

/// A camera track in a scene.
#[derive(Clone, Copy)]
struct Mounted<'a> {
    scene: Scene<'a>,
    instance: InstanceId,
    rig: &'a CameraRig,
    /// The role that it is attached to.
    carrier: Option<RoleId>,
}

impl Cameras {
    pub(super) fn new(program: &Program) -> Self {
        Self { headings: vec![HeadingCache::default(); program.camera_count] }
    }

    /// In the sequence's space. `None` if there is no gameplay camera to read.
    #[inline(always)]
    pub(super) fn view(&mut self, scene: Scene<'_>, source: ViewSource, staging: Staging<'_>) -> Option<View> {
        match (source, staging.origin) {
            (ViewSource::Camera(camera), _) => Some(self.evaluate(scene, camera)),
            (ViewSource::Gameplay, None) => staging.gameplay_camera().cloned().map(View::of_game),
            (ViewSource::Gameplay, Some(origin)) => Some(View::of_game_within(staging.gameplay_camera()?, origin)),
        }
    }

    fn evaluate(&mut self, scene: Scene<'_>, which: CameraRef) -> View {
        let instance = &scene.program.instances[which.instance];
        let rig = scene.program.camera(which);
        let carrier = rig.attach.map(|role| instance.roles[role]);
        let mounted = Mounted { scene, instance: which.instance, rig, carrier };
        let heading = &mut self.headings[instance.first_camera + which.camera.index()];
        let samples = mounted.samples(scene.pose.clocks.of(which.instance).time);
        let eye = mounted.position(samples, At::Now);
        let mut view = View::new(mounted.lens(samples), DQuat::IDENTITY);
        view.avoid = rig.avoid.map(|radius| Avoid { radius, share: 1.0 });

        let point = rig.look_at.map(|target| scene.target_point(which.instance, target, samples, At::Now));
        view.facing = match rig.look_at.zip(point) {
            Some((target, point)) => {
                let direction = line_of_sight(eye, point, target);
                let facing = heading.face(
                    direction,
                    scene.pose.clocks.root().time,
                    scene.program.end,
                    &CameraSight { mounted, target },
                );
                view.subject = scene.target_role(which.instance, target).map(Subject::Role);
                view.uprightness = f32::from(matches!(target, Target::Role { is_upright: true, .. }));
                view.screen = rig.screen.map_or([0.0; 2], |lanes| lanes.map(|lane| samples.number(lane)));
                compose(facing, &view)
            }
            None => mounted.keyed_rotation(samples, heading),
        };
        let mut rotation = view.facing;
        if view.camera.roll != 0.0 {
            rotation *= turn([0.0, 0.0, view.camera.roll]);
        }

        let position = mounted.framed_position(&mut view.camera, eye, rotation);
        if let Some(role) = rig.focus_role {
            let depth = (scene.joints[instance.roles[role]].space.position - position).dot(view.facing * DVec3::NEG_Z);
            view.camera.focus = Some((depth as f32).clamp(LEAST_SIZE, f32::MAX));
        }
        if let Some(shake) = &rig.shake {
            let amplitude = samples.number(shake.amplitude);
            view.shake =
                turn(shake.noise.each_ref().map(|noise| amplitude * noise.sample(samples.time(), shake.frequency)));
            rotation *= view.shake;
        }
        view.camera.position = narrow(position);
        view.camera.look_at = narrow(point.unwrap_or_else(|| position + view.facing * DVec3::NEG_Z));
        view.camera.rotation = unit(rotation);
        view
    }
}

impl<'a> Mounted<'a> {
    /// `time` is the instance's own.
    fn samples(self, time: Time) -> Samples<'a> {
        let draft = &self.scene.program.instances[self.instance].draft;
        // A draft that has this camera has camera curves.
        Samples::Lazy { curves: draft.camera_curves.as_ref().unwrap_or(&draft.curves), time }
    }

    fn position(self, samples: Samples<'_>, at: At) -> DVec3 {
        let local = match (self.rig.position, &self.rig.path) {
            (Some(lanes), _) => samples.vector(lanes, [0.0; 3]),
            (None, Some(path)) => drive::path_position(path, samples.time()),
            (None, None) => [0.0; 3],
        };
        self.carrier.map_or(widen(local), |role| self.scene.space_of(role, at).point(widen(local)))
    }

    /// All that does not depend on where it is.
    fn lens(self, samples: Samples<'_>) -> Camera {
        let aspect = self.rig.aspect.or(self.scene.program.instances[self.instance].aspect);
        let mut camera = Camera { name: self.rig.name.clone(), aspect, jump: self.jumped(), ..Camera::default() };
        let lens_fov = self.rig.focal_length.map(|FocalLength { lane, sensor_width }| {
            let sensor_height = f64::from(sensor_width) / f64::from(aspect.unwrap_or(Camera::DEFAULT_ASPECT));
            let focal_length = f64::from(samples.number(lane).max(LEAST_SIZE));
            (2.0 * libm::atan(sensor_height / (2.0 * focal_length))).to_degrees() as f32
        });
        for (scalar, lane) in CAMERA_SCALARS.iter().zip(self.rig.scalars) {
            let unkeyed = lens_fov.filter(|_| scalar.name == "fov").or(scalar.default);
            if let Some(value) = lane.map(|lane| samples.number(lane)).or(unkeyed) {
                (scalar.set)(&mut camera, (scalar.clamp)(value));
            }
        }
        camera
    }

    fn framed_position(self, camera: &mut Camera, eye: DVec3, rotation: DQuat) -> DVec3 {
        let Some(framing) = &self.rig.framing else { return eye };
        let roles = &self.scene.program.instances[self.instance].roles;
        let spheres = framing
            .spheres
            .iter()
            .map(|&(role, radius)| (self.scene.joints[roles[role]].space.position, f64::from(radius)));
        widen(narrow(frame(camera, eye, rotation, spheres, framing.fill)))
    }

    /// For a camera that looks at nothing.
    fn keyed_rotation(self, samples: Samples<'_>, heading: &mut HeadingCache) -> DQuat {
        let local = match (self.rig.quaternion, &self.rig.path) {
            (Some(lane), _) => quat(samples.rotation(lane)),
            (None, Some(path)) if self.rig.faces_along_path => {
                quat(drive::path_rotation(path, samples.time(), heading))
            }
            (None, _) => DQuat::IDENTITY,
        };
        self.carrier.map_or(local, |role| self.scene.joints[role].space.view_rotation(local))
    }

    fn jumped(self) -> bool {
        let clock = self.scene.pose.clocks.of(self.instance);
        let roles = &self.scene.program.instances[self.instance].roles;
        clock.wrapped
            || self.rig.cuts.iter().any(|curve| curve.cuts_between(clock.previous_time, clock.time))
            || self.carrier.is_some_and(|role| self.scene.joints[role].jumped)
            || self.rig.look_at.is_some_and(|target| self.scene.target_jumped(self.instance, target))
            || self
                .rig
                .framing
                .iter()
                .flat_map(|framing| &framing.spheres)
                .any(|(role, _)| self.scene.joints[roles[*role]].jumped)
    }
}

/// From a camera to what it looks at.
struct CameraSight<'a> {
    mounted: Mounted<'a>,
    target: Target,
}

impl Sight for CameraSight<'_> {
    fn direction_at(&self, time: Time) -> DVec3 {
        let Mounted { scene, instance, .. } = self.mounted;
        let samples = self.mounted.samples(scene.program.local_time(instance, time));
        let point = scene.target_point(instance, self.target, samples, At::Time(time));
        line_of_sight(self.mounted.position(samples, At::Time(time)), point, self.target)
    }

    fn inputs(&self) -> Option<u64> {
        let Mounted { scene, instance, rig, carrier } = self.mounted;
        let carrier = carrier.map(|role| (role, Axes::ALL));
        let target = scene.target_axes(instance, self.target);
        scene.inputs([carrier, target], rig.moves)
    }
}

/// Turns a camera that has its look-at point in the middle of the picture, to have it in its place on the screen.
fn compose(facing: DQuat, view: &View) -> DQuat {
    if view.screen == [0.0; 2] {
        return facing;
    }
    Angles::aiming(facing * DVec3::NEG_Z, screen_slopes(&view.camera, view.screen), Angles::of(facing).yaw)
        .to_rotation()
}

fn turn(degrees: [f32; 3]) -> DQuat {
    quat(Rotation::from_euler(degrees, EulerOrder::Yxz).to_array())
}
