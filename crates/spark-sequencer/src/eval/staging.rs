//! What an evaluation is told about the world that its pose goes into.

use spark_curves::Time;

use super::memory::Epoch;
use crate::camera::Camera;
use crate::index::{Id, RoleId, RolePropertyId, Version};
use crate::pose::{Axes, Columns, Origin};
use crate::sequence::{CameraRef, Program};
use crate::value::{PartialTransform, Transform, Value};

/// What the game says about a role, in the space in which its sink receives transforms.
pub(crate) trait Surroundings {
    /// As it is now. Asked only for channels that the sequence does not drive.
    fn local(&mut self, role: RoleId) -> PartialTransform;

    /// As it is now, in the world. Asked only for roles that the sequence does not place.
    fn world(&mut self, role: RoleId) -> Option<Transform>;

    /// The world transform of its parent in the game. Asked only for roles that have none in the sequence.
    fn parent(&mut self, role: RoleId) -> Option<Transform>;

    /// As it would be without any sequence. Asked for the unkeyed axes of a driven channel.
    fn base(&self, role: RoleId) -> &PartialTransform;

    /// The same for as long as every [`base`](Self::base) is. `None` if there is no game.
    fn bases_version(&self) -> Option<Version>;

    /// As the lower players give it, else its base. Asked for a layered role.
    fn under(&mut self, role: RoleId) -> Under;

    /// The same for a layered property.
    fn under_property(&self, property: RolePropertyId) -> Option<UnderProperty<'_>>;

    /// Whether an entity plays it now.
    fn has_entity(&mut self, role: RoleId) -> bool;

    /// Whether the origin places it. Asked only if there is one, for roles that have no parent in the sequence.
    fn takes_origin(&mut self, role: RoleId) -> bool;

    /// False if [`parent`](Self::parent) would give nothing for any role.
    fn has_parents(&mut self) -> bool;

    /// False if there is no game to ask.
    fn is_real(&self) -> bool;

    /// Writes the channels that have axes with no keys, as the game has them. It is here so that a whole crowd costs one
    /// dynamic call.
    fn fill_gaps(&mut self, Gaps { program, roles, driven, staging, space }: Gaps<'_>, columns: &mut Columns) {
        for &role in roles {
            let own = &program.roles[role];
            // A sink that holds world transforms cannot say what a child's own axes are.
            let is_readable = own.parent.is_none() || space == OutputSpace::Parent;
            let origin = staging.origin.filter(|_| own.parent.is_none() && self.takes_origin(role));
            let mut base = if is_readable { self.base(role) } else { &PartialTransform::NONE };
            let moved;
            if let Some(origin) = origin {
                moved = origin.local_channels(*base);
                base = &moved;
            }
            let gaps = driven[role.index()].gaps();
            if gaps.touches(Axes::POSITION) {
                columns.vectors[own.cells.position as usize] = base.position.unwrap_or(own.rest.position);
            }
            if gaps.touches(Axes::SCALE) {
                columns.vectors[own.cells.scale as usize] = base.scale.unwrap_or(own.rest.scale);
            }
        }
    }
}

/// The roles that have a channel with only some axes driven.
#[derive(Clone, Copy)]
pub(crate) struct Gaps<'a> {
    pub(super) program: &'a Program,
    pub(super) roles: &'a [RoleId],
    /// For every role.
    pub(super) driven: &'a [Axes],
    pub(super) staging: Staging<'a>,
    pub(super) space: OutputSpace,
}

/// What lies under a player's transform.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Under {
    pub(crate) transform: PartialTransform,
    /// In a blend-out, the base already holds what the player keeps. In these axes the layers that keep must not count again.
    pub(crate) holds_kept: Axes,
}

/// The same for a property.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnderProperty<'a> {
    pub(crate) value: &'a Value,
    pub(crate) holds_kept: bool,
}

/// No game at all, so that every role takes its rest pose.
#[derive(Debug)]
pub(crate) struct Nowhere;

impl Surroundings for Nowhere {
    fn has_entity(&mut self, _: RoleId) -> bool {
        false
    }

    fn local(&mut self, _: RoleId) -> PartialTransform {
        PartialTransform::NONE
    }

    fn world(&mut self, _: RoleId) -> Option<Transform> {
        None
    }

    fn parent(&mut self, _: RoleId) -> Option<Transform> {
        None
    }

    fn base(&self, _: RoleId) -> &PartialTransform {
        &PartialTransform::NONE
    }

    fn bases_version(&self) -> Option<Version> {
        None
    }

    fn under(&mut self, _: RoleId) -> Under {
        Under::default()
    }

    fn under_property(&self, _: RolePropertyId) -> Option<UnderProperty<'_>> {
        None
    }

    fn takes_origin(&mut self, _: RoleId) -> bool {
        true
    }

    fn has_parents(&mut self) -> bool {
        false
    }

    fn is_real(&self) -> bool {
        false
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
    pub(crate) origin: Option<&'a Origin>,
    /// A camera to look through instead of the live one.
    pub(crate) camera: Option<CameraRef>,
    pub(crate) epoch: Epoch,
    pub(crate) live: Option<&'a LiveInputs>,
}

/// What gameplay shots and damped follows need from a player in each update.
#[derive(Debug, Default)]
pub(crate) struct LiveInputs {
    pub(crate) gameplay_camera: Option<Camera>,
    /// Runs on at the player's speed, also through holds, seams and a blend-out, and never backwards.
    pub(crate) clock: Time,
    /// The playhead when that was last moved.
    pub(crate) playhead: Time,
}

impl<'a> Staging<'a> {
    pub(super) fn gameplay_camera(self) -> Option<&'a Camera> {
        self.live?.gameplay_camera.as_ref()
    }

    pub(super) fn live_clock(self) -> Time {
        self.live.map_or(Time::ZERO, |live| live.clock)
    }

    /// From the world to the sequence's space.
    pub(super) fn to_sequence_space(self, value: PartialTransform) -> PartialTransform {
        self.origin.map_or(value, |origin| origin.local_channels(value))
    }

    /// The same for what the sink holds of a role with no parent, which the game may have placed itself.
    #[inline]
    pub(super) fn root_to_sequence_space(
        self,
        role: RoleId,
        value: PartialTransform,
        game: &mut dyn Surroundings,
    ) -> PartialTransform {
        self.origin.filter(|_| game.takes_origin(role)).map_or(value, |origin| origin.local_channels(value))
    }
}
