use std::time::Duration;

use spark_kira::Settings;
use spark_sequencer::{AudioCue, AudioTrack, Draft, Duck, Playback};

use crate::studio::{DECLICK, LEVEL, Studio, draft_of};

#[test]
fn a_fade_is_linear_and_on_its_samples_at_any_frame_rate() {
    for fps in [25.0, 30.0, 60.0, 240.0] {
        let mut studio = Studio::of(AudioCue::new(0.2, "level").volume(0.8).duration(3.0).fade(1.0, 1.0));
        studio.run_at(fps, 3.6);
        studio.assert_silent(0.0..0.2);
        studio.assert_heard(0.2..1.2, |time| LEVEL * 0.8 * (time - 0.2));
        studio.assert_heard(1.2..2.16, |_| LEVEL * 0.8);
        studio.assert_heard(2.24..3.16, |time| LEVEL * 0.8 * (3.2 - time));
        studio.assert_silent(3.2 + DECLICK..3.5);
        studio.assert_no_click(0.0, LEVEL);
    }
}

#[test]
fn a_fade_that_begins_between_updates_begins_on_its_sample() {
    let mut studio = Studio::of(AudioCue::new(0.107, "level").fade(1.0, 0.0));
    studio.run(1.2);
    studio.assert_heard(0.0..1.1, |time| LEVEL * (time - 0.107).max(0.0));
}

/// With steps as long as the latency, as in a mix to a file, even the corners are exact.
#[test]
fn a_duck_falls_before_the_line_and_rises_after_it() {
    let music = AudioTrack::new().duck(Duck::new("voice", 0.3, 0.2, 0.4)).cue(AudioCue::new(0.0, "level"));
    let lines = AudioTrack::new().bus("voice").cue(AudioCue::new(1.0, "hush"));
    let mut studio = Studio::playing(Draft::new("talk").duration(4.0).track("Music", music).track("Lines", lines));
    studio.run_at(25.0, 3.2);
    studio.assert_heard(0.0..0.8, |_| LEVEL);
    studio.assert_heard(0.8..1.0, |time| LEVEL * (1.0 - 0.7 * (time - 0.8) / 0.2));
    studio.assert_heard(1.0..2.0, |_| LEVEL * 0.3);
    studio.assert_heard(2.0..2.4, |time| LEVEL * (0.3 + 0.7 * (time - 2.0) / 0.4));
    studio.assert_heard(2.4..3.0, |_| LEVEL);
}

#[test]
fn a_sudden_change_of_gain_makes_no_click_even_with_no_latency() {
    for latency in [Duration::ZERO, Duration::from_millis(40)] {
        let cliff = [(0.5, 1.0), (0.5001, 0.0), (1.0, 0.0), (1.0001, 1.0)];
        let draft = draft_of([AudioCue::new(0.0, "level").volume_curve(cliff)]);
        let mut studio = Studio::cued(draft, Settings::new().latency(latency));
        studio.command(Playback::play);
        studio.run(1.5);
        studio.assert_heard(0.0..0.45, |_| LEVEL);
        studio.assert_silent(0.52..0.95);
        studio.assert_heard(1.02..1.4, |_| LEVEL);
        studio.assert_no_click(0.0, LEVEL);
    }
}

#[test]
fn a_seek_into_a_fade_has_its_gain() {
    let mut studio = Studio::of(AudioCue::new(1.0, "level").fade(2.0, 0.0));
    studio.command(|player| player.seek(2.0));
    studio.run(0.6);
    studio.assert_heard(DECLICK..0.5, |time| LEVEL * (1.0 + time) / 2.0);
}

#[test]
fn following_a_fade_and_rendering_it_allocate_nothing() {
    let mut studio = Studio::of(AudioCue::new(0.0, "level").fade(2.0, 0.0).at([0.0, 0.0, -1.0]));
    studio.run(0.2);
    let mut frames = [[0.0; 2]; 960];
    let counted = allocation_counter::measure(|| {
        for _ in 0..10 {
            studio.player.update(0.02, &mut spark_sequencer::Audio(&mut studio.sink));
            studio.sink.set_listener([0.0; 3], [0.0, 0.0, 0.0, 1.0]);
            studio.output.render(&mut frames);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(frames[0][0] > 0.0);
}
