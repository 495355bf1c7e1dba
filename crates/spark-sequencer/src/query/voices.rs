//! The voices at one time, with no player.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::cues::{CueHit, Ducking, HitKind, LapBudget, Pass, VoiceMemory, gather};
use crate::sequence::{CompiledDuck, CompiledSound, Program, TrackSet};

/// A voice as a seek would start it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SampledVoice {
    /// The game's name for the sound.
    pub sound: Arc<str>,
    /// Its track's bus.
    pub bus: Option<Arc<str>>,
    /// How far into the sound it is.
    pub offset: Time,
    /// Its volume times its fades times its duck.
    pub gain: f32,
}

struct Sounding<'a> {
    sound: &'a CompiledSound,
    elapsed: Time,
    length: Option<Time>,
}

pub(super) fn voices_at(
    program: &Program,
    enabled: &TrackSet,
    time: Time,
    length_of: &mut dyn FnMut(&str) -> Option<Time>,
) -> Vec<SampledVoice> {
    let mut hits = Vec::new();
    let pass = Pass { restarts_voices: true, ..Pass::arriving(time, false) };
    gather(program, enabled, pass, length_of, &mut LapBudget::new(), &mut hits);
    let sounding_of = |hit: &CueHit| {
        let HitKind::Voice { cue, elapsed, length, .. } = hit.kind else { return None };
        Some(Sounding { sound: program.instances[hit.instance].draft.cues.entries[cue].sound()?, elapsed, length })
    };
    let voices: Vec<_> = hits.iter().filter_map(sounding_of).collect();

    let mut memory = VoiceMemory::new(program);
    let mut ducking = Ducking::default();
    ducking.look_round(program, enabled, &memory, time, length_of);
    ducking.assume_silences(program, &mut memory, Time::ZERO);
    for voice in voices.iter().filter(|voice| voice.sound.has_real_clock() && voice.length.is_some()) {
        if let Some(bus) = voice.sound.bus {
            memory.fall_silent(bus, Time::MAX);
        }
    }
    let duck_factor = |duck: CompiledDuck| ducking.factor(program, duck, memory.silences[duck.under]);
    let sample = |Sounding { sound, elapsed, length }| SampledVoice {
        sound: sound.cue.sound.as_str().into(),
        bus: sound.bus.map(|bus| program.buses[bus].clone()),
        offset: sound.position(elapsed, length_of(&sound.cue.sound)),
        gain: sound.level(elapsed, length) * sound.duck.map_or(1.0, duck_factor),
    };
    voices.into_iter().map(sample).collect()
}
