//! Sounds made of sine waves, so that the demo needs no files.

use std::f32::consts::TAU;

use spark_kira::{Error, Sound, Sounds};

const SAMPLE_RATE: u32 = 48_000;

fn synthesise(seconds: f32, wave: impl Fn(f32) -> f32) -> Result<Sound, Error> {
    let rate = SAMPLE_RATE as f32;
    Sound::mono(SAMPLE_RATE, (0..(seconds * rate) as u32).map(|index| wave(index as f32 / rate)))
}

pub(crate) fn all() -> Result<Sounds, Error> {
    let sine = |hertz: f32, time: f32| (TAU * hertz * time).sin();
    let growl = |hertz: f32, time: f32| (TAU * hertz * time + 4.0 * sine(31.0, time) + 2.0 * sine(83.0, time)).sin();
    let sounds = [
        // Whole cycles of each tone, so that it loops without a click.
        ("drone", synthesise(2.0, |t| 0.15 * (sine(55.0, t) + sine(82.5, t) + sine(110.5, t)))?),
        ("rumble", synthesise(2.0, |t| 0.6 * sine(0.25, t) * growl(60.0, t))?),
        ("roar", synthesise(1.25, |t| 0.7 * sine(0.4, t) * growl(220.0 - 50.0 * t, t))?),
        ("chime", synthesise(1.4, |t| 0.3 * (-5.0 * t).exp() * (sine(880.0, t) + sine(1320.0, t)))?),
    ];
    Ok(sounds.into_iter().collect())
}
