use alloc::string::String;

use super::visit::visit_fields;
use crate::value::Transform;

/// A role's place in the hierarchy, and how it stands when neither a track nor the game says otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Role {
    /// What tracks call it.
    pub name: String,
    /// The role in whose space it moves.
    pub parent: Option<String>,
    /// Its rest pose, in its parent's space.
    pub rest: Transform,
}

visit_fields!(Role { name: role, parent: optional_role, rest: plain });

impl Role {
    /// A role with no parent, resting at the origin.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), parent: None, rest: Transform::IDENTITY }
    }

    /// Makes it a child of another role.
    #[must_use]
    pub fn parent(self, parent: impl Into<String>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// Sets its rest pose.
    #[must_use]
    pub fn rest(self, rest: Transform) -> Self {
        Self { rest, ..self }
    }
}
