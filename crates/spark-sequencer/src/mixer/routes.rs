//! Where a layer's values go in the mixer, worked out when its seats change so that mixing is a few long loops.

use alloc::vec::Vec;

use crate::pose::{Columns, NONE, Row, Weight};

/// Consecutive cells of a layer's column that go to consecutive cells of the mixer's.
#[derive(Clone, Copy, Debug)]
struct Run {
    from: u32,
    to: u32,
    length: u32,
}

impl Run {
    #[inline]
    fn ends<'a, T>(self, from: &'a [T], to: &'a mut [T]) -> (&'a [T], &'a mut [T]) {
        (&from[self.from as usize..][..self.length as usize], &mut to[self.to as usize..][..self.length as usize])
    }
}

#[derive(Debug)]
pub(super) struct Routes {
    /// Tells these routes from all others of their mixer, earlier ones of the same layer too.
    pub(super) stamp: u64,
    /// The stamp of routes that are known to reach every cell that these do.
    pub(super) within: Option<u64>,
    /// The layer's rows, with the mixer's cells and slots.
    pub(super) rows: Vec<Row>,
    vectors: Vec<Run>,
    rotations: Vec<Run>,
}

impl Routes {
    pub(super) fn new(roles: usize) -> Self {
        let (vectors, rotations) = (Vec::with_capacity(2 * roles), Vec::with_capacity(roles));
        Self { stamp: 0, within: None, rows: Vec::with_capacity(roles), vectors, rotations }
    }

    pub(super) fn clear(&mut self, stamp: u64) {
        (self.stamp, self.within) = (stamp, None);
        self.rows.clear();
        self.vectors.clear();
        self.rotations.clear();
    }

    /// Sends one of the layer's rows to a slot, which has these `cells`.
    pub(super) fn add(&mut self, row: &Row, slot: u32, cells: [u32; 3]) {
        let mut routed = Row { entity: row.entity, cells: [NONE; 3], owner: slot };
        for channel in (0..3).filter(|&channel| row.cells[channel] != NONE) {
            let (from, to) = (row.cells[channel], cells[channel]);
            let runs = if channel == 1 { &mut self.rotations } else { &mut self.vectors };
            match runs.last_mut().filter(|run| (run.from + run.length, run.to + run.length) == (from, to)) {
                Some(run) => run.length += 1,
                None => runs.push(Run { from, to, length: 1 }),
            }
            routed.cells[channel] = to;
        }
        self.rows.push(routed);
    }

    /// Lays a layer's `pose` over what `mix` holds.
    pub(super) fn lay(&self, pose: &Columns, mix: &mut Columns, weight: &Weight) {
        for run in &self.vectors {
            let (over, under) = run.ends(&pose.vectors, &mut mix.vectors);
            weight.lay_vectors(under, over);
        }
        for run in &self.rotations {
            let (over, under) = run.ends(&pose.rotations, &mut mix.rotations);
            weight.lay_rotations(under, over);
        }
    }
}
