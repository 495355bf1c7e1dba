//! What `build` refuses, and what it gives back.

use proptest::prelude::*;
use spark_sequencer::*;

use crate::random::{self, Style};
use crate::support::*;

#[test]
fn every_problem_is_reported_at_once_with_its_track_and_key() {
    let draft = s()
        .track("", slide("npc", &[(0.0, 0.0), (-1.0, 1.0), (f64::NAN, 2.0)]))
        .track("", CameraTrack::new().fov([(0.0, 60.0), (1.0, 200.0)]).position(VectorKeys::y([(0.0, f32::NAN)])))
        .track("", ShotsTrack::new().cut(0.0, "Wide"))
        .track("", glow(&[(0.0, 1.0)]).key(1.0, true))
        .track("", child(SequenceClip::new(0.0, s().track("", line(2.0, 1.0, "Hm.")))));
    problems(
        draft,
        &[
            "tracks[0].position[1]: a time cannot be negative",
            "tracks[0].position[2]: a time must be a finite number",
            "tracks[1].fov[1]: a field of view lies between 0 and 180",
            "tracks[1].position.y[0]: ",
            "tracks[2].shots[0].camera: there is no camera track named \"Wide\"",
            "tracks[3].keys[1]: this holds a boolean, but the first key a number",
            "tracks[4].clips[0].sequence.tracks[0].cues[0].end: it ends at 1s, before its start",
        ],
    );
}

#[test]
fn markers_must_agree() {
    let draft = s()
        .marker(Marker::new(1.0, "a").hold())
        .marker(Marker::new(1.0, "a").loop_from(1.0))
        .marker(Marker::new(2.0, "b").goto("a"))
        .marker(Marker::new(3.0, "c").goto("z"));
    problems(
        draft,
        &[
            "markers[1].name: another marker",
            "markers[1].loopFrom: `loopFrom` must be earlier",
            "markers[1].hold: there is another hold at 1s",
            "markers[2].goto: a `goto` leads to a later marker",
            "markers[3].goto: there is no marker named \"z\"",
        ],
    );
}

#[test]
fn a_childs_rate_and_repeat_may_be_any_finite_numbers() {
    let clip = || SequenceClip::new(0.0, s().duration(1.0));
    assert_eq!(
        s().track("", child(clip().rate(0.1).repeat(2.5))).build().unwrap().duration(),
        Some(Time::from_secs(25))
    );
    let bad = child(clip().rate(f32::NAN)).clip(clip().repeat(f64::INFINITY));
    problems(s().track("", bad), &["tracks[0].clips[0].rate: ", "tracks[0].clips[1].repeat: a repeat count must be"]);
}

#[test]
fn keys_take_constants_and_the_vectors_of_any_library() {
    let (up, turn) = (Keys::constant([0.0, 1.0, 0.0]), Keys::constant([0.0, 0.0, 0.0, 1.0]));
    let plain = CameraTrack::new().position(up.clone()).look_at(up).quaternion(turn).fov(Keys::constant(35.0));
    let glam = CameraTrack::new().position([(0.0, glam::Vec3::Y)]).quaternion(vec![(0.0, glam::Quat::IDENTITY)]);
    assert_eq!(glam.look_at([0.0, 1.0, 0.0]).fov(35.0), plain);
}

#[test]
fn cycles_are_refused() {
    problems(
        s().role(Role::new("a").parent("b")).role(Role::new("b").parent("a")),
        &["roles[1].parent: there is a cycle"],
    );
    problems(
        s().role(Role::new("eye").parent("head")).track("", TransformTrack::new("head").look_at("eye")),
        &["tracks[0].lookAt: there is a cycle"],
    );
    let chain =
        (1..300).fold(s(), |draft, index| draft.role(Role::new(index.to_string()).parent((index - 1).to_string())));
    problems(chain, &["roles[256].parent: roles nest at most 256 deep"]);
}

#[test]
fn two_tracks_must_agree_on_the_kind_of_a_property() {
    let other = PropertyTrack::new("lamp", "glow").key(0.0, Color::WHITE);
    problems(
        s().track("", glow(&[(0.0, 1.0)])).track("", other),
        &["tracks[1]: \"glow\" of \"lamp\" is a colour here"],
    );
}

#[test]
fn the_duration_is_the_last_key_cue_end_or_marker_of_any_track() {
    let duration = |draft: Draft| draft.build().unwrap().duration().map(Time::as_secs_f64);
    let repeating = |count| {
        PropertyTrack::new("lamp", "glow")
            .keys(Keys::from([(0.0, 0.0_f32), (2.0, 1.0)]).after(Extend::Repeat).count(count))
    };
    assert_eq!(
        duration(s().track("", Track::new(sound(AudioCue::new(1.0, "hum").duration(2.5))).enabled(false))),
        Some(3.5)
    );
    assert_eq!(duration(s().marker(Marker::new(4.0, "m")).track("", repeating(0))), Some(4.0));
    assert_eq!(duration(s().track("", repeating(3))), Some(6.0));
    assert_eq!(
        duration(s().track("", child(SequenceClip::new(1.0, s().duration(3.0)).rate(-2).repeat(Repeat::Endless)))),
        Some(2.5)
    );
    assert_eq!((duration(s().track("", repeating(3)).duration(1.0)), duration(s().endless())), (Some(1.0), None));
}

#[test]
fn each_track_has_an_end_of_its_own() {
    let sequence = s().track("Talk", line(1.0, 4.0, "Hm.")).track("", events(&[(2.0, "e")])).build().unwrap();
    assert_eq!((sequence.track_end("Talk"), sequence.track_end(1)), (Ok(Time::from_secs(4)), Ok(Time::from_secs(2))));
    assert!(sequence.track_end(2).is_err());
}

#[test]
fn a_sequence_gives_its_draft_back_without_loss() {
    random::check(7, Style::Extreme, |case| {
        let sequence = case.draft.build().unwrap();
        prop_assert_eq!(&sequence.draft(), &case.draft);
        prop_assert_eq!(Sequence::from_bytes(&sequence.to_bytes()).unwrap().fingerprint(), sequence.fingerprint());
        Ok(())
    });
}
