use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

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
            When::Played(before) => When::Played(before + (tick - self.at).abs()),
            command => command,
        }
    }
}

/// Orders what different players did. Every command comes before the update that delivers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum When {
    /// By the command with this ticket.
    Command(u64),
    /// After the update had played this far.
    Played(Time),
}

/// Tells one sounding or showing from all others: its first tick, its track and its cue.
pub(crate) type SpanKey = (Time, (u32, u32));

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Pass(Pass),
    /// Ends some voices, and the subtitles that do not cover `to`.
    Leave {
        to: Option<Time>,
        voices: Ending,
        reason: StopReason,
    },
    /// A lap was used.
    Lap,
    Notice(NoticeKind),
    Pause,
    Resume,
    Speed(f64),
    /// These tracks play from here on.
    Select(Arc<[bool]>),
    /// The next pass that resounds restarts only these voices, which a restored snapshot was sounding. Sorted.
    RestartOnly(Vec<SpanKey>),
    /// What a restored snapshot had not yet delivered.
    Deliver(Box<Delivery>),
}

/// Which voices a [`Leave`](Action::Leave) ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    All,
    /// Those that do not span the destination.
    Elsewhere,
    /// Those begun at the destination or after it.
    Since,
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
    /// The voices that span that tick sound too.
    pub(crate) resounds: bool,
}

/// Which of the cues that lie on the ticks of a [`Pass`] fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Firing {
    Nothing,
    Everything,
    /// Only the events that a skip may not leave out. Voices and subtitles are untouched.
    Essentials,
}

impl Pass {
    /// Reaches the ticks after `from` as far as `to`, in either direction.
    pub(crate) fn beyond(from: Time, to: Time, firing: Firing) -> Self {
        let (tick, backwards) = (Time::from_ticks(1), to < from);
        let (first, last) = if backwards { (to, from - tick) } else { (from + tick, to) };
        Self { first, last, backwards, firing, turns: false, arrives: false, resounds: false }
    }

    /// Shows the subtitles that cover `time`, and nothing else.
    pub(crate) fn showing(time: Time) -> Self {
        Self {
            first: time,
            last: time,
            backwards: false,
            firing: Firing::Nothing,
            turns: false,
            arrives: true,
            resounds: false,
        }
    }

    /// A number that rises in the order in which ticks are reached.
    pub(super) fn rank(&self, tick: Time) -> i64 {
        if self.backwards { (-tick).ticks() } else { tick.ticks() }
    }

    pub(super) fn destination(&self) -> Time {
        if self.backwards { self.first } else { self.last }
    }

    pub(super) fn contains(&self, tick: Time) -> bool {
        self.first <= tick && tick <= self.last
    }
}
