//! Shakes, which are added to whichever camera is live.

use glam::DVec3;
use spark_curves::{EulerOrder, Rotation};

use super::space::{narrow, quat, unit, widen};
use crate::camera::Camera;

/// One shake track at one time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShakeSample {
    /// Pitch, yaw and roll, in degrees.
    pub(crate) rotation: [f32; 3],
    pub(crate) position: [f32; 3],
    pub(crate) weight: f32,
    pub(crate) source: Option<ShakeSource>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShakeSource {
    pub(crate) center: DVec3,
    pub(crate) radius: f64,
}

#[inline(never)]
pub(crate) fn shake_camera(camera: &mut Camera, shakes: &[ShakeSample]) {
    let mut degrees = DVec3::ZERO;
    let mut offset = DVec3::ZERO;
    for shake in shakes {
        let falloff = shake.source.map_or(1.0, |ShakeSource { center, radius }| {
            let nearness = (1.0 - widen(camera.position).distance(center) / radius).clamp(0.0, 1.0);
            nearness * nearness * (3.0 - 2.0 * nearness)
        });
        degrees += widen(shake.rotation) * (falloff * f64::from(shake.weight));
        offset += widen(shake.position) * (falloff * f64::from(shake.weight));
    }
    if offset != DVec3::ZERO {
        camera.position = narrow(widen(camera.position) + offset);
    }
    if degrees != DVec3::ZERO {
        let turn = Rotation::from_euler(narrow(degrees), EulerOrder::Yxz).to_array();
        camera.rotation = unit(quat(camera.rotation) * quat(turn));
    }
}
