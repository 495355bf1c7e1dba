//! The dispatcher's state, and what can be asked of it between updates.

use alloc::collections::BinaryHeap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use spark_curves::Time;

use super::active::{ActiveCue, ActiveCues, CueKey, CueState};
use super::duck::Ducking;
use super::gather::{CueHit, TrackOrder};
use super::memory::{CueRef, SavedVoices, VoiceMemory};
use super::step::TickOrder;
use super::voices::Voices;
use crate::index::BusId;
use crate::sequence::{Program, TrackSet, Values};
use crate::sink::{Source, Span, Subtitle, Voice};

/// Where an end stands among the cues of its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    BeforeCues,
    AfterCues,
}

/// The end of an active cue. The fields are in the order that ends are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QueuedEnd {
    pub(super) tick: TickOrder,
    pub(super) side: Side,
    pub(super) order: TrackOrder,
    /// Its place among the active cues.
    pub(super) index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct CueDispatcher {
    /// The tracks that play, as of the last step dispatched.
    pub(super) enabled: TrackSet,
    pub(super) values: Arc<Values>,
    pub(super) voices: Voices,
    pub(super) active: ActiveCues,
    /// Of the program that the active cues' keys refer to.
    pub(crate) fingerprint: u64,
    /// After a restore, the only voices that may restart. Sorted.
    pub(crate) restartable: Option<Vec<CueKey>>,
    pub(super) memory: VoiceMemory,
    /// After a restore, the real-clock voices that have yet to restart, each with how long it had sounded.
    pub(super) recalled: Vec<(CueRef, Time)>,
    /// Whether no voice has restarted since a seek or a skip.
    pub(super) has_sought: bool,
    pub(super) next_serial: u64,
    /// Working space for a pass.
    pub(super) hits: Vec<CueHit>,
    pub(super) ends: BinaryHeap<Reverse<QueuedEnd>>,
    pub(super) ducking: Ducking,
}

impl CueDispatcher {
    pub(crate) fn new(program: &Program, enabled: TrackSet) -> Self {
        let room = Self::room(program);
        let lasting_room = if program.root().has_lasting_cues { room } else { 0 };
        Self {
            enabled,
            voices: Voices::new(),
            active: ActiveCues::with_capacity(lasting_room),
            fingerprint: program.fingerprint,
            restartable: None,
            values: program.variables.defaults.clone(),
            memory: VoiceMemory::new(program),
            recalled: Vec::new(),
            has_sought: false,
            ducking: Ducking::with_capacity(if program.duck_reach.is_some() { room } else { 0 }),
            next_serial: 0,
            hits: Vec::with_capacity(room),
            ends: BinaryHeap::with_capacity(lasting_room),
        }
    }

    /// How many cues to make room for ahead of time, so that an ordinary update never has to.
    pub(crate) fn room(program: &Program) -> usize {
        const DELIVERIES_PER_CUE: usize = 7;
        const MOST_DELIVERIES: usize = 256;
        const MOST_HOLDS: usize = 8;
        let for_cues = program.cue_count.saturating_mul(DELIVERIES_PER_CUE).min(MOST_DELIVERIES);
        let notices_per_hold = if program.markers.laps_vary { 2 } else { 1 };
        for_cues + notices_per_hold * program.markers.stops.len().min(MOST_HOLDS)
    }

    /// The tracks that played before the steps that are waiting. `None` unless those steps may set variables, and are
    /// of the same program.
    pub(crate) fn tracks_before_steps(&self, program: &Program) -> Option<TrackSet> {
        (program.has_variables() && self.fingerprint == program.fingerprint).then(|| self.enabled.clone())
    }

    /// The subtitles that are showing, by start.
    pub(crate) fn subtitles(&self) -> impl Iterator<Item = &Subtitle> {
        self.active.all().iter().filter_map(|cue| match &cue.state {
            CueState::Showing(subtitle) => Some(subtitle),
            CueState::Sounding(_) | CueState::Running(..) | CueState::Ended => None,
        })
    }

    /// The spans that last, by start.
    pub(crate) fn spans(&self) -> impl Iterator<Item = &Span> {
        self.active
            .all()
            .iter()
            .filter_map(|cue| if let CueState::Running(span, _) = &cue.state { Some(span) } else { None })
    }

    /// Brings each span that lasts to the playhead in `source`, and hands it to `update`.
    pub(crate) fn update_spans(&mut self, program: &Program, source: &Source, mut update: impl FnMut(&mut Span)) {
        for cue in self.active.all_mut() {
            cue.move_span_to(program, source.time);
            if let CueState::Running(span, _) = &mut cue.state {
                span.source.clone_from(source);
                span.skipped = false;
                update(span);
            }
        }
    }

    /// Sets aside serial numbers for the spans that a snapshot carried, and gives the first.
    pub(crate) fn reserve_serials(&mut self, count: u64) -> u64 {
        self.next_serial += count;
        self.next_serial - count
    }

    /// Whether the steps dispatched so far have the director paused.
    pub(crate) fn is_suspended(&self) -> bool {
        self.voices.are_suspended
    }

    pub(crate) fn sounding(&self) -> Vec<CueKey> {
        self.active.all().iter().filter(|cue| cue.is_voice()).map(|cue| cue.key).collect()
    }

    /// In track order.
    pub(crate) fn voices(&self) -> impl Iterator<Item = &Voice> {
        let mut cues: Vec<_> = self.active.all().iter().collect();
        cues.sort_unstable_by_key(|cue| (cue.key.cue_ref(), cue.key.start));
        cues.into_iter()
            .filter_map(|cue| if let CueState::Sounding(active) = &cue.state { Some(&active.voice) } else { None })
    }

    /// How far into the update's step the last real-clock voice on a bus ends, of those that have an end of their own.
    pub(crate) fn last_end_on(&self, bus: BusId) -> Option<Time> {
        let voices = self.active.all().iter().filter_map(ActiveCue::real_voice);
        voices
            .filter(|voice| voice.sound.bus == Some(bus) && !voice.sound.cue.looping)
            .filter_map(|voice| voice.real_end())
            .max()
    }

    pub(crate) fn save_voices(&self) -> SavedVoices {
        let sounding =
            self.active.all().iter().filter_map(|cue| Some((cue.key.cue_ref(), cue.real_voice()?.real_time?)));
        let VoiceMemory { jumped_over, spent, silences, midway } = self.memory.clone();
        let silences = silences.with_ids().filter_map(|(bus, silence)| Some((bus, (*silence)?))).collect();
        SavedVoices {
            jumped_over,
            real: sounding.chain(self.recalled.iter().copied()).collect(),
            spent,
            silences,
            midway,
            has_sought: self.has_sought,
        }
    }

    /// Becomes a copy of `other`, in the room that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let Self {
            enabled,
            values,
            voices,
            active,
            fingerprint,
            restartable,
            memory,
            recalled,
            has_sought,
            next_serial,
            hits: _,
            ends: _,
            ducking: _,
        } = other;
        self.enabled.clone_from(enabled);
        self.values.clone_from(values);
        self.voices = *voices;
        self.active.copy_from(active);
        self.fingerprint = *fingerprint;
        self.restartable.clone_from(restartable);
        self.memory.copy_from(memory);
        self.recalled.clone_from(recalled);
        self.has_sought = *has_sought;
        self.next_serial = *next_serial;
    }
}
