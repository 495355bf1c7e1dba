//! How much light falls on a point. Surfaces are matte: they look the same from every side.

use glam::{DVec3, Vec3A};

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

    /// The fall-off with range and across a cone are those that `KHR_lights_punctual` recommends.
    #[inline]
    pub(super) fn light(&self, point: Vec3A, normal: Vec3A) -> Vec3A {
        let Beam::Spreading { radius, range, cone } = self.beam else {
            return self.color * positive(-normal.dot(self.direction));
        };
        let way = self.position - point;
        let facing = normal.dot(way);
        if facing <= 0.0 {
            return Vec3A::ZERO;
        }
        let squared = way.length_squared();
        let distance = squared.sqrt();
        let mut share = facing / (distance * (squared + radius * radius));
        if range.is_finite() {
            share *= positive(1.0 - (squared / (range * range)).powi(2));
        }
        if let Some([inner, outer]) = cone {
            let cosine = -way.dot(self.direction) / distance;
            share *= ((cosine - outer) / (inner - outer).max(1e-3)).clamp(0.0, 1.0).powi(2);
        }
        self.color * share
    }
}

#[inline]
fn positive(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}

/// A scene's lighting in view space.
pub(super) struct Lights {
    pub(super) shadows: Shadows,
    to_sun: Vec3A,
    sun: Vec3A,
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
    pub(super) fn on(&self, point: Vec3A, normal: Vec3A, lamps: &[SeenLamp]) -> Vec3A {
        let mut light = self.ambient[0] + self.ambient[1] * normal.dot_into_vec(self.up);
        let facing = normal.dot(self.to_sun);
        if facing > 0.0 {
            light += self.sun * (facing * self.shadows.sunlight(point, normal));
        }
        for lamp in lamps {
            light += lamp.light(point, normal);
        }
        light
    }
}
