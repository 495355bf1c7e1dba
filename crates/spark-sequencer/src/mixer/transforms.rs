use alloc::vec::Vec;

use super::Release;
use super::routes::Routes;
use super::slab::{Slab, reserve_total};
use crate::ids::EntityId;
use crate::pose::{Axes, Columns, NONE, Row, Weight, is_near_unit, quat, unit};
use crate::sink::{EntitySink, Flags, Transforms};
use crate::value::{PartialTransform, Transform};

#[derive(Debug, Default)]
struct Slot {
    /// What lies beneath every layer, where the sink could say.
    base: PartialTransform,
    /// The channels for which it has been asked.
    captured: Axes,
    /// How many layers drive each channel.
    users: [u32; 3],
    /// The channels let go of in this update, and those of them whose base is to be written.
    released: Axes,
    owed: Axes,
    /// The channels that the mixer itself wrote in the last update.
    written: Axes,
    jump: bool,
}

#[derive(Debug, Default)]
pub(super) struct TransformMixer {
    entities: Slab<EntityId>,
    slots: Vec<Slot>,
    /// For each slot: its cells, its flags, and its row in this update.
    columns: Columns,
    flags: Vec<Flags>,
    row_of: Vec<u32>,
    rows: Vec<Row>,
    /// The stamp of the routes that alone made the rows, if no flag is set. Such rows are left for the next update,
    /// which most likely wants the same; until it says so, they are `stale`.
    layout: Option<u64>,
    stale: bool,
    stamps: u64,
    settling: Vec<u32>,
    /// Changes whenever some slot may have become shared or unshared.
    pub(super) epoch: u64,
    /// Whether any layer wants to know what the game changed since the last write.
    watched: bool,
}

pub(super) fn cells(slot: u32) -> [u32; 3] {
    [2 * slot, slot, 2 * slot + 1]
}

fn read(sink: &mut dyn EntitySink, entity: EntityId) -> PartialTransform {
    let found = sink.read_transform(entity).valid();
    // A rotation that is already near unit length keeps its bits, so that it is given back exactly.
    PartialTransform {
        rotation: found.rotation.map(|found| if is_near_unit(found) { found } else { unit(quat(found)) }),
        ..found
    }
}

impl TransformMixer {
    pub(super) fn begin(&mut self) {
        let watched = core::mem::take(&mut self.watched);
        if watched && !self.stale {
            for row in &self.rows {
                self.slots[row.owner as usize].written = Axes::from_channels(row.cells.map(|cell| cell != NONE));
            }
        }
        self.stale = true;
        if self.layout.is_none() {
            self.drop_stale_rows();
        }
        self.entities.sweep();
    }

    #[inline]
    fn drop_stale_rows(&mut self) {
        if core::mem::take(&mut self.stale) {
            self.layout = None;
            for row in self.rows.drain(..) {
                self.row_of[row.owner as usize] = NONE;
                self.flags[row.owner as usize] = Flags::default();
            }
        }
    }

    pub(super) fn new_stamp(&mut self) -> u64 {
        self.stamps += 1;
        self.stamps
    }

    pub(super) fn hold(&mut self, entity: EntityId) -> u32 {
        let slot = self.entities.hold(entity);
        if slot as usize == self.slots.len() {
            self.slots.push(Slot::default());
            self.columns.vectors.extend([[0.0; 3]; 2]);
            self.columns.rotations.push(Transform::IDENTITY.rotation);
            self.flags.push(Flags::default());
            self.row_of.push(NONE);
            reserve_total(&mut self.rows, self.slots.len());
            reserve_total(&mut self.settling, self.slots.len());
        }
        self.epoch += 1;
        slot
    }

    pub(super) fn let_go(&mut self, slot: u32) {
        self.entities.let_go(slot);
        self.epoch += 1;
    }

    pub(super) fn entity(&self, slot: u32) -> EntityId {
        self.entities.key(slot)
    }

    /// Whether no slot at all needs the mixer.
    #[inline]
    pub(super) fn is_calm(&self) -> bool {
        !self.entities.is_contested() && self.settling.is_empty()
    }

    /// Whether a layer must leave writing this slot to the mixer.
    pub(super) fn is_shared(&self, slot: u32) -> bool {
        self.entities.holders(slot) > 1 || !self.slots[slot as usize].released.is_empty()
    }

    /// Begins to drive whole channels, and reads the base of those that nothing drove.
    pub(super) fn claim(&mut self, slot: u32, channels: Axes, sink: &mut dyn EntitySink) {
        let own = &mut self.slots[slot as usize];
        own.users.iter_mut().zip(channels.channels()).for_each(|(users, on)| *users += u32::from(on));
        let fresh = channels & !own.captured;
        if !fresh.is_empty() {
            own.base = fresh.filter(read(sink, self.entities.key(slot))).or(own.base);
            own.captured |= fresh;
        }
    }

    pub(super) fn release(&mut self, slot: u32, channels: Axes, how: Release) {
        if channels.is_empty() {
            return;
        }
        let own = &mut self.slots[slot as usize];
        own.users.iter_mut().zip(channels.channels()).for_each(|(users, on)| *users -= u32::from(on));
        if let Release::Write { jump } = how {
            own.owed |= channels;
            own.jump |= jump;
        }
        self.settling.extend(own.released.is_empty().then_some(slot));
        own.released |= channels;
        self.epoch += 1;
    }

    /// Drops what was found in the channels that nothing drives, so that the next claim reads again.
    pub(super) fn forget(&mut self, slot: u32) {
        let own = &mut self.slots[slot as usize];
        own.captured = own.captured & Axes::from_channels(own.users.map(|users| users > 0));
        own.base = own.captured.filter(own.base);
        own.written = Axes::EMPTY;
    }

    pub(super) fn is_driven(&self, slot: u32, channels: Axes) -> bool {
        Axes::from_channels(self.slots[slot as usize].users.map(|users| users > 0)).touches(channels)
    }

    pub(super) fn base(&self, slot: u32) -> PartialTransform {
        self.slots[slot as usize].base
    }

    /// The channels that are to be given back at the end of this update.
    pub(super) fn owed(&self, slot: u32) -> PartialTransform {
        let own = &self.slots[slot as usize];
        (own.owed & Axes::from_channels(own.users.map(|users| users == 0))).filter(own.base)
    }

    /// Asks for this update's writes to be remembered, for [`follow_game`](Self::follow_game) in the next.
    pub(super) fn watch(&mut self) {
        self.watched = true;
    }

    pub(super) fn set_base(&mut self, slot: u32, channels: Axes, base: PartialTransform) {
        let own = &mut self.slots[slot as usize];
        own.base = channels.filter(base).or((!channels).filter(own.base));
    }

    pub(super) fn reread(&mut self, slot: u32, channels: Axes, sink: &mut dyn EntitySink) {
        self.set_base(slot, channels, read(sink, self.entity(slot)));
    }

    /// Takes into the base those of `axes` that the game has changed since the mixer wrote them. Taking everything
    /// that the sink holds would feed our own output back.
    pub(super) fn follow_game(&mut self, slot: u32, axes: Axes, sink: &mut dyn EntitySink) {
        self.watched = true;
        let own = &mut self.slots[slot as usize];
        let written = self.columns.read(core::mem::take(&mut own.written).select(cells(slot)));
        let found = read(sink, self.entities.key(slot));
        let differing = |channel, found: Option<[f32; 3]>, written: Option<[f32; 3]>| {
            found.zip(written).map_or(Axes::EMPTY, |(a, b)| Axes::of(channel, [0, 1, 2].map(|axis| a[axis] != b[axis])))
        };
        let changed = differing(Axes::POSITION, found.position, written.position)
            | differing(Axes::SCALE, found.scale, written.scale);
        own.base = (changed & axes & own.captured).overlay(own.base, found);
    }

    pub(super) fn flag_jump(&mut self, slot: u32) {
        let row = self.row(slot);
        self.flags[self.rows[row].owner as usize].jump = true;
    }

    pub(super) fn flags(&self, slot: u32) -> Flags {
        self.flags[slot as usize]
    }

    #[inline]
    fn row(&mut self, slot: u32) -> usize {
        self.drop_stale_rows();
        self.layout = None;
        let row = &mut self.row_of[slot as usize];
        if *row == NONE {
            *row = self.rows.len() as u32;
            self.rows.push(Row { entity: self.entities.key(slot), cells: [NONE; 3], owner: slot });
        }
        *row as usize
    }

    /// Lays the `axes` of a layer's value over what the layers beneath gave, or else the base.
    #[inline]
    pub(super) fn lay(&mut self, slot: u32, value: PartialTransform, axes: Axes, weight: &Weight) {
        let (row, own) = (self.row(slot), cells(slot));
        let laid = &mut self.rows[row].cells;
        let mixed = if weight.is_full() && axes == Axes::present(&value) {
            value
        } else {
            let under = self.columns.read(*laid).or(self.slots[slot as usize].base);
            axes.filter(weight.lay(under, value, axes))
        };
        self.columns.write(own, mixed);
        let added = axes.select(own);
        *laid = [0, 1, 2].map(|channel| laid[channel].min(added[channel]));
    }

    /// [`lay`](Self::lay) for all the `rows` of a layer's `pose`, where it drives only whole channels.
    pub(super) fn lay_whole(&mut self, rows: &[Row], routes: &mut Routes, pose: &Columns, weight: &Weight) {
        if self.stale && self.layout == Some(routes.stamp) && weight.is_full() {
            self.stale = false;
        } else if self.stale || self.layout.is_none() || self.layout != routes.within {
            self.drop_stale_rows();
            let is_first = self.rows.is_empty();
            if self.add_rows(rows, routes, pose, !weight.is_full()) {
                self.layout = is_first.then_some(routes.stamp);
            } else {
                routes.within = self.layout;
            }
        }
        routes.lay(pose, &mut self.columns, weight);
    }

    /// Makes the rows reach every cell of `routes`, and says whether any was new. For a layer that `blends`, new cells
    /// are given what lies beneath it.
    fn add_rows(&mut self, rows: &[Row], routes: &Routes, pose: &Columns, blends: bool) -> bool {
        let (mut added, row_of) = (false, &mut self.row_of[..]);
        for (route, theirs) in routes.rows.iter().zip(rows) {
            let index = &mut row_of[route.owner as usize];
            let laid = match self.rows.get_mut(*index as usize) {
                Some(row) => {
                    let both = [0, 1, 2].map(|channel| row.cells[channel].min(route.cells[channel]));
                    if both == row.cells {
                        continue;
                    }
                    core::mem::replace(&mut row.cells, both)
                }
                None => {
                    *index = self.rows.len() as u32;
                    self.rows.push(*route);
                    [NONE; 3]
                }
            };
            added = true;
            if blends {
                // Where nothing lies beneath, the value is mixed with itself, and so shows in full.
                let bare = [0, 1, 2].map(|channel| if laid[channel] == NONE { route.cells[channel] } else { NONE });
                let base = &self.slots[route.owner as usize].base;
                self.columns.write(bare, *base);
                if base.position.is_none() || base.rotation.is_none() || base.scale.is_none() {
                    self.columns.write(bare, base.or(pose.read(theirs.cells)));
                }
            }
        }
        added
    }

    pub(super) fn flush(&mut self, sink: &mut dyn EntitySink, reported: &mut bool) {
        self.drop_stale_rows();
        while let Some(slot) = self.settling.pop() {
            let given_back = self.owed(slot);
            let own = &mut self.slots[slot as usize];
            let jump = own.jump;
            (own.released, own.owed, own.jump) = (Axes::EMPTY, Axes::EMPTY, false);
            if given_back != PartialTransform::NONE {
                self.lay(slot, given_back, Axes::present(&given_back), &Weight::FULL);
            }
            if jump && self.row_of[slot as usize] != NONE {
                self.flag_jump(slot);
            }
            self.forget(slot);
            self.epoch += 1;
        }
        if !self.rows.is_empty() {
            sink.transforms(Transforms::new(&self.rows, &self.columns, false, &mut self.flags, reported));
        }
        self.layout = self.layout.filter(|_| !*reported);
    }
}
