//! What happens to voices between their start and their stop.

use super::active::{ActiveCues, CueState};
use super::outbox::{CueContext, Outbox};
use super::pace::When;
use super::step::Step;
use crate::sequence::{CompiledSound, Program};
use crate::sink::{Delivery, Source, Voice};

/// What all of one player's voices share, as of the last step dispatched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Voices {
    pub(super) speed: f64,

    /// Whether the director is paused. The sink has a voice paused if that or the voice's player is.
    pub(super) are_suspended: bool,
}

impl Voices {
    pub(super) fn new() -> Self {
        Self { speed: 1.0, are_suspended: false }
    }

    /// `rate` is that of the children that it is in.
    pub(super) fn speed_of(self, sound: &CompiledSound, rate: f64) -> f64 {
        sound.pitch.as_f64() * if sound.has_real_clock() { 1.0 } else { self.speed * rate }
    }

    pub(super) fn set_paused(self, cues: &mut ActiveCues, out: &mut Outbox<'_>, step: &Step, paused: bool) {
        cues.in_track_order();
        for active in cues.voices_mut().filter(|active| active.is_paused != paused) {
            active.is_paused = paused;
            if !self.are_suspended {
                out.send(step.when, step.at, pause_or_resume(&active.voice, paused));
            }
        }
    }

    pub(super) fn set_suspended(&mut self, cues: &mut ActiveCues, out: &mut Outbox<'_>, step: &Step, suspended: bool) {
        self.are_suspended = suspended;
        cues.in_track_order();
        for active in cues.voices_mut().filter(|active| !active.is_paused) {
            out.send(step.when, step.at, pause_or_resume(&active.voice, suspended));
        }
    }

    pub(super) fn set_speed(&mut self, cues: &mut ActiveCues, out: &mut Outbox<'_>, step: &Step, speed: f64) {
        self.speed = speed;
        cues.in_track_order();
        for active in cues.voices_mut().filter(|active| active.voice.speed != self.speed_of(&active.sound, active.rate))
        {
            active.voice.speed = self.speed_of(&active.sound, active.rate);
            out.send(step.when, step.at, Delivery::VoiceSpeed(active.voice.clone()));
        }
    }

    /// Tells the sink about the voices that have moved, and those whose child's rate has changed.
    pub(super) fn follow(
        self,
        cues: &mut ActiveCues,
        program: &Program,
        source: &Source,
        context: &mut dyn CueContext,
    ) {
        for cue in cues.all_mut() {
            let CueState::Sounding(active) = &mut cue.state else { continue };
            let voice = &mut active.voice;
            let position = context.position(&active.sound.cue, active.role);
            let has_moved = position != voice.position;
            voice.position = position;
            if has_moved {
                let moved = Voice { source: source.clone(), ..voice.clone() };
                context.deliver(When::END_OF_STEP, Delivery::VoicePosition(moved));
            }
            active.rate = program.rate_at(cue.instance, source.time);
            let speed = self.speed_of(&active.sound, active.rate);
            if voice.speed != speed {
                voice.speed = speed;
                let changed = Voice { source: source.clone(), ..voice.clone() };
                context.deliver(When::END_OF_STEP, Delivery::VoiceSpeed(changed));
            }
        }
    }
}

fn pause_or_resume(voice: &Voice, paused: bool) -> Delivery {
    if paused { Delivery::VoicePause(voice.clone()) } else { Delivery::VoiceResume(voice.clone()) }
}
