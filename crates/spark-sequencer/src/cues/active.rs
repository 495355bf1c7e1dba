//! The voices and subtitles that the sinks hold.

use alloc::vec::Vec;

use spark_curves::Time;

use super::chain::TickRange;
use crate::index::{CueId, InstanceId, RoleId, TrackId};
use crate::sink::{Delivery, StopReason, Subtitle, Voice};

/// Tells one sounding or showing from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CueKey {
    /// Its first tick.
    pub(crate) start: Time,
    pub(crate) track: TrackId,
    pub(crate) cue: CueId,
}

/// The times that are reported for the two ends of a voice or subtitle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edges {
    pub(super) early: Time,
    pub(super) late: Time,
}

impl Edges {
    pub(crate) fn entry(self, backwards: bool) -> Time {
        if backwards { self.late } else { self.early }
    }

    pub(super) fn exit(self, backwards: bool) -> Time {
        self.entry(!backwards)
    }
}

#[derive(Clone, Debug)]
pub(super) struct ActiveCue {
    pub(super) key: CueKey,
    pub(super) instance: InstanceId,
    pub(super) range: TickRange,
    pub(super) edges: Edges,
    pub(super) state: CueState,
}

#[derive(Clone, Debug)]
pub(super) enum CueState {
    Sounding(ActiveVoice),
    Showing(Subtitle),
    /// Waiting to be removed, so that the places of the others stay as they are.
    Ended,
}

#[derive(Clone, Debug)]
pub(super) struct ActiveVoice {
    pub(super) voice: Voice,
    /// The rate of the children that it is in.
    pub(super) rate: f64,
    /// The role that it follows.
    pub(super) role: Option<RoleId>,
    pub(super) is_paused: bool,
}

impl ActiveCue {
    pub(super) fn is_voice(&self) -> bool {
        matches!(self.state, CueState::Sounding(_))
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self.state, CueState::Ended)
    }

    /// The call that ends it, unless it has ended already.
    pub(super) fn end(&mut self, reason: StopReason) -> Option<Delivery> {
        match core::mem::replace(&mut self.state, CueState::Ended) {
            CueState::Sounding(active) => Some(Delivery::VoiceStop(active.voice, reason)),
            CueState::Showing(subtitle) => Some(Delivery::SubtitleHide(subtitle)),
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

    pub(super) fn all(&self) -> &[ActiveCue] {
        &self.cues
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
            CueState::Showing(_) | CueState::Ended => None,
        })
    }
}
