//! One hold on one slot: a role's transform, or one of its properties.

use super::lifecycle::KeptValues;
use super::slots::Release;
use super::state::Mixer;
use crate::ids::EntityId;
use crate::index::SlotId;
use crate::pose::Axes;
use crate::sink::EntitySink;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    Vacant,
    Slot(SlotId),
    /// This entity cannot take the value, and is not sent it again.
    Refused(EntityId),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SlotBinding {
    hold: Hold,
    /// What the layer drives. For a property, all or nothing.
    pub(super) axes: Axes,
    /// After an end: the channels whose new base is what was showing.
    pub(super) kept: Axes,
    /// The entity has a jump to be told of.
    pub(super) jump: bool,
}

impl SlotBinding {
    #[inline]
    pub(super) fn slot(&self) -> Option<SlotId> {
        match self.hold {
            Hold::Slot(slot) => Some(slot),
            Hold::Vacant | Hold::Refused(_) => None,
        }
    }

    /// Its slot, if it drives anything there.
    #[inline]
    pub(super) fn driven_slot(&self) -> Option<SlotId> {
        self.slot().filter(|_| !self.axes.is_empty())
    }

    /// Lets go of its slot if that is another entity's. Returns `entity` if it needs a slot.
    pub(super) fn retarget(&mut self, entity: Option<EntityId>, mixer: &mut Mixer) -> Option<EntityId> {
        match self.hold {
            Hold::Vacant => entity,
            Hold::Refused(refuser) => entity.filter(|entity| *entity != refuser),
            Hold::Slot(slot) if entity == Some(mixer.entity(slot)) => None,
            Hold::Slot(_) => {
                self.let_go(KeptValues::None, false, mixer);
                entity
            }
        }
    }

    pub(super) fn hold(&mut self, slot: SlotId) {
        self.hold = Hold::Slot(slot);
    }

    pub(super) fn refuse(&mut self, entity: EntityId) {
        self.hold = Hold::Refused(entity);
    }

    /// Claims the channels that are new in `axes`, and gives back those that it lacks. The entity jumps, unless the
    /// change `is_blended` and there is a base to blend with.
    pub(super) fn drive(&mut self, axes: Axes, is_blended: bool, mixer: &mut Mixer, sink: &mut dyn EntitySink) {
        let Some(slot) = self.slot() else { return };
        let before = self.axes.whole();
        let after = axes.whole();
        mixer.table.release(slot, before & !after, Release::Restore { jump: !is_blended });
        let added = after & !before;
        if !added.is_empty() {
            mixer.claim(slot, added, sink);
            self.jump |= !is_blended || added.touches(!Axes::present(&mixer.table.slots[slot].transform_base()));
        }
        self.axes = axes;
        self.kept = self.kept & after;
    }

    /// Releases and frees the slot. `has_blended` says that a blend-out has already brought the value to its base.
    ///
    /// | A channel that is | Is written | Jumps |
    /// |---|---|---|
    /// | not kept | yes, with the base | unless it has blended |
    /// | kept, after a finish | yes, with the new base | only if another layer drove it too |
    /// | kept, after a stop at the pose last written | only if the sink holds something else | if it is written |
    ///
    /// A jump that was saved for the binding is flagged in any write.
    pub(super) fn let_go(&mut self, kept_values: KeptValues, has_blended: bool, mixer: &mut Mixer) {
        let old = core::mem::take(self);
        let Some(slot) = old.slot() else { return };
        let channels = old.axes.whole();
        let kept = if kept_values == KeptValues::None { Axes::EMPTY } else { channels & old.kept };
        mixer.table.release(slot, channels & !kept, Release::Restore { jump: old.jump || !has_blended });

        let was_written = kept_values == KeptValues::Written && !has_blended;
        let how = if was_written && mixer.sink_holds_base(slot, kept) {
            // A stop between two updates must not overwrite what the game has done since.
            Release::Quietly
        } else {
            Release::Restore { jump: old.jump || was_written }
        };
        mixer.table.release(slot, kept, how);
        if has_blended {
            mixer.table.end_blend_out(slot, channels);
        } else if mixer.table.slots[slot].claimed_or_blended_out().touches(kept) {
            // Another layer came to show where the kept value did.
            mixer.table.flag_jump(slot);
        }
        mixer.free(slot);
    }

    /// Frees the slot without writing anything to its entity.
    pub(super) fn abandon(&mut self, mixer: &mut Mixer) {
        let Some(slot) = self.slot() else { return };
        mixer.table.abandon(slot, self.axes.whole());
        mixer.free(slot);
        *self = Self::default();
    }
}
