//! The first phase of an update: moving every playhead, and stacking the players that have something to do.

use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::Clock;

use super::cruise::{Activity, Cruiser};
use super::entry::Entry;
use crate::cues::{CueDispatcher, Pace};
use crate::index::reserve_total;
use crate::mixer::{LayerFrame, Rank};
use crate::playback::{Playback, Queued, Turn};
use crate::sink::Stage;

/// Beside a player's cues: those of its start and its end.
const ROOM_FOR_NOTICES: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Stack {
    /// From the lowest layer up.
    pub(super) players: Vec<Busy>,
    /// Those of them that may have spawns, spans or a time scale, in the same order.
    pub(super) staged: Vec<Staged>,
    /// Those that are not on the stack, from the lowest up.
    pub(super) cruisers: Vec<Cruiser>,
    pub(super) step: Time,
    /// How many cues to make room for.
    pub(super) room_for_cues: usize,
    /// Whether some player is to be dropped after this update.
    pub(super) has_spent_players: bool,
    /// Whether the director has ever been paused. Until then no player needs to be told.
    has_paused: bool,
}

/// A player that has something to do. The flags spare the rarer passes a look at every player.
#[derive(Debug)]
pub(super) struct Busy {
    pub(super) rank: Rank,
    /// Its place among the entries.
    pub(super) entry: usize,
    pub(super) frame: LayerFrame,
    /// As it was before the step.
    clock: Clock,
    /// The part of the step that passed before it started.
    delay: Time,
    pub(super) has_pending: bool,
    pub(super) reads_game: bool,
    pub(super) has_output: bool,
    /// Whether its origin is to be taken from a role. It is then cast only after the ends that come before its own,
    /// since those may move that role.
    pub(super) is_cast_in_turn: bool,
}

#[derive(Debug)]
pub(super) struct Staged {
    rank: Rank,
    pub(super) entry: usize,
    pub(super) pace: Pace,
    /// Whether it was started or commanded since the last update.
    pub(super) was_commanded: bool,
}

impl Busy {
    /// With nothing due.
    #[inline]
    fn new(entry: usize, playback: &Playback, frame: LayerFrame) -> Self {
        Self {
            rank: playback.rank(),
            entry,
            frame,
            clock: playback.transport.clock,
            delay: Time::ZERO,
            has_pending: false,
            reads_game: false,
            has_output: false,
            is_cast_in_turn: false,
        }
    }

    pub(super) fn pace(&self, step: Time) -> Pace {
        Pace { clock: self.clock, delay: self.delay, step }
    }
}

impl Stack {
    /// The sinks are asked only for the lengths of sounds that a hold waits for.
    pub(super) fn advance(&mut self, entries: &mut [Entry], step: Time, is_paused: bool, stage: &mut dyn Stage) {
        self.players.clear();
        self.cruisers.clear();
        // So that an update in which they all reach a seam allocates nothing.
        reserve_total(&mut self.players, entries.len());
        reserve_total(&mut self.cruisers, entries.len());
        self.staged.clear();
        self.step = if is_paused { Time::ZERO } else { step };
        self.room_for_cues = 0;
        self.has_spent_players = false;
        self.has_paused |= is_paused;
        let mut are_in_order = true;
        for entry in 0..entries.len() {
            match &mut entries[entry].activity {
                Activity::Resting => continue,
                Activity::Cruising(cruise) if !is_paused && step < cruise.left => {
                    cruise.left -= step;
                    let rank = cruise.rank;
                    are_in_order &= self.cruisers.last().is_none_or(|last| last.rank < rank);
                    self.cruisers.push(Cruiser { rank, entry, time: entries[entry].playback.cruise(step) });
                    continue;
                }
                Activity::Cruising(_) => entries[entry].activity = Activity::Unknown,
                Activity::Unknown => {}
            }
            if entries[entry].playback.is_staged {
                self.advance_staged(&mut entries[..=entry], is_paused, stage);
            } else if !entries[entry].is_idle() {
                self.push(entry, &mut entries[entry], Time::ZERO, is_paused, stage);
            } else if !entries[entry].playback.is_spent() {
                entries[entry].activity = Activity::Resting;
            }
            self.has_spent_players |= entries[entry].playback.is_spent();
        }
        self.players.sort_unstable_by_key(|busy| busy.rank);
        self.staged.sort_unstable_by_key(|staged| staged.rank);
        if !are_in_order {
            self.cruisers.sort_unstable_by_key(|cruiser| cruiser.rank);
        }
        self.room_for_cues += self.cruisers.len() * ROOM_FOR_NOTICES;
    }

    /// Puts on the stack those cruisers for which `recall` says so. It must have brought them as far through the update as
    /// the others.
    pub(super) fn recall_cruisers(&mut self, entries: &mut [Entry], mut recall: impl FnMut(&mut Entry) -> bool) {
        let before = self.players.len();
        self.cruisers.retain(|&Cruiser { entry, time, .. }| {
            let own = &mut entries[entry];
            if !recall(own) {
                return true;
            }
            own.activity = Activity::Unknown;
            self.players.push(Busy::new(entry, &own.playback, LayerFrame::steady(time)));
            false
        });
        if self.players.len() > before {
            self.players.sort_unstable_by_key(|busy| busy.rank);
        }
    }

    /// For the last of `entries`.
    fn advance_staged(&mut self, entries: &mut [Entry], is_paused: bool, stage: &mut dyn Stage) {
        let Some((own, earlier)) = entries.split_last_mut() else { return };
        let entry = earlier.len();
        let delay = take_turn(own, earlier);
        if own.is_idle() && !own.has_spawns() {
            return;
        }
        let was_commanded = own.playback.was_commanded();
        let is_cast_in_turn = own.playback.inputs.origin_role.is_some();
        let step = self.step;
        let busy = self.push(entry, own, delay, is_paused, stage);
        busy.is_cast_in_turn = is_cast_in_turn;
        let staged = Staged { rank: busy.rank, entry, pace: busy.pace(step), was_commanded };
        own.playback.advance_live_clock(step - delay, busy.frame.jumped);
        self.staged.push(staged);
    }

    #[inline(always)]
    fn push(
        &mut self,
        entry: usize,
        own: &mut Entry,
        delay: Time,
        is_paused: bool,
        stage: &mut dyn Stage,
    ) -> &mut Busy {
        let Entry { playback, layer, .. } = own;
        if self.has_paused {
            playback.suspend_voices(is_paused);
        }
        let clock = playback.transport.clock;
        let frame = playback.advance(self.step - delay, delay, is_paused, stage);
        self.room_for_cues += CueDispatcher::room(playback.sequence().program()) + ROOM_FOR_NOTICES;
        let place = self.players.len();
        self.players.push(Busy {
            clock,
            delay,
            has_pending: playback.inputs.has_pending(),
            reads_game: layer.reads_game(&playback.inputs),
            ..Busy::new(entry, playback, frame)
        });
        &mut self.players[place]
    }
}

/// Starts a queued player if the one that it waits for has finished. Gives how far into the step that was.
fn take_turn(Entry { playback, .. }: &mut Entry, earlier: &[Entry]) -> Time {
    let Some(queued) = playback.queued.take() else { return Time::ZERO };
    let leader = earlier.binary_search_by_key(&queued.after, |entry| entry.playback.id);
    match leader.map_or(Turn::GiveUp, |leader| earlier[leader].playback.turn_of(queued)) {
        Turn::Wait => playback.queued = Some(Queued { ends_before: 0, ..queued }),
        Turn::GiveUp => {}
        Turn::Start(delay) => {
            // Its layer is by when it was queued, and not by when it was last reached for or loaded.
            let started = playback.started;
            playback.enter(queued.entrance);
            playback.started = started;
            playback.defer_commands(delay);
            return delay;
        }
    }
    Time::ZERO
}
