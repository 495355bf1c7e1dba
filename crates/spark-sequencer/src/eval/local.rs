//! Each role in its parent's space, and each property: all that the curves give without looking at other roles.

use smallvec::SmallVec;
use spark_curves::{SetCursor, Time};

use super::clocks::{Clocks, Phase};
use super::drive::{self, Samples};
use super::heading::HeadingCache;
use super::liveness::Liveness;
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::{Id, InstanceId, RoleId, RolePropertyId, ShortTable, Table};
use crate::pose::{ColumnSizes, Columns};
use crate::sequence::{Drive, Mover, Program, TrackSet};
use crate::sink::Flags;
use crate::value::{PartialTransform, Value};

#[derive(Debug)]
pub(super) struct LocalPose {
    pub(super) clocks: Clocks,
    pub(super) live: Liveness,
    /// The tracks that `live` was worked out for.
    enabled: Option<TrackSet>,
    cursors: ShortTable<InstanceId, SetCursor>,
    pub(super) columns: Columns,
    pub(super) values: ShortTable<RolePropertyId, Value>,
    pub(super) jumps: Jumps,
    /// For the rotation of each role that faces along a path. Empty if none does.
    headings: Table<RoleId, HeadingCache>,
}

/// Which roles moved discontinuously. A sink that is handed the pose directly also reports into these flags.
#[derive(Debug)]
pub(super) struct Jumps {
    pub(super) flags: SmallVec<[Flags; 4]>,
    /// False if no role is flagged.
    pub(super) any: bool,
}

impl Jumps {
    pub(super) fn flag(&mut self, role: RoleId) {
        self.flags[role.index()].jump = true;
        self.any = true;
    }

    pub(super) fn has(&self, role: RoleId) -> bool {
        self.flags[role.index()].jump
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        if self.any {
            self.any = false;
            for flags in &mut self.flags {
                flags.jump = false;
            }
        }
    }
}

impl LocalPose {
    /// The columns have `spare` more cells than the program needs.
    pub(super) fn new(program: &Program, spare: ColumnSizes) -> Self {
        let faces_paths = program.drivers.iter().any(|driver| matches!(driver.drive, Drive::PathRotation(_)));
        Self {
            clocks: Clocks::new(program),
            live: Liveness::new(program),
            enabled: None,
            cursors: program.instances.iter().map(|instance| instance.draft.curves.cursor()).collect(),
            columns: Columns::new(program.column_sizes + spare),
            values: program.properties.iter().map(|property| property.shape.clone()).collect(),
            jumps: Jumps { flags: SmallVec::from_elem(Flags::default(), program.roles.len()), any: false },
            headings: Table::filled(HeadingCache::default(), if faces_paths { program.roles.len() } else { 0 }),
        }
    }

    /// Moves the clocks, and says whether what is driven may have changed.
    #[inline]
    pub(super) fn locate(&mut self, program: &Program, time: Time, phase: Phase, enabled: &TrackSet) -> bool {
        let has_same_tracks = self.enabled.as_ref().is_some_and(|known| known.is(enabled));
        let runs_on = phase == Phase::Running && self.clocks.root().phase == Phase::Running;
        if has_same_tracks && runs_on && self.clocks.stay_in_phase(program, time) {
            self.clocks.move_running(program, time);
            return false;
        }
        let has_new_phases = self.clocks.move_all(program, time, phase, enabled);
        if has_same_tracks && !has_new_phases {
            return false;
        }
        if !has_same_tracks {
            // A lane that was off may still hold what an origin made of it.
            self.clocks.unsettle();
            self.enabled = Some(enabled.clone());
        }
        self.live.refresh(program, &self.clocks, enabled, |role| self.jumps.flag(role));
        // Another path may drive a role now.
        self.headings.fill(HeadingCache::default());
        true
    }

    /// Samples the curves into their lanes, and flags the roles whose curves jumped on the way.
    #[inline]
    pub(super) fn sample_curves(&mut self, program: &Program) {
        self.clocks.for_each_unsettled(|instance, clock| {
            let own = &program.instances[instance];
            own.draft.curves.sample(
                &mut self.cursors[instance],
                clock.time,
                &mut self.columns.numbers[own.first_cell.numbers..],
                &mut self.columns.vectors[own.first_cell.vectors..],
                &mut self.columns.rotations[own.first_cell.rotations..],
            );

            let mut flag = |mover: &Mover| {
                if self.live.tracks[own.tracks[mover.track]] {
                    self.jumps.flag(own.roles[mover.role]);
                }
            };
            if clock.wrapped {
                own.draft.movers.iter().for_each(flag);
            } else if clock.previous_time != clock.time {
                for (mover, curve) in &own.draft.cuts {
                    if curve.cuts_between(clock.previous_time, clock.time) {
                        flag(mover);
                    }
                }
            }
        });
    }

    /// An origin is applied to the cells in place, and an ended instance's lanes are not sampled again. This puts
    /// their own values back in those of its lanes that are cells.
    pub(super) fn resample_ended(&mut self, program: &Program) {
        for &driver in &self.live.ended_in_place {
            let driver = &program.drivers[driver];
            let role = &program.roles[driver.role];
            let curves = &program.instances[driver.instance].draft.curves;
            let samples = Samples::Lazy { curves, time: self.clocks.of(driver.instance).time };
            let value = drive::channel(&driver.drive, samples, PartialTransform::NONE, &role.rest, None);
            self.columns.write(role.cells, value);
        }
    }

    /// Writes the channels that are more than one plain curve.
    pub(super) fn run_drivers(
        &mut self,
        program: &Program,
        staging: Staging<'_>,
        space: OutputSpace,
        game: &mut dyn Surroundings,
    ) {
        // The axes that no track keys come from the game.
        for &role in &self.live.partly_driven {
            let own = &program.roles[role];
            let base = match (own.parent, space) {
                (None, _) => staging.to_sequence_space(game.base(role)),
                (Some(_), OutputSpace::Parent) => game.base(role),
                // A sink that holds world transforms cannot say what a child's own axes are.
                (Some(_), OutputSpace::World) => PartialTransform::NONE,
            };
            self.columns.write(own.cells.only(self.live.driven[role].gaps()), base.unwrap_or(own.rest).into());
        }
        for &driver in &self.live.drivers {
            let driver = &program.drivers[driver];
            let role = &program.roles[driver.role];
            let samples = loaded(&self.columns, &self.clocks, program, driver.instance);
            let heading = self.headings.get_mut(driver.role.index());
            let value = drive::channel(&driver.drive, samples, self.columns.read(role.cells), &role.rest, heading);
            self.columns.write(role.cells, value);
        }
    }

    #[inline]
    pub(super) fn run_property_drivers(&mut self, program: &Program) {
        for (value, driver) in self.values.iter_mut().zip(self.live.properties.iter()) {
            if let Some(driver) = driver {
                let driver = &program.property_drivers[*driver];
                drive::property(&driver.curve, loaded(&self.columns, &self.clocks, program, driver.instance), value);
            }
        }
    }

    /// The lanes of an instance, as they were last sampled.
    pub(super) fn samples<'a>(&'a self, program: &'a Program, instance: InstanceId) -> Samples<'a> {
        loaded(&self.columns, &self.clocks, program, instance)
    }
}

fn loaded<'a>(columns: &'a Columns, clocks: &Clocks, program: &'a Program, instance: InstanceId) -> Samples<'a> {
    Samples::Loaded { columns, first: &program.instances[instance].first_cell, time: clocks.of(instance).time }
}
