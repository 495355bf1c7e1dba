//! What an evaluation is told about the world that its pose goes into.

use crate::index::RoleId;
use crate::pose::Space;
use crate::sequence::CameraRef;
use crate::value::{PartialTransform, Transform};

/// What the game says about a role, in the space in which its sink receives transforms.
pub(crate) trait Surroundings {
    /// As it is now. Asked only for channels that the sequence does not drive.
    fn local(&mut self, role: RoleId) -> PartialTransform;

    /// As it is now, in the world. Asked only for roles that the sequence does not place.
    fn world(&mut self, role: RoleId) -> Option<Transform>;

    /// As it would be without any sequence. Asked for the unkeyed axes of a driven channel.
    fn base(&mut self, role: RoleId) -> PartialTransform;
}

/// No game at all, so that every role takes its rest pose.
#[derive(Debug)]
pub(crate) struct Nowhere;

impl Surroundings for Nowhere {
    fn local(&mut self, _: RoleId) -> PartialTransform {
        PartialTransform::NONE
    }

    fn world(&mut self, _: RoleId) -> Option<Transform> {
        None
    }

    fn base(&mut self, _: RoleId) -> PartialTransform {
        PartialTransform::NONE
    }
}

/// The space in which a role that has a parent is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum OutputSpace {
    #[default]
    Parent,
    /// For a game with no hierarchy.
    World,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Staging<'a> {
    /// Where the sequence's space is in the world.
    pub(crate) origin: Option<&'a Space>,
    /// A camera to look through instead of the live one.
    pub(crate) camera: Option<CameraRef>,
}

impl Staging<'_> {
    /// From the world to the sequence's space.
    pub(super) fn to_sequence_space(self, value: PartialTransform) -> PartialTransform {
        self.origin.map_or(value, |origin| origin.local_channels(value))
    }
}
