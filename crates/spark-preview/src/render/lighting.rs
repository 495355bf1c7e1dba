//! How much light falls on a point. Surfaces are matte: they look the same from every side.

use glam::{DVec3, Vec3A};

use super::lanes::{Lanes, Vectors, positive, saturate};
use super::scene::{Beam, Lamp, Lighting};
use super::shadow::Shadows;
use super::vertices::Bounds;
use super::viewport::Viewport;

/// Of the lamps that reach an item, only the strongest light it.
const MOST_LAMPS_PER_ITEM: usize = 8;

/// Less light than this cannot be seen.
const FAINTEST: f32 = 0.002;

/// A lamp in view space.
#[derive(Clone, Copy)]
pub(super) struct SeenLamp {
    color: Vec3A,
    position: Vec3A,
    direction: Vec3A,
    beam: Beam,
}

impl SeenLamp {
    /// The most that it gives anywhere in a box.
    fn strength(&self, bounds: &Bounds) -> f32 {
        let Beam::Spreading { radius, range, .. } = self.beam else { return self.color.max_element() };
        let squared = bounds.distance_squared(self.position);
        if squared < range * range { self.color.max_element() / (squared + radius * radius) } else { 0.0 }
    }

    /// Its light on the floor. A stand-in often lies on it, and would only graze it.
    #[inline]
    pub(super) fn pool(&self, point: Vectors, normal: Vectors) -> Vectors {
        let Beam::Spreading { radius, .. } = self.beam else { return Vectors::ZERO };
        self.light(point - normal * Lanes::splat(0.4 * radius), normal)
    }

    /// The fall-off with range and across a cone are those that `KHR_lights_punctual` recommends.
    #[inline]
    fn light(&self, point: Vectors, normal: Vectors) -> Vectors {
        let color = Vectors::splat(self.color);
        let backwards = Vectors::splat(-self.direction);
        let Beam::Spreading { radius, range, cone } = self.beam else { return color * positive(normal.dot(backwards)) };
        let way = Vectors::splat(self.position) - point;
        let squared = way.dot(way);
        let per_distance = squared.recip_sqrt();
        let mut share = positive(normal.dot(way) * per_distance) / (squared + radius * radius);
        if range.is_finite() {
            let reached = squared * (1.0 / (range * range));
            share *= positive(1.0 - reached * reached);
        }
        if let Some([inner, outer]) = cone {
            let inside = saturate((way.dot(backwards) * per_distance - outer) * (1.0 / (inner - outer).max(1e-3)));
            share *= inside * inside;
        }
        color * share
    }
}

/// A scene's lighting in view space.
pub(super) struct Lights {
    pub(super) shadows: Shadows,
    to_sun: Vec3A,
    sun: Vec3A,
    shade_on_lamps: f32,
    up: Vec3A,
    /// The ambient light on what faces sideways, and how much more there is on what faces up.
    ambient: [Vec3A; 2],
    lamps: Vec<SeenLamp>,
}

impl Lights {
    pub(super) fn new(lighting: &Lighting, shadows: Shadows, viewport: &Viewport) -> Self {
        let turned = |vector: DVec3| viewport.to_view.transform_vector3(vector).as_vec3a();
        let seen = |lamp: &Lamp| SeenLamp {
            color: lamp.color,
            position: viewport.to_view.transform_point3(lamp.position).as_vec3a(),
            direction: turned(lamp.direction),
            beam: lamp.beam,
        };
        let [above, below] = lighting.ambient;
        Self {
            shadows,
            to_sun: turned(lighting.to_sun),
            sun: lighting.sun,
            shade_on_lamps: lighting.shade_on_lamps,
            up: turned(DVec3::Y),
            ambient: [(above + below) / 2.0, (above - below) / 2.0],
            lamps: lighting.lamps.iter().map(seen).collect(),
        }
    }

    pub(super) fn lamps_for(&self, bounds: &Bounds) -> Vec<SeenLamp> {
        let rated = self.lamps.iter().map(|lamp| (lamp.strength(bounds), *lamp));
        let mut rated: Vec<_> = rated.filter(|(strength, _)| *strength > FAINTEST).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().take(MOST_LAMPS_PER_ITEM).map(|(_, lamp)| lamp).collect()
    }

    /// Those that make pools of light on a floor.
    pub(super) fn spreading_lamps(&self) -> Vec<SeenLamp> {
        let spreads = |lamp: &&SeenLamp| matches!(lamp.beam, Beam::Spreading { .. });
        self.lamps.iter().filter(spreads).take(MOST_LAMPS_PER_ITEM).copied().collect()
    }

    /// `normal` has unit length.
    #[inline]
    pub(super) fn on(&self, point: Vectors, normal: Vectors, lamps: &[SeenLamp]) -> Vectors {
        let upward = normal.dot(Vectors::splat(self.up));
        let mut light = Vectors::splat(self.ambient[0]) + Vectors::splat(self.ambient[1]) * upward;
        let facing = positive(normal.dot(Vectors::splat(self.to_sun)));
        let mut lamps_share = Lanes::ONE;
        if facing.simd_gt(Lanes::ZERO).any() {
            let sunlight = self.shadows.sunlight(point, normal);
            light = light + Vectors::splat(self.sun) * (facing * sunlight);
            lamps_share -= (1.0 - sunlight) * saturate(facing * 4.0) * self.shade_on_lamps;
        }
        lamps.iter().fold(light, |light, lamp| light + lamp.light(point, normal) * lamps_share)
    }
}
