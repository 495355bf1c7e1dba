//! An audio cue with its track's settings: how long it lasts, where in its sound it is, and how loud.

use alloc::sync::Arc;

use spark_curves::{Curve, Ratio, Time};

use crate::draft::{AudioCue, VoiceClock};
use crate::index::BusId;
use crate::pose::ramp;
use crate::sink::VoiceSettings;

#[derive(Debug)]
pub(crate) struct CompiledSound {
    pub(crate) cue: Arc<AudioCue>,
    pub(crate) pitch: Ratio,
    pub(crate) volume_curve: Option<Curve<f32>>,
    pub(crate) settings: Arc<VoiceSettings>,
    pub(crate) bus: Option<BusId>,
    pub(crate) duck: Option<CompiledDuck>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CompiledDuck {
    pub(crate) under: BusId,
    pub(crate) to: f32,
    pub(crate) attack: Time,
    pub(crate) release: Time,
}

impl CompiledSound {
    pub(crate) fn has_real_clock(&self) -> bool {
        self.cue.clock == VoiceClock::Real
    }

    /// Whether anything about it needs a look in every update.
    pub(crate) fn changes(&self) -> bool {
        let has_fades = self.cue.fade_in > Time::ZERO || self.cue.fade_out > Time::ZERO;
        has_fades || self.volume_curve.is_some() || self.duck.is_some() || self.has_real_clock()
    }

    /// How long the cue lasts, if that is known.
    pub(crate) fn length(&self, recording: Option<Time>) -> Option<Time> {
        let left = recording.filter(|_| !self.cue.looping).map(|whole| (whole - self.cue.offset).max(Time::ZERO));
        self.cue.duration.or(left.map(|left| time_to_play(left, self.pitch)))
    }

    /// Where in the recording it is, `elapsed` into the cue.
    pub(crate) fn position(&self, elapsed: Time, recording: Option<Time>) -> Time {
        let unwrapped = self.cue.offset + scale(elapsed, self.pitch.numerator(), self.pitch.denominator());
        let lap = recording.filter(|whole| self.cue.looping && *whole > Time::ZERO);
        lap.map_or(unwrapped, |lap| Time::from_ticks(unwrapped.ticks() % lap.ticks()))
    }

    /// Its volume times its fades, `elapsed` into a cue of `length`.
    pub(crate) fn level(&self, elapsed: Time, length: Option<Time>) -> f32 {
        let elapsed = elapsed.max(Time::ZERO);
        let volume =
            self.volume_curve.as_ref().map_or(self.cue.volume, |curve| curve.sample(elapsed).clamp(0.0, f32::MAX));
        let fading_out = length.map_or(1.0, |length| ramp((length - elapsed).max(Time::ZERO), self.cue.fade_out));
        volume * ramp(elapsed, self.cue.fade_in) * fading_out
    }
}

pub(super) fn time_to_play(recording: Time, pitch: Ratio) -> Time {
    scale(recording, pitch.denominator(), pitch.numerator())
}

/// Both numbers are above 0.
fn scale(time: Time, numerator: impl Into<i128>, denominator: impl Into<i128>) -> Time {
    let ticks = i128::from(time.ticks()) * numerator.into() / denominator.into();
    Time::from_ticks(ticks.try_into().unwrap_or(i64::MAX))
}
