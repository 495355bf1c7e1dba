use spark_sequencer::AudioCue;

use crate::studio::{DECLICK, LATENCY, LEVEL, Studio, blip, clock, draft_of};

#[test]
fn a_short_sound_is_whole_and_on_its_sample_wherever_it_falls_in_a_frame() {
    for cue in [0.1, 0.101, 0.102, 0.117, 0.133] {
        let mut studio = Studio::of(AudioCue::new(cue, "blip"));
        studio.run_at(30.0, 0.4);
        studio.assert_silent(0.0..cue);
        studio.assert_heard(cue..cue + 0.03, |time| blip(time - cue));
        studio.assert_silent(cue + 0.03..0.3);
    }
}

#[test]
fn a_short_sound_is_heard_whole_after_a_long_frame() {
    // In the first the sound ends within the long frame, and in the second just after it.
    for (cue, frame) in [(0.1, 2.0), (0.1, 0.125), (0.1, 0.2)] {
        let mut studio = Studio::of(AudioCue::new(cue, "blip"));
        studio.frame(frame);
        studio.run(0.2);
        let start = f64::max(cue, frame - LATENCY);
        studio.assert_silent(0.0..start);
        studio.assert_heard(start..start + 0.03, |time| blip(time - start));
        studio.assert_silent(start + 0.03..frame + 0.1);
    }
}

#[test]
fn a_short_cut_of_a_long_sound_is_heard_whole_after_a_long_frame() {
    let mut studio = Studio::of(AudioCue::new(0.1, "clock").offset(2.0).duration(0.03));
    studio.frame(0.5);
    studio.run(0.2);
    let start = 0.5 - LATENCY;
    studio.assert_heard(start + DECLICK..start + 0.03, |time| clock(2.0 + time - start));
    studio.assert_silent(start + 0.03 + DECLICK..0.6);
}

#[test]
fn a_long_sound_is_in_sync_after_a_long_frame() {
    for pitch in [1.0, 2.0] {
        let mut studio = Studio::of(AudioCue::new(0.1, "clock").pitch(pitch));
        studio.frame(0.5);
        studio.run(0.6);
        studio.assert_heard(0.5 - LATENCY + DECLICK..1.0, |time| clock(f64::from(pitch) * (time - 0.1)));
    }
}

#[test]
fn a_long_sound_that_a_long_frame_passes_over_is_not_heard() {
    let mut studio =
        Studio::playing(draft_of([AudioCue::new(0.1, "level"), AudioCue::new(0.1, "level").duration(1.0)]));
    studio.frame(5.0);
    studio.run(0.2);
    studio.assert_silent(0.0..5.1);
    assert_eq!(studio.sink.voice_count(), 0);
}

#[test]
fn a_late_start_in_mid_sound_makes_no_click() {
    let mut studio = Studio::of(AudioCue::new(0.1, "level"));
    studio.frame(0.5);
    studio.run(0.2);
    studio.assert_no_click(0.0, LEVEL);
}

#[test]
fn the_repeats_of_a_sound_in_one_long_frame_do_not_pile_up() {
    let mut studio = Studio::playing(draft_of([0.1, 0.2, 0.3].map(|time| AudioCue::new(time, "blip"))));
    studio.frame(1.0);
    studio.run(0.2);
    let start = 1.0 - LATENCY;
    studio.assert_heard(start..start + 0.03, |time| blip(time - start));
}
