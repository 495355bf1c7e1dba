//! What a picture is drawn on, and what comes of it.

use std::sync::Arc;

use super::rig::Rig;
use super::spot::RoleMap;
use crate::shape::Shape;

/// The size and the quality of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    /// In the units of its shapes.
    pub size: [f32; 2],
    /// How many pixels the meshes get for each of those units. Text and lines stay sharp whatever this is.
    pub detail: f32,
    /// They are about a third of the work.
    pub has_shadows: bool,
}

impl Canvas {
    /// With one pixel for each unit, and shadows.
    pub fn new(size: [f32; 2]) -> Self {
        Self { size, detail: 1.0, has_shadows: true }
    }

    pub(super) fn pixels(&self) -> [usize; 2] {
        self.size.map(|side| ((side * self.detail).round() as usize).clamp(1, 16_384))
    }
}

/// A picture, and what is where in it.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// From back to front. The first is an image that covers the canvas, and but for the width of a line the others stay
    /// inside it. There are none if it has no area.
    pub shapes: Vec<Shape>,
    pub(super) map: RoleMap,
    pub(super) rig: Arc<Rig>,
}

impl Drawing {
    /// The role that is seen at a place. A character's mesh counts as the character.
    pub fn role_at(&self, place: [f32; 2]) -> Option<&str> {
        Some(self.rig.role(self.map.role_at(place)?)?)
    }
}
