//! Each role in its parent's space, and each property: all that the curves give without looking at other roles.

use alloc::boxed::Box;

use smallvec::SmallVec;
use spark_curves::{SetCursor, Time};

use super::clocks::{Clocks, Phase};
use super::drive::{self, Samples, loaded};
use super::heading::HeadingCache;
use super::layers::{Layers, Sampled};
use super::liveness::Liveness;
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::{Id, InstanceId, RoleId, RolePropertyId, ShortTable, Table};
use crate::pose::{ColumnSizes, Columns};
use crate::sequence::{Drive, Mover, Program, TrackSet, TrimmedTime};
use crate::sink::Flags;
use crate::value::{PartialTransform, Value};

#[derive(Debug)]
pub(super) struct LocalPose {
    pub(super) clocks: Clocks,
    pub(super) live: Liveness,
    /// The tracks that `live` was worked out for.
    pub(super) enabled: Option<TrackSet>,
    /// If some role or property is layered.
    pub(super) layers: Option<Box<Layers>>,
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
    /// The roles on which a layer has begun to blend in, or has blended out. Empty if there are no layers.
    eased: Table<RoleId, bool>,
}

impl Jumps {
    pub(super) fn flag(&mut self, role: RoleId) {
        self.flags[role.index()].jump = true;
        self.any = true;
    }

    fn note_switch(&mut self, role: RoleId, is_smooth: bool) {
        if is_smooth {
            self.eased[role] = true;
            self.any = true;
        } else {
            self.flag(role);
        }
    }

    /// Whether what drives a role has changed, and only by blends.
    pub(super) fn has_eased(&self, role: RoleId) -> bool {
        self.eased.get(role.index()) == Some(&true) && !self.has(role)
    }

    pub(super) fn has(&self, role: RoleId) -> bool {
        self.flags[role.index()].jump
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        if self.any {
            self.any = false;
            self.eased.fill(false);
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
            layers: program.has_layers.then(|| Box::new(Layers::new(program))),
            cursors: program.instances.iter().map(|instance| instance.draft.curves.cursor()).collect(),
            columns: Columns::new(program.column_sizes + spare),
            values: program.properties.iter().map(|property| property.shape.clone()).collect(),
            jumps: Jumps {
                flags: SmallVec::from_elem(Flags::default(), program.roles.len()),
                any: false,
                eased: Table::filled(false, if program.has_layers { program.roles.len() } else { 0 }),
            },
            headings: Table::filled(HeadingCache::default(), if faces_paths { program.roles.len() } else { 0 }),
        }
    }

    /// Moves the clocks, and says whether what is driven may have changed.
    #[inline]
    pub(super) fn locate(&mut self, program: &Program, time: Time, phase: Phase, enabled: &TrackSet) -> bool {
        let has_same_tracks = self.enabled.as_ref().is_some_and(|known| known.is(enabled));
        let runs_on = phase == Phase::Running && self.clocks.root().phase == Phase::Running;
        let mut has_new_phases = false;
        if has_same_tracks && runs_on && self.clocks.stay_in_phase(program, time) {
            self.clocks.move_running(program, time);
        } else {
            has_new_phases = self.clocks.move_all(program, time, phase, enabled, &[]);
        }
        let has_switched = program.has_layers && self.clocks.has_passed_a_switch(program);
        if has_same_tracks && !has_new_phases && !has_switched {
            return false;
        }
        if !has_same_tracks {
            // A lane that was off may still hold what an origin made of it.
            self.clocks.unsettle();
            self.enabled = Some(enabled.clone());
        }
        self.refresh(program, enabled);

        true
    }

    /// The same, with some children put at times that their clips leave out.
    pub(super) fn locate_trimmed(
        &mut self,
        program: &Program,
        time: Time,
        trimmed: &[TrimmedTime],
        enabled: &TrackSet,
    ) -> bool {
        if trimmed.is_empty() {
            return self.locate(program, time, Phase::Running, enabled);
        }
        self.clocks.move_all(program, time, Phase::Running, enabled, trimmed);
        self.clocks.unsettle();
        self.refresh(program, enabled);
        // The clocks no longer follow from the root's, so the next move must take no short cut.
        self.enabled = None;
        true
    }

    fn refresh(&mut self, program: &Program, enabled: &TrackSet) {
        // Another path may drive a role now.
        self.headings.fill(HeadingCache::default());
        let Some(Layers { stacks, .. }) = self.layers.as_deref_mut() else {
            return self.live.refresh(program, &self.clocks, enabled, |role, _| self.jumps.flag(role));
        };
        stacks.note_fades(program, &self.clocks);
        self.live.refresh(program, &self.clocks, enabled, |role, track| {
            self.jumps.note_switch(role, stacks.switches_smoothly(track));
        });
        stacks
            .refresh(program, &self.clocks, &mut self.live, |role, is_smooth| self.jumps.note_switch(role, is_smooth));
    }

    /// Works out the values at the time last located. Look-ats, follows and attachments are left to the rig.
    #[inline]
    pub(super) fn evaluate(
        &mut self,
        program: &Program,
        staging: Staging<'_>,
        space: OutputSpace,
        game: &mut dyn Surroundings,
    ) {
        self.sample_curves(program);
        if !self.live.drivers.is_empty() {
            self.run_drivers(program, staging, space, game);
        }
        self.run_property_drivers(program);
        if self.layers.is_some() {
            self.run_layers(program, staging, space, game);
        }
    }

    fn run_layers(&mut self, program: &Program, staging: Staging<'_>, space: OutputSpace, game: &mut dyn Surroundings) {
        let Some(layers) = &mut self.layers else { return };
        layers.read_floors(program, &self.live.driven, staging, space, game);
        for &role in &layers.stacks.driven_roles {
            let value =
                layers.transform(Sampled { program, clocks: &self.clocks, columns: &self.columns }, role, |_, _| {
                    PartialTransform::NONE
                });
            self.columns.write(program.roles[role].cells, value.into());
        }
        layers.run_properties(
            Sampled { program, clocks: &self.clocks, columns: &self.columns },
            &mut self.values,
            game,
        );
    }

    /// Samples the curves into their lanes, and flags the roles whose curves jumped on the way.
    #[inline]
    fn sample_curves(&mut self, program: &Program) {
        self.clocks.for_each_unsettled(|instance, clock| {
            let own = &program.instances[instance];
            if own.draft.curves.counts() != [0; 3] {
                own.draft.curves.sample(
                    &mut self.cursors[instance],
                    clock.time,
                    &mut self.columns.numbers[own.first_cell.numbers..],
                    &mut self.columns.vectors[own.first_cell.vectors..],
                    &mut self.columns.rotations[own.first_cell.rotations..],
                );
            }

            let mut flag = |mover: &Mover| {
                if self.live.tracks[own.tracks[mover.track]] {
                    self.jumps.flag(own.roles[mover.role]);
                }
            };
            if clock.wrapped {
                own.draft.movers.iter().for_each(flag);
            } else if clock.previous_time != clock.time {
                for (mover, curve) in &own.draft.cuts {
                    // A layer holds from its end on.
                    let end = program.tracks[own.tracks[mover.track]]
                        .layer
                        .as_ref()
                        .map_or(Time::MAX, |layer| layer.envelope.end);
                    if curve.cuts_between(clock.previous_time.min(end), clock.time.min(end)) {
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
    fn run_drivers(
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
                (None, _) => staging.root_to_sequence_space(role, game.base(role), game),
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
    fn run_property_drivers(&mut self, program: &Program) {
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
