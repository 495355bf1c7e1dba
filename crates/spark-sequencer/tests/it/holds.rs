//! Holds, branches and skip.

use spark_sequencer::*;

use crate::support::*;

fn choice() -> Draft {
    s().marker(Marker::new(1.0, "choice").unskippable())
        .marker(Marker::new(3.0, "spared").goto("outro"))
        .marker(Marker::new(4.0, "fight"))
        .marker(Marker::new(6.0, "outro"))
        .track("", events(&[(1.0, "ask"), (2.0, "mercy"), (5.0, "blow"), (7.0, "leave")]))
}

#[test]
fn a_hold_drops_the_rest_of_the_step_and_only_resume_releases_it() {
    let mut bench = Bench::new(choice());
    assert_eq!(bench.run("play; 5; play; 5; pause; resume; 5; skip; 5"), ["1s event ask", "1s hold choice"]);
    assert_eq!((bench.player().state(), bench.player().hold()), (State::Holding, Some("choice")));
    assert_eq!(bench.run("resume; 2.5"), ["2s event mercy"]);
    assert_eq!(bench.player().time(), Time::from_millis(6500));
}

#[test]
fn a_branch_ends_only_the_voices_that_do_not_span_both_places() {
    let voices = AudioTrack::new()
        .cue(AudioCue::new(0.0, "theme"))
        .cue(AudioCue::new(0.0, "talk").duration(2.0))
        .cue(AudioCue::new(3.5, "drums"));
    let mut bench = Bench::new(choice().track("", voices));
    bench.run("play; 1");
    assert_eq!(bench.run("resume fight; 1"), ["1s stop talk Branch", "5s event blow"]);
}

#[test]
fn a_branch_may_begin_on_the_tick_of_its_choice_and_the_choice_can_be_asked_again() {
    let asked = ["1s event ask", "1s hold choice"];
    let draft = choice().marker(Marker::new(1.0, "spare"));
    check(draft, "play; 1; resume choice; 1; resume spare; 1", &[&asked[..], &asked, &["2s event mercy"]].concat());
}

#[test]
fn resuming_at_a_marker_needs_a_hold() {
    check(choice(), "play; 0.5; resume fight; 1", &["1s event ask", "1s hold choice"]);
}

#[test]
fn reversing_releases_a_hold_and_backward_play_ignores_holds_and_gotos() {
    check(choice(), "play; 1; speed -1; 2", &["1s event ask", "1s hold choice", "0s finished"]);
    check(
        choice(),
        "speed -1; play; 9",
        &["7s event leave", "5s event blow", "2s event mercy", "1s event ask", "0s finished"],
    );
}

#[test]
fn a_player_can_report_holds_and_pass_through() {
    let mut bench = Bench::new(choice());
    bench.director.add_player("s").unwrap().set_passes_holds(true);
    assert_eq!(
        bench.run("play; 9"),
        ["1s event ask", "1s hold choice", "2s event mercy", "7s event leave", "7s finished"]
    );
}

#[test]
fn an_idle_loop_ends_only_what_began_inside_it_and_ignores_other_holds() {
    let voices = AudioTrack::new().cue(AudioCue::new(0.0, "music")).cue(AudioCue::new(1.5, "sigh"));
    let draft =
        s().duration(4.0).marker(Marker::new(1.25, "page").hold()).marker(Marker::new(2.0, "idle").loop_from(1.0));
    let mut bench = Bench::new(draft.track("", voices).track("", line(0.5, 1.5, "Well?")));
    bench.run("play; 2; resume; 0.5");
    let wrap = ["2s stop sigh Seam", "1s show Well?", "1.5s hide Well?", "1.5s start sigh +0s"];
    assert_eq!(bench.run("2"), [&["2s hold idle"][..], &wrap, &wrap].concat());
    assert_eq!(bench.run("resume; 9"), ["4s stop music Finished", "4s stop sigh Finished", "4s finished"]);
}

#[test]
fn a_hold_on_the_last_tick_comes_before_the_finish() {
    let draft = s().marker(Marker::new(1.0, "bow").hold()).track("", sound(AudioCue::new(0.0, "applause")));
    check(
        draft,
        "play; 5; 5; resume; 0",
        &["0s start applause +0s", "1s hold bow", "1s stop applause Finished", "1s finished"],
    );
}

#[test]
fn a_loop_whose_gotos_take_no_time_finishes() {
    let draft = s().duration(2.0).looping(LoopMode::Repeat, 0).marker(Marker::new(0.0, "out").goto_end());
    check(draft.clone(), "play; 1", &["2s finished"]);
    let waits = draft.marker(Marker::new(0.0, "wait").hold());
    check(waits, "play; 1; resume; 1", &["0s hold wait", "2s looped", "0s hold wait"]);
}

#[test]
fn skip_stops_at_a_choice_and_follows_the_chosen_branch() {
    check(
        choice(),
        "play; skip; 0; resume; skip; 0",
        &["1s event ask", "1s hold choice", "2s event mercy", "7s event leave", "7s finished"],
    );
}

#[test]
fn a_skip_to_a_marker_in_the_other_branch_ends_where_the_goto_leads() {
    let mut bench = Bench::new(choice());
    assert_eq!(bench.run("time 1.5; skip fight; 0"), ["2s event mercy"]);
    assert_eq!((bench.player().time(), bench.player().state()), (Time::from_secs(6), State::Paused));
    assert_eq!(bench.run("skip fight; 0"), [""; 0]);
}

#[test]
fn skip_follows_the_direction_of_play_and_leaves_out_what_is_cosmetic() {
    let draft = choice()
        .track("", EventTrack::new().cue(EventCue::new(2.5, "dust").cosmetic()))
        .track("", line(4.0, 6.0, "Ha!"));
    let mut bench = Bench::new(draft);
    let expected = ["5s show Ha!", "5s hide Ha!", "5s event blow", "2s event mercy", "1s event ask", "0s finished"];
    assert_eq!(bench.run("speed -1; time 5; 0; skip; 0"), expected);
    assert!(bench.director.events().all(Event::was_skipped));
}

#[test]
fn ambient_children_do_not_use_up_the_laps_of_a_skip() {
    let endless = |part| child(SequenceClip::new(0.0, part).repeat(Repeat::Endless));
    let (drip, pay) =
        (s().duration(0.01).track("", sound(AudioCue::new(0.0, "drip"))), s().track("", events(&[(40.0, "coin")])));
    let draft = s().duration(100.0).track("", endless(drip)).track("", endless(pay));
    check(draft, "play; skip; 0", &["40s event coin", "80s event coin", "100s finished"]);
}

#[test]
fn an_endless_sequence_is_skipped_to_its_last_cue() {
    check(s().endless().track("", events(&[(3.0, "last")])), "play; 1; skip; 0", &["3s event last", "3s finished"]);
}
