//! A director's sequences by name, each with its players, so that finding those does not mean looking at all the others.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;

use crate::ids::PlayerId;
use crate::playback::Playback;
use crate::sequence::Sequence;

#[derive(Debug, Default)]
pub(super) struct Library {
    by_name: BTreeMap<String, Listing>,
}

#[derive(Debug)]
struct Listing {
    sequence: Sequence,
    /// One that was removed stays here until the next update.
    players: BTreeSet<PlayerId>,
}

impl Library {
    /// A sequence that had the name is replaced, and leaves its players to the new one.
    pub(super) fn insert(&mut self, sequence: Sequence) -> Option<Sequence> {
        if let Some(listing) = self.by_name.get_mut(sequence.name()) {
            return Some(core::mem::replace(&mut listing.sequence, sequence));
        }
        self.by_name.insert(sequence.name().into(), Listing { sequence, players: BTreeSet::new() });
        None
    }

    pub(super) fn remove(&mut self, name: &str) -> Option<Sequence> {
        self.by_name.remove(name).map(|listing| listing.sequence)
    }

    pub(super) fn sequence(&self, name: &str) -> Option<&Sequence> {
        self.by_name.get(name).map(|listing| &listing.sequence)
    }

    pub(super) fn sequences(&self) -> impl ExactSizeIterator<Item = &Sequence> {
        self.by_name.values().map(|listing| &listing.sequence)
    }

    /// Oldest first.
    pub(super) fn players_of<'a>(&'a self, name: &str) -> impl DoubleEndedIterator<Item = PlayerId> + use<'a> {
        self.by_name.get(name).into_iter().flat_map(|listing| listing.players.iter().copied())
    }

    pub(super) fn add_player(&mut self, player: &Playback) {
        if let Some(listing) = self.by_name.get_mut(player.sequence().name()).filter(|_| player.is_listed) {
            listing.players.insert(player.id());
        }
    }

    pub(super) fn remove_player(&mut self, player: &Playback) {
        if let Some(listing) = self.by_name.get_mut(player.sequence().name()) {
            listing.players.remove(&player.id());
        }
    }

    pub(super) fn clear_players(&mut self) {
        for listing in self.by_name.values_mut() {
            listing.players.clear();
        }
    }
}
