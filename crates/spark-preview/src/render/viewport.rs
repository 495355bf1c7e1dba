//! From a camera's view space to the pixels of one frame.

use glam::{DAffine3, DVec2, DVec3, DVec4, Vec2, Vec3, Vec3A};

use super::lanes::Lanes;
use crate::lens::Lens;

/// Faces are clipped this many half pictures from its middle, so that their corners stay exact enough in `f32`.
const GUARD_BAND: f64 = 4.0;

/// Depths beyond this are cut off even if the camera has no far plane.
const FARTHEST: f64 = 1e15;

/// The view space has the eye at its origin, and looks along -Z. Depth is kept as *nearness*, which is greater for what is
/// nearer, and is linear across the screen: one over the distance with perspective, and else its negative.
pub(super) struct Viewport {
    pub(super) size: [usize; 2],
    pub(super) to_view: DAffine3,
    pub(super) has_perspective: bool,
    /// Half the picture in view space, at a depth of 1 if there is perspective.
    pub(super) half: Vec2,
    /// A point is inside where its product with each is not negative.
    pub(super) planes: [DVec4; 6],
    pub(super) near: f32,
    pub(super) far: f32,
    middle: Vec2,
    /// Pixels for a unit. Y is negative, as rows count downwards.
    scale: Vec2,
    pub(super) units_per_pixel: Vec2,
}

impl Viewport {
    pub(super) fn new(lens: &Lens, size: [usize; 2]) -> Self {
        let [near, far] = lens.depth_range().map(|depth| depth.clamp(-FARTHEST, FARTHEST));
        let guard = lens.half * GUARD_BAND;
        let side = |x: f64, y: f64, half: f64| match lens.has_perspective {
            true => DVec4::new(x, y, -half, 0.0),
            false => DVec4::new(x, y, 0.0, half),
        };
        let middle = Vec2::new(size[0] as f32, size[1] as f32) / 2.0;
        let scale = middle / lens.half.as_vec2() * Vec2::new(1.0, -1.0);
        Self {
            size,
            to_view: lens.to_view(),
            has_perspective: lens.has_perspective,
            half: lens.half.as_vec2(),
            planes: [
                DVec4::new(0.0, 0.0, -1.0, -near),
                DVec4::new(0.0, 0.0, 1.0, far),
                side(1.0, 0.0, guard.x),
                side(-1.0, 0.0, guard.x),
                side(0.0, 1.0, guard.y),
                side(0.0, -1.0, guard.y),
            ],
            near: near as f32,
            far: far as f32,
            middle,
            scale,
            units_per_pixel: scale.recip(),
        }
    }

    #[inline]
    pub(super) fn nearness(&self, depth: f32) -> f32 {
        if self.has_perspective { 1.0 / depth } else { -depth }
    }

    /// The pixel, and the nearness.
    #[inline]
    pub(super) fn project(&self, view: Vec3A) -> Vec3 {
        let nearness = self.nearness(-view.z);
        let shrink = if self.has_perspective { nearness } else { 1.0 };
        (self.middle + view.truncate() * shrink * self.scale).extend(nearness)
    }

    /// The same for a corner that clipping has made, which may lie very near the eye.
    pub(super) fn project_exactly(&self, view: DVec3) -> Vec3 {
        let shrink = if self.has_perspective { -1.0 / view.z } else { 1.0 };
        let pixel: DVec2 = self.middle.as_dvec2() + view.truncate() * shrink * self.scale.as_dvec2();
        pixel.as_vec2().extend(self.nearness(-view.z as f32))
    }

    /// One bit for each of `planes` that the point is outside. All are set for one that is not finite.
    #[inline]
    pub(super) fn outside(&self, view: Vec3A) -> u8 {
        let depth = -view.z;
        let limit = self.half * GUARD_BAND as f32 * if self.has_perspective { depth } else { 1.0 };
        let is_inside = [
            depth >= self.near,
            depth <= self.far,
            view.x >= -limit.x,
            view.x <= limit.x,
            view.y >= -limit.y,
            view.y <= limit.y,
        ];
        is_inside.into_iter().zip(0..).fold(0, |bits, (is_inside, bit)| bits | u8::from(!is_inside) << bit)
    }

    /// The X and Y in view space that a pixel shows, at a depth of 1 if there is perspective.
    #[inline]
    pub(super) fn unproject(&self, [x, y]: [Lanes; 2]) -> [Lanes; 2] {
        [(x - self.middle.x) * self.units_per_pixel.x, (y - self.middle.y) * self.units_per_pixel.y]
    }

    /// Whether a box in view space may touch the picture.
    pub(super) fn may_see(&self, low: Vec3A, high: Vec3A) -> bool {
        let limit = self.half * if self.has_perspective { -low.z } else { 1.0 };
        let is_in_depth = -low.z >= self.near && -high.z <= self.far;
        is_in_depth && high.truncate().cmpge(-limit).all() && low.truncate().cmple(limit).all()
    }
}
