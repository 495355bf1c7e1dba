//! What a player remembers about its voices, beside those that sound. A seek forgets all of it.

use alloc::vec::Vec;

use spark_curves::Time;

use crate::index::{BusId, CueId, Id, Table, TrackId};
use crate::sequence::{Gate, Program, TrackSet};

/// One audio cue of one instance, whichever of its plays sounds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CueRef {
    pub(crate) track: TrackId,
    pub(crate) cue: CueId,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct VoiceMemory {
    /// The two ends of each stretch that a branch has led past, in order.
    pub(crate) jumped_over: Vec<(Time, Time)>,
    /// The real-clock cues that have sounded. Sorted.
    pub(crate) spent: Vec<CueRef>,
    /// For each bus, how long before the update's start its last real-clock voice ended.
    pub(crate) silences: Table<BusId, Option<Time>>,
    pub(crate) midway: MidwayStarts,
}

/// Which real-clock cues may start in the middle of their sound.
///
/// A recording may be far longer than its place on the timeline, since an `until` hold waits for it. So when a branch lands
/// behind such a cue, the cue belongs to another branch. Only one that has just been turned on starts there.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MidwayStarts {
    /// Whether the playhead has branched, or gone back to the start of a range, since the last seek.
    pub(crate) has_branched: bool,
    /// What has played all the time since voices last restarted. `None` if nothing has been turned on or off.
    pub(crate) unbroken: Option<TrackSet>,
}

impl MidwayStarts {
    /// `before` is what played until now.
    pub(super) fn note_change(&mut self, before: &TrackSet) {
        self.unbroken = Some(self.unbroken.as_ref().map_or_else(|| before.clone(), |set| set.intersection(before)));
    }

    pub(super) fn allows(&self, gate: Gate) -> bool {
        !self.has_branched || self.unbroken.as_ref().is_some_and(|unbroken| !unbroken.opens(gate))
    }
}

/// What a snapshot keeps of a player's voices, beyond which of them sound.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SavedVoices {
    pub(crate) jumped_over: Vec<(Time, Time)>,
    /// The real-clock voices, each with how long it has sounded.
    pub(crate) real: Vec<(CueRef, Time)>,
    pub(crate) spent: Vec<CueRef>,
    pub(crate) silences: Vec<(BusId, Time)>,
    pub(crate) midway: MidwayStarts,
    /// Whether the silences have yet to be worked out, after a seek.
    pub(crate) has_sought: bool,
}

impl SavedVoices {
    /// In an edited sequence its cues would be others, so real-clock voices start there as after a seek.
    pub(crate) fn for_sequence(self, is_unedited: bool) -> Self {
        if is_unedited { self } else { Self { jumped_over: self.jumped_over, has_sought: true, ..Self::default() } }
    }
}

impl VoiceMemory {
    pub(crate) fn new(program: &Program) -> Self {
        Self {
            jumped_over: Vec::with_capacity(if program.sound_count > 0 { program.markers.stops.len() } else { 0 }),
            spent: Vec::with_capacity(program.real_sound_count),
            silences: program.buses.iter().map(|_| None).collect(),
            midway: MidwayStarts::default(),
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.jumped_over.clone_from(&other.jumped_over);
        self.spent.clone_from(&other.spent);
        self.midway.clone_from(&other.midway);
        if self.silences.len() == other.silences.len() {
            self.silences.copy_from_slice(&other.silences);
        } else {
            self.silences = other.silences.clone();
        }
    }

    /// For a seek, a skip or an end, after which real-clock voices start as any other.
    pub(super) fn forget_real_voices(&mut self) {
        self.spent.clear();
        self.silences.fill(None);
        self.midway = MidwayStarts::default();
    }

    pub(super) fn is_jumped_over(&self, tick: Time) -> bool {
        let earlier = self.jumped_over.partition_point(|(from, _)| *from < tick);
        self.jumped_over[..earlier].last().is_some_and(|(_, to)| tick < *to)
    }

    /// Playing backwards into a stretch makes it part of the way again.
    pub(super) fn rewind_to(&mut self, time: Time) {
        self.jumped_over.truncate(self.jumped_over.partition_point(|(_, to)| *to <= time));
    }

    pub(super) fn is_spent(&self, cue: CueRef) -> bool {
        self.spent.binary_search(&cue).is_ok()
    }

    pub(super) fn spend(&mut self, cue: CueRef) {
        if let Err(place) = self.spent.binary_search(&cue) {
            self.spent.insert(place, cue);
        }
    }

    /// For a voice that was turned off, rather than heard to its end.
    pub(super) fn refund(&mut self, cue: CueRef) {
        self.spent.retain(|spent| *spent != cue);
    }

    /// A real-clock voice ended `time` into the update's step, which is negative if it was before.
    pub(crate) fn fall_silent(&mut self, bus: BusId, time: Time) {
        if let Some(silence) = self.silences.get_mut(bus.index()) {
            *silence = Some(silence.map_or(-time, |silence| silence.min(-time)));
        }
    }
}
