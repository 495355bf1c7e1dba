//! Audio tracks.

use alloc::sync::Arc;

use spark_curves::{Curve, Extend, Interp, Ratio, Time};

use super::planner::Planner;
use crate::draft::{AudioCue, AudioTrack, Duck, SoundPosition};
use crate::error::PathStep::{Field, Index};
use crate::index::LocalRole;
use crate::sequence::{CompiledDuck, CompiledSound, CueData, CueEntry};
use crate::sink::VoiceSettings;
use crate::value::all_finite;

impl<'a> Planner<'a> {
    pub(super) fn audio(&mut self, track: &'a AudioTrack) {
        let bus = track.bus.as_ref().map(|bus| self.shared.bus(bus, &[Field("bus")], self.checker));
        let bus_name = track.bus.as_deref().map(Arc::from);
        let duck = track.duck.as_ref().map(|duck| self.duck(duck));
        for (index, cue) in track.cues.iter().enumerate() {
            let outside = self.checker.enter(&[Field("cues"), Index(index)]);
            self.check_sound(cue);
            let role = self.followed_role(cue);
            let when = self.condition(&[Field("when")], &cue.when);
            let volume_curve = self.volume_curve(cue);
            let settings = VoiceSettings {
                cue: Arc::new(cue.clone()),
                bus: bus_name.clone(),
                volume: volume_curve.as_ref().map_or(cue.volume, greatest),
            };
            let sound = CompiledSound {
                cue: settings.cue.clone(),
                pitch: self.pitch(cue.pitch),
                settings: Arc::new(settings),
                volume_curve,
                bus,
                duck,
            };
            self.checker.leave(outside);
            self.reach(cue.time + cue.duration.unwrap_or_default());
            self.cues.push(CueEntry { track: self.track, when, role, data: CueData::Audio(Arc::new(sound)) });
        }
    }

    fn duck(&mut self, duck: &Duck) -> CompiledDuck {
        let Duck { to, attack, release, .. } = *duck;
        let at = |field| [Field("duck"), Field(field)];
        let under = self.shared.bus(&duck.under, &at("under"), self.checker);
        self.checker.require(
            (0.0..=1.0).contains(&to),
            &at("to"),
            format_args!("a duck goes to between 0 and 1, and this is {to}"),
        );
        self.checker.time(&at("attack"), attack);
        self.checker.time(&at("release"), release);
        CompiledDuck { under, to, attack, release }
    }

    fn check_sound(&mut self, cue: &AudioCue) {
        self.checker.time(&[Field("time")], cue.time);
        self.checker.time(&[Field("duration")], cue.duration.unwrap_or_default());
        self.checker.require(!cue.sound.is_empty(), &[Field("sound")], "a sound needs a name");
        self.checker.require(is_volume(cue.volume), &[Field("volume")], NOT_A_VOLUME);
        for (field, time) in [("offset", cue.offset), ("fadeIn", cue.fade_in), ("fadeOut", cue.fade_out)] {
            self.checker.time(&[Field(field)], time);
        }
    }

    fn followed_role(&mut self, cue: &'a AudioCue) -> Option<LocalRole> {
        match cue.position.as_ref()? {
            SoundPosition::Role(role) => Some(self.role(&[Field("position")], role)),
            SoundPosition::Point(point) => {
                self.checker.require(all_finite(point), &[Field("position")], "a position must be finite");
                None
            }
        }
    }

    /// The ratio that it stands for, so that a tenth is exact.
    fn pitch(&mut self, pitch: f32) -> Ratio {
        const RANGE: core::ops::RangeInclusive<f32> = 1e-6..=1e6;
        self.checker.size(&[Field("pitch")], pitch, "a pitch");
        Ratio::from_f32(pitch.clamp(*RANGE.start(), *RANGE.end())).unwrap_or(Ratio::ONE)
    }

    fn volume_curve(&mut self, cue: &AudioCue) -> Option<Curve<f32>> {
        let keys = &cue.volume_curve;
        if keys.is_empty() {
            return None;
        }
        let outside = self.checker.enter(&[Field("volume")]);
        self.checker.require(cue.volume == 1.0, &[], "a cue cannot have both a volume and a volume curve");
        let is_bounded = matches!(keys.after, Extend::Hold | Extend::Repeat | Extend::PingPong);
        self.checker.require(
            is_bounded,
            &[],
            "a volume curve holds or repeats after its keys, so that it has a greatest value",
        );
        let is_valid = self.checker.keys(keys);
        for (index, key) in keys.keys.iter().enumerate().filter(|_| is_valid) {
            self.checker.require(is_volume(key.value), &[Index(index)], NOT_A_VOLUME);
        }
        self.checker.leave(outside);
        Curve::new(keys.clone()).ok()
    }
}

const NOT_A_VOLUME: &str = "a volume is linear, so it must be finite and not negative";

fn is_volume(volume: f32) -> bool {
    volume.is_finite() && volume >= 0.0
}

/// Exact for straight and stepped keys. A curved segment may overshoot its keys, and is sampled.
fn greatest(curve: &Curve<f32>) -> f32 {
    const SAMPLES: i64 = 64;
    let is_curved = |from: &spark_curves::Key<f32>| {
        !(from.interp == Interp::Step || (from.interp == Interp::Linear && from.easing.is_linear()))
    };
    let within = curve.keys().windows(2).filter(|pair| is_curved(&pair[0])).flat_map(|pair| {
        let step = (pair[1].time - pair[0].time).ticks() / SAMPLES;
        (1..SAMPLES).map(move |index| curve.sample(pair[0].time + Time::from_ticks(step * index)))
    });
    let at_keys = curve.keys().iter().map(|key| key.value);
    at_keys.chain(within).fold(curve.sample(Time::ZERO), f32::max).clamp(0.0, f32::MAX)
}
