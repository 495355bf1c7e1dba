//! Sounds made of sine waves, so that the demo needs no files.

use std::collections::HashMap;
use std::f32::consts::TAU;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

pub(crate) const SAMPLE_RATE: u32 = 48_000;

pub(crate) fn synthesise(seconds: f32, wave: impl Fn(f32) -> f32) -> StaticSoundData {
    let rate = SAMPLE_RATE as f32;
    let frames = (0..(seconds * rate) as u32).map(|index| Frame::from_mono(wave(index as f32 / rate))).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
}

pub(crate) fn all() -> HashMap<String, StaticSoundData> {
    let sine = |hertz: f32, time: f32| (TAU * hertz * time).sin();
    let growl = |hertz: f32, time: f32| (TAU * hertz * time + 4.0 * sine(31.0, time) + 2.0 * sine(83.0, time)).sin();
    let sounds = [
        // Whole cycles of each tone, so that it loops without a click.
        ("drone", synthesise(2.0, |t| 0.15 * (sine(55.0, t) + sine(82.5, t) + sine(110.5, t)))),
        ("rumble", synthesise(2.0, |t| 0.6 * sine(0.25, t) * growl(60.0, t))),
        ("roar", synthesise(1.25, |t| 0.7 * sine(0.4, t) * growl(220.0 - 50.0 * t, t))),
        ("chime", synthesise(1.4, |t| 0.3 * (-5.0 * t).exp() * (sine(880.0, t) + sine(1320.0, t)))),
    ];
    sounds.map(|(name, sound)| (name.into(), sound)).into()
}
