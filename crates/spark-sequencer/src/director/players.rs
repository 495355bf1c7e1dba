//! Starting, finding and removing a director's players.

use spark_curves::{IntoTime, Time};

use super::{Director, Start};
use crate::engine::Entry;
use crate::error::Error;
use crate::ids::PlayerId;
use crate::playback::{Playback, step};

impl Playback {
    /// It is hidden at once, and dropped after the update that delivers its end.
    pub(super) fn remove(&mut self) {
        self.stop();
        self.removed = true;
    }
}

impl Director {
    /// Makes a new player and plays it. Give it a sequence's name, or a [`Start`] with options.
    ///
    /// It stays after its finish, until it is removed, unless it is [fire-and-forget](Start::fire_and_forget).
    ///
    /// # Errors
    /// If there is no such sequence, or it lacks a role or marker that the options name.
    pub fn start(&mut self, start: impl Into<Start>) -> Result<PlayerId, Error> {
        let start = start.into();
        let mut entry = self.new_entry(start.sequence())?;
        start.apply(&mut entry.playback)?;
        Ok(self.admit(entry).id)
    }

    /// Makes a new player that is stopped, to be set up before it plays.
    ///
    /// # Errors
    /// If there is no such sequence.
    pub fn add_player(&mut self, sequence: &str) -> Result<&mut Playback, Error> {
        let entry = self.new_entry(sequence)?;
        Ok(self.admit(entry))
    }

    fn new_entry(&mut self, name: &str) -> Result<Entry, Error> {
        let sequence = self.sequence(name).ok_or_else(|| Error::unknown("sequence", name))?;
        let mut entry = Entry::new(sequence.clone(), PlayerId(self.next_id));
        entry.playback.transport.ticket = self.ticket();
        Ok(entry)
    }

    fn admit(&mut self, entry: Entry) -> &mut Playback {
        self.next_id += 1;
        let index = self.entries.len();
        self.entries.push(entry);
        &mut self.entries[index].playback
    }

    fn ticket(&mut self) -> u64 {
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
        let to = match self.player(from).zip(self.sequence(to.sequence())) {
            Some((from, sequence)) => to.inheriting(from, sequence),
            None => to,
        };
        let (id, duration) = (self.start(to)?, step(duration));
        let beneath = self.player_mut(from).filter(|player| player.is_active() && from != id).map(|player| {
            player.blend.handover = Some(duration).filter(|_| player.blend.outro.is_none());
            player.priority
        });
        if let Some(player) = self.player_mut(id) {
            player.priority = player.priority.max(beneath.unwrap_or(i32::MIN));
            (player.blend.blend_in, player.blend.elapsed) = (duration, Time::ZERO);
        }
        Ok(id)
    }

    /// Stops a player and drops it, which clears its fade too. Says whether it was there.
    pub fn remove_player(&mut self, id: PlayerId) -> bool {
        self.player_mut(id).map(Playback::remove).is_some()
    }

    pub(super) fn index_of(&self, id: PlayerId) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.playback.id)
    }

    /// A player, unless it has been removed.
    pub fn player(&self, id: PlayerId) -> Option<&Playback> {
        Some(&self.entries[self.index_of(id).ok()?].playback).filter(|player| !player.removed)
    }

    /// A player to command, unless it has been removed.
    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut Playback> {
        let (index, ticket) = (self.index_of(id).ok()?, self.ticket());
        let player = &mut self.entries[index].playback;
        player.transport.ticket = ticket;
        Some(player).filter(|player| !player.removed)
    }

    /// The [`top`](Self::top) player, to command: to skip the cutscene, or to answer its choice.
    pub fn top_mut(&mut self) -> Option<&mut Playback> {
        self.player_mut(self.top()?.id())
    }

    /// Every player, oldest first.
    pub fn players(&self) -> impl Iterator<Item = &Playback> {
        self.entries.iter().map(|entry| &entry.playback).filter(|player| !player.removed)
    }

    /// Every player, to command: `director.players_mut().for_each(Playback::pause)`.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Playback> {
        self.reach(|_| true)
    }

    /// The players of one sequence, to command: `director.players_of("boss").for_each(Playback::skip)`.
    pub fn players_of<'a>(&'a mut self, sequence: &'a str) -> impl Iterator<Item = &'a mut Playback> {
        self.reach(move |player| player.sequence().name() == sequence)
    }

    /// Stops every player.
    pub fn stop_all(&mut self) {
        self.players_mut().for_each(Playback::stop);
    }

    fn reach(&mut self, wanted: impl Fn(&Playback) -> bool) -> impl Iterator<Item = &mut Playback> {
        let ticket = self.ticket();
        let players = self.entries.iter_mut().map(|entry| &mut entry.playback);
        players.filter_map(move |player| {
            let reached = !player.removed && wanted(player);
            player.transport.ticket = if reached { ticket } else { player.transport.ticket };
            reached.then_some(player)
        })
    }
}
