//! Attachments: origins, what the game moves, saves and reloads.

use spark_sequencer::*;

use crate::support::*;

/// The lamp is taken up at 1 and let go at 3, by a hand that no track moves.
fn carried() -> Draft {
    s().duration(9.0).track("", AttachTrack::new("lamp").span(Attachment::new(1.0, "hand").end(3.0).keep_offset()))
}

/// Plays until the lamp lies at 13, and then takes the hand far away.
fn dropped() -> Bench {
    let mut bench = lit(carried());
    bench.spawn("hand", 0.0);
    bench.run("play; 1");
    bench.spawn("hand", 10.0);
    bench.run("2");
    bench.spawn("hand", 500.0);
    bench
}

#[test]
fn a_snapshot_keeps_where_the_game_dropped_something() {
    let mut bench = dropped();
    bench.save_and_load();
    // A second save, before any update, must carry it on.
    bench.save_and_load();
    bench.run("1");
    assert_eq!(bench.position("lamp"), [13.0, 0.0, 0.0]);
}

#[test]
fn an_unedited_reload_a_branch_and_a_language_keep_it_too() {
    let mut bench = dropped();
    bench.director.reload(carried().build().unwrap());
    bench.run("language fr; 1");
    assert_eq!(bench.position("lamp"), [13.0, 0.0, 0.0]);
}

#[test]
fn a_seek_forgets_it() {
    let mut bench = dropped();
    bench.run("time 5; 0");
    // Taken up and let go by a hand that stands still.
    assert_eq!(bench.position("lamp"), [3.0, 0.0, 0.0]);
}

#[test]
fn an_edit_moves_a_drop_that_the_sequence_decides() {
    let carry = |to: f32| carried().track("", slide("hand", &[(1.0, 0.0), (3.0, to)]));
    let mut bench = lit(carry(2.0));
    bench.run("play; 5");
    assert_eq!(bench.position("lamp"), [5.0, 0.0, 0.0]);
    bench.director.reload(carry(20.0).build().unwrap());
    bench.run("0");
    assert_eq!(bench.position("lamp"), [23.0, 0.0, 0.0]);
}

#[test]
fn turning_the_carriers_track_off_moves_the_drop() {
    let mut bench = lit(carried().track("Hand", slide("hand", &[(1.0, 0.0), (3.0, 2.0)])));
    bench.spawn("hand", 0.0);
    bench.run("play; 5");
    bench.player().set_track_enabled("Hand", false).unwrap();
    bench.run("0");
    assert_eq!(bench.position("lamp"), [3.0, 0.0, 0.0]);
}

#[test]
fn an_origin_places_the_carrier_and_is_not_applied_to_the_prop_again() {
    let mut bench = lit(carried().track("", slide("hand", &[(1.0, 0.0), (3.0, 2.0)])));
    let half_turn = [0.0, 1.0, 0.0, 0.0];
    bench.director.start(Start::new("s").origin(Transform::at([40.0, 0.0, 0.0]).with_rotation(half_turn))).unwrap();
    bench.run("1");
    assert_near(bench.position("lamp"), [3.0, 0.0, 0.0]);
    bench.run("4");
    assert_near(bench.position("lamp"), [1.0, 0.0, 0.0]);
}

#[test]
fn each_play_of_a_repeating_child_takes_up_and_drops_anew() {
    let pick = AttachTrack::new("lamp").span(Attachment::new(1.0, "hand").end(2.0).keep_offset());
    let clip = SequenceClip::new(0.0, Draft::new("pick").duration(3.0).track("", pick)).repeat(3);
    let hand = slide("hand", &[(0.0, 0.0), (3.0, 3.0), (6.0, 33.0), (9.0, 333.0)]);
    let sequence = s().track("", hand).track("", child(clip)).build().unwrap();
    let x = |time: f64| sequence.sample(time).role("lamp").unwrap().transform.position.unwrap()[0];
    assert_near([x(2.5), x(5.5), x(8.5)], [1.0, 10.0, 100.0]);
}

#[test]
fn a_prop_can_change_hands_thousands_of_times() {
    let hand_over =
        |second: u32| Attachment::new(f64::from(second), ["left", "right"][second as usize % 2]).keep_offset();
    let track = (0..2000).map(hand_over).fold(AttachTrack::new("ball"), AttachTrack::span);
    let draft = s().track("", slide("left", &[(0.0, 0.0), (2000.0, 2000.0)])).role(Role::new("right")).track("", track);
    let pose = draft.build().unwrap().sample(2000.0);
    // Only the left hand moves, and it has the ball for half the time.
    assert!((pose.role("ball").unwrap().transform.position.unwrap()[0] - 1000.0).abs() < 0.1);
}

#[test]
fn snapping_on_and_returning_are_jumps_and_keeping_and_staying_are_not() {
    let spans = [
        Attachment::new(1.0, "hand").end(2.0).keep_offset(),
        Attachment::new(3.0, "hand").end(4.0).then(AfterAttach::Return),
    ];
    let track = spans.into_iter().fold(AttachTrack::new("lamp"), AttachTrack::span);
    let mut bench = lit(s().duration(9.0).track("", slide("hand", &[(0.0, 0.0), (9.0, 9.0)])).track("", track));
    bench.run("play; 0.5");
    let jumps = [(); 5].map(|()| {
        bench.run("1");
        bench.game.entity("lamp").unwrap().jump
    });
    assert_eq!(jumps, [false, false, true, true, false]);
}

/// A hand whose x is the time. It takes up a sword at 1, drops a cup at 2, and is watched by a head until 1.
fn busy_hand() -> Draft {
    let watch = TransformTrack::new("head").look_at("hand").layer(TrackLayer::new().end(1.0));
    Draft::new("busy")
        .duration(6.0)
        .track("", slide("hand", &[(0.0, 0.0), (10.0, 10.0)]))
        .track("", TransformTrack::new("sword").position([(0.0, [1.0, 1.0, 0.0])]))
        .track("", TransformTrack::new("head").position([(0.0, [0.0, 0.0, 1.0])]))
        .track("", watch)
        .track("", AttachTrack::new("sword").span(Attachment::new(1.0, "hand").end(5.0).keep_offset()))
        .track("", AttachTrack::new("cup").span(Attachment::new(0.0, "hand").end(2.0)))
}

#[test]
fn a_trimmed_child_shows_what_the_whole_one_does_at_the_same_time_of_its_own() {
    let from = |offset: f64, draft: Draft| SequenceClip::new(0.0, draft).offset(offset);
    let holding = |clip: SequenceClip| s().track("", child(clip));
    // Each with the time at which the hand's own is 4.
    let clips = [
        (from(0.0, busy_hand()), 4.0),
        (from(3.0, busy_hand()), 1.0),
        (from(3.0, busy_hand()).blend(0.5, 0.5), 1.0),
        (from(3.0, busy_hand()).rate(-1.0), 2.0),
        (from(3.0, busy_hand()).repeat(3), 4.0),
        (from(3.0, busy_hand()).rate_curve([(0.0, 0.5)]), 2.0),
        (from(3.0, holding(from(0.0, busy_hand()))), 1.0),
        (from(1.5, holding(from(1.5, busy_hand()))), 1.0),
        (from(9.0, holding(from(0.0, busy_hand()).repeat(2))), 1.0),
        (from(0.0, holding(from(0.0, busy_hand()).rate(-1.0))).duration(3.0), 2.0),
    ];
    for (clip, time) in clips {
        let pose = holding(clip).build().unwrap().sample(time);
        let transform = |role: &str| pose.role(role).unwrap().transform;
        assert_near(transform("cup").position.unwrap(), [2.0, 0.0, 0.0]);
        assert_near(transform("sword").position.unwrap(), [4.0, 1.0, 0.0]);
        assert_near(forward(transform("head").rotation.unwrap()), [0.5f32.sqrt(), 0.0, -(0.5f32.sqrt())]);
    }
}
