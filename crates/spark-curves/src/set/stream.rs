//! The segments of many curves, in order of time.

use super::record::{EasedRecord, Record};
use super::shape::Shape;
use crate::easing::SharedTable;
use alloc::vec::Vec;

/// Each curve is a lane. At a *position*, every lane is on its last record before that position.
#[derive(Clone, Debug)]
pub(super) struct Stream<S: Shape> {
    pub(super) lanes: usize,
    /// The first record of each lane, and then all the others by start.
    pub(super) records: Vec<Record<S>>,
    /// For each record, the one before it in its lane: the stream for playing backwards.
    pub(super) previous: Vec<u32>,
    /// For each record, the index of its easing's table, where 0 is linear. Empty if they all are.
    pub(super) easings: Vec<u16>,
    /// Every lane's record at the positions `lanes`, `2 * lanes` and so on, and at the end.
    checkpoints: Vec<u32>,
    checkpoint_count: usize,
}

impl<S: Shape> Stream<S> {
    /// Takes each lane's first record, and the rest in order within each lane; all with their easings.
    pub(super) fn new(firsts: Vec<EasedRecord<S>>, mut rest: Vec<EasedRecord<S>>) -> Self {
        rest.sort_by_key(|(record, _)| record.start as i64);
        let all = || firsts.iter().chain(&rest);
        let records: Vec<_> = all().map(|&(record, _)| record).collect();
        let eased = all().any(|&(_, easing)| easing != 0);
        let easings = if eased { all().map(|&(_, easing)| easing).collect() } else { Vec::new() };
        let lanes = firsts.len();
        let checkpoint_count = records.len().div_ceil(lanes.max(1));
        let mut current = alloc::vec![0; lanes];
        let (mut previous, mut checkpoints) =
            (Vec::with_capacity(records.len()), Vec::with_capacity(checkpoint_count * lanes));
        for stretch in records.chunks(lanes.max(1)) {
            for record in stretch {
                let index = previous.len() as u32;
                previous.push(core::mem::replace(&mut current[record.lane as usize], index));
            }
            checkpoints.extend_from_slice(&current);
        }
        Self { lanes, records, previous, easings, checkpoints, checkpoint_count }
    }

    /// The position of a checkpoint, and every lane's record there.
    pub(super) fn checkpoint(&self, index: usize) -> (usize, &[u32]) {
        (self.records.len().min((index + 1) * self.lanes), &self.checkpoints[index * self.lanes..][..self.lanes])
    }

    /// The last checkpoint that has no record later than `time`, apart from the lanes' first.
    pub(super) fn checkpoint_before(&self, time: f64) -> usize {
        let (mut found, mut candidates) = (0, self.checkpoint_count);
        while candidates > 1 {
            let middle = found + candidates / 2;
            let latest = self.records.len().min((middle + 1) * self.lanes) - 1;
            found = core::hint::select_unpredictable(self.records[latest].start <= time, middle, found);
            candidates -= candidates / 2;
        }
        found
    }

    /// The record that a lane is on at `time`.
    pub(super) fn find(&self, lane: usize, time: f64) -> usize {
        let after = (self.checkpoint_before(time) + 1).min(self.checkpoint_count - 1);
        let mut index = self.checkpoint(after).1[lane] as usize;
        while index >= self.lanes && self.records[index].start > time {
            index = self.previous[index] as usize;
        }
        index
    }

    #[inline(always)]
    pub(super) fn sample(&self, record: usize, time: f64, tables: &[SharedTable]) -> S::Value {
        let easing = self.easings.get(record).filter(|&&easing| easing != 0);
        self.records[record].sample(time, easing.map(|&easing| &*tables[usize::from(easing)]))
    }
}
