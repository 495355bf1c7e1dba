//! The voices, subtitles and spans that the sinks hold.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::chain::TickRange;
use super::memory::CueRef;
use crate::index::{BusId, ConditionId, CueId, InstanceId, RoleId, TrackId};
use crate::sequence::{CompiledSound, Gate, Program};
use crate::sink::{Delivery, Span, StopReason, Subtitle, Voice};

/// Tells one sounding or showing from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CueKey {
    /// Its first tick.
    pub(crate) start: Time,
    pub(crate) track: TrackId,
    pub(crate) cue: CueId,
}

/// The times that are reported for the two ends of a voice, subtitle or span.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edges {
    pub(super) early: Time,
    pub(super) late: Time,
}

impl Edges {
    pub(crate) fn entry(self, backwards: bool) -> Time {
        if backwards { self.late } else { self.early }
    }

    pub(crate) fn exit(self, backwards: bool) -> Time {
        self.entry(!backwards)
    }
}

#[derive(Clone, Debug)]
pub(super) struct ActiveCue {
    pub(super) key: CueKey,
    pub(super) when: Option<ConditionId>,
    pub(super) instance: InstanceId,
    pub(super) range: TickRange,
    pub(super) edges: Edges,
    pub(super) state: CueState,
}

#[derive(Clone, Debug)]
pub(super) enum CueState {
    Sounding(ActiveVoice),
    Showing(Subtitle),
    /// With its own times at the two ends of its range.
    Running(Span, Edges),
    /// Waiting to be removed, so that the places of the others stay as they are.
    Ended,
}

#[derive(Clone, Debug)]
pub(super) struct ActiveVoice {
    pub(super) voice: Voice,
    pub(super) sound: Arc<CompiledSound>,
    /// Of its cue, if that is known.
    pub(super) length: Option<Time>,
    /// If it has the real clock: how far into its cue it was at the update's start. That is negative if it began since.
    pub(super) real_time: Option<Time>,
    /// The rate of the children that it is in.
    pub(super) rate: f64,
    /// The role that it follows.
    pub(super) role: Option<RoleId>,
    pub(super) is_paused: bool,
}

impl CueKey {
    pub(super) fn cue_ref(self) -> CueRef {
        CueRef { track: self.track, cue: self.cue }
    }
}

impl ActiveVoice {
    /// The bus on which a duck hears it, if any. One of unknown length is not heard.
    pub(super) fn ducked_bus(&self) -> Option<BusId> {
        self.length.and(self.sound.bus)
    }

    /// How far into the update's step it ends, if it keeps its own time and has a known length.
    pub(super) fn real_end(&self) -> Option<Time> {
        Some(self.length? - self.real_time?)
    }
}

impl ActiveCue {
    pub(super) fn gate(&self) -> Gate {
        Gate { track: self.key.track, when: self.when }
    }

    /// It, if it is a voice that keeps its own time.
    pub(super) fn real_voice(&self) -> Option<&ActiveVoice> {
        if let CueState::Sounding(voice @ ActiveVoice { real_time: Some(_), .. }) = &self.state {
            Some(voice)
        } else {
            None
        }
    }

    pub(super) fn is_voice(&self) -> bool {
        matches!(self.state, CueState::Sounding(_))
    }

    /// Whether it is a span that a skip has to end in its turn.
    pub(super) fn is_essential(&self) -> bool {
        matches!(&self.state, CueState::Running(span, _) if !span.cue().cosmetic)
    }

    /// Gives a span its own time for a tick of the root's.
    pub(super) fn move_span_to(&mut self, program: &Program, tick: Time) {
        let CueState::Running(Span { sample, .. }, own_times) = &mut self.state else { return };
        sample.time = if tick >= self.range.until {
            own_times.late
        } else if tick < self.range.first {
            own_times.early
        } else {
            sample.span.time_at(program.local_time(self.instance, tick))
        };
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self.state, CueState::Ended)
    }

    /// The call that ends it, unless it has ended already.
    pub(super) fn end(&mut self, reason: StopReason) -> Option<Delivery> {
        match core::mem::replace(&mut self.state, CueState::Ended) {
            CueState::Sounding(active) => Some(Delivery::VoiceStop(active.voice, reason)),
            CueState::Showing(subtitle) => Some(Delivery::SubtitleHide(subtitle)),
            CueState::Running(span, _) => Some(Delivery::SpanEnd(Span { skipped: reason == StopReason::Skip, ..span })),
            CueState::Ended => None,
        }
    }
}

/// How [`ActiveCues`] are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    /// By key, with none that has ended. A pass looks cues up in this order, and the game sees subtitles in it.
    ByStart,
    /// By track, cue and start: the order in which a command tells the sinks about them.
    ByTrack,
    /// A pass has changed them.
    Mixed,
}

/// A list that is sorted only when another order is asked for, so that a run of like steps sorts it once.
#[derive(Clone, Debug)]
pub(super) struct ActiveCues {
    cues: Vec<ActiveCue>,
    order: Order,
}

impl ActiveCues {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { cues: Vec::with_capacity(capacity), order: Order::ByStart }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.cues.clone_from(&other.cues);
        self.order = other.order;
    }

    pub(super) fn all(&self) -> &[ActiveCue] {
        &self.cues
    }

    /// In their present order, which the caller must leave as it is.
    pub(super) fn all_mut(&mut self) -> &mut [ActiveCue] {
        &mut self.cues
    }

    pub(super) fn push(&mut self, cue: ActiveCue) {
        self.order = Order::Mixed;
        self.cues.push(cue);
    }

    pub(super) fn end(&mut self, index: usize, reason: StopReason) -> Option<Delivery> {
        self.order = Order::Mixed;
        self.cues[index].end(reason)
    }

    /// Also removes those that have ended.
    pub(super) fn sort_by_start(&mut self) {
        if self.order != Order::ByStart {
            self.order = Order::ByStart;
            self.cues.retain(|cue| !cue.has_ended());
            self.cues.sort_unstable_by_key(|cue| cue.key);
        }
    }

    pub(super) fn in_track_order(&mut self) -> &mut [ActiveCue] {
        if self.order != Order::ByTrack {
            self.order = Order::ByTrack;
            self.cues.sort_unstable_by_key(|cue| (cue.key.track, cue.key.cue, cue.key.start));
        }
        &mut self.cues
    }

    pub(super) fn of_track(&mut self, track: TrackId) -> &mut [ActiveCue] {
        let cues = self.in_track_order();
        let first = cues.partition_point(|cue| cue.key.track < track);
        let end = cues.partition_point(|cue| cue.key.track <= track);
        &mut cues[first..end]
    }

    /// In their present order.
    pub(super) fn voices_mut(&mut self) -> impl Iterator<Item = &mut ActiveVoice> {
        self.cues.iter_mut().filter_map(|cue| match &mut cue.state {
            CueState::Sounding(voice) => Some(voice),
            CueState::Showing(_) | CueState::Running(..) | CueState::Ended => None,
        })
    }
}
