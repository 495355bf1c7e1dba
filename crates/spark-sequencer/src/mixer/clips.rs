//! Shares out the weight of the game's own animation clips among players.

use alloc::vec::Vec;

use crate::index::reserve_total;
use crate::sink::{ActiveClip, EntitySink};

#[derive(Debug)]
struct AddedClip {
    /// Lower layers come first.
    order: usize,
    player_weight: f32,
    clip: ActiveClip,
}

#[derive(Debug, Default)]
pub(super) struct ClipMixer {
    added: Vec<AddedClip>,
    /// What the sink was last given.
    mixed: Vec<ActiveClip>,
    /// How many clips the layers of this update have made room for.
    room: usize,
}

impl ClipMixer {
    pub(super) fn begin_update(&mut self) {
        self.added.clear();
        self.room = 0;
    }

    pub(super) fn make_room(&mut self, count: usize) {
        self.room += count;
        reserve_total(&mut self.added, self.room);
        reserve_total(&mut self.mixed, self.room);
    }

    pub(super) fn add(&mut self, clip: ActiveClip, player_weight: f32) {
        self.added.push(AddedClip { order: self.added.len(), player_weight, clip });
    }

    /// After the last clip has ended, the sink is given an empty list once.
    pub(super) fn write(&mut self, sink: &mut dyn EntitySink) {
        if self.added.is_empty() && self.mixed.is_empty() {
            return;
        }
        self.added.sort_unstable_by_key(|added| (added.clip.entity, added.order));
        for of_entity in self.added.chunk_by_mut(|a, b| a.clip.entity == b.clip.entity) {
            share_out(of_entity);
        }
        for added in &mut self.added {
            added.clip.jump |= !has_played(&self.mixed, &added.clip);
        }
        self.mixed.clear();
        self.mixed.extend(self.added.drain(..).map(|added| added.clip));
        sink.clips(&self.mixed);
    }
}

/// Whether the same entity had this clip among `before`, which are sorted by entity.
fn has_played(before: &[ActiveClip], clip: &ActiveClip) -> bool {
    let first = before.partition_point(|other| other.entity < clip.entity);
    before[first..].iter().take_while(|other| other.entity == clip.entity).any(|other| other.id == clip.id)
}

/// From the top down, each player's clips take its weight, and leave to the players beneath what they do not use.
fn share_out(clips: &mut [AddedClip]) {
    let mut left = 1.0;
    for of_player in clips.chunk_by_mut(|a, b| a.clip.player == b.clip.player).rev() {
        let used: f32 = of_player.iter().map(|added| added.player_weight * added.clip.weight).sum();
        for added in of_player {
            added.clip.weight *= added.player_weight * left;
        }
        left *= 1.0 - used.min(1.0);
    }
}
