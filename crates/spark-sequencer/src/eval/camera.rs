//! One camera track at one time.

use glam::{DQuat, DVec3};
use spark_curves::{EulerOrder, Rotation, Time};

use super::aim;
use super::drive::{self, Samples};
use super::frame::Frame;
use crate::camera::Camera;
use crate::draft::CAMERA_SCALARS;
use crate::pose::{Space, narrow, quat, unit, widen};
use crate::sequence::{CameraRig, Program};

impl Frame {
    /// In the sequence's space.
    pub(super) fn camera(&self, program: &Program, instance: u32, rig: &CameraRig) -> Camera {
        let (own, place) = (&program.instances[instance as usize], self.live.place(instance));
        let samples_at = |time| Samples::Lazy(&own.part.camera_curves, time);
        let (samples, carrier) = (samples_at(place.time), rig.attach.map(|role| own.roles[role as usize]));
        let position_at = |samples: Samples<'_>, time: Option<Time>| {
            let keyed = rig.position.map(|lanes| samples.vector(lanes, [0.0; 3]));
            let local =
                widen(keyed.or_else(|| Some(drive::travel(rig.route.as_ref()?, samples.time()))).unwrap_or_default());
            carrier.map_or(local, |role| self.space_of(program, role, time).point(local))
        };

        let position = position_at(samples, None);
        let (facing, look_at) = match rig.look_at {
            Some(target) => {
                let point = self.target_point(program, instance, target, samples, None);
                let facing = aim::face(point - position, self.live.root.time, program.end, |time| {
                    let samples = samples_at(program.local_time(instance, time));
                    self.target_point(program, instance, target, samples, Some(time)) - position_at(samples, Some(time))
                });
                (facing, point)
            }
            None => {
                let along = || Some(drive::orient(rig.route.as_ref().filter(|_| rig.orient)?, place.time));
                let local =
                    rig.quaternion.map(|lane| samples.rotation(lane)).or_else(along).map_or(DQuat::IDENTITY, quat);
                let facing = carrier.map_or(local, |role| self.joints[role as usize].space.rotation * local);
                (facing, position + facing * DVec3::NEG_Z)
            }
        };

        let mut camera = Camera {
            name: rig.name.clone(),
            position: narrow(position),
            look_at: narrow(look_at),
            jump: place.wrapped
                || rig.cuts.iter().any(|cuts| cuts.between(place.before, place.time))
                || carrier.is_some_and(|role| self.joints[role as usize].jumped)
                || rig.look_at.is_some_and(|target| self.target_jumped(program, instance, target)),
            ..Camera::default()
        };
        for (scalar, lane) in CAMERA_SCALARS.iter().zip(rig.scalars) {
            if let Some(value) = lane.map(|lane| samples.number(lane)).or(scalar.default) {
                (scalar.set)(&mut camera, (scalar.clamp)(value));
            }
        }

        let turn = |degrees| quat(Rotation::from_euler(degrees, EulerOrder::Yxz).to_array());
        let mut rotation = if camera.roll == 0.0 { facing } else { facing * turn([0.0, 0.0, camera.roll]) };
        if let Some(shake) = &rig.shake {
            let amplitude = samples.number(shake.amplitude);
            rotation *= turn(shake.noise.each_ref().map(|noise| amplitude * noise.sample(place.time, shake.frequency)));
        }
        camera.rotation = unit(rotation);
        camera
    }
}

pub(super) fn put_in_world(camera: &mut Camera, origin: &Space) {
    camera.position = narrow(origin.point(widen(camera.position)));
    camera.look_at = narrow(origin.point(widen(camera.look_at)));
    camera.rotation = unit(origin.rotation * quat(camera.rotation));
}
