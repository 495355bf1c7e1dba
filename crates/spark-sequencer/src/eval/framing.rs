//! Moving a camera so that some spheres fit in its picture.
//!
//! In the camera's axes, the right-hand plane of its view touches a sphere `(c, r)` when the camera's `x + k·z` is
//! `c.x + k·c.z + r·√(1 + k²)`, where `k` is the tangent of half the view's width. The greatest of those over all spheres
//! is the tightest plane, and likewise for the left. The two planes meet at the nearest place that fits the width. The
//! height gives another depth, and the further one counts.

use glam::{DQuat, DVec2, DVec3};

use crate::camera::{Camera, Projection};
use crate::draft::LEAST_SIZE;
use crate::pose::screen_slopes;

/// Where a camera at `position` has to be. An orthographic one keeps its depth, and is given a new height.
pub(super) fn frame(
    camera: &mut Camera,
    position: DVec3,
    rotation: DQuat,
    spheres: impl Iterator<Item = (DVec3, f64)>,
    fill: f32,
) -> DVec3 {
    let slopes = screen_slopes(camera, [fill, fill]).max(DVec2::ZERO);
    let secants = slopes.map(|slope| libm::sqrt(1.0 + slope * slope));
    let mut high = DVec2::MIN;
    let mut low = DVec2::MIN;
    for (center, radius) in spheres {
        let center = rotation.conjugate() * (center - position);
        let reach = slopes * center.z + secants * radius;
        high = high.max(reach + center.truncate());
        low = low.max(reach - center.truncate());
    }
    let size = high + low;
    let depth = match &mut camera.projection {
        Projection::Perspective { .. } => (size / (2.0 * slopes)).max_element(),
        Projection::Orthographic { height } => {
            let aspect = f64::from(camera.aspect.unwrap_or(Camera::DEFAULT_ASPECT));
            *height = ((size.y.max(size.x / aspect) / f64::from(fill)) as f32).clamp(LEAST_SIZE, f32::MAX);
            0.0
        }
    };
    position + rotation * ((high - low) / 2.0).extend(depth)
}
