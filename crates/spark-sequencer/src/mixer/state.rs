//! The mixer: the slots that all layers share, reading their bases, and writing the result.

use alloc::sync::Arc;

use super::clips::ClipMixer;
use super::convoy::Convoy;
use super::overlays::{CameraMixer, FadeMixer};
use super::properties::PropertyMixer;
use super::slots::{Base, Settlement, SlotKey, SlotTable};
use super::transforms::TransformMixer;
use crate::eval::OutputSpace;
use crate::ids::EntityId;
use crate::index::SlotId;
use crate::pose::{Axes, Weight, is_near_unit, quat, same_axes, same_channels, same_value, unit};
use crate::sink::{EntitySink, Report};
use crate::value::{PartialTransform, Value};

#[derive(Debug, Default)]
pub(crate) struct Mixer {
    pub(super) table: SlotTable,
    pub(super) transforms: TransformMixer,
    pub(super) convoy: Convoy,
    pub(super) properties: PropertyMixer,
    /// Whether some layer has batches of its own to write in this update.
    pub(crate) has_due_properties: bool,
    pub(super) clips: ClipMixer,
    pub(crate) camera: CameraMixer,
    pub(crate) fade: FadeMixer,
}

/// The mixer, and the entity sink of one update.
pub(crate) struct Binder<'a> {
    pub(crate) mixer: &'a mut Mixer,
    pub(crate) sink: &'a mut dyn EntitySink,
    /// The space that the sink wants.
    pub(crate) space: OutputSpace,
}

impl Mixer {
    pub(crate) fn begin_update(&mut self) {
        self.camera.begin_update();
        self.fade.begin_update();
    }

    /// Drops every slot, and with it all that would have been given back. No layer may hold one afterwards.
    pub(crate) fn forget_entities(&mut self) {
        self.table.clear();
        self.transforms = TransformMixer::default();
        self.properties = PropertyMixer::default();
        self.clips = ClipMixer::default();
    }

    pub(super) fn acquire_transform(&mut self, entity: EntityId) -> SlotId {
        let slot = self.table.acquire(SlotKey { entity, property: None });
        self.transforms.make_room_for(slot);
        self.convoy.make_room_for(self.table.slots.len());
        slot
    }

    /// `None` if the sink refuses the path.
    pub(super) fn acquire_property(
        &mut self,
        entity: EntityId,
        path: &Arc<str>,
        shape: &Value,
        sink: &mut dyn EntitySink,
    ) -> Option<SlotId> {
        let batch = self.properties.resolve(path, shape.kind(), sink)?;
        let slot = self.table.acquire(SlotKey { entity, property: Some(batch) });
        if self.table.slots[slot].captured.is_empty() {
            self.properties.reset(slot, shape);
        }
        self.properties.add_hold(batch);
        Some(slot)
    }

    pub(super) fn free(&mut self, slot: SlotId) {
        if let Some(batch) = self.table.slots[slot].key.property {
            self.properties.remove_hold(batch);
        }
        self.table.free(slot);
    }

    pub(super) fn entity(&self, slot: SlotId) -> EntityId {
        self.table.slots[slot].key.entity
    }

    /// Begins to drive whole channels, and reads the base of those that nothing drove.
    pub(super) fn claim(&mut self, slot: SlotId, channels: Axes, sink: &mut dyn EntitySink) {
        let unread = self.table.claim(slot, channels);
        if !unread.is_empty() {
            self.read_base(slot, unread, sink);
        }
    }

    /// Replaces the base of whole channels with what the sink holds.
    fn read_base(&mut self, slot: SlotId, channels: Axes, sink: &mut dyn EntitySink) {
        let slot = &mut self.table.slots[slot];
        let SlotKey { entity, property } = slot.key;
        match property {
            None => slot.set_transform_base(channels, read_transform(sink, entity)),
            Some(batch) => {
                let value = sink.read_property(entity, self.properties.property(batch));
                slot.base = Base::Property(value.filter(Value::is_valid));
            }
        }
    }

    /// The same, except where the sink still holds what the mixer wrote. Taking that would feed our own output back.
    pub(super) fn reread_base(&mut self, id: SlotId, channels: Axes, sink: &mut dyn EntitySink) {
        let slot = &mut self.table.slots[id];
        let SlotKey { entity, property } = slot.key;
        match property {
            None => {
                let found = read_transform(sink, entity);
                let ours = same_axes(found, self.transforms.last_written(id, entity));
                slot.set_transform_base(channels, ours.overlay(found, slot.transform_base()));
            }
            Some(batch) => {
                let found = sink.read_property(entity, self.properties.property(batch)).filter(Value::is_valid);
                if found.is_none() || found.as_ref() != self.properties.last_written(id) {
                    slot.base = Base::Property(found);
                }
            }
        }
    }

    /// Takes into the base those of `axes` that the game has changed since the mixer wrote them.
    #[inline]
    pub(super) fn follow_game(&mut self, id: SlotId, axes: Axes, found: &PartialTransform) {
        if self.transforms.still_holds(id, axes, found) {
            return;
        }
        let slot = &mut self.table.slots[id];
        let written = self.transforms.last_written(id, slot.key.entity);
        let found = found.valid();
        let changed = Axes::present(&found) & Axes::present(&written) & !same_axes(found, written);
        slot.base = Base::Transform((changed & axes & slot.captured).overlay(slot.transform_base(), found));
    }

    /// The channels of an entity's transform that this update is going to give back, with their values.
    pub(crate) fn given_back(&self, entity: EntityId) -> PartialTransform {
        let slot = self.table.find(SlotKey { entity, property: None });
        slot.map_or(PartialTransform::NONE, |slot| slot.pending_restore().filter(slot.transform_base()))
    }

    /// For a layer that was stopped at the pose last written: whether the new base of `channels` is what the sink was
    /// given. If the layer had the slot to itself it is. Among several, that depends on the order of their ends.
    pub(super) fn sink_holds_base(&self, id: SlotId, channels: Axes) -> bool {
        let slot = &self.table.slots[id];
        match &slot.base {
            _ if !self.table.is_shared(id) => true,
            Base::Transform(base) => {
                let written = self.transforms.last_written(id, slot.key.entity);
                !channels.touches(!same_channels(*base, written))
            }
            Base::Property(base) => same_value(base.as_ref(), self.properties.last_written(id)),
        }
    }

    /// False if no layer has [company](super::Layer::has_company).
    pub(crate) fn may_have_company(&self) -> bool {
        self.table.may_have_company()
    }

    /// Starts this update's batches, and so forgets what the mixer last wrote.
    pub(crate) fn begin_blending_entities(&mut self) {
        self.transforms.rows.begin_update();
        self.convoy.begin_update();
        self.properties.begin_update();
        self.has_due_properties = false;
        self.clips.begin_update();
    }

    /// Gives back what nothing drives any more, and writes the transforms that the layers did not write themselves.
    /// Says whether the sink reported something gone or missing.
    pub(crate) fn write_transforms(&mut self, sink: &mut dyn EntitySink) -> bool {
        self.convoy.flush(sink);
        while let Some(settlement) = self.table.settle_next() {
            self.give_back(settlement);
        }
        let mut reported = self.convoy.has_reports();
        reported |= self.transforms.write(sink);
        reported
    }

    /// The same for the properties and the clips.
    pub(crate) fn write_the_rest(&mut self, sink: &mut dyn EntitySink) -> bool {
        let reported = self.properties.write(sink);
        self.clips.write(sink);
        self.table.drop_unheld();
        reported
    }

    fn give_back(&mut self, Settlement { slot, key, restore, jump }: Settlement) {
        match (restore, key.property) {
            (Base::Transform(base), _) => {
                if base != PartialTransform::NONE {
                    self.transforms.blend(slot, &self.table.slots[slot], base, Axes::present(&base), &Weight::FULL);
                }
                if jump {
                    self.transforms.rows.flag_jump(slot);
                }
            }
            (Base::Property(Some(base)), Some(batch)) => self.properties.restore(batch, slot, key.entity, base),
            (Base::Property(_), _) => {}
        }
    }

    /// What the sink said of a slot in the mixer's own batches.
    pub(super) fn report(&self, slot: SlotId) -> Option<Report> {
        match self.table.slots[slot].key.property {
            None => self.transforms.rows.report(slot).or_else(|| self.convoy.report(self.entity(slot))),
            Some(_) => self.properties.report(slot),
        }
    }
}

pub(super) fn read_transform(sink: &mut dyn EntitySink, entity: EntityId) -> PartialTransform {
    let found = sink.read_transform(entity).valid();
    // A rotation that is already near unit length keeps its bits, so that it is given back exactly.
    let rotation = found.rotation.map(|found| if is_near_unit(found) { found } else { unit(quat(found)) });
    PartialTransform { rotation, ..found }
}
