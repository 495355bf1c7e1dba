//! Where a role is before the rig has done anything to it: each channel is the tracks', else the game's, else the rest
//! pose's.

use super::local::LocalPose;
use super::memory::Sighting;
use super::scene::Parent;
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::RoleId;
use crate::pose::{Axes, Space};
use crate::sequence::Program;
use crate::value::{PartialTransform, Transform};

/// A role's own transform, and what it is in the space of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) local: Transform,
    pub(super) parent: Parent,
    /// Whether the game has a part in its position.
    pub(super) is_games: bool,
}

/// What a placement is read from.
pub(super) struct Placer<'a> {
    pub(super) program: &'a Program,
    pub(super) pose: &'a LocalPose,
    pub(super) space: OutputSpace,
    pub(super) staging: Staging<'a>,
    pub(super) game: &'a mut dyn Surroundings,
}

impl Placer<'_> {
    /// A role `is_placed` if the sequence drives it or an ancestor. `sighting` is what was last read of it, and stands in
    /// once its entity is gone.
    #[inline]
    pub(super) fn place(&mut self, role: RoleId, is_placed: bool, sighting: &mut Option<Sighting>) -> Placement {
        let own = &self.program.roles[role];
        let driven = self.pose.live.driven[role];
        let Sighting { transform: read, is_in_world, parent } = self.look_for(role, is_placed, sighting);
        if is_in_world {
            let local = self.staging.to_sequence_space(read).unwrap_or(own.rest);
            return Placement { local, parent: Parent::None, is_games: true };
        }
        let from_game =
            if own.parent.is_none() { self.staging.root_to_sequence_space(role, read, self.game) } else { read };
        let local = self.pose.columns.read(own.cells.only(driven)).or(from_game).unwrap_or(own.rest);
        let is_games = match driven & Axes::POSITION {
            Axes::EMPTY => read.position.is_some(),
            _ if own.is_layered => self.pose.layers.as_ref().is_some_and(|layers| layers.rests_on_game(role)),
            Axes::POSITION => false,
            _ => self.game.base(role).position.is_some(),
        };
        if let Some(parent) = own.parent {
            return Placement { local, parent: Parent::Role(parent), is_games };
        }
        match self.parent_in_sequence_space(role, parent) {
            Some(parent) => Placement { local, parent: Parent::Game(parent), is_games: true },
            None => Placement { local, parent: Parent::None, is_games },
        }
    }

    fn look_for(&mut self, role: RoleId, is_placed: bool, last: &mut Option<Sighting>) -> Sighting {
        let is_wholly_driven = self.pose.live.driven[role].whole() == Axes::ALL;
        let found = self.read(role, is_placed, is_wholly_driven);
        if is_wholly_driven || !self.game.is_real() {
            return found;
        }
        if found.transform.position.is_some() {
            *last = Some(found);
            return found;
        }
        // A spawned role is read only once the game has moved it, and a new entity for it starts afresh.
        if last.is_some() && self.program.roles[role].is_spawned && self.game.has_entity(role) {
            *last = None;
        }
        match last.filter(|last| !(last.is_in_world && is_placed)) {
            Some(last) => Sighting { transform: found.transform.or(last.transform), ..last },
            None => found,
        }
    }

    fn read(&mut self, role: RoleId, is_placed: bool, is_wholly_driven: bool) -> Sighting {
        let in_world = |transform: PartialTransform| Sighting { transform, is_in_world: true, parent: None };
        let own = |transform, parent| Sighting { transform, is_in_world: false, parent };
        if !is_placed && let Some(found) = self.game.world(role) {
            return in_world(found.into());
        }
        let has_parent = self.program.roles[role].parent.is_some();
        // A sink that holds world transforms has our own output for a child that is placed.
        let is_ours = is_wholly_driven || (has_parent && is_placed && self.space == OutputSpace::World);
        let found = if is_ours { PartialTransform::NONE } else { self.game.local(role) };
        match (has_parent, self.space) {
            (false, OutputSpace::Parent) => own(found, self.game.parent(role)),
            (false, OutputSpace::World) | (true, OutputSpace::Parent) => own(found, None),
            (true, OutputSpace::World) if Axes::present(&found) == Axes::ALL => in_world(found),
            (true, OutputSpace::World) => own(PartialTransform::NONE, None),
        }
    }

    /// `parent` is the role's in the game, in the world. `None` if the role stands straight in the sequence's space.
    fn parent_in_sequence_space(&mut self, role: RoleId, parent: Option<Transform>) -> Option<Transform> {
        let Some(origin) = self.staging.origin else { return parent };
        let in_world = if self.game.takes_origin(role) {
            // The origin lies in the parent's space, so the parent is applied after it.
            Space::new(parent?).child(origin).to_transform()
        } else {
            let parent = parent.unwrap_or(Transform::IDENTITY);
            if Space::new(parent).to_transform() == origin.to_transform() {
                return None;
            }
            parent
        };
        Some(origin.local_channels(in_world.into()).unwrap_or(in_world))
    }
}
