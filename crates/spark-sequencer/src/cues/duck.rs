//! How far a track makes way for a bus.
//!
//! ```text
//! the bus's cues        |==========|          |=====|
//! envelope       ______/            \______  /       \______
//!                      attack       release
//! ```
//!
//! The envelope is the greatest of those ramps. For cues on the playhead it is a function of the playhead, so it is
//! right after any seek. A real-clock cue has its attack on the playhead too, and the rest in its own time.

use alloc::vec::Vec;

use spark_curves::Time;

use super::budget::LapBudget;
use super::gather::{CueHit, HitKind, gather};
use super::memory::VoiceMemory;
use super::step::{Firing, Pass};
use crate::index::BusId;
use crate::pose::ramp;
use crate::sequence::{CompiledDuck, CompiledSound, Program, TrackSet};

/// The cues round one place of the playhead.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ducking {
    playhead: Time,
    hits: Vec<CueHit>,
}

/// One of them that is on a bus, and has a known length.
struct Nearby<'a> {
    sound: &'a CompiledSound,
    bus: BusId,
    first: Time,
    until: Time,
}

impl Ducking {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { playhead: Time::ZERO, hits: Vec::with_capacity(capacity) }
    }

    /// Finds the cues that any of the program's ducks can hear from `playhead`.
    pub(crate) fn look_round(
        &mut self,
        program: &Program,
        enabled: &TrackSet,
        memory: &VoiceMemory,
        playhead: Time,
        length_of: &mut dyn FnMut(&str) -> Option<Time>,
    ) {
        // Those of before may be of a program that a reload has replaced.
        self.hits.clear();
        let Some(reach) = program.duck_reach else { return };
        self.playhead = playhead;
        let first = (playhead - reach.release).max(Time::ZERO);
        let pass = Pass::over(first, program.clamp(playhead + reach.attack).max(first), false, Firing::Everything);
        gather(
            program,
            enabled,
            Pass { restarts_voices: true, ..pass },
            length_of,
            &mut LapBudget::new(),
            &mut self.hits,
        );
        self.hits.retain(|hit| {
            let HitKind::Voice { range, length: Some(_), .. } = hit.kind else { return false };
            !memory.is_jumped_over(range.first) && !program.markers.will_jump_over(playhead, range.first, enabled)
        });
    }

    /// After a seek, the real-clock cues behind the playhead count as having ended where the playhead says.
    /// It is `time` into the update's step.
    pub(crate) fn assume_silences(&self, program: &Program, memory: &mut VoiceMemory, time: Time) {
        for cue in self.nearby(program).filter(|cue| cue.sound.has_real_clock() && cue.until <= self.playhead) {
            memory.fall_silent(cue.bus, time - (self.playhead - cue.until));
        }
    }

    /// What a track's gain is multiplied by. `silence` is how long the real-clock voices on its bus have been silent,
    /// which is negative while one sounds.
    pub(crate) fn factor(&self, program: &Program, duck: CompiledDuck, silence: Option<Time>) -> f32 {
        let release = |silence: Time| 1.0 - ramp(silence, duck.release);
        let envelope_of = |cue: Nearby<'_>| {
            if self.playhead < cue.first {
                1.0 - ramp(cue.first - self.playhead, duck.attack)
            } else if cue.sound.has_real_clock() {
                0.0
            } else if self.playhead < cue.until {
                1.0
            } else {
                release(self.playhead - cue.until)
            }
        };
        let real = silence.map_or(0.0, |silence| if silence < Time::ZERO { 1.0 } else { release(silence) });
        let envelope = self.nearby(program).filter(|cue| cue.bus == duck.under).map(envelope_of).fold(real, f32::max);
        duck.to * envelope + (1.0 - envelope)
    }

    fn nearby<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Nearby<'a>> {
        self.hits.iter().filter_map(|hit| {
            let HitKind::Voice { cue, range, .. } = hit.kind else { return None };
            let sound = program.instances[hit.instance].draft.cues.entries[cue].sound()?;
            Some(Nearby { sound, bus: sound.bus?, first: range.first, until: range.until })
        })
    }
}
