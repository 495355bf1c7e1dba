//! One batch for the transforms of many small layers that have nothing to blend with.
//!
//! A sink pays for each batch, so a thousand players of one entity each would spend most of their time there. Their poses
//! are copied here instead, and sent when it is full, before anything asks the game where something is, and at the end.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::eval::Evaluator;
use crate::ids::EntityId;
use crate::index::{Id, RoleId, reserve_total};
use crate::pose::{Cells, ColumnSizes, Columns, NO_CELL, Row};
use crate::sink::{EntitySink, Flags, Report, Transforms};
use crate::value::Transform;

/// So many rows stay in the nearest cache.
const MOST_ROWS: usize = 256;

/// A layer with more rows has a batch of its own.
pub(super) const SMALL_LAYER: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Convoy {
    /// Each one's owner is its own place, which is also that of its cells and flags.
    rows: Vec<Row>,
    columns: Columns,
    flags: Vec<Flags>,
    /// What the sink has said in this update.
    reports: BTreeMap<EntityId, Report>,
}

impl Convoy {
    /// For a mixer that has so many slots.
    pub(super) fn make_room_for(&mut self, slots: usize) {
        let count = slots.min(MOST_ROWS).max(self.flags.len());
        reserve_total(&mut self.rows, count);
        self.columns.vectors.resize(2 * count, [0.0; 3]);
        self.columns.rotations.resize(count, Transform::IDENTITY.rotation);
        self.flags.resize(count, Flags::default());
    }

    pub(super) fn begin_update(&mut self) {
        self.reports.clear();
    }

    /// The owner of each of `rows` is its role.
    #[inline(always)]
    pub(super) fn add(&mut self, rows: &[Row], evaluator: &Evaluator, all_jump: bool, sink: &mut dyn EntitySink) {
        let pose = evaluator.columns();
        for row in rows {
            if self.rows.len() == self.flags.len() {
                self.flush(sink);
            }
            let place = self.rows.len();
            let own = Cells::of_transform(ColumnSizes::default(), place);
            let cells = Cells {
                position: copy(&pose.vectors, row.cells.position, &mut self.columns.vectors, own.position),
                rotation: copy(&pose.rotations, row.cells.rotation, &mut self.columns.rotations, own.rotation),
                scale: copy(&pose.vectors, row.cells.scale, &mut self.columns.vectors, own.scale),
            };
            let jump = all_jump || (evaluator.has_jumps() && evaluator.has_jumped(RoleId::new(row.owner as usize)));
            self.flags[place] = Flags { jump, report: None };
            self.rows.push(Row { entity: row.entity, cells, owner: place as u32 });
        }
    }

    /// Adds a row whose cells are among the first two vectors and the first rotation, and gives the room for those.
    #[inline(always)]
    pub(super) fn add_lanes(&mut self, row: &Row, sink: &mut dyn EntitySink) -> (&mut [[f32; 3]], &mut [[f32; 4]]) {
        if self.rows.len() == self.flags.len() {
            self.flush(sink);
        }
        let place = self.rows.len();
        let first = Cells::of_transform(ColumnSizes::default(), place);
        // `NO_CELL` stays what it is.
        let cells = Cells {
            position: row.cells.position.saturating_add(first.position),
            rotation: row.cells.rotation.saturating_add(first.rotation),
            scale: row.cells.scale.saturating_add(first.position),
        };
        self.flags[place] = Flags::default();
        self.rows.push(Row { entity: row.entity, cells, owner: place as u32 });
        (&mut self.columns.vectors[2 * place..][..2], &mut self.columns.rotations[place..][..1])
    }

    #[inline(never)]
    pub(super) fn flush(&mut self, sink: &mut dyn EntitySink) {
        if self.rows.is_empty() {
            return;
        }
        let mut reported = false;
        sink.transforms(Transforms::new(&self.rows, &self.columns, false, &mut self.flags, &mut reported));
        if reported {
            let reports =
                self.rows.iter().zip(&self.flags).filter_map(|(row, flags)| Some((row.entity, flags.report?)));
            self.reports.extend(reports);
        }
        self.rows.clear();
    }

    pub(super) fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    pub(super) fn report(&self, entity: EntityId) -> Option<Report> {
        self.reports.get(&entity).copied()
    }
}

/// Gives the cell that was written, or [`NO_CELL`].
#[inline(always)]
fn copy<T: Copy>(source: &[T], from: u32, target: &mut [T], to: u32) -> u32 {
    let Some(value) = source.get(from as usize) else { return NO_CELL };
    target[to as usize] = *value;
    to
}
