//! A director's snapshots, and hot reload.

use alloc::vec::Vec;

use super::Director;
use crate::draft::Draft;
use crate::engine::Entry;
use crate::error::Error;
use crate::ids::PlayerId;
use crate::playback::Playback;
use crate::sequence::Sequence;
use crate::snapshot::{Restored, Snapshot};

impl Director {
    /// Saves every player, with its handle and tag but not its bindings. The sequences are not saved.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            records: self.entries.iter().map(|entry| entry.record(&self.engine.mixer)).collect(),
            next_id: self.next_id,
        }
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
        let sequences = snapshot.records.iter().map(|record| match self.sequence(&record.sequence) {
            Some(sequence) => Ok(sequence.clone()),
            // It was saved only for the sake of its last events, which it carries itself.
            None if record.is_removed() => Draft::new(&*record.sequence).build(),
            None => Err(Error::unknown("sequence", &record.sequence)),
        });
        let sequences: Vec<_> = sequences.collect::<Result<_, _>>()?;

        self.tickets += 1;
        for Entry { playback, .. } in &mut self.entries {
            playback.directions.cast.forget_bindings();
            playback.transport.ticket = self.tickets;
            if snapshot.records.binary_search_by_key(&playback.id.0, |record| record.id).is_err() {
                playback.vanish();
            }
        }
        let mut restored = Restored::default();
        for (record, sequence) in snapshot.records.iter().zip(sequences) {
            let index = self.index_of(PlayerId(record.id)).unwrap_or_else(|index| {
                self.entries.insert(index, Entry::new(sequence.clone(), PlayerId(record.id)));
                index
            });
            let player = &mut self.entries[index].playback;
            player.transport.ticket = self.tickets;
            let exact = player.restore(record, sequence);
            self.tickets = self.tickets.max(player.started) + 1;
            player.transport.ticket = self.tickets;
            if !player.removed {
                restored.edited.extend((!exact).then(|| record.sequence.clone()));
                bind(player);
            }
        }
        restored.edited.sort_unstable();
        restored.edited.dedup();
        self.next_id = self.next_id.max(snapshot.next_id);
        Ok(restored)
    }

    /// Adds a sequence, or swaps it in for the one of its name without ending that one's players. They keep their
    /// time, state and bindings, and fire nothing again.
    pub fn reload(&mut self, sequence: Sequence) {
        for entry in self.entries.iter_mut().filter(|entry| !entry.playback.removed) {
            if entry.playback.sequence().name() == sequence.name() {
                let record = entry.record(&self.engine.mixer);
                entry.playback.reload(&record, sequence.clone());
            }
        }
        self.library.insert(sequence.name().into(), sequence);
    }
}
