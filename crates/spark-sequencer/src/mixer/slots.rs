//! The slot table: one slot for each transform and each property that some layer holds.
//!
//! A layer *acquires* a slot for whatever its sequence may ever drive, so that a child which starts later allocates
//! nothing. While it really drives some channels, it has *claimed* them. A property counts as one value that takes up
//! all the channels.
//!
//! | Step | Then |
//! |---|---|
//! | `acquire` | the slot exists |
//! | `claim` | if nothing drove the channel, its base is read from the sink |
//! | `release` | if nothing drives the channel at the end of the update, its base is written back, unless the [`Release`] is quiet, and forgotten |
//! | `free` | if nothing holds the slot at the end of the update, it is dropped |
//!
//! Nothing is written back or dropped before the end of the update. So a value that one layer releases and another
//! claims in the same update keeps its base, in whichever order they do it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::ids::EntityId;
use crate::index::{BatchId, SlotId, Table, Versioned, reserve_total};
use crate::pose::Axes;
use crate::value::{PartialTransform, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SlotKey {
    pub(super) entity: EntityId,
    /// `None` for the transform.
    pub(super) property: Option<BatchId>,
}

/// What lies beneath every layer, as far as the sink could say.
#[derive(Clone, Debug)]
pub(super) enum Base {
    Transform(PartialTransform),
    Property(Option<Value>),
}

/// How a layer stops driving a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Release {
    /// The base is written back, unless another layer drives the value. `jump` is for a change that is not smooth.
    Restore { jump: bool },
    /// The sink already holds the base, and what the game did since must not be overwritten.
    Quietly,
}

#[derive(Debug)]
pub(super) struct Slot {
    pub(super) key: SlotKey,
    pub(super) base: Base,
    /// The channels whose base the sink has been asked for.
    pub(super) captured: Axes,
    holders: u32,
    /// How many layers have claimed the position, the rotation and the scale.
    claims: [u32; 3],
    /// `None` unless the slot is in the table's list of changed slots.
    change: Option<Change>,
}

/// What has happened to a slot in this update, to be settled at its end.
#[derive(Clone, Copy, Debug, Default)]
struct Change {
    pending_restore: Axes,
    /// The channels on which a blend-out has ended.
    blended_out: Axes,
    jump: bool,
}

/// What is left to do for a slot that changed in this update.
pub(super) struct Settlement {
    pub(super) slot: SlotId,
    pub(super) key: SlotKey,
    /// The base, as far as it is to be written back.
    pub(super) restore: Base,
    pub(super) jump: bool,
}

impl Slot {
    fn new(key: SlotKey) -> Self {
        let base = if key.property.is_some() { Base::Property(None) } else { Base::Transform(PartialTransform::NONE) };
        Self { key, base, captured: Axes::EMPTY, holders: 0, claims: [0; 3], change: None }
    }

    /// The channels that some layer drives.
    pub(super) fn claimed(&self) -> Axes {
        Axes::from_channels(self.claims.map(|claims| claims > 0))
    }

    /// The channels that some layer drives, or drove until its blend-out ended in this update.
    pub(super) fn claimed_or_blended_out(&self) -> Axes {
        self.claimed() | self.change.map_or(Axes::EMPTY, |change| change.blended_out)
    }

    /// The channels that are to be given back at the end of this update.
    pub(super) fn pending_restore(&self) -> Axes {
        self.change.map_or(Axes::EMPTY, |change| change.pending_restore & !self.claimed())
    }

    #[inline]
    pub(super) fn transform_base(&self) -> PartialTransform {
        *self.borrow_transform_base()
    }

    /// For loops over a crowd, in which copying it would cost more than using it.
    #[inline]
    pub(super) fn borrow_transform_base(&self) -> &PartialTransform {
        match &self.base {
            Base::Transform(base) => base,
            Base::Property(_) => &PartialTransform::NONE,
        }
    }

    #[inline]
    pub(super) fn property_base(&self) -> Option<&Value> {
        match &self.base {
            Base::Transform(_) => None,
            Base::Property(base) => base.as_ref(),
        }
    }

    /// Replaces the base of whole `channels`. One that `value` lacks then has none.
    pub(super) fn set_transform_base(&mut self, channels: Axes, value: PartialTransform) {
        let others = (!channels).filter(self.transform_base());
        self.base = Base::Transform(channels.filter(value).or(others));
    }

    /// Forgets the base of the other channels, so that the next claim reads them again. Gives what it was.
    fn keep_base_of(&mut self, channels: Axes) -> Base {
        self.captured = self.captured & channels;
        match &mut self.base {
            Base::Transform(base) => {
                let forgotten = (!channels).filter(*base);
                *base = channels.filter(*base);
                Base::Transform(forgotten)
            }
            Base::Property(base) => Base::Property(base.take_if(|_| channels.is_empty())),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct SlotTable {
    pub(super) slots: Versioned<Table<SlotId, Slot>>,
    by_key: BTreeMap<SlotKey, SlotId>,
    /// Those that have a [`Change`].
    changed: Vec<SlotId>,
    /// Those that lost their last holder in this update.
    unheld: Vec<SlotId>,
    /// Those that can be used for another key.
    vacant: Vec<SlotId>,
    /// How many have more than one holder.
    shared: usize,
    /// Changes whenever [`is_shared`](Self::is_shared) may have, so that a layer can remember the answer.
    pub(super) sharing_version: u64,
}

impl SlotTable {
    /// Drops every slot. Their version goes on counting.
    pub(super) fn clear(&mut self) {
        // The table is emptied in place, so that its version goes on rising.
        *self.slots = Table::default();
        *self = Self { slots: core::mem::take(&mut self.slots), ..Self::default() };
    }

    pub(super) fn acquire(&mut self, key: SlotKey) -> SlotId {
        let id = match self.by_key.get(&key) {
            Some(id) => *id,
            None => self.insert(key),
        };
        self.slots[id].holders += 1;
        if self.slots[id].holders == 2 {
            self.shared += 1;
        }
        self.sharing_version += 1;
        id
    }

    pub(super) fn find(&self, key: SlotKey) -> Option<&Slot> {
        self.by_key.get(&key).map(|id| &self.slots[*id])
    }

    /// A slot that is used again starts afresh: nothing of its last entity is left in it.
    fn insert(&mut self, key: SlotKey) -> SlotId {
        let id = match self.vacant.pop() {
            Some(id) => {
                self.slots[id] = Slot::new(key);
                id
            }
            None => self.slots.push(Slot::new(key)),
        };
        self.by_key.insert(key, id);
        // So that letting go never allocates.
        for list in [&mut self.changed, &mut self.unheld, &mut self.vacant] {
            reserve_total(list, self.slots.len());
        }
        id
    }

    /// The holder must have released all that it claimed.
    pub(super) fn free(&mut self, id: SlotId) {
        let slot = &mut self.slots[id];
        slot.holders -= 1;
        match slot.holders {
            0 => self.unheld.push(id),
            1 => self.shared -= 1,
            _ => {}
        }
        self.sharing_version += 1;
    }

    /// Begins to drive whole channels. Gives those of them whose base has yet to be read.
    pub(super) fn claim(&mut self, id: SlotId, channels: Axes) -> Axes {
        let slot = &mut self.slots[id];
        for (claims, is_claimed) in slot.claims.iter_mut().zip(channels.channels()) {
            *claims += u32::from(is_claimed);
        }
        let unread = channels & !slot.captured;
        slot.captured |= channels;
        unread
    }

    pub(super) fn release(&mut self, id: SlotId, channels: Axes, how: Release) {
        if channels.is_empty() {
            return;
        }
        self.drop_claims(id, channels);
        let change = self.change(id);
        if let Release::Restore { jump } = how {
            change.pending_restore |= channels;
            change.jump |= jump;
        }
    }

    /// Stops driving an entity that must not be written to, because it is gone or its id may be another's. Its base is
    /// forgotten at once, unless another layer still has a use for it.
    pub(super) fn abandon(&mut self, id: SlotId, channels: Axes) {
        self.drop_claims(id, channels);
        let slot = &mut self.slots[id];
        slot.keep_base_of(slot.claimed() | slot.pending_restore());
    }

    pub(super) fn end_blend_out(&mut self, id: SlotId, channels: Axes) {
        self.change(id).blended_out |= channels;
    }

    pub(super) fn flag_jump(&mut self, id: SlotId) {
        self.change(id).jump = true;
    }

    /// Whether every layer may write its values by itself.
    #[inline]
    pub(super) fn has_no_shared_slots(&self) -> bool {
        self.shared == 0 && self.changed.is_empty()
    }

    /// False if every layer has all its slots to itself. Unlike the above, it overlooks slots that nothing holds any more.
    pub(super) fn may_have_company(&self) -> bool {
        self.shared > 0 || self.changed.iter().any(|id| self.slots[*id].holders > 0)
    }

    /// Whether a layer must leave writing this slot to the mixer.
    pub(super) fn is_shared(&self, id: SlotId) -> bool {
        self.slots[id].holders > 1 || self.slots[id].change.is_some()
    }

    /// Settles one of the slots that changed in this update, if any is left.
    pub(super) fn settle_next(&mut self) -> Option<Settlement> {
        let id = self.changed.pop()?;
        let slot = &mut self.slots[id];
        let channels = slot.pending_restore();
        let restore = match slot.keep_base_of(slot.claimed()) {
            Base::Transform(base) => Base::Transform(channels.filter(base)),
            Base::Property(base) => Base::Property(base.filter(|_| !channels.is_empty())),
        };
        let jump = slot.change.take().is_some_and(|change| change.jump);
        self.sharing_version += 1;
        Some(Settlement { slot: id, key: slot.key, restore, jump })
    }

    /// Drops the slots that nothing holds any more. They must have been settled.
    pub(super) fn drop_unheld(&mut self) {
        for id in self.unheld.drain(..) {
            let slot = &self.slots[id];
            // A slot is listed twice if it was acquired and freed again.
            if slot.holders == 0 && self.by_key.remove(&slot.key).is_some() {
                self.vacant.push(id);
            }
        }
    }

    fn drop_claims(&mut self, id: SlotId, channels: Axes) {
        for (claims, is_dropped) in self.slots[id].claims.iter_mut().zip(channels.channels()) {
            *claims -= u32::from(is_dropped);
        }
    }

    fn change(&mut self, id: SlotId) -> &mut Change {
        self.slots[id].change.get_or_insert_with(|| {
            self.changed.push(id);
            self.sharing_version += 1;
            Change::default()
        })
    }
}
