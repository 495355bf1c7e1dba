use spark_kira::{HearingRange, Settings};
use spark_sequencer::{AudioCue, AudioTrack, Draft, EulerOrder, Playback, Rotation, TransformTrack};

use crate::studio::{Studio, draft_of};

/// What is heard of "level" at a place.
fn heard_at(position: [f32; 3], set_up: impl FnOnce(&mut spark_kira::KiraSink)) -> [f32; 2] {
    let track = AudioTrack::new().bus("world").cue(AudioCue::new(0.0, "level").at(position));
    let mut studio = Studio::cued(Draft::new("test").duration(1.0).track("Sound", track), Settings::new());
    set_up(&mut studio.sink);
    studio.command(Playback::play);
    studio.run(0.1);
    assert!(studio.is_finite());
    studio.heard(0.0)
}

#[test]
fn a_sound_follows_its_role_from_left_to_right() {
    let walk = TransformTrack::new("boss").position([(1.0, [-3.0, 0.0, 0.0]), (2.0, [3.0, 0.0, 0.0])]);
    let mut studio = Studio::playing(draft_of([AudioCue::new(0.0, "level").at_role("boss")]).track("Walk", walk));
    studio.run(3.0);
    let [early_left, early_right] = studio.heard(0.5);
    let [late_left, late_right] = studio.heard(2.5);
    assert!(early_left > 2.0 * early_right && early_right > 0.0);
    assert!((late_right - early_left).abs() < 1e-6 && (late_left - early_right).abs() < 1e-6);
}

#[test]
fn a_sound_is_heard_from_the_listeners_place_and_side() {
    let [left, right] = heard_at([3.0, 0.0, 0.0], |_| {});
    let about_turn = Rotation::from_euler([0.0, 180.0, 0.0], EulerOrder::Yxz);
    let [turned_left, turned_right] =
        heard_at([503.0, 0.0, 0.0], |sink| sink.set_listener([500.0, 0.0, 0.0], about_turn));
    assert!(right > 2.0 * left);
    assert!((turned_left - right).abs() < 1e-4 && (turned_right - left).abs() < 1e-4);
}

#[test]
fn a_sound_falls_by_60_decibels_over_its_range() {
    let range = HearingRange::new(200.0, 500.0).unwrap();
    let right_ear = |distance| heard_at([distance, 0.0, 0.0], |sink| sink.set_hearing_range(range))[1];
    let full = right_ear(50.0);
    assert!(full > 0.4);
    for (distance, share) in [(200.0, 1.0), (300.0, 0.1), (400.0, 0.01), (500.0, 0.0)] {
        assert!((right_ear(distance) - full * share).abs() < 1e-6, "at {distance}");
    }
}

#[test]
fn a_sound_can_have_its_own_range_and_obeys_its_bus() {
    let far_away = [150.0, 0.0, 0.0];
    let range = HearingRange::new(200.0, 500.0).unwrap();
    assert_eq!(heard_at(far_away, |sink| sink.set_sound_range("other", range)), [0.0; 2]);
    let full = heard_at(far_away, |sink| sink.set_sound_range("level", range))[1];
    let halved = heard_at(far_away, |sink| {
        sink.set_sound_range("level", range);
        sink.set_bus_volume("world", 0.5);
    });
    assert!(full > 0.4 && (halved[1] - full / 2.0).abs() < 1e-6);
}

#[test]
fn bad_numbers_do_not_reach_the_mix() {
    for (near, far) in [(5.0, 5.0), (5.0, 1.0), (-1.0, 1.0), (f32::NAN, 1.0), (1.0, f32::INFINITY)] {
        assert!(HearingRange::new(near, far).is_err());
    }
    let ahead = [0.0, 0.0, -2.0];
    assert_eq!(heard_at(ahead, |sink| sink.set_listener([f32::NAN; 3], [0.0; 4])), heard_at(ahead, |_| {}));
    assert_eq!(heard_at([f32::MAX; 3], |sink| sink.set_listener([f32::NEG_INFINITY; 3], [f32::NAN; 4])), [0.0; 2]);
}

#[test]
fn the_tracks_of_voices_that_have_ended_are_used_again() {
    let cues = (0..20).map(|index| AudioCue::new(0.2 * f64::from(index), "blip").at([0.0, 0.0, -1.0]));
    let track = cues.fold(AudioTrack::new().bus("world"), AudioTrack::cue);
    let mut studio = Studio::cued(Draft::new("steps").track("Steps", track), Settings::new().voices_per_bus(2));
    studio.command(Playback::play);
    studio.run(4.0);
    assert_eq!(studio.sink.take_errors(), []);
    assert!(studio.heard(3.81)[0] > 0.0);
}
