//! A director's snapshots, and hot reload.

use alloc::vec::Vec;

use super::players::index_of;
use super::state::Director;
use crate::draft::Draft;
use crate::engine::Entry;
use crate::error::Error;
use crate::playback::Playback;
use crate::sequence::Sequence;
use crate::snapshot::{Restored, SavedPlayer, Snapshot};

impl Director {
    /// Saves every player, with its handle and tag but not its bindings. The sequences are not saved.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.entries, &self.engine.mixer, self.next_id)
    }

    /// Replaces all players with the saved ones, under their old handles. The sinks see a seek, but fired cues stay
    /// fired, holds stay held, and the voices that were sounding restart.
    ///
    /// Entity ids are not saved, so `bind` is called with each player to bind again the roles that the sink cannot
    /// find by name. The player's [tag](Playback::tag) says which one it is.
    ///
    /// # Errors
    /// If a saved player's sequence has not been added. Then nothing changes.
    pub fn restore(&mut self, snapshot: &Snapshot, mut bind: impl FnMut(&mut Playback)) -> Result<Restored, Error> {
        let sequences: Vec<_> =
            snapshot.players.iter().map(|saved| self.sequence_for(saved)).collect::<Result<_, _>>()?;
        self.make_entries_for(snapshot, &sequences);
        self.library.clear_players();
        self.next_id = self.next_id.max(snapshot.next_id);
        self.tickets += 1;

        let mut restored = Restored::default();
        let mut saved_players = snapshot.players.iter().zip(&sequences).peekable();
        for entry in &mut self.entries {
            entry.playback.inputs.cast.forget_by_hand();
            let Some((saved, sequence)) = saved_players.next_if(|(saved, _)| saved.id() == entry.playback.id) else {
                entry.vanish();
                continue;
            };
            entry.restore(saved, sequence);
            let player = &mut entry.playback;
            // Whatever starts from now on lies over it.
            self.tickets = self.tickets.max(player.started) + 1;
            player.transport.ticket = self.tickets;
            if player.is_removed() {
                continue;
            }
            if !saved.is_of(sequence) {
                restored.edited.push(sequence.name().into());
            }
            self.library.add_player(player);
            bind(player);
        }
        restored.edited.sort_unstable();
        restored.edited.dedup();
        Ok(restored)
    }

    fn sequence_for(&self, saved: &SavedPlayer) -> Result<Sequence, Error> {
        match self.sequence(saved.sequence()) {
            Some(sequence) => Ok(sequence.clone()),
            // It was saved only for the sake of its last events and its bases, which it carries itself.
            None if saved.is_removed() => Draft::new(saved.sequence()).build(),
            None => Err(Error::unknown("sequence", saved.sequence())),
        }
    }

    /// Adds an entry for each saved player that has none. Those that have one keep it, since it knows what the sinks hold.
    fn make_entries_for(&mut self, snapshot: &Snapshot, sequences: &[Sequence]) {
        let present = self.entries.len();
        for (saved, sequence) in snapshot.players.iter().zip(sequences) {
            if index_of(&self.entries[..present], saved.id()).is_none() {
                self.entries.push(Entry::new(sequence.clone(), saved.id()));
            }
        }
        self.entries.sort_by_cached_key(|entry| entry.playback.id);
    }

    /// Adds a sequence, or swaps it in for the one of its name without ending that one's players. They keep their
    /// time, state and bindings, and fire nothing again.
    pub fn reload(&mut self, sequence: Sequence) {
        for id in self.library.players_of(sequence.name()) {
            let player = index_of(&self.entries, id).map(|index| &mut self.entries[index].playback);
            if let Some(player) = player.filter(|player| !player.is_removed()) {
                player.reload(&sequence);
            }
        }
        self.library.insert(sequence);
    }
}
