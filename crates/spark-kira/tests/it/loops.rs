use std::f64::consts::TAU;

use spark_kira::{Settings, Sound};
use spark_sequencer::{AudioCue, LoopMode, Playback};

use crate::studio::{LEVEL, SAMPLE, Studio, blip, clock, draft_of, samples};

#[test]
fn a_looping_cue_wraps_on_its_sample() {
    let mut studio = Studio::of(AudioCue::new(0.1, "blip").offset(0.01).looping());
    studio.run(3.2);
    studio.assert_heard(0.11..3.0, |time| blip((samples(time - 0.1 + 0.01) % 1_440) as f64 * SAMPLE));
}

#[test]
fn a_resampled_loop_is_as_smooth_at_its_seam_as_elsewhere() {
    let mut studio = Studio::cued(draft_of([AudioCue::new(0.0, "tone").pitch(1.25).looping()]), Settings::new());
    let cycle = (0..441).map(|index| (0.5 * (TAU * f64::from(index) / 441.0).cos()) as f32);
    studio.sink.sounds_mut().insert("tone", Sound::mono(44_100, cycle).unwrap());
    studio.command(Playback::play);
    studio.run(1.2);
    studio.assert_heard(0.0..1.0, |time| 0.5 * (TAU * 125.0 * time).cos());
}

#[test]
fn a_loop_is_sought_into_its_own_lap() {
    let mut studio = Studio::of(AudioCue::new(0.0, "blip").looping());
    studio.command(|player| player.seek(7.0));
    studio.run(0.4);
    studio.assert_heard(0.01..0.3, |time| blip((samples(7.0 + time) % 1_440) as f64 * SAMPLE));
}

#[test]
fn a_sound_as_long_as_its_sequence_meets_itself_at_the_seam() {
    let mut studio = Studio::playing(draft_of([AudioCue::new(0.0, "blip")]).duration(0.03));
    studio.command(|player| _ = player.set_loop(LoopMode::Repeat, 0));
    studio.run(0.6);
    studio.assert_heard(0.0..0.5, |time| blip((samples(time) % 1_440) as f64 * SAMPLE));
}

#[test]
fn a_looping_cue_keeps_its_level_across_the_seam_of_its_sequence() {
    let mut studio = Studio::playing(draft_of([AudioCue::new(0.0, "level").looping()]).duration(0.25));
    studio.command(|player| _ = player.set_loop(LoopMode::Repeat, 0));
    studio.run(1.2);
    studio.assert_heard(0.0..1.1, |_| LEVEL);
}

#[test]
fn a_sound_on_the_real_clock_runs_through_the_seam_at_any_speed() {
    let mut studio = Studio::playing(draft_of([AudioCue::new(0.0, "clock").real_clock()]).duration(0.25));
    studio.command(|player| _ = player.set_loop(LoopMode::Repeat, 0));
    studio.command(|player| _ = player.set_speed(0.5));
    studio.run(1.2);
    studio.assert_heard(0.0..1.1, clock);
}

#[test]
fn an_empty_sound_can_loop() {
    let mut studio = Studio::cued(draft_of([AudioCue::new(0.0, "empty").looping()]), Settings::new());
    studio.sink.sounds_mut().insert("empty", Sound::mono(48_000, []).unwrap());
    studio.command(Playback::play);
    studio.run(0.2);
    studio.assert_silent(0.0..0.1);
}
