//! One camera track at one time.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DQuat, DVec3};
use spark_curves::{EulerOrder, Rotation, Time};

use super::drive::{self, Samples};
use super::heading::{HeadingCache, Sight};
use super::scene::{At, Scene};
use crate::camera::Camera;
use crate::draft::CAMERA_SCALARS;
use crate::index::{Id, InstanceId, RoleId};
use crate::pose::{Axes, Space, narrow, quat, unit, widen};
use crate::sequence::{CameraRef, CameraRig, Program, Target};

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

    /// In the sequence's space.
    pub(super) fn evaluate(&mut self, scene: Scene<'_>, which: CameraRef) -> Camera {
        let instance = &scene.program.instances[which.instance];
        let rig = scene.program.camera(which);
        let carrier = rig.attach.map(|role| instance.roles[role]);
        let mounted = Mounted { scene, instance: which.instance, rig, carrier };
        let heading = &mut self.headings[instance.first_camera + which.camera.index()];
        let samples = mounted.samples(scene.pose.clocks.of(which.instance).time);

        let position = mounted.position(samples, At::Now);
        let (facing, look_at) = match rig.look_at {
            Some(target) => {
                let point = scene.target_point(which.instance, target, samples, At::Now);
                let now = scene.pose.clocks.root().time;
                (heading.face(point - position, now, scene.program.end, &CameraSight { mounted, target }), point)
            }
            None => {
                let facing = mounted.keyed_rotation(samples, heading);
                (facing, position + facing * DVec3::NEG_Z)
            }
        };

        let mut camera = Camera {
            name: rig.name.clone(),
            position: narrow(position),
            look_at: narrow(look_at),
            jump: mounted.jumped(),
            ..Camera::default()
        };
        for (scalar, lane) in CAMERA_SCALARS.iter().zip(rig.scalars) {
            if let Some(value) = lane.map(|lane| samples.number(lane)).or(scalar.default) {
                (scalar.set)(&mut camera, (scalar.clamp)(value));
            }
        }
        camera.rotation = unit(roll_and_shake(facing, camera.roll, rig, samples));
        camera
    }
}

impl<'a> Mounted<'a> {
    /// `time` is the instance's own.
    fn samples(self, time: Time) -> Samples<'a> {
        Samples::Lazy { curves: &self.scene.program.instances[self.instance].draft.camera_curves, time }
    }

    fn position(self, samples: Samples<'_>, at: At) -> DVec3 {
        let local = match (self.rig.position, &self.rig.path) {
            (Some(lanes), _) => samples.vector(lanes, [0.0; 3]),
            (None, Some(path)) => drive::path_position(path, samples.time()),
            (None, None) => [0.0; 3],
        };
        self.carrier.map_or(widen(local), |role| self.scene.space_of(role, at).point(widen(local)))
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
        clock.wrapped
            || self.rig.cuts.iter().any(|curve| curve.cuts_between(clock.previous_time, clock.time))
            || self.carrier.is_some_and(|role| self.scene.joints[role].jumped)
            || self.rig.look_at.is_some_and(|target| self.scene.target_jumped(self.instance, target))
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
        point - self.mounted.position(samples, At::Time(time))
    }

    fn inputs(&self) -> Option<u64> {
        let Mounted { scene, instance, rig, carrier } = self.mounted;
        let carrier = carrier.map(|role| (role, Axes::ALL));
        let target = scene.target_role(instance, self.target).map(|role| (role, Axes::POSITION));
        scene.inputs([carrier, target], rig.moves)
    }
}

fn roll_and_shake(facing: DQuat, roll: f32, rig: &CameraRig, samples: Samples<'_>) -> DQuat {
    let turn = |degrees| quat(Rotation::from_euler(degrees, EulerOrder::Yxz).to_array());
    let mut rotation = facing;
    if roll != 0.0 {
        rotation *= turn([0.0, 0.0, roll]);
    }
    if let Some(shake) = &rig.shake {
        let amplitude = samples.number(shake.amplitude);
        rotation *= turn(shake.noise.each_ref().map(|noise| amplitude * noise.sample(samples.time(), shake.frequency)));
    }
    rotation
}

pub(super) fn put_in_world(camera: &mut Camera, origin: &Space) {
    camera.position = narrow(origin.point(widen(camera.position)));
    camera.look_at = narrow(origin.point(widen(camera.look_at)));
    camera.rotation = unit(origin.view_rotation(quat(camera.rotation)));
}
