//! Starting, finding and removing a director's players.

use spark_curves::{IntoTime, Time};

use super::start::Start;
use super::state::Director;
use crate::engine::Entry;
use crate::error::Error;
use crate::ids::PlayerId;
use crate::playback::{Entrance, Lifetime, Playback, Queued, length_of};
use crate::sequence::Sequence;

impl Playback {
    /// It is hidden at once, and dropped after the update that delivers its end.
    pub(super) fn remove(&mut self) {
        self.stop();
        self.lifetime = Lifetime::Removed;
    }
}

impl Director {
    /// Makes a new player and plays it. Give it a sequence's name, a [`Sequence`] of its own, or a [`Start`] with options.
    ///
    /// It stays after its finish, until it is removed, unless it is [fire-and-forget](Start::fire_and_forget).
    ///
    /// # Errors
    /// If there is no such sequence, or it lacks a role, marker or variable that the options name.
    pub fn start(&mut self, start: impl Into<Start>) -> Result<PlayerId, Error> {
        let start = start.into();
        let mut entry = self.new_entry(self.sequence_to_start(&start)?.clone());
        let entrance = start.apply(&mut entry.playback)?;
        self.enter_or_queue(&mut entry.playback, entrance, start.leader());
        Ok(self.admit(entry).id)
    }

    /// It waits for `leader` if that has yet to finish.
    pub(super) fn enter_or_queue(&self, player: &mut Playback, entrance: Entrance, leader: Option<PlayerId>) {
        let is_ahead = |leader: &&Playback| leader.transport.run.is_under_way() || leader.is_queued();
        match leader.and_then(|leader| self.player(leader)).filter(is_ahead) {
            Some(leader) => {
                player.started = player.transport.ticket;
                player.queued = Some(Queued { after: leader.id, ends_before: leader.end_steps().count(), entrance });
            }
            None => player.enter(entrance),
        }
    }

    /// Makes a new player that is stopped, to be set up before it plays.
    ///
    /// # Errors
    /// If there is no such sequence.
    pub fn add_player(&mut self, sequence: &str) -> Result<&mut Playback, Error> {
        let entry = self.new_entry(self.sequence_to_start(&Start::new(sequence))?.clone());
        Ok(self.admit(entry))
    }

    fn sequence_to_start<'a>(&'a self, start: &'a Start) -> Result<&'a Sequence, Error> {
        start
            .own_sequence()
            .or_else(|| self.sequence(start.sequence()))
            .ok_or_else(|| Error::unknown("sequence", start.sequence()))
    }

    pub(super) fn new_entry(&mut self, sequence: Sequence) -> Entry {
        let mut entry = Entry::new(sequence, PlayerId(self.next_id));
        entry.playback.transport.ticket = self.ticket();
        entry
    }

    pub(super) fn admit(&mut self, entry: Entry) -> &mut Playback {
        self.next_id += 1;
        self.library.add_player(&entry.playback);
        let index = self.entries.len();
        self.entries.push(entry);
        &mut self.entries[index].playback
    }

    pub(super) fn ticket(&mut self) -> u64 {
        self.tickets += 1;
        self.tickets
    }

    /// Starts `to` over the player `from`, blending it in for `duration`. `from` plays on meanwhile, and is then
    /// stopped and blended out by its own blend-out. If `from` is gone or stopped, `to` just blends in.
    ///
    /// Unless its options say otherwise, `to` takes over the origin of `from`, and the roles bound there by hand. Voices
    /// are not mixed: those of `from` sound until it stops.
    ///
    /// # Errors
    /// As [`start`](Self::start). Then `from` is untouched.
    pub fn crossfade(
        &mut self,
        from: PlayerId,
        to: impl Into<Start>,
        duration: impl IntoTime,
    ) -> Result<PlayerId, Error> {
        let to = to.into();
        let to = match self.player(from).zip(self.sequence_to_start(&to).ok().cloned()) {
            Some((from, sequence)) => to.inheriting(from, &sequence),
            None => to,
        };
        let id = self.start(to)?;
        let duration = length_of(duration);
        let mut least_priority = i32::MIN;
        if let Some(outgoing) = self.player_mut(from).filter(|player| player.is_active() && from != id) {
            // One that is blending out already has nothing to hand over.
            outgoing.blend.handover = outgoing.blend.leaving.is_none().then_some(duration);
            least_priority = outgoing.priority;
        }
        if let Some(incoming) = self.player_mut(id) {
            incoming.priority = incoming.priority.max(least_priority);
            incoming.blend.blend_in = duration;
            incoming.blend.elapsed = Time::ZERO;
        }
        Ok(id)
    }

    /// Stops a player and drops it, which clears its fade too. Says whether it was there.
    pub fn remove_player(&mut self, id: PlayerId) -> bool {
        self.player_mut(id).map(Playback::remove).is_some()
    }

    /// A player, unless it has been removed.
    pub fn player(&self, id: PlayerId) -> Option<&Playback> {
        Some(&*self.entries[index_of(&self.entries, id)?].playback).filter(|player| !player.is_removed())
    }

    /// A player to command, unless it has been removed.
    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut Playback> {
        let index = index_of(&self.entries, id)?;
        let ticket = self.ticket();
        lend(&mut self.entries[index], ticket)
    }

    /// The [cutscene's player](Self::cutscene), to command: to skip it, or to answer its choice.
    pub fn cutscene_mut(&mut self) -> Option<&mut Playback> {
        self.player_mut(self.cutscene()?.id())
    }

    /// The [`top`](Self::top) player, to command. That may be ambience that started later than the cutscene, so skip
    /// with [`cutscene_mut`](Self::cutscene_mut).
    pub fn top_mut(&mut self) -> Option<&mut Playback> {
        self.player_mut(self.top()?.id())
    }

    /// Every player, oldest first.
    pub fn players(&self) -> impl Iterator<Item = &Playback> {
        self.entries.iter().map(|entry| &*entry.playback).filter(|player| !player.is_removed())
    }

    /// Every player, to command: `director.players_mut().for_each(Playback::pause)`.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Playback> {
        let ticket = self.ticket();
        self.entries.iter_mut().filter_map(move |entry| lend(entry, ticket))
    }

    /// The players of one sequence, to command: `director.players_of("boss").for_each(Playback::skip)`.
    pub fn players_of<'a>(&'a mut self, sequence: &'a str) -> impl Iterator<Item = &'a mut Playback> {
        let ticket = self.ticket();
        let mut rest = &mut self.entries[..];
        self.library.players_of(sequence).filter_map(move |id| {
            // The ids rise, so each is found among the entries after the last.
            let passed = rest.split_off_mut(..=index_of(rest, id)?)?;
            lend(passed.last_mut()?, ticket)
        })
    }

    /// Stops every player.
    pub fn stop_all(&mut self) {
        self.players_mut().for_each(Playback::stop);
    }

    /// The newest player of a sequence.
    pub(crate) fn newest_player_of(&self, sequence: &str) -> Option<&Playback> {
        self.library.players_of(sequence).rev().find_map(|id| self.player(id))
    }
}

/// Lends a player out to be commanded, unless it has been removed.
fn lend(entry: &mut Entry, ticket: u64) -> Option<&mut Playback> {
    if entry.playback.is_removed() {
        return None;
    }
    let playback = entry.lend();
    playback.transport.ticket = ticket;
    Some(playback)
}

/// `entries` are sorted by id.
pub(super) fn index_of(entries: &[Entry], id: PlayerId) -> Option<usize> {
    entries.binary_search_by_key(&id, |entry| entry.playback.id).ok()
}
