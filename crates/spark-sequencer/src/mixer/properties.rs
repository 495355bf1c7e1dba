//! Blends properties, and sends them in one batch for each path.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::slots::Slot;
use crate::ids::EntityId;
use crate::index::{BatchId, Id, SlotId, Table, reserve_total};
use crate::pose::mix_value;
use crate::sink::{EntitySink, Flags, Properties, Property, PropertyRow, Report};
use crate::value::{Value, ValueKind};

#[derive(Debug)]
struct Batch {
    property: Property,
    /// Those of this update.
    rows: Vec<PropertyRow>,
    /// How many holds there are on its slots, which no steady update has more rows than.
    holds: usize,
}

#[derive(Debug, Default)]
pub(super) struct PropertyMixer {
    batches: Table<BatchId, Batch>,
    by_path: BTreeMap<(Arc<str>, ValueKind), BatchId>,
    /// The batches that have rows in this update.
    used: Vec<BatchId>,
    /// Only those of a slot that has a row mean anything.
    values: Table<SlotId, Value>,
    flags: Table<SlotId, Flags>,
    has_row: Table<SlotId, bool>,
}

impl PropertyMixer {
    pub(super) fn begin_update(&mut self) {
        for batch in self.used.drain(..) {
            for row in self.batches[batch].rows.drain(..) {
                let slot = SlotId::new(row.slot as usize);
                self.has_row[slot] = false;
                self.flags[slot] = Flags::default();
            }
        }
    }

    /// The batch for a path, unless the sink refuses it.
    pub(super) fn resolve(&mut self, path: &Arc<str>, kind: ValueKind, sink: &mut dyn EntitySink) -> Option<BatchId> {
        let property = Property { path: path.clone(), id: sink.resolve_property(path)?, kind };
        let batch = *self
            .by_path
            .entry((path.clone(), kind))
            .or_insert_with(|| self.batches.push(Batch { property: property.clone(), rows: Vec::new(), holds: 0 }));
        // The sink may be another than last time, with ids of its own.
        self.batches[batch].property = property;
        reserve_total(&mut self.used, self.batches.len());
        Some(batch)
    }

    pub(super) fn property(&self, batch: BatchId) -> &Property {
        &self.batches[batch].property
    }

    /// Readies a slot that nothing drives, and that may have been another's, for values like `shape`.
    pub(super) fn reset(&mut self, slot: SlotId, shape: &Value) {
        self.values.grow_to(slot, Value::Bool(false));
        self.flags.grow_to(slot, Flags::default());
        self.has_row.grow_to(slot, false);
        self.values[slot].clone_from(shape);
        self.has_row[slot] = false;
    }

    /// What the mixer wrote to a slot in the last update. Once blending has begun, it is what the layers so far have
    /// given it.
    pub(super) fn last_written(&self, slot: SlotId) -> Option<&Value> {
        self.has_row[slot].then(|| &self.values[slot])
    }

    /// After a load: what the mixer had last written when it was saved.
    pub(super) fn recall_written(&mut self, id: SlotId, slot: &Slot, written: &Value) {
        self.blend(id, slot, written, 1.0);
    }

    pub(super) fn add_hold(&mut self, batch: BatchId) {
        let batch = &mut self.batches[batch];
        batch.holds += 1;
        reserve_total(&mut batch.rows, batch.holds);
    }

    pub(super) fn remove_hold(&mut self, batch: BatchId) {
        self.batches[batch].holds -= 1;
    }

    /// Whether a layer that drives `count` of a batch's slots is all that has a part in it.
    pub(super) fn is_left_to(&self, batch: BatchId, count: usize) -> bool {
        let Batch { rows, holds, .. } = &self.batches[batch];
        rows.is_empty() && *holds == count
    }

    /// Whether a layer has given the slot a value in this update.
    pub(super) fn has_row(&self, slot: SlotId) -> bool {
        self.has_row[slot]
    }

    /// Blends a layer's value over what the layers beneath gave, or else the base.
    #[inline]
    pub(super) fn blend(&mut self, id: SlotId, slot: &Slot, value: &Value, weight: f32) {
        if !self.has_row[id] {
            let Some(batch) = slot.key.property else { return };
            self.add_row(batch, id, slot.key.entity);
            match slot.property_base() {
                Some(base) if weight < 1.0 => self.values[id].clone_from(base),
                // Where nothing lies beneath, the value shows in full.
                _ => return self.values[id].clone_from(value),
            }
        }
        mix_value(&mut self.values[id], value, weight);
    }

    /// Writes a base back to a slot that nothing drives.
    pub(super) fn restore(&mut self, batch: BatchId, slot: SlotId, entity: EntityId, base: Value) {
        self.add_row(batch, slot, entity);
        self.values[slot] = base;
    }

    #[inline]
    fn add_row(&mut self, batch: BatchId, slot: SlotId, entity: EntityId) {
        let rows = &mut self.batches[batch].rows;
        if rows.is_empty() {
            self.used.push(batch);
        }
        rows.push(PropertyRow { entity, slot: slot.index() as u32 });
        self.has_row[slot] = true;
    }

    /// Says whether the sink reported anything.
    pub(super) fn write(&mut self, sink: &mut dyn EntitySink) -> bool {
        let mut reported = false;
        for &batch in &self.used {
            let Batch { property, rows, .. } = &self.batches[batch];
            sink.properties(Properties::new(property, rows, &self.values, &mut self.flags, &mut reported));
        }
        reported
    }

    pub(super) fn report(&self, slot: SlotId) -> Option<Report> {
        self.flags[slot].report
    }
}
