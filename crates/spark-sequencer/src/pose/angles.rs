//! Orientations as a camera operator sets them: pan, then tilt, then roll.

use core::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DQuat, DVec2, DVec3};

/// In radians. A positive yaw turns left, and a positive pitch looks up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Angles {
    pub(crate) yaw: f64,
    pub(crate) pitch: f64,
    /// About the line of sight. It is 0 for a level camera.
    pub(crate) bank: f64,
}

impl Angles {
    /// Looking straight up or down, where yaw and bank are one turn, it is all yaw.
    pub(crate) fn of(rotation: DQuat) -> Self {
        let forward = rotation * DVec3::NEG_Z;
        let right = rotation * DVec3::X;
        let pitch = libm::atan2(forward.y, level_length(forward));
        let Some(yaw) = heading(forward) else { return Self { yaw: libm::atan2(-right.z, right.x), pitch, bank: 0.0 } };
        let level_right = DVec3::new(-forward.z, 0.0, forward.x).normalize();
        Self { yaw, pitch, bank: libm::atan2(right.dot(level_right.cross(forward)), right.dot(level_right)) }
    }

    /// The level orientation in which `direction` is seen at `slopes`: the tangents of its angles to the right of the
    /// view and above it. Near the poles there may be none, and it comes as close as it can. A direction with no heading
    /// takes `fallback`.
    pub(crate) fn aiming(direction: DVec3, slopes: DVec2, fallback: f64) -> Self {
        let ray = slopes.extend(-1.0).normalize();
        let height = direction.normalize_or_zero().y;
        let reach = libm::hypot(ray.y, ray.z);
        let pitch = libm::asin((height / reach).clamp(-1.0, 1.0)) - libm::atan2(ray.y, -ray.z);
        let pitch = pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
        let ray_yaw = heading(about(DVec3::X, pitch) * ray).filter(|_| slopes.x != 0.0).unwrap_or(0.0);
        Self { yaw: heading(direction).unwrap_or(fallback) - ray_yaw, pitch, bank: 0.0 }
    }

    pub(crate) fn to_rotation(self) -> DQuat {
        about(DVec3::Y, self.yaw) * about(DVec3::X, self.pitch) * about(DVec3::Z, self.bank)
    }
}

/// `axis` has unit length.
pub(crate) fn about(axis: DVec3, angle: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(angle / 2.0);
    DQuat::from_xyzw(axis.x * sine, axis.y * sine, axis.z * sine, cosine)
}

/// Whether a direction is far enough from the vertical to say which way it faces.
pub(crate) fn has_heading(direction: DVec3) -> bool {
    direction.x * direction.x + direction.z * direction.z > 1e-10 * direction.y * direction.y
}

/// The yaw that faces a direction.
pub(crate) fn heading(direction: DVec3) -> Option<f64> {
    has_heading(direction).then(|| libm::atan2(-direction.x, -direction.z))
}

pub(crate) fn level_length(vector: DVec3) -> f64 {
    libm::hypot(vector.x, vector.z)
}

/// The angle that points as `angle` does and is nearest to `guide`. Half a turn away, it is the greater.
pub(crate) fn nearest_turn(angle: f64, guide: f64) -> f64 {
    // Rounding must not decide which way two exactly opposed cameras turn.
    const SLACK: f64 = 1e-6;
    angle - TAU * libm::ceil((angle - guide - PI - SLACK) / TAU)
}
