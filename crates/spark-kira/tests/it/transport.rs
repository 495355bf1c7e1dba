use std::time::Duration;

use spark_kira::Settings;
use spark_sequencer::{AudioCue, Playback};

use crate::studio::{DECLICK, LATENCY, LEVEL, Studio, clock, draft_of};

#[test]
fn a_cue_has_its_volume_offset_and_pitch() {
    let mut studio = Studio::of(AudioCue::new(0.25, "clock").volume(0.5).offset(1.0).pitch(1.5));
    studio.run(2.6);
    studio.assert_silent(0.0..0.25);
    studio.assert_heard(0.25 + DECLICK..2.249, |time| 0.5 * clock(1.0 + 1.5 * (time - 0.25)));
    studio.assert_silent(2.251..2.5);
}

#[test]
fn pauses_are_silent_and_add_up_to_no_drift() {
    let mut studio = Studio::of(AudioCue::new(0.0, "clock"));
    for _ in 0..10 {
        studio.run(0.1);
        studio.command(Playback::pause);
        studio.run(0.02);
        studio.command(Playback::resume);
    }
    studio.run(0.4);
    studio.assert_silent(0.1 + DECLICK..0.12);
    studio.assert_heard(1.2 + DECLICK..1.5, |time| clock(time - 0.2));
}

#[test]
fn the_last_of_many_pauses_and_resumes_wins() {
    let mut studio = Studio::of(AudioCue::new(0.0, "level"));
    studio.run(0.1);
    for _ in 0..200 {
        studio.command(Playback::resume);
        studio.command(Playback::pause);
    }
    studio.run(0.2);
    studio.assert_silent(0.1 + DECLICK..0.25);
    studio.assert_no_click(0.0, LEVEL);
}

#[test]
fn a_speed_of_0_is_silent_and_keeps_the_place() {
    let mut studio = Studio::of(AudioCue::new(0.0, "clock"));
    studio.run(1.0);
    studio.command(|player| _ = player.set_speed(0.0));
    studio.run(0.5);
    studio.command(|player| _ = player.set_speed(2.0));
    studio.run(0.6);
    studio.assert_silent(1.0 + DECLICK..1.5);
    studio.assert_heard(1.5 + DECLICK..2.0, |time| clock(1.0 + 2.0 * (time - 1.5)));
}

#[test]
fn a_voice_that_starts_at_a_speed_of_0_is_silent() {
    let mut studio = Studio::cued(draft_of([AudioCue::new(0.0, "level")]), Settings::new());
    studio.player.set_speed(0.0);
    studio.command(Playback::play);
    studio.run(0.2);
    studio.assert_silent(-LATENCY..0.1);
}

#[test]
fn a_speed_set_during_a_pause_waits_for_the_resume() {
    let mut studio = Studio::of(AudioCue::new(0.0, "clock"));
    studio.run(0.5);
    studio.command(Playback::pause);
    studio.command(|player| _ = player.set_speed(0.5));
    studio.run(0.5);
    studio.command(Playback::resume);
    studio.run(0.6);
    studio.assert_silent(0.5 + DECLICK..1.0);
    studio.assert_heard(1.0 + DECLICK..1.5, |time| clock(0.5 + 0.5 * (time - 1.0)));
}

#[test]
fn only_the_last_of_several_seeks_is_heard() {
    let mut studio = Studio::of(AudioCue::new(0.0, "clock"));
    studio.run(0.5);
    for time in [3.0, 1.0, 2.0] {
        studio.command(|player| player.seek(time));
    }
    studio.run(0.6);
    let new_share = |time: f64| ((time - 0.5) / DECLICK).clamp(0.0, 1.0);
    studio.assert_heard(0.0..1.0, |time| clock(time) * (1.0 - new_share(time)) + clock(time + 1.5) * new_share(time));
}

#[test]
fn every_command_that_silences_a_voice_does_so_without_a_click() {
    let commands: [fn(&mut Playback); 6] = [
        Playback::stop,
        Playback::skip,
        Playback::pause,
        |player| player.seek(8.0),
        |player| _ = player.set_speed(0.0),
        |player| _ = player.set_speed(-0.1),
    ];
    for command in commands {
        let mut studio = Studio::of(AudioCue::new(0.0, "level"));
        studio.run(3.5);
        studio.command(command);
        studio.run(0.2);
        studio.assert_heard(3.4..3.5, |_| LEVEL);
        studio.assert_silent(3.5 + DECLICK..3.6);
        studio.assert_no_click(0.0, LEVEL);
    }
}

#[test]
fn a_finish_lets_a_sound_ring_out_only_if_it_will_soon_end() {
    let level = AudioCue::new(0.0, "level");
    let cases = [
        (level.clone(), 1.5, 4.0),
        (level.clone(), 0.5, 0.5),
        (level.clone().looping(), 1.5, 1.5),
        (level.duration(2.0), 1.5, 1.5),
    ];
    for (cue, finish, end) in cases {
        let mut studio = Studio::playing(draft_of([cue]).duration(finish));
        studio.run(4.2);
        studio.assert_heard(0.0..end, |_| LEVEL);
        studio.assert_silent(end + DECLICK..4.1);
        assert_eq!(studio.sink.voice_count(), 0);
    }
}

#[test]
fn ringing_out_can_be_turned_off_or_cut() {
    let draft = draft_of([AudioCue::new(0.0, "level")]).duration(2.0);
    let mut studio = Studio::cued(draft.clone(), Settings::new().ring_out(Duration::ZERO));
    studio.command(Playback::play);
    studio.run(2.2);
    studio.assert_silent(2.0 + DECLICK..2.1);

    let mut studio = Studio::playing(draft);
    studio.run(2.5);
    assert_eq!(studio.sink.voice_count(), 1);
    studio.sink.stop_all();
    studio.run(0.2);
    studio.assert_silent(2.5 - LATENCY + DECLICK..2.6);
    studio.assert_no_click(0.0, LEVEL);
}
