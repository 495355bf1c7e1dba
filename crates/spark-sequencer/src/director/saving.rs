//! A director's snapshots, and hot reload.

use alloc::vec::Vec;

use super::players::index_of;
use super::state::Director;
use crate::draft::Draft;
use crate::engine::Entry;
use crate::error::{Error, ErrorKind};
use crate::ids::PlayerId;
use crate::playback::{Playback, Queued};
use crate::sequence::Sequence;
use crate::snapshot::{Restored, SavedPlayer, Snapshot};

impl Director {
    /// Saves every player, with its handle and tag but not its bindings. The library's sequences are not saved.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.entries, &self.engine.mixer, self.next_id)
    }

    /// Saves one player, for [`restore_player`](Self::restore_player).
    pub fn snapshot_of(&self, id: PlayerId) -> Option<Snapshot> {
        let index = index_of(&self.entries, self.player(id)?.id())?;
        Some(Snapshot::of(&self.entries[index..=index], &self.engine.mixer, self.next_id))
    }

    /// Restores one of a snapshot's [players](Snapshot::players), as [`restore`](Self::restore) does, and leaves the others
    /// playing. The snapshot may be another director's, as for someone who joins a game late.
    ///
    /// It replaces the player that has the same handle, sequence name and tag. If there is none, it gets a new handle, and
    /// lies over the others of its priority.
    ///
    /// A new player that was [queued](crate::Start::after) waits for the one here with its leader's sequence name and tag,
    /// so restore the leader first. If the snapshot lacks the leader, its handle is taken to be this director's.
    ///
    /// # Errors
    /// If the snapshot has no such player, or its sequence has not been added. Then nothing changes.
    pub fn restore_player(
        &mut self,
        snapshot: &Snapshot,
        saved: PlayerId,
        bind: impl FnOnce(&mut Playback),
    ) -> Result<(PlayerId, Restored), Error> {
        let saved = saved_player(snapshot, saved)?;
        let sequence = self.sequence_for(saved)?;
        let is_same = |player: &&Playback| player.sequence().name() == saved.sequence() && player.tag() == saved.tag();
        let replaced = self.player(saved.id()).filter(is_same).and_then(|player| index_of(&self.entries, player.id()));
        let queued = if replaced.is_some() { saved.queued } else { self.queue_here(snapshot, saved) };
        let index = replaced.unwrap_or_else(|| {
            let entry = self.new_entry(sequence.clone());
            self.admit(entry);
            self.entries.len() - 1
        });
        let ticket = self.ticket();
        let entry = &mut self.entries[index];
        let started = if replaced.is_some() { entry.playback.started } else { ticket };
        self.library.remove_player(&entry.playback);
        entry.lend().inputs.cast.forget_by_hand();
        entry.restore(saved, &sequence);
        let player = &mut entry.playback;
        // Another director's tickets mean nothing here.
        player.started = started;
        player.queued = queued;
        player.transport.ticket = ticket;
        self.library.add_player(player);
        bind(player);
        Ok((player.id(), Restored::of(saved, &sequence)))
    }

    /// Makes a new player of the sequence called `sequence` that goes on from one of a snapshot's
    /// [players](Snapshot::players), and lends it out to be bound. Unlike [`restore_player`](Self::restore_player) it
    /// replaces no player, and the sequence may have had another name when it was saved. If it was [queued](crate::Start::after), it
    /// now waits for `leader`, or starts at once without one.
    ///
    /// # Errors
    /// If the snapshot has no such player, or there is no such sequence. Then nothing changes.
    // For the Bevy plugin, which depends on this exact version.
    #[doc(hidden)]
    pub fn add_saved_player(
        &mut self,
        sequence: &str,
        snapshot: &Snapshot,
        saved: PlayerId,
        leader: Option<PlayerId>,
    ) -> Result<(&mut Playback, Restored), Error> {
        let saved = saved_player(snapshot, saved)?;
        let sequence = self.sequence(sequence).ok_or_else(|| Error::unknown("sequence", sequence))?.clone();
        let mut entry = self.new_entry(sequence.clone());
        let ticket = entry.playback.transport.ticket;
        entry.restore(saved, &sequence);
        let player = &mut entry.playback;
        // Another director's tickets mean nothing here, and it may have been saved with a sequence of its own.
        player.started = ticket;
        player.transport.ticket = ticket;
        player.is_listed = true;
        if let Some(queued) = player.queued.take() {
            self.enter_or_queue(player, queued.entrance, leader);
        }
        Ok((self.admit(entry), Restored::of(saved, &sequence)))
    }

    /// What a saved player waits for among these players, whose handles may mean others than the snapshot's do.
    fn queue_here(&self, snapshot: &Snapshot, saved: &SavedPlayer) -> Option<Queued> {
        let queued = saved.queued?;
        let Some(leader) = snapshot.players.iter().find(|player| player.id() == queued.after) else {
            return Some(queued);
        };
        let players = self.entries.iter().map(|entry| &*entry.playback);
        let alike =
            players.filter(|player| player.sequence().name() == leader.sequence() && player.tag() == leader.tag());
        // The one with the same handle, or else the newest.
        let after = alike.map(Playback::id).max_by_key(|id| (*id == queued.after, *id))?;
        Some(Queued { after, ..queued })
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
            entry.lend().inputs.cast.forget_by_hand();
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
        if let Some(own) = saved.own_sequence() {
            return own;
        }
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
            let player = index_of(&self.entries, id).map(|index| self.entries[index].lend());
            if let Some(player) = player.filter(|player| !player.is_removed()) {
                player.reload(&sequence);
            }
        }
        self.library.insert(sequence);
    }
}

fn saved_player(snapshot: &Snapshot, id: PlayerId) -> Result<&SavedPlayer, Error> {
    let missing = || Error::new(ErrorKind::UnknownName, format_args!("the snapshot has no player {}", id.0));
    snapshot.players.iter().find(|player| player.id() == id && !player.is_removed()).ok_or_else(missing)
}
