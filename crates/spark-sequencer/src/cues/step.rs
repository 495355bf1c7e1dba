//! What the transport writes down for the dispatcher.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::active::CueKey;
use super::memory::SavedVoices;
use super::pace::{Moment, Pace, When};
use crate::index::TrackId;
use crate::sequence::{TrackSet, Values};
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
    /// The playhead where it happened, also for what a snapshot carried.
    pub(crate) fn time(&self) -> Time {
        if let Action::Deliver(delivery) = &self.action { delivery.source().time } else { self.at }
    }

    /// Whether it happened before the update's step began.
    pub(crate) fn is_by_command(&self) -> bool {
        matches!(self.when, When::At(Moment::Earlier(_) | Moment::Command(_)))
    }

    /// When this step reached `tick`.
    pub(super) fn when_at(&self, tick: Time) -> When {
        match self.when {
            When::Played(leg, distance) => When::Played(leg, distance + (tick - self.at).abs()),
            When::At(_) => self.when,
        }
    }

    /// Where the playhead was `time` into the update's step, if this is the last step that had begun by then.
    pub(crate) fn playhead_at(&self, time: Time, pace: Pace) -> Time {
        let (Action::Pass(pass), When::Played(leg, before)) = (&self.action, self.when) else { return self.at };
        let further = pace.distance(leg, time).map_or(Time::ZERO, |distance| (distance - before).max(Time::ZERO));
        if pass.backwards { (self.at - further).max(pass.first) } else { (self.at + further).min(pass.last) }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Pass(Pass),
    /// The playhead leaves for `to`, or for nowhere. It ends some voices, and the subtitles and spans that do not
    /// cover `to`. A skip ends only the cosmetic spans here.
    Leave {
        to: Option<Time>,
        voices: VoicesToEnd,
        reason: StopReason,
    },
    /// A skip goes on from `to`, so the spans that it has passed into and that do not cover `to` end.
    EndSpans {
        to: Time,
    },
    /// A branch leads forwards to `to`, so the sounds whose cues lie between must not start.
    JumpOver {
        to: Time,
    },
    /// A lap was used.
    Lap,
    Notice(NoticeKind),
    Pause,
    Resume,
    /// The director is paused, or goes on.
    Suspend(bool),
    Speed(f64),
    /// These tracks play from here on.
    Select(TrackSet),
    /// The variables have these values from here on.
    Variables(Arc<Values>),
    /// One track starts or stops playing.
    Switch {
        track: TrackId,
        plays: bool,
    },
    /// The next pass that restarts voices restarts only these, which a restored snapshot was sounding. Sorted.
    RestartOnly(Vec<CueKey>),
    /// What else a restored snapshot knew about its voices.
    Recall(Box<SavedVoices>),
    /// What a restored snapshot had not yet delivered.
    Deliver(Box<Delivery>),
}

impl Action {
    /// The notice that it comes to, also if a snapshot carried that.
    pub(crate) fn notice(&self) -> Option<&NoticeKind> {
        match self {
            Self::Notice(kind) => Some(kind),
            Self::Deliver(delivery) => {
                if let Delivery::Notice(notice) = &**delivery {
                    Some(&notice.kind)
                } else {
                    None
                }
            }
            _ => None,
        }
    }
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
    /// It is on one tick and came from elsewhere, so the subtitles and spans that cover the tick show.
    pub(crate) arrives: bool,
    /// The voices that cover that tick start too, part-way.
    pub(crate) restarts_voices: bool,
    /// Where the skip that it is part of arrives. A span that covers that begins there, and not here.
    pub(crate) lands_at: Option<Time>,
    /// It is a skip from a tick that a seek had only just come to, and so crosses no edge to get there.
    pub(crate) follows_seek: bool,
}

/// Which of the cues that lie on the ticks of a [`Pass`] fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Firing {
    Nothing,
    Everything,
    /// Only the events and spans that a skip may not leave out. Voices and subtitles are untouched.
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
        Self {
            first,
            last,
            backwards,
            firing,
            turns: false,
            arrives: false,
            restarts_voices: false,
            lands_at: None,
            follows_seek: false,
        }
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

    /// Shows the subtitles and spans that cover `time`, and nothing else.
    pub(crate) fn arriving(time: Time, backwards: bool) -> Self {
        Self { arrives: true, ..Self::over(time, time, backwards, Firing::Nothing) }
    }

    /// Whether the events and sounds on its ticks may fire. An arrival before a skip only begins spans.
    pub(super) fn has_instants(&self) -> bool {
        match self.firing {
            Firing::Nothing => false,
            Firing::Everything => true,
            Firing::Essentials => !self.arrives,
        }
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
