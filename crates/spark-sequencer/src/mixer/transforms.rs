//! Blends the transforms of layers that cannot write theirs directly.

use super::routes::{Routes, Stamp, slot_cells};
use super::rows::RowCache;
use super::slots::{Slot, SlotTable};
use crate::ids::EntityId;
use crate::index::{Id, SlotId, Version};
use crate::pose::{Axes, Columns, Row, Weight};
use crate::sink::EntitySink;
use crate::value::{PartialTransform, Transform};

#[derive(Debug, Default)]
pub(super) struct TransformMixer {
    /// A whole transform for each slot. Only the cells that `rows` list mean anything.
    columns: Columns,
    pub(super) rows: RowCache,
    last_stamp: Stamp,
    /// A copy of the bases under the lowest layer, if that is not at full weight. Gathering them from the slots in every update
    /// would cost as much as blending.
    bases: Columns,
    /// Its routes, and the version of the slots.
    bases_of: Option<(Stamp, Version)>,
}

impl TransformMixer {
    pub(super) fn make_room_for(&mut self, slot: SlotId) {
        let count = self.columns.rotations.len().max(slot.index() + 1);
        for columns in [&mut self.columns, &mut self.bases] {
            columns.vectors.resize(2 * count, [0.0; 3]);
            columns.rotations.resize(count, Transform::IDENTITY.rotation);
        }
        self.rows.make_room_for(slot);
    }

    pub(super) fn new_stamp(&mut self) -> Stamp {
        self.last_stamp = self.last_stamp.next();
        self.last_stamp
    }

    /// What the mixer wrote to a slot in the last update. Valid until this update's blending begins.
    pub(super) fn last_written(&self, slot: SlotId, entity: EntityId) -> PartialTransform {
        self.columns.read(self.rows.last_written(slot, entity))
    }

    /// True if the position and the scale, where `axes` touches them, are what the slot's cells hold. Then the game has not
    /// changed what the mixer last wrote there, if it wrote anything.
    #[inline]
    pub(super) fn still_holds(&self, slot: SlotId, axes: Axes, found: &PartialTransform) -> bool {
        let cells = slot_cells(slot);
        let holds = |channel: Axes, cell: u32, found: Option<[f32; 3]>| {
            !axes.touches(channel) || found == Some(self.columns.vectors[cell as usize])
        };
        holds(Axes::POSITION, cells.position, found.position) && holds(Axes::SCALE, cells.scale, found.scale)
    }

    /// After a load: what the mixer had last written when it was saved.
    pub(super) fn recall_written(&mut self, slot: SlotId, entity: EntityId, written: PartialTransform) {
        if written != PartialTransform::NONE {
            self.rows.replace(slot, entity, slot_cells(slot).only(Axes::present(&written)));
            self.columns.write(slot_cells(slot), written);
        }
    }

    /// What the layers so far have given a slot in this update.
    pub(super) fn mixed(&self, slot: SlotId) -> PartialTransform {
        self.columns.read(slot_cells(slot).only(self.rows.channels(slot)))
    }

    /// Blends the `axes` of one value over what the layers beneath gave, or else the base.
    #[inline]
    pub(super) fn blend(&mut self, id: SlotId, slot: &Slot, value: PartialTransform, axes: Axes, weight: &Weight) {
        let cells = self.rows.cells_mut(id, slot.key.entity);
        let mixed = if weight.is_full() && axes == Axes::present(&value) {
            value
        } else {
            let under = self.columns.read(*cells).or(slot.transform_base());
            axes.filter(weight.blend(under, value, axes))
        };
        self.columns.write(slot_cells(id), mixed);
        *cells = cells.union(slot_cells(id).only(axes));
    }

    /// [`blend`](Self::blend) for all the `rows` of a layer's `pose`, if it drives only whole channels.
    #[inline(never)]
    pub(super) fn blend_all(
        &mut self,
        slots: &SlotTable,
        rows: &[Row],
        routes: &mut Routes,
        pose: &Columns,
        weight: &Weight,
    ) {
        let key = Some((routes.stamp, slots.slots.version()));
        let is_lowest_in_part = !weight.is_full() && self.rows.is_unused();
        let has_copy = is_lowest_in_part && self.bases_of == key;
        if has_copy {
            routes.copy_own_cells(&self.bases, &mut self.columns);
        }
        let mut has_all_bases = true;
        self.rows.cover(
            routes,
            !weight.is_full() && !has_copy,
            #[inline(always)]
            |index, slot, new_cells| {
                let base = slots.slots[slot].borrow_transform_base();
                has_all_bases &= Axes::present(base) == Axes::ALL;
                // Where nothing lies beneath, the value is blended with itself, and so shows in full.
                let own = &rows[index].cells;
                fill(&mut self.columns.vectors, new_cells.position, &base.position, &pose.vectors, own.position);
                fill(&mut self.columns.rotations, new_cells.rotation, &base.rotation, &pose.rotations, own.rotation);
                fill(&mut self.columns.vectors, new_cells.scale, &base.scale, &pose.vectors, own.scale);
            },
        );
        if is_lowest_in_part && !has_copy && has_all_bases {
            routes.copy_own_cells(&self.columns, &mut self.bases);
            self.bases_of = key;
        }
        routes.blend(pose, &mut self.columns, weight);
    }

    /// Says whether the sink reported anything.
    pub(super) fn write(&mut self, sink: &mut dyn EntitySink) -> bool {
        self.rows.write(&self.columns, |batch| sink.transforms(batch))
    }
}

/// Gives a cell, if there is one, its base or else a cell of `pose`.
#[inline(always)]
fn fill<T: Copy>(column: &mut [T], cell: u32, base: &Option<T>, pose: &[T], own_cell: u32) {
    if let Some(cell) = column.get_mut(cell as usize) {
        *cell = *base.as_ref().unwrap_or_else(|| &pose[own_cell as usize]);
    }
}
