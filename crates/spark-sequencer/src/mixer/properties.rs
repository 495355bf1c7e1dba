use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Release;
use super::slab::{Slab, reserve_total};
use crate::ids::EntityId;
use crate::pose::mix_value;
use crate::sink::{EntitySink, Flags, Properties, Property, PropertyRow};
use crate::value::{Value, ValueKind};

#[derive(Debug, Default)]
struct Slot {
    /// What lies beneath every layer, if the sink could say.
    base: Option<Value>,
    captured: bool,
    users: u32,
    /// Let go of in this update, and whether its base is then to be written.
    released: bool,
    owed: bool,
    /// Whether it has a row in this update.
    laid: bool,
}

#[derive(Debug)]
struct Batch {
    property: Property,
    rows: Vec<PropertyRow>,
    /// How many holds there are on its slots, which no update has more rows than.
    holds: usize,
}

#[derive(Debug, Default)]
pub(super) struct PropertyMixer {
    /// An entity and a batch.
    keys: Slab<(EntityId, u32)>,
    slots: Vec<Slot>,
    values: Vec<Value>,
    flags: Vec<Flags>,
    batches: Vec<Batch>,
    batch_of: BTreeMap<(Arc<str>, ValueKind), u32>,
    busy: Vec<u32>,
    settling: Vec<u32>,
}

impl PropertyMixer {
    pub(super) fn begin(&mut self) {
        for batch in self.busy.drain(..) {
            for row in self.batches[batch as usize].rows.drain(..) {
                self.slots[row.slot as usize].laid = false;
                self.flags[row.slot as usize] = Flags::default();
            }
        }
        self.keys.sweep();
    }

    /// `None` if the sink refuses the path.
    pub(super) fn hold(
        &mut self,
        entity: EntityId,
        path: &Arc<str>,
        shape: &Value,
        sink: &mut dyn EntitySink,
    ) -> Option<u32> {
        let property = Property { path: path.clone(), id: sink.resolve_property(path)?, kind: shape.kind() };
        let index = *self.batch_of.entry((path.clone(), shape.kind())).or_insert_with(|| {
            self.batches.push(Batch { property: property.clone(), rows: Vec::new(), holds: 0 });
            reserve_total(&mut self.busy, self.batches.len());
            self.batches.len() as u32 - 1
        });
        let batch = &mut self.batches[index as usize];
        (batch.property, batch.holds) = (property, batch.holds + 1);
        reserve_total(&mut batch.rows, batch.holds);

        let slot = self.keys.hold((entity, index));
        if slot as usize == self.slots.len() {
            self.slots.push(Slot::default());
            self.values.push(shape.clone());
            self.flags.push(Flags::default());
            reserve_total(&mut self.settling, self.slots.len());
        }
        Some(slot)
    }

    pub(super) fn let_go(&mut self, slot: u32) {
        self.batches[self.keys.key(slot).1 as usize].holds -= 1;
        self.keys.let_go(slot);
    }

    pub(super) fn entity(&self, slot: u32) -> EntityId {
        self.keys.key(slot).0
    }

    pub(super) fn claim(&mut self, slot: u32, sink: &mut dyn EntitySink) {
        self.slots[slot as usize].users += 1;
        if !core::mem::replace(&mut self.slots[slot as usize].captured, true) {
            self.reread(slot, sink);
        }
    }

    pub(super) fn release(&mut self, slot: u32, how: Release) {
        let own = &mut self.slots[slot as usize];
        own.users -= 1;
        own.owed |= how != Release::Quietly;
        self.settling.extend((!core::mem::replace(&mut own.released, true)).then_some(slot));
    }

    /// Drops what was found if nothing drives the value, so that the next claim reads again.
    pub(super) fn forget(&mut self, slot: u32) {
        let own = &mut self.slots[slot as usize];
        if own.users == 0 {
            (own.base, own.captured) = (None, false);
        }
    }

    pub(super) fn reread(&mut self, slot: u32, sink: &mut dyn EntitySink) {
        let (entity, batch) = self.keys.key(slot);
        self.slots[slot as usize].base =
            sink.read_property(entity, &self.batches[batch as usize].property).filter(Value::is_valid);
    }

    pub(super) fn base(&self, slot: u32) -> Option<&Value> {
        self.slots[slot as usize].base.as_ref()
    }

    pub(super) fn base_mut(&mut self, slot: u32) -> &mut Option<Value> {
        &mut self.slots[slot as usize].base
    }

    pub(super) fn flags(&self, slot: u32) -> Flags {
        self.flags[slot as usize]
    }

    /// Lays a layer's value over what the layers beneath gave, or else the base.
    pub(super) fn lay(&mut self, slot: u32, value: &Value, share: f32) {
        if self.add_row(slot) {
            let under = self.slots[slot as usize].base.as_ref().filter(|_| share < 1.0);
            self.values[slot as usize].clone_from(under.unwrap_or(value));
        }
        mix_value(&mut self.values[slot as usize], value, share);
    }

    /// Says whether the row is new.
    fn add_row(&mut self, slot: u32) -> bool {
        let is_new = !core::mem::replace(&mut self.slots[slot as usize].laid, true);
        if is_new {
            let (entity, batch) = self.keys.key(slot);
            let rows = &mut self.batches[batch as usize].rows;
            self.busy.extend(rows.is_empty().then_some(batch));
            rows.push(PropertyRow { entity, slot });
        }
        is_new
    }

    pub(super) fn flush(&mut self, sink: &mut dyn EntitySink, reported: &mut bool) {
        while let Some(slot) = self.settling.pop() {
            let own = &mut self.slots[slot as usize];
            own.released = false;
            if let Some(base) = own.base.take_if(|_| own.users == 0).filter(|_| own.owed) {
                self.values[slot as usize] = base;
                self.add_row(slot);
            }
            self.slots[slot as usize].owed = false;
            self.forget(slot);
        }
        for &batch in &self.busy {
            let Batch { property, rows, .. } = &self.batches[batch as usize];
            sink.properties(Properties::new(property, rows, &self.values, &mut self.flags, reported));
        }
    }
}
