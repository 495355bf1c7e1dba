//! Where a layer's transforms go in the mixer's columns.
//!
//! They are worked out when the layer's bindings change. A crowd's roles and slots are usually numbered alike, so its
//! thousands of cells come to a few runs, and blending it is a few long loops.

use smallvec::SmallVec;

use crate::index::{Id, SlotId};
use crate::pose::{Cells, ColumnSizes, Columns, NO_CELL, Row, Weight};

/// Tells one set of routes from all others of its mixer, earlier ones of the same layer too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp(u64);

impl Stamp {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A slot's cells in the mixer's columns.
#[inline]
pub(super) fn slot_cells(slot: SlotId) -> Cells {
    Cells::of_transform(ColumnSizes::default(), slot.index())
}

/// Consecutive cells of a layer's column that go to consecutive cells of the mixer's.
#[derive(Clone, Copy, Debug)]
struct Run {
    from: u32,
    to: u32,
    length: u32,
}

type Runs = SmallVec<[Run; 2]>;

impl Run {
    #[inline]
    fn source<T>(self, column: &[T]) -> &[T] {
        &column[self.from as usize..][..self.length as usize]
    }

    #[inline]
    fn target<T>(self, column: &mut [T]) -> &mut [T] {
        &mut column[self.to as usize..][..self.length as usize]
    }
}

#[derive(Debug)]
pub(super) struct Routes {
    pub(super) stamp: Stamp,
    /// Other routes that are known to reach every cell that these do.
    pub(super) covered_by: Option<Stamp>,
    /// The layer's rows, as the mixer's batch would have them.
    pub(super) rows: SmallVec<[Row; 1]>,
    vectors: Runs,
    rotations: Runs,
}

impl Routes {
    pub(super) fn new(roles: usize) -> Self {
        Self {
            stamp: Stamp::default(),
            covered_by: None,
            rows: SmallVec::with_capacity(roles),
            vectors: Runs::with_capacity(2 * roles),
            rotations: Runs::with_capacity(roles),
        }
    }

    pub(super) fn clear(&mut self, stamp: Stamp) {
        self.stamp = stamp;
        self.covered_by = None;
        self.rows.clear();
        self.vectors.clear();
        self.rotations.clear();
    }

    /// Sends one of the layer's rows to a slot.
    pub(super) fn add(&mut self, row: &Row, slot: SlotId) {
        let cells = slot_cells(slot).only(row.cells.channels());
        extend_runs(&mut self.vectors, row.cells.position, cells.position);
        extend_runs(&mut self.rotations, row.cells.rotation, cells.rotation);
        extend_runs(&mut self.vectors, row.cells.scale, cells.scale);
        self.rows.push(Row { entity: row.entity, cells, owner: slot.index() as u32 });
    }

    /// Copies the cells that they reach, between columns that are laid out as the mixer's.
    pub(super) fn copy_own_cells(&self, from: &Columns, to: &mut Columns) {
        for run in &self.vectors {
            run.target(&mut to.vectors).copy_from_slice(Run { from: run.to, ..*run }.source(&from.vectors));
        }
        for run in &self.rotations {
            run.target(&mut to.rotations).copy_from_slice(Run { from: run.to, ..*run }.source(&from.rotations));
        }
    }

    /// Blends a layer's `pose` over what `mix` holds.
    pub(super) fn blend(&self, pose: &Columns, mix: &mut Columns, weight: &Weight) {
        for run in &self.vectors {
            weight.blend_vectors(run.target(&mut mix.vectors), run.source(&pose.vectors));
        }
        for run in &self.rotations {
            weight.blend_rotations(run.target(&mut mix.rotations), run.source(&pose.rotations));
        }
    }
}

fn extend_runs(runs: &mut Runs, from: u32, to: u32) {
    if from == NO_CELL {
        return;
    }
    match runs.last_mut() {
        Some(run) if run.from + run.length == from && run.to + run.length == to => run.length += 1,
        _ => runs.push(Run { from, to, length: 1 }),
    }
}
