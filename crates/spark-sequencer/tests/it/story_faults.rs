//! Small cases of faults that the property tests have found in stories.

use spark_sequencer::*;

use crate::support::*;

#[test]
fn a_default_may_lead_to_the_end_from_a_hold_beyond_it() {
    let hold = Marker::new(2.0, "cut").choice(Choice::new("leave", "").goto_end()).default_choice("leave");
    check(s().duration(1.0).marker(hold), "play; 5", &["1s finished"]);
}

#[test]
fn a_saved_end_keeps_what_its_conditions_allowed_then() {
    let draft = s().duration(2.0).variable("lit", true).track("", Track::new(glow(&[(0.0, 7.0)])).when("lit"));
    let mut bench = lit(draft);
    bench.run("play; 1; skip; set lit false");
    bench.save_and_load();
    bench.run("0");
    assert_eq!(bench.glow(), Some(7.0));
}

/// A guard is there while `guarded`, which a timeout turns round at 2 s. He is called before that, and after.
fn change_of_guard(is_guarded: bool) -> Draft {
    let post = s().duration(9.0).role(Role::new("guard").spawn(Spawn::new("guard")));
    let calls = [1.0, 3.0].map(|time| EventCue::new(time, "call").target("guard"));
    let change = Marker::new(2.0, "change").choice(Choice::new("go", "").set("guarded", !is_guarded));
    s().variable("guarded", is_guarded)
        .marker(change.default_choice("go").timeout(1.0))
        .track("", child(SequenceClip::new(0.0, post).when("guarded")))
        .track("", calls.into_iter().fold(EventTrack::new(), EventTrack::cue))
}

#[test]
fn a_cue_has_the_spawned_target_of_its_own_moment_when_a_choice_changes_that_within_an_update() {
    for is_guarded in [true, false] {
        for script in ["play; 5", "play; skip; 0"] {
            let mut bench = Bench::new(change_of_guard(is_guarded));
            bench.run(script);
            let answers: Vec<_> = bench.director.events().map(|event| event.target().is_some()).collect();
            assert_eq!(answers, [is_guarded, !is_guarded], "{script}");
        }
    }
}

fn quick_time_event() -> Draft {
    let dodge = Marker::new(2.0, "dodge").loop_from(1.0).choice(Choice::new("duck", "")).default_choice("duck");
    s().duration(9.0).marker(dodge.timeout(5.0))
}

#[test]
fn a_step_that_ends_on_a_repeating_hold_with_a_timeout_goes_back_as_it_would_without() {
    let mut bench = Bench::new(quick_time_event());
    bench.run("play; 2");
    assert_eq!(bench.player().time(), Time::from_secs(1));
    assert_eq!(bench.player().time_left(), Some(Time::from_secs(5)));
}

#[test]
fn catching_up_within_a_repeating_hold_that_was_answered_does_not_ask_again() {
    for destination in [1.75, 2.0] {
        let mut bench = Bench::new(quick_time_event());
        bench.run("play; 2.5; choose duck; 0");
        bench.player().catch_up(destination);
        assert_eq!(bench.run("1"), [""; 0]);
    }
}

#[test]
fn a_reload_may_take_away_the_last_duck() {
    let line = || sound(AudioCue::new(0.0, "line").duration(5.0).real_clock()).bus("voice");
    let music = sound(AudioCue::new(0.0, "music")).duck(Duck::new("voice", 0.5, 0.0, 1.0));
    let mut bench = Bench::new(s().duration(9.0).track("", music).track("", line()));
    bench.run("play; 1");
    bench.director.reload(s().duration(9.0).track("", line()).build().unwrap());
    bench.run("1");
    assert_eq!(bench.player().voices().map(Voice::gain).collect::<Vec<_>>(), [1.0]);
}

#[test]
fn a_repeating_hold_that_is_left_on_its_own_tick_does_not_hide_the_next_hold() {
    let draft = s().duration(9.0).marker(Marker::new(1.0, "listen").loop_from(0.0).until("voice"));
    check(draft.marker(Marker::new(2.0, "menu").hold()), "play; 6", &["1s hold listen", "2s hold menu"]);
}

/// Two answers, whose recordings are longer than their places, and then their menu.
fn answers() -> Draft {
    let line = |time: f64, name: &str| AudioCue::new(time, name).duration(5.0).real_clock();
    let menu = Marker::new(4.0, "menu").choice(Choice::new("second", "").set("asked", true).goto("second"));
    s().duration(9.0)
        .variable("asked", false)
        .marker(Marker::new(0.0, "").goto("menu"))
        .marker(Marker::new(2.0, "second"))
        .marker(menu)
        .track("", sound(line(1.0, "first")).cue(line(2.0, "second")))
}

fn sounding(bench: &mut Bench, script: &str) -> Vec<String> {
    bench.run(script);
    bench.player().voices().map(|voice| voice.sound().to_owned()).collect()
}

#[test]
fn a_branch_backwards_starts_no_other_branchs_line_then_or_after_a_save() {
    let mut bench = Bench::new(answers());
    assert_eq!(sounding(&mut bench, "play; 1; choose second; 0.5"), ["second"]);
    bench.save_and_load();
    assert_eq!(sounding(&mut bench, "0.5"), ["second"]);
    assert_eq!(sounding(&mut bench, "time 3; 0"), ["first", "second"]);
}

#[test]
fn a_choice_that_branches_starts_the_music_that_it_turns_on() {
    let music = sound(AudioCue::new(0.0, "music").looping().real_clock().when("asked"));
    for saves in [false, true] {
        let mut bench = Bench::new(answers().track("", music.clone()));
        bench.run("play; 1; choose second");
        if saves {
            bench.save_and_load();
        }
        assert_eq!(sounding(&mut bench, "0.5"), ["second", "music"]);
    }
}

#[test]
fn real_clock_music_comes_back_when_its_condition_does() {
    let music = |name: &str, when: &str| AudioCue::new(0.0, name).looping().real_clock().when(when);
    let draft = s().duration(9.0).variable("calm", true).marker(Marker::new(0.5, "").goto("on"));
    let tracks = sound(music("calm", "calm")).cue(music("battle", "not calm"));
    let mut bench = Bench::new(draft.marker(Marker::new(1.0, "on")).track("", tracks));
    assert_eq!(sounding(&mut bench, "play; 1; set calm false; 1"), ["battle"]);
    assert_eq!(sounding(&mut bench, "set calm true; 1"), ["calm"]);
    assert_eq!(sounding(&mut bench, "set calm false; set calm true; 1"), ["calm"]);
}

#[test]
fn a_skip_begins_and_ends_a_span_that_a_default_turns_off_before_the_destination() {
    let leave = Choice::new("leave", "").set("open", false);
    let draft = s().duration(9.0).variable("open", true).marker(Marker::new(5.0, "later"));
    let draft = draft.marker(Marker::new(2.0, "door").choice(leave).default_choice("leave"));
    let mut bench = Bench::new(draft.track("", SpanTrack::new().span(SpanCue::new(1.0, 8.0, "draught").when("open"))));
    bench.run("play; 0.5");
    bench.player().skip_to("later").unwrap();
    assert_eq!(bench.run("0"), ["1s begin draught +0s", "2s chose leave by skip", "2s end draught +1s"]);
}

#[test]
fn a_save_loads_after_a_real_clock_voice_has_ended_during_a_pause() {
    let line = sound(AudioCue::new(0.0, "line").duration(1.0).real_clock()).bus("voice");
    let mut bench = Bench::new(s().duration(9.0).track("", line));
    bench.run("play; pause");
    bench.player().advance_to(0.5);
    assert_eq!(bench.run("2").last().unwrap(), "0.5s stop line Ended");
    bench.save_and_load();
    assert_eq!(sounding(&mut bench, "play; 0"), [""; 0]);
}
