//! What the transport writes down for the dispatcher.

use alloc::boxed::Box;
use alloc::vec::Vec;

use spark_curves::Time;

use super::active::CueKey;
use crate::index::TrackId;
use crate::sequence::TrackSet;
use crate::sink::{Delivery, NoticeKind, StopReason};

/// One thing that the transport did, kept until the next update has sinks to tell.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The playhead before it.
    pub(crate) at: Time,
    pub(crate) when: When,
    pub(crate) action: Action,
}

impl Step {
    /// When this step reached `tick`.
    pub(super) fn when_at(&self, tick: Time) -> When {
        match self.when {
            When::Played(distance) => When::Played(distance + (tick - self.at).abs()),
            When::At(_) => self.when,
        }
    }
}

/// A point in the history of one update, which orders what different players did. The variants are in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moment {
    /// Left over from before the last update or load, with its place among such leftovers.
    Earlier(u64),
    /// By the command with this ticket.
    Command(u64),
    /// This far into the update's step, in the game's time.
    InStep(Time),
}

/// When a step happened, as its own player knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum When {
    At(Moment),
    /// After the playhead had moved this far in the update. The player's clock turns that into a [`Moment`].
    Played(Time),
}

impl When {
    pub(crate) const END_OF_STEP: Self = Self::At(Moment::InStep(Time::MAX));
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Pass(Pass),
    /// The playhead leaves for `to`, or for nowhere. It ends some voices, and the subtitles that do not cover `to`.
    Leave {
        to: Option<Time>,
        voices: VoicesToEnd,
        reason: StopReason,
    },
    /// A lap was used.
    Lap,
    Notice(NoticeKind),
    Pause,
    Resume,
    Speed(f64),
    /// These tracks play from here on.
    Select(TrackSet),
    /// One track starts or stops playing.
    Switch {
        track: TrackId,
        plays: bool,
    },
    /// The next pass that restarts voices restarts only these, which a restored snapshot was sounding. Sorted.
    RestartOnly(Vec<CueKey>),
    /// What a restored snapshot had not yet delivered.
    Deliver(Box<Delivery>),
}

/// Which voices a [`Leave`](Action::Leave) ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum VoicesToEnd {
    All,
    /// Those that do not cover the destination.
    Elsewhere,
    /// Those begun at the destination or after it.
    BegunSince,
}

/// The playhead reached the ticks `first..=last`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub(crate) first: Time,
    pub(crate) last: Time,
    pub(crate) backwards: bool,
    pub(crate) firing: Firing,
    /// It turns round on the last tick reached, where events fire whatever their direction.
    pub(crate) turns: bool,
    /// It is on one tick and came from elsewhere, so the subtitles that cover the tick show.
    pub(crate) arrives: bool,
    /// The voices that cover that tick start too, part-way.
    pub(crate) restarts_voices: bool,
}

/// Which of the cues that lie on the ticks of a [`Pass`] fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Firing {
    Nothing,
    Everything,
    /// Only the events that a skip may not leave out. Voices and subtitles are untouched.
    Essentials,
}

/// A tick's place in the order in which a pass reaches ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TickOrder(Time);

impl TickOrder {
    pub(super) const LAST: Self = Self(Time::MAX);
}

impl Pass {
    pub(crate) fn over(first: Time, last: Time, backwards: bool, firing: Firing) -> Self {
        Self { first, last, backwards, firing, turns: false, arrives: false, restarts_voices: false }
    }

    /// Reaches the ticks after `from` as far as `to`, in either direction.
    pub(crate) fn beyond(from: Time, to: Time) -> Self {
        let tick = Time::from_ticks(1);
        if to < from {
            Self::over(to, from - tick, true, Firing::Everything)
        } else {
            Self::over(from + tick, to, false, Firing::Everything)
        }
    }

    /// Shows the subtitles that cover `time`, and nothing else.
    pub(crate) fn arriving(time: Time, backwards: bool) -> Self {
        Self { arrives: true, ..Self::over(time, time, backwards, Firing::Nothing) }
    }

    pub(super) fn order_of(&self, tick: Time) -> TickOrder {
        TickOrder(if self.backwards { -tick } else { tick })
    }

    pub(super) fn tick_at(&self, TickOrder(order): TickOrder) -> Time {
        if self.backwards { -order } else { order }
    }

    pub(super) fn destination(&self) -> Time {
        if self.backwards { self.first } else { self.last }
    }

    pub(super) fn contains(&self, tick: Time) -> bool {
        self.first <= tick && tick <= self.last
    }
}
