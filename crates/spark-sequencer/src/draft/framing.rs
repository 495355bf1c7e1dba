use alloc::string::String;
use alloc::vec::Vec;

use super::visit::visit_fields;

/// Keeps a group in the picture. The camera keeps its orientation, and moves to the nearest place from which all the
/// roles fit. An orthographic one centres them and changes its height.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Framing {
    /// There must be at least one.
    pub roles: Vec<FramedRole>,
    /// The fraction of the picture's width and height that they may take. It must be above 0.
    pub fill: f32,
}

visit_fields!(Framing { roles: nested, fill: plain });

/// A sphere round a role's position, which a [`Framing`] keeps in the picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FramedRole {
    /// The role's name.
    pub role: String,
    /// It must be above 0.
    pub radius: f32,
}

visit_fields!(FramedRole { role: role, radius: plain });

impl Default for Framing {
    fn default() -> Self {
        Self { roles: Vec::new(), fill: 0.8 }
    }
}

impl Framing {
    /// No roles yet, to fill 0.8 of the picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a role.
    #[must_use]
    pub fn role(mut self, role: impl Into<String>, radius: f32) -> Self {
        self.roles.push(FramedRole::new(role, radius));
        self
    }

    /// Sets the fraction of the picture that they may take.
    #[must_use]
    pub fn fill(self, fill: f32) -> Self {
        Self { fill, ..self }
    }
}

impl FramedRole {
    /// A sphere of `radius` round `role`.
    pub fn new(role: impl Into<String>, radius: f32) -> Self {
        Self { role: role.into(), radius }
    }
}
