//! Each role in its parent's space, and each property: all that the curves give without looking at other roles.

use alloc::boxed::Box;

use smallvec::SmallVec;
use spark_curves::{SetCursor, Time};

use super::clocks::{Clock, Clocks, Phase};
use super::drive::{self, Samples, loaded};
use super::heading::HeadingCache;
use super::layers::{Layers, Sampled};
use super::liveness::Liveness;
use super::staging::{Gaps, Nowhere, OutputSpace, Staging, Surroundings};
use crate::index::{Id, InstanceId, RoleId, RolePropertyId, ShortTable, Table, Version};
use crate::pose::{ColumnSizes, Columns};
use crate::sequence::{Drive, Instance, Mover, Program, TrackSet, TrimmedTime};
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
    pub(super) cursors: ShortTable<InstanceId, SetCursor>,
    pub(super) columns: Columns,
    pub(super) values: ShortTable<RolePropertyId, Value>,
    pub(super) jumps: Jumps,
    /// The version of the bases that the axes with no keys hold.
    bases_in_gaps: Option<Version>,
    /// For each curve that has cuts, two times between which it is known to have none.
    uncut_spans: Box<[[Time; 2]]>,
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
            bases_in_gaps: None,
            uncut_spans: alloc::vec![[Time::ZERO; 2]; program.cut_count].into(),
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
        self.bases_in_gaps = None;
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
        if self.live.copies.is_some() {
            self.run_drivers(program, staging, space, game);
        }
        if self.layers.is_some() {
            self.run_layers(program, staging, space, game);
        }
    }

    /// Locates and evaluates a sequence that has no children, layers or axes without keys.
    #[inline(always)]
    pub(super) fn cruise(&mut self, program: &Program, time: Time) {
        self.clocks.move_root(time, Phase::Running);
        self.sample_curves(program);
        if self.live.copies.is_some() {
            self.run_drivers(program, Staging::default(), OutputSpace::Parent, &mut Nowhere);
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
    #[inline(always)]
    fn sample_curves(&mut self, program: &Program) {
        self.clocks.for_each_unsettled(
            #[inline(always)]
            |instance, clock| {
                let own = &program.instances[instance];
                let curves = &own.draft.curves;
                let cursor = &mut self.cursors[instance];
                let Columns { numbers, vectors, rotations, colors } = &mut self.columns;
                let first = &own.first_cell;
                curves.sample(
                    cursor,
                    clock.time,
                    &mut numbers[first.numbers..],
                    &mut vectors[first.vectors..],
                    &mut rotations[first.rotations..],
                );
                if !colors.is_empty() {
                    curves.sample_colors(cursor, clock.time, &mut colors[first.colors..]);
                }

                if clock.wrapped || !own.draft.cuts.is_empty() {
                    let spans = &mut self.uncut_spans[own.first_cut..];
                    flag_jumps(program, own, clock, spans, &self.live, &mut self.jumps);
                }
            },
        );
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

    /// Writes the properties, and the channels that are more than one plain curve.
    fn run_drivers(
        &mut self,
        program: &Program,
        staging: Staging<'_>,
        space: OutputSpace,
        game: &mut dyn Surroundings,
    ) {
        let Some(copies) = &self.live.copies else { return };
        if !self.live.partly_driven.is_empty() {
            // Nothing else writes those axes, unless an origin moves them.
            let bases = game.bases_version().filter(|_| staging.origin.is_none());
            let are_filled = bases.is_some() && self.bases_in_gaps == bases;
            self.bases_in_gaps = bases;
            if !are_filled {
                let gaps = Gaps { program, roles: &self.live.partly_driven, driven: &self.live.driven, staging, space };
                game.fill_gaps(gaps, &mut self.columns);
            }
        }
        for &driver in &copies.other_drivers {
            let driver = &program.drivers[driver];
            let role = &program.roles[driver.role];
            let samples = loaded(&self.columns, &self.clocks, program, driver.instance);
            let heading = self.headings.get_mut(driver.role.index());
            let value = drive::channel(&driver.drive, samples, self.columns.read(role.cells), &role.rest, heading);
            self.columns.write(role.cells, value);
        }
        copies.run_transforms(&mut self.columns);
        copies.run_properties(&self.columns, &mut self.values);
        for &driver in &copies.other_properties {
            let driver = &program.property_drivers[driver];
            let samples = loaded(&self.columns, &self.clocks, program, driver.instance);
            drive::property(&driver.curve, samples, &mut self.values[driver.property]);
        }
    }

    /// The lanes of an instance, as they were last sampled.
    pub(super) fn samples<'a>(&'a self, program: &'a Program, instance: InstanceId) -> Samples<'a> {
        loaded(&self.columns, &self.clocks, program, instance)
    }
}

/// Flags the roles that an instance's last move took across a seam or a cut. `spans` begin with its own.
#[inline(never)]
fn flag_jumps(
    program: &Program,
    own: &Instance,
    clock: &Clock,
    spans: &mut [[Time; 2]],
    live: &Liveness,
    jumps: &mut Jumps,
) {
    let mut flag = |mover: &Mover| {
        if live.tracks[own.tracks[mover.track]] {
            jumps.flag(own.roles[mover.role]);
        }
    };
    if clock.wrapped {
        return own.draft.movers.iter().for_each(flag);
    }
    let earlier = clock.previous_time.min(clock.time);
    let later = clock.previous_time.max(clock.time);
    for (span, (mover, curve)) in spans.iter_mut().zip(&own.draft.cuts) {
        if span[0] <= earlier && later <= span[1] {
            continue;
        }
        *span = curve.span_without_cuts(clock.time);
        // A layer holds from its end on.
        let end = program.tracks[own.tracks[mover.track]].layer.as_ref().map_or(Time::MAX, |layer| layer.envelope.end);
        if earlier < later && curve.cuts_between(earlier.min(end), later.min(end)) {
            flag(mover);
        }
    }
}
