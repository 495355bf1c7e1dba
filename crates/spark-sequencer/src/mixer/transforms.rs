//! Blends the transforms of layers that cannot write theirs directly.

use super::routes::{Routes, Stamp, slot_cells};
use super::rows::RowCache;
use super::slots::{Slot, SlotTable};
use crate::ids::EntityId;
use crate::index::{Id, SlotId};
use crate::pose::{Axes, Columns, Row, Weight};
use crate::sink::EntitySink;
use crate::value::{PartialTransform, Transform};

#[derive(Debug, Default)]
pub(super) struct TransformMixer {
    /// A whole transform for each slot. Only the cells that `rows` list mean anything.
    columns: Columns,
    pub(super) rows: RowCache,
    last_stamp: Stamp,
}

impl TransformMixer {
    pub(super) fn make_room_for(&mut self, slot: SlotId) {
        let count = self.columns.rotations.len().max(slot.index() + 1);
        self.columns.vectors.resize(2 * count, [0.0; 3]);
        self.columns.rotations.resize(count, Transform::IDENTITY.rotation);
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
    pub(super) fn blend_all(
        &mut self,
        slots: &SlotTable,
        rows: &[Row],
        routes: &mut Routes,
        pose: &Columns,
        weight: &Weight,
    ) {
        let is_full = weight.is_full();
        self.rows.cover(routes, is_full, |index, slot, new_cells| {
            if is_full {
                return;
            }
            let base = slots.slots[slot].transform_base();
            let is_whole = base.position.is_some() && base.rotation.is_some() && base.scale.is_some();
            // Where nothing lies beneath, the value is blended with itself, and so shows in full.
            self.columns.write(new_cells, if is_whole { base } else { base.or(pose.read(rows[index].cells)) });
        });
        routes.blend(pose, &mut self.columns, weight);
    }

    /// Says whether the sink reported anything.
    pub(super) fn write(&mut self, sink: &mut dyn EntitySink) -> bool {
        self.rows.write(&self.columns, |batch| sink.transforms(batch))
    }
}
