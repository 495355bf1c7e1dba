//! The values of layered roles and properties: each stack, blended from the bottom up.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::clocks::Clocks;
use super::drive::{self, Samples};
use super::groups::{self, Visit};
use super::stacks::{PropertyStack, Stacks};
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::draft::BlendMode;
use crate::index::{DriverId, Id, RoleId, RolePropertyId, Table, TrackId};
use crate::pose::{Axes, Columns, lay_transform, lay_value, set_to_zero};
use crate::sequence::{Drive, Program};
use crate::value::{PartialTransform, Transform, Value};

#[derive(Debug)]
pub(super) struct Layers {
    pub(super) stacks: Stacks,
    floors: Table<RoleId, Floor>,
    /// Empty for a property that is not layered.
    room: Table<RolePropertyId, Option<Room>>,
}

/// What lies under a role's stack, in the role's own space.
#[derive(Clone, Copy, Debug, Default)]
struct Floor {
    transform: Transform,
    /// The axes in which it already holds what the stack keeps.
    holds_kept: Axes,
    /// Whether the game or a lower player gave a position that shows through.
    is_games: bool,
}

/// Working space for one property, so that a list of weights is never allocated anew.
#[derive(Debug)]
struct Room {
    /// What its stack last rested on.
    floor: Value,
    sample: Value,
    /// For each group that is open.
    under_groups: Vec<Value>,
}

/// An evaluation whose curves have been sampled.
#[derive(Clone, Copy)]
pub(super) struct Sampled<'a> {
    pub(super) program: &'a Program,
    pub(super) clocks: &'a Clocks,
    pub(super) columns: &'a Columns,
}

impl<'a> Sampled<'a> {
    /// A layer's curves hold from its end on.
    fn samples(self, track: TrackId) -> Samples<'a> {
        let own = &self.program.tracks[track];
        match &own.layer {
            Some(layer) if self.clocks.of(own.instance).time > layer.envelope.end => {
                Samples::Lazy { curves: &self.program.instances[own.instance].draft.curves, time: layer.envelope.end }
            }
            _ => drive::loaded(self.columns, self.clocks, self.program, own.instance),
        }
    }

    fn mode(self, track: TrackId) -> BlendMode {
        self.program.tracks[track].layer.as_ref().map_or(BlendMode::Override, |layer| layer.mode)
    }

    fn weight(self, track: TrackId) -> f32 {
        let own = &self.program.tracks[track];
        own.layer.as_ref().map_or(1.0, |layer| layer.weight_at(self.clocks.of(own.instance).time))
    }
}

impl Layers {
    pub(super) fn new(program: &Program) -> Self {
        let depth = program.instances.iter().map(|instance| instance.blended.len()).max().unwrap_or(0);
        let room = program.properties.iter().map(|own| {
            let shape = || own.shape.clone();
            own.is_layered.then(|| Room { floor: shape(), sample: shape(), under_groups: vec![shape(); depth] })
        });
        Self {
            stacks: Stacks::new(program),
            floors: Table::filled(Floor::default(), program.roles.len()),
            room: room.collect(),
        }
    }

    /// Asks what lies under each role whose stack does not hide that.
    pub(super) fn read_floors(
        &mut self,
        program: &Program,
        driven: &[Axes],
        staging: Staging<'_>,
        space: OutputSpace,
        game: &mut dyn Surroundings,
    ) {
        for &role in &self.stacks.driven_roles {
            let own = &program.roles[role];
            let resting = self.stacks.roles[role].resting;
            let showing = resting | driven[role.index()].gaps();
            // A sink that holds world transforms cannot say what a child's own are.
            let is_readable = own.parent.is_none() || space == OutputSpace::Parent;
            let under = if !showing.is_empty() && is_readable { game.under(role) } else { Default::default() };
            let local = if own.parent.is_none() {
                staging.root_to_sequence_space(role, under.transform, game)
            } else {
                under.transform
            };
            self.floors[role] = Floor {
                transform: local.unwrap_or(own.rest),
                holds_kept: under.holds_kept & resting,
                is_games: showing.touches(Axes::POSITION) && local.position.is_some(),
            };
        }
    }

    /// The axes in which a role rests on a base that already holds what its attachments keep.
    pub(super) fn rests_on_kept(&self, role: RoleId) -> Axes {
        self.floors[role].holds_kept
    }

    pub(super) fn rests_on_game(&self, role: RoleId) -> bool {
        self.floors[role].is_games
    }

    /// A role's own transform. `rigged` gives what a look-at or a follow drives, or nothing to leave that out.
    pub(super) fn transform(
        &self,
        sampled: Sampled<'_>,
        role: RoleId,
        mut rigged: impl FnMut(DriverId, Samples<'_>) -> PartialTransform,
    ) -> Transform {
        let Sampled { program, clocks, .. } = sampled;
        let floor = self.floors[role];
        let mut value = floor.transform;
        let mut under_groups = SmallVec::<[Transform; 16]>::new();
        let drivers = self.stacks.drivers_of(role).iter().map(|&id| (program.drivers[id].instance, id));
        groups::walk(program, clocks, drivers, |visit| match visit {
            Visit::Open => under_groups.push(value),
            Visit::Close { weight, .. } => {
                value = lay_transform(under_groups.pop().unwrap_or(value), value.into(), BlendMode::Override, weight);
            }
            Visit::Item(id) => {
                let driver = &program.drivers[id];
                let samples = sampled.samples(driver.track);
                let mode = sampled.mode(driver.track);
                let own = match (&driver.drive, mode) {
                    (Drive::LookAt(_) | Drive::Follow(_), _) => rigged(id, samples),
                    (drive, BlendMode::Override) => {
                        drive::channel(drive, samples, value.into(), &program.roles[role].rest, None)
                    }
                    (drive, BlendMode::Add) => {
                        drive::channel(drive, samples, PartialTransform::NONE, &Transform::IDENTITY, None)
                    }
                };
                let laid = lay_transform(value, own, mode, sampled.weight(driver.track));
                let counted_already = if program.tracks[driver.track].is_kept { floor.holds_kept } else { Axes::EMPTY };
                value = (!counted_already).overlay(value.into(), laid.into()).unwrap_or(value);
            }
        });
        value
    }

    /// Replaces the values of the layered properties that are driven.
    pub(super) fn run_properties(&mut self, sampled: Sampled<'_>, values: &mut [Value], game: &mut dyn Surroundings) {
        for stack in &self.stacks.properties {
            if let Some(room) = &mut self.room[stack.property] {
                let value = &mut values[stack.property.index()];
                room.run(sampled, &self.stacks, stack, value, game);
            }
        }
    }

    /// What a property's stack last rested on, unless it hides that.
    pub(super) fn property_floor(&self, property: RolePropertyId) -> Option<&Value> {
        let stacks = &self.stacks.properties;
        let found = stacks.binary_search_by_key(&property, |stack| stack.property).ok()?;
        self.room[property].as_ref().filter(|_| stacks[found].rests).map(|room| &room.floor)
    }
}

impl Room {
    fn run(
        &mut self,
        sampled: Sampled<'_>,
        stacks: &Stacks,
        stack: &PropertyStack,
        value: &mut Value,
        game: &mut dyn Surroundings,
    ) {
        let Sampled { program, clocks, .. } = sampled;
        let drivers = stacks.drivers_in(stack).iter().map(|&id| &program.property_drivers[id]);
        let under = if stack.rests { game.under_property(stack.property) } else { None };
        let under = under.filter(|under| under.value.is_like(value));
        let holds_kept = under.is_some_and(|under| under.holds_kept);
        match (under, drivers.clone().next()) {
            (Some(under), _) => self.floor.clone_from(under.value),
            (None, Some(lowest)) if sampled.mode(lowest.track) == BlendMode::Override => {
                drive::property(&lowest.curve, sampled.samples(lowest.track), &mut self.floor);
            }
            (None, _) => set_to_zero(&mut self.floor),
        }
        value.clone_from(&self.floor);

        let mut depth = 0;
        groups::walk(program, clocks, drivers.map(|driver| (driver.instance, driver)), |visit| match visit {
            Visit::Open => {
                self.under_groups[depth].clone_from(value);
                depth += 1;
            }
            Visit::Close { weight, .. } => {
                depth -= 1;
                core::mem::swap(value, &mut self.under_groups[depth]);
                lay_value(value, &self.under_groups[depth], BlendMode::Override, weight);
            }
            Visit::Item(driver) if holds_kept && program.tracks[driver.track].is_kept => {}
            Visit::Item(driver) => {
                drive::property(&driver.curve, sampled.samples(driver.track), &mut self.sample);
                lay_value(value, &self.sample, sampled.mode(driver.track), sampled.weight(driver.track));
            }
        });
    }
}
