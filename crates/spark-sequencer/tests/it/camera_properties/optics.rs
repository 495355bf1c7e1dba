//! Measures a camera by what a game receives of it.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec2, DVec3, EulerRot};
use spark_sequencer::Camera;

pub(super) fn vector(point: [f32; 3]) -> DVec3 {
    DVec3::from_array(point.map(f64::from))
}

pub(super) fn floats(point: DVec3) -> [f32; 3] {
    point.to_array().map(|number| number as f32)
}

pub(super) fn rotation(camera: &Camera) -> DQuat {
    DQuat::from_array(camera.rotation.map(f64::from)).normalize()
}

/// Yaw, pitch and roll, in radians.
pub(super) fn angles(camera: &Camera) -> DVec3 {
    rotation(camera).to_euler(EulerRot::YXZ).into()
}

pub(super) fn from_angles(angles: DVec3) -> DQuat {
    DQuat::from_euler(EulerRot::YXZ, angles.x, angles.y, angles.z)
}

/// The same angle, within half a turn of 0.
pub(super) fn shortest(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

pub(super) fn degrees_between(from: DQuat, to: DQuat) -> f64 {
    let turn = from.inverse() * to;
    (2.0 * turn.xyz().length().atan2(turn.w.abs())).to_degrees()
}

/// The sine of the horizon's tilt.
pub(super) fn tilt(rotation: DQuat) -> f64 {
    (rotation * DVec3::X).y.abs()
}

pub(super) fn without_roll(camera: &Camera) -> Camera {
    let level = rotation(camera) * DQuat::from_rotation_z(-f64::from(camera.roll).to_radians());
    let mut camera = camera.clone();
    camera.rotation = level.to_array().map(|part| part as f32);
    camera
}

/// In the camera's axes, where it looks along -Z.
pub(super) fn seen_by(camera: &Camera, point: DVec3) -> DVec3 {
    rotation(camera).inverse() * (point - vector(camera.position))
}

/// Half the picture's width and height: at a distance of 1, or for an orthographic camera at any.
pub(super) fn half_picture(camera: &Camera) -> DVec2 {
    let height = match camera.projection.fov() {
        Some(fov) => (f64::from(fov).to_radians() / 2.0).tan(),
        None => f64::from(camera.projection.ortho_height().unwrap()) / 2.0,
    };
    DVec2::new(camera.aspect.map_or(16.0 / 9.0, f64::from) * height, height)
}

/// Where a perspective camera shows a point, from -1 to 1. `None` if it is behind.
pub(super) fn project(camera: &Camera, point: DVec3) -> Option<DVec2> {
    let seen = seen_by(camera, point);
    (seen.z < 0.0).then(|| seen.truncate() / -seen.z / half_picture(camera))
}
