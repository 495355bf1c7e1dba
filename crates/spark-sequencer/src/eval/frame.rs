use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use spark_curves::{SetCursor, Time};

use super::drive::{self, Samples};
use super::extras::Extras;
use super::liveness::{Liveness, Phase};
use super::rig::Joint;
use crate::pose::{Axes, Columns, Space};
use crate::sequence::Program;
use crate::sink::Flags;
use crate::value::{PartialTransform, Transform, Value};

/// What the game says about a role, in the space in which its sink receives transforms.
pub(crate) trait Surroundings {
    /// As it is now. Asked only for channels that the sequence does not drive.
    fn local(&mut self, role: u32) -> PartialTransform;

    fn world(&mut self, role: u32) -> Option<Transform>;

    /// As it would be without any sequence. Asked for the unkeyed axes of a driven channel.
    fn beneath(&mut self, role: u32) -> PartialTransform;
}

/// No game at all, so that every role takes its rest pose.
#[derive(Debug)]
pub(crate) struct Nowhere;

impl Surroundings for Nowhere {
    fn local(&mut self, _: u32) -> PartialTransform {
        PartialTransform::NONE
    }

    fn world(&mut self, _: u32) -> Option<Transform> {
        None
    }

    fn beneath(&mut self, _: u32) -> PartialTransform {
        PartialTransform::NONE
    }
}

/// How a pose is put into the world.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Staging<'a> {
    pub(crate) origin: Option<&'a Space>,
    /// Instead of the live one: an instance and one of its cameras.
    pub(crate) camera: Option<(u32, u32)>,
}

impl Staging<'_> {
    /// From the sink's space to that of the role's parent, or the sequence's.
    pub(super) fn inward(&self, is_root: bool, value: PartialTransform) -> PartialTransform {
        self.origin.filter(|_| is_root).map_or(value, |origin| origin.unplace(value))
    }
}

/// One program's pose at one time, and the working space to find it without allocating.
#[derive(Debug)]
pub(crate) struct Frame {
    pub(super) live: Liveness,
    cursors: Vec<SetCursor>,
    pub(crate) columns: Columns,
    /// For each role.
    pub(crate) flags: Vec<Flags>,
    flagged: bool,
    /// For each property.
    pub(crate) values: Vec<Value>,
    /// Whether roles with a parent are given in world space, in cells of their own.
    pub(super) world_space: bool,
    /// For each role, if there is a rig or the output is in world space.
    pub(super) joints: Vec<Joint>,
    pub(crate) extras: Option<alloc::boxed::Box<Extras>>,
}

impl Frame {
    pub(crate) fn new(program: &Program, world_space: bool) -> Self {
        let [numbers, vectors, rotations] = program.cells;
        let spare = if world_space { program.roles.len() } else { 0 };
        let jointed = world_space || !program.rig.is_empty();
        Self {
            live: Liveness::new(program),
            cursors: program.instances.iter().map(|instance| instance.part.curves.cursor()).collect(),
            columns: Columns {
                numbers: vec![0.0; numbers],
                vectors: vec![[0.0; 3]; vectors + 2 * spare],
                rotations: vec![Transform::IDENTITY.rotation; rotations + spare],
            },
            flags: vec![Flags::default(); program.roles.len()],
            flagged: false,
            values: program.properties.iter().map(|property| property.shape.clone()).collect(),
            world_space,
            joints: vec![Joint::AT_REST; if jointed { program.roles.len() } else { 0 }],
            extras: program.has_extras.then(|| Extras::new(program).into()),
        }
    }

    /// The first half of an evaluation: works out what is driven at `time`, and says whether that may have changed.
    /// `ended` leaves out the tracks that restore.
    #[inline]
    pub(crate) fn locate(&mut self, program: &Program, time: Time, enabled: &Arc<[bool]>, ended: bool) -> bool {
        let changed = self.live.locate(program, time, enabled, ended, |role| self.flags[role as usize].jump = true);
        if changed {
            self.flagged = true;
            self.find_placed(program);
        }
        changed
    }

    /// The second half: works out the values.
    #[inline]
    pub(crate) fn evaluate(&mut self, program: &Program, staging: Staging<'_>, game: &mut dyn Surroundings) {
        self.sample_curves(program);
        if !self.live.work.is_empty() {
            self.run_drivers(program, staging, game);
        }
        for (value, &winner) in self.values.iter_mut().zip(&self.live.winners) {
            if let Some(driver) = program.property_drivers.get(winner as usize) {
                drive::property(&driver.curve, loaded(&self.columns, &self.live, program, driver.instance), value);
            }
        }
        if !self.joints.is_empty() {
            self.solve_rig(program, staging, game);
        }
        if let Some(mut extras) = self.extras.take() {
            extras.evaluate(self, program, staging);
            self.extras = Some(extras);
        }
        if staging.origin.is_some() || self.world_space {
            self.put_in_world(program, staging.origin);
        }
    }

    /// Whether any role may be flagged.
    pub(crate) fn has_jumps(&self) -> bool {
        self.flagged
    }

    /// Forgets the jumps, once a sink has seen them.
    #[inline]
    pub(crate) fn clear_jumps(&mut self) {
        if core::mem::take(&mut self.flagged) {
            self.flags.iter_mut().for_each(|flags| flags.jump = false);
        }
    }

    pub(crate) fn is_world_space(&self) -> bool {
        self.world_space
    }

    /// What is written to a role, and from which cells.
    pub(crate) fn output(&self, program: &Program, role: usize) -> (Axes, [u32; 3]) {
        let slot = &program.roles[role];
        if self.world_space && slot.parent.is_some() {
            let axes = if self.joints[role].placed { Axes::ALL } else { Axes::EMPTY };
            let (vector, rotation) = (program.cells[1] + 2 * role, program.cells[2] + role);
            (axes, axes.select([vector as u32, rotation as u32, vector as u32 + 1]))
        } else {
            (self.live.driven[role], self.live.driven[role].select(slot.cells))
        }
    }

    pub(crate) fn drives_property(&self, slot: usize) -> bool {
        self.live.winners[slot] != crate::pose::NONE
    }

    /// Whether some channel has axes that come from the game.
    pub(crate) fn has_partial_channels(&self) -> bool {
        !self.live.partial.is_empty()
    }

    #[inline]
    fn sample_curves(&mut self, program: &Program) {
        for ((instance, cursor), index) in program.instances.iter().zip(&mut self.cursors).zip(0..) {
            let (place, part) = (*self.live.place(index), &*instance.part);
            if place.phase == Phase::Absent {
                continue;
            }
            let (Columns { numbers, vectors, rotations }, first) = (&mut self.columns, instance.first_cell);
            part.curves.sample(
                cursor,
                place.time,
                &mut numbers[first[0]..],
                &mut vectors[first[1]..],
                &mut rotations[first[2]..],
            );

            let mut flag = |track: u32, role: u32| {
                if self.live.tracks[instance.tracks[track as usize] as usize] {
                    self.flags[instance.roles[role as usize] as usize].jump = true;
                    self.flagged = true;
                }
            };
            if place.wrapped {
                part.movers.iter().for_each(|&(track, role)| flag(track, role));
            } else if place.before != place.time {
                let passed = part.cuts.iter().filter(|(_, _, cuts)| cuts.between(place.before, place.time));
                passed.for_each(|&(track, role, _)| flag(track, role));
            }
        }
    }

    fn run_drivers(&mut self, program: &Program, staging: Staging<'_>, game: &mut dyn Surroundings) {
        for &role in &self.live.partial {
            let (slot, driven) = (&program.roles[role as usize], self.live.driven[role as usize]);
            let is_root = slot.parent.is_none();
            // A sink that holds world transforms cannot say what a child's own axes are.
            let found = if is_root || !self.world_space { game.beneath(role) } else { PartialTransform::NONE };
            let ground = staging.inward(is_root, found).unwrap_or(slot.rest);
            self.columns.write((driven.whole() & !driven).select(slot.cells), ground.into());
        }
        for &index in &self.live.work {
            let driver = &program.drivers[index as usize];
            let role = &program.roles[driver.role as usize];
            let samples = loaded(&self.columns, &self.live, program, driver.instance);
            let value = drive::drive(&driver.drive, samples, self.columns.read(role.cells), &role.rest);
            self.columns.write(role.cells, value);
        }
    }

    pub(crate) fn flag_jump(&mut self, role: usize) {
        self.flags[role].jump = true;
        self.flagged = true;
    }
}

pub(super) fn loaded<'a>(columns: &'a Columns, live: &Liveness, program: &Program, instance: u32) -> Samples<'a> {
    Samples::Loaded(columns, program.instances[instance as usize].first_cell, live.place(instance).time)
}
