use alloc::string::String;

use super::Spawn;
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
    /// If set, the player makes the role's entity, unless the game has bound one by hand.
    pub spawn: Option<Spawn>,
    /// Whether it needs no entity and is sent to no sink. Cameras ride such a role, look at it or focus on it.
    pub is_virtual: bool,
}

visit_fields!(Role { name: role, parent: optional_role, rest: plain, spawn: nested, is_virtual: plain });

impl Role {
    /// A role with no parent, resting at the origin.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), parent: None, rest: Transform::IDENTITY, spawn: None, is_virtual: false }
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

    /// Makes it [virtual](Self::is_virtual).
    #[must_use]
    pub fn virtual_only(self) -> Self {
        Self { is_virtual: true, ..self }
    }

    /// Has the player make its entity.
    #[must_use]
    pub fn spawn(self, spawn: Spawn) -> Self {
        Self { spawn: Some(spawn), ..self }
    }
}
