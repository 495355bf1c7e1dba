//! Fills the rings of [trails](super::trail), by evaluating a second pose at the times of the grid.
//!
//! A steady update needs about one new sample, and a seek a whole window. A cut is whatever would flag the source as
//! having jumped, and its tick is found by halving the cell.

use alloc::vec::Vec;

use glam::DVec3;
use spark_curves::Time;

use super::local::LocalPose;
use super::probe::Probe;
use super::rehearsal::{Rehearsal, Setting};

use super::staging::OutputSpace;
use super::trail::{Cuts, Sample, cell_of};
use crate::index::TrailId;
use crate::sequence::{FOLLOW_CELL, Program, halve};

const TICK: Time = Time::from_ticks(1);

#[derive(Debug)]
pub(super) struct Tracker {
    rehearsal: Rehearsal,
    /// For sources that are attached. No source depends on a follower, so this needs no tracker in turn.
    probe: Option<Probe>,
    /// The trails that have a cut in the cell in hand.
    cut: Vec<TrailId>,
}

impl Tracker {
    /// `None` for a program with no damped follow.
    pub(super) fn new(program: &Program, space: OutputSpace) -> Option<Self> {
        (!program.trails.is_empty()).then(|| Self {
            rehearsal: Rehearsal::new(program, space),
            probe: Probe::new(program, space),
            cut: Vec::with_capacity(program.trails.len()),
        })
    }

    /// Makes the samples that the follows of a located pose need.
    pub(super) fn sample(&mut self, pose: &LocalPose, setting: &mut Setting<'_>) {
        let program = setting.program;
        let now = pose.clocks.root().time;
        let last_index = program.last_follow_cell();
        let playing =
            || program.trails.ids().filter(|&id| pose.live.tracks[program.drivers[program.trails[id].driver].track]);
        let Some(longest) = playing().map(|id| program.trails[id].weights).max() else { return };
        let oldest = (cell_of(now) - longest as i64).clamp(0, last_index);
        for index in oldest..=(cell_of(now) + 2).min(last_index) {
            if !playing().any(|id| setting.memory.trails[id].lacks(index, now, last_index)) {
                continue;
            }
            let [start, end] = [index - 1, index]
                .map(|index| program.clamp(Time::from_ticks(index.saturating_mul(FOLLOW_CELL.ticks()))));
            self.pass(start, end, setting);
            self.cut.clear();
            for id in playing() {
                if setting.memory.trails[id].lacks(index, now, last_index) {
                    setting.memory.trails[id].insert(Sample {
                        index,
                        position: self.position(program, id),
                        cuts: None,
                    });
                    self.cut.extend(self.has_jumped(program, id).then_some(id));
                }
            }
            while let Some(id) = self.cut.pop() {
                let cuts = self.find_cuts(id, start, end, setting);
                if let Some(sample) = setting.memory.trails[id].sample_mut(index) {
                    sample.cuts = Some(cuts);
                }
            }
        }
    }

    /// Evaluates the sources at `to`, with the jumps since `from`.
    fn pass(&mut self, from: Time, to: Time, setting: &mut Setting<'_>) {
        let program = setting.program;
        self.rehearsal.locate(from, setting);
        self.rehearsal.pose.jumps.clear();
        self.rehearsal.pose.clocks.forget_move();
        self.rehearsal.locate(to, setting);
        if let Some(probe) = &mut self.probe {
            probe.find_needed(program, &self.rehearsal.pose, &program.trail_rig);
            probe.provide(setting, &mut |_, _| {});
        }
        self.rehearsal.evaluate(setting, |rig, solving| rig.solve(&program.trail_rig, solving));
    }

    fn position(&self, program: &Program, id: TrailId) -> DVec3 {
        self.rehearsal.scene(program).followed_point(program.trails[id].role, program.trails[id].offset)
    }

    fn has_jumped(&self, program: &Program, id: TrailId) -> bool {
        self.rehearsal.rig.joints[program.trails[id].role].jumped
    }

    fn jumps_between(&mut self, id: TrailId, from: Time, to: Time, setting: &mut Setting<'_>) -> bool {
        self.pass(from, to, setting);
        self.has_jumped(setting.program, id)
    }

    fn position_at(&mut self, id: TrailId, time: Time, setting: &mut Setting<'_>) -> DVec3 {
        self.pass(time, time, setting);
        self.position(setting.program, id)
    }

    /// There is at least one after `start`, up to and including `end`.
    fn find_cuts(&mut self, id: TrailId, start: Time, end: Time, setting: &mut Setting<'_>) -> Cuts {
        let first = halve(start, end, |from, middle, _| self.jumps_between(id, from, middle, setting));
        let mut last = first;
        if self.jumps_between(id, first, end, setting) {
            last = halve(first, end, |_, middle, to| !self.jumps_between(id, middle, to, setting));
        }
        let before_first = self.position_at(id, first - TICK, setting);
        Cuts { first, before_first, last, after_last: self.position_at(id, last, setting) }
    }
}
