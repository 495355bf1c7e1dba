//! Answers an evaluation's questions about the game, from the sink and the mixer's bases.

use super::bindings::Bindings;
use super::inputs::Setup;
use super::rest::rest_pose;
use super::slots::Slot;
use super::state::{Mixer, read_transform};
use crate::cast::Cast;
use crate::eval::{Evaluator, OutputSpace, Surroundings, Under, UnderProperty};
use crate::index::{RoleId, RolePropertyId, Version};
use crate::pose::{Axes, Origin, Space};
use crate::sink::EntitySink;
use crate::value::{PartialTransform, Transform};

/// What a pose's layers rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beneath {
    /// The bases alone, as for an end that is being committed.
    Base,
    /// The same, after the end has been committed to them.
    BaseWithKept,
    /// The lower players, who have been mixed, and else the bases.
    Mix,
    /// The same, in a blend-out.
    MixWithKept,
}

impl Beneath {
    fn has_players(self) -> bool {
        matches!(self, Self::Mix | Self::MixWithKept)
    }

    fn has_kept(self) -> bool {
        matches!(self, Self::BaseWithKept | Self::MixWithKept)
    }
}

/// Evaluates a layer that is located and bound.
#[inline]
pub(super) fn evaluate(
    evaluator: &mut Evaluator,
    bindings: &Bindings,
    setup: Setup<'_>,
    cast: &mut Cast,
    beneath: Beneath,
    mixer: &Mixer,
    sink: &mut dyn EntitySink,
) {
    let mut reader = SinkReader {
        bindings,
        mixer,
        beneath,
        cast,
        sink,
        origin: setup.origin.map(Origin::space),
        space: evaluator.space(),
    };
    evaluator.evaluate(setup.staging(), &mut reader);
}

struct SinkReader<'a> {
    bindings: &'a Bindings,
    mixer: &'a Mixer,
    beneath: Beneath,
    cast: &'a mut Cast,
    sink: &'a mut dyn EntitySink,
    origin: Option<&'a Space>,
    space: OutputSpace,
}

impl SinkReader<'_> {
    #[inline]
    fn slot(&self, role: RoleId) -> Option<&Slot> {
        self.bindings.roles[role].slot().map(|slot| &self.mixer.table.slots[slot])
    }

    /// Nothing, for a spawned role that still stands as it was made. It then has its rest pose to the bit, as it has
    /// while it does not exist, so that what depends on it is the same in whichever update that is worked out.
    fn unless_as_spawned(&self, role: RoleId, found: PartialTransform, space: OutputSpace) -> PartialTransform {
        let program = self.bindings.sequence.program();
        if !self.cast.spawns(program, role) {
            return found;
        }
        let place = rest_pose(program, role, self.origin, space);
        if found.unwrap_or(place) == place { PartialTransform::NONE } else { found }
    }

    fn base_of(&self, role: RoleId) -> PartialTransform {
        self.slot(role).map_or(PartialTransform::NONE, Slot::transform_base)
    }

    /// The bases of the channels in which the sink holds our own output, and not the game's value.
    fn overwritten(&self, role: RoleId) -> PartialTransform {
        let Some(slot) = self.slot(role) else {
            // A reload may just have taken away a spawned role's last track.
            let is_spawned = self.bindings.sequence.program().roles[role].is_spawned;
            let entity = self.cast.entity(role).or(self.cast.departing.get(&role).copied()).filter(|_| is_spawned);
            return entity.map_or(PartialTransform::NONE, |entity| self.mixer.given_back(entity));
        };
        (self.bindings.roles[role].axes | slot.pending_restore()).filter(slot.transform_base())
    }
}

impl Surroundings for SinkReader<'_> {
    fn has_entity(&mut self, role: RoleId) -> bool {
        self.cast.find_to_read(self.bindings.sequence.program(), role, self.sink).is_some()
    }

    fn local(&mut self, role: RoleId) -> PartialTransform {
        let program = self.bindings.sequence.program();
        let entity = self.cast.find_to_read(program, role, self.sink);
        if !program.roles[role].declared {
            self.cast.report_if_absent(program, role);
        }
        let found = entity.map_or(PartialTransform::NONE, |entity| self.sink.read_transform(entity).valid());
        self.unless_as_spawned(role, self.overwritten(role).or(found), self.space)
    }

    fn world(&mut self, role: RoleId) -> Option<Transform> {
        let program = self.bindings.sequence.program();
        if program.lineage(role).any(|role| self.overwritten(role) != PartialTransform::NONE) {
            return None;
        }
        let entity = self.cast.find_to_read(program, role, self.sink)?;
        let found = self.sink.read_world_transform(entity).filter(Transform::is_valid);
        found
            .filter(|found| self.unless_as_spawned(role, (*found).into(), OutputSpace::World) != PartialTransform::NONE)
    }

    fn parent(&mut self, role: RoleId) -> Option<Transform> {
        let entity = self.cast.find_to_read(self.bindings.sequence.program(), role, self.sink)?;
        self.sink.read_parent_transform(entity).filter(Transform::is_valid)
    }

    #[inline]
    fn base(&self, role: RoleId) -> &PartialTransform {
        let base = self.slot(role).map_or(&PartialTransform::NONE, Slot::borrow_transform_base);
        let is_spawned = self.bindings.sequence.program().roles[role].is_spawned;
        if is_spawned && self.unless_as_spawned(role, *base, self.space) == PartialTransform::NONE {
            &PartialTransform::NONE
        } else {
            base
        }
    }

    fn bases_version(&self) -> Option<Version> {
        Some(self.mixer.table.slots.version())
    }

    fn under(&mut self, role: RoleId) -> Under {
        let slot = self.bindings.roles[role].slot();
        let mixed = slot
            .filter(|_| self.beneath.has_players())
            .map_or(PartialTransform::NONE, |slot| self.mixer.transforms.mixed(slot));
        let mut transform = mixed.or(self.base_of(role));
        // The pose of another time may rest on channels that nothing drives now.
        if let Some(slot) = slot.map(|slot| &self.mixer.table.slots[slot]).filter(|slot| slot.captured != Axes::ALL) {
            transform = transform.or((!slot.captured).filter(read_transform(self.sink, slot.key.entity)));
        }
        let transform = self.unless_as_spawned(role, transform, self.space);
        Under { transform, holds_kept: if self.beneath.has_kept() { !Axes::present(&mixed) } else { Axes::EMPTY } }
    }

    fn under_property(&self, property: RolePropertyId) -> Option<UnderProperty<'_>> {
        let slot = self.bindings.properties[property].slot()?;
        match self.mixer.properties.last_written(slot).filter(|_| self.beneath.has_players()) {
            Some(value) => Some(UnderProperty { value, holds_kept: false }),
            None => Some(UnderProperty {
                value: self.mixer.table.slots[slot].property_base()?,
                holds_kept: self.beneath.has_kept(),
            }),
        }
    }

    fn takes_origin(&mut self, role: RoleId) -> bool {
        self.space == OutputSpace::World || self.cast.takes_origin(self.bindings.sequence.program(), role, self.sink)
    }

    fn has_parents(&mut self) -> bool {
        self.sink.has_parents()
    }

    fn is_real(&self) -> bool {
        true
    }
}
