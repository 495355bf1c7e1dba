use alloc::string::String;

use spark_curves::Keys;

use super::IntoKeys;
use super::visit::{visit_fields, visit_variants};

/// Shakes whichever camera is live: its own sequence's, another player's or the game's. Shakes add up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShakeTrack {
    /// The greatest turn about each of the camera's axes, in degrees.
    pub rotation: Keys<f32>,
    /// The greatest offset along each of the world's axes.
    pub position: Keys<f32>,
    /// In hertz.
    pub frequency: f32,
    /// Picks the noise.
    pub seed: u64,
    /// Where it comes from, if it is to weaken with distance. It then needs `radius`.
    pub at: Option<ShakeCenter>,
    /// The distance from `at` at which nothing is left of it.
    pub radius: Option<f32>,
}

visit_fields!(ShakeTrack {
    rotation: curve,
    position: curve,
    frequency: plain,
    seed: plain,
    at: nested,
    radius: plain
});

/// Where a [`ShakeTrack`] is strongest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShakeCenter {
    /// A point in the sequence's space.
    Point([f32; 3]),
    /// Wherever a role is.
    Role(String),
}

visit_variants!(ShakeCenter { Point(plain), Role(role) });

impl Default for ShakeTrack {
    fn default() -> Self {
        Self { rotation: Keys::new(), position: Keys::new(), frequency: 10.0, seed: 0, at: None, radius: None }
    }
}

impl ShakeTrack {
    /// A shake of no size at 10 hertz, with seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the keys of its greatest turn, in degrees.
    #[must_use]
    pub fn rotation(self, keys: impl IntoKeys<f32>) -> Self {
        Self { rotation: keys.into_keys(), ..self }
    }

    /// Sets the keys of its greatest offset.
    #[must_use]
    pub fn position(self, keys: impl IntoKeys<f32>) -> Self {
        Self { position: keys.into_keys(), ..self }
    }

    /// Sets the frequency, in hertz.
    #[must_use]
    pub fn frequency(self, frequency: f32) -> Self {
        Self { frequency, ..self }
    }

    /// Picks another noise.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes it weaken with the camera's distance from a point, to nothing at `radius`.
    #[must_use]
    pub fn at(self, point: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { at: Some(ShakeCenter::Point(point.into())), radius: Some(radius), ..self }
    }

    /// The same, from a role.
    #[must_use]
    pub fn at_role(self, role: impl Into<String>, radius: f32) -> Self {
        Self { at: Some(ShakeCenter::Role(role.into())), radius: Some(radius), ..self }
    }
}
