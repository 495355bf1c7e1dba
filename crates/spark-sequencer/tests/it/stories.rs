//! Variables, text, choices and time limits.

use spark_sequencer::*;

use crate::support::*;

fn toll(hold: impl FnOnce(Marker) -> Marker) -> Draft {
    let ask = Marker::new(2.0, "toll").choice(Choice::new("pay", "Pay.").set("paid", true).goto("cross"));
    s().duration(9.0).variable("paid", false).marker(hold(ask)).marker(Marker::new(6.0, "cross"))
}

fn is_paid(bench: &mut Bench) -> bool {
    bench.player().variable("paid") == Some(&true.into())
}

#[test]
fn seeks_laps_reverse_play_and_stops_undo_no_choice() {
    let mut bench = Bench::new(toll(|hold| hold).looping(LoopMode::Repeat, 0));
    for script in ["play; 3; choose pay; 4", "time 7; 0", "speed -1; 6", "stop; 0"] {
        bench.run(script);
        assert!(is_paid(&mut bench), "after {script}");
    }
}

#[test]
fn a_snapshot_keeps_variables_by_name_unless_an_edit_changes_their_type() {
    let mut bench = Bench::new(s().duration(9.0).variable("gold", 0).variable("name", "Ash"));
    bench.run("set gold 7; set name Io; play; 1");
    let saved = bench.director.snapshot();
    bench
        .director
        .reload(s().duration(9.0).variable("age", 3).variable("gold", 1).variable("name", 2).build().unwrap());
    bench.director.restore(&saved, |_| {}).unwrap();
    let values: Vec<_> = bench.player().variables().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(values, ["age=3", "gold=7", "name=2"]);
}

#[test]
fn a_line_keeps_the_text_that_it_was_shown_with() {
    let draft = s().duration(9.0).variable("gold", 2.5).track("", line(0.0, 2.0, "{gold} {{gold}} {gold"));
    let shown = ["0s show 2.5 {2.5} {gold", "2s hide 2.5 {2.5} {gold", "0s show 0 {0} {gold"];
    check(draft, "play; 1; set gold -0; 2; time 0; 0", &shown);
}

#[test]
fn a_goto_that_opens_on_the_playheads_tick_has_been_passed() {
    let draft = s().duration(9.0).variable("key", false).marker(Marker::new(1.0, "").when("key").goto_end());
    let mut bench = Bench::new(draft);
    bench.run("play; 1; set key true");
    bench.save_and_load();
    assert_eq!(bench.run("1"), [""; 0]);
}

#[test]
fn a_choice_may_open_the_goto_on_its_own_tick() {
    let draft = toll(|hold| hold.choice(Choice::new("bribe", "").set("paid", true)).default_choice("bribe"))
        .marker(Marker::new(2.0, "").when("paid").goto("cross"))
        .track("", events(&[(3.0, "fight"), (7.0, "bridge")]));
    check(draft.clone(), "play; 3; resume; 1", &["2s hold toll", "2s chose bribe by game", "7s event bridge"]);
    check(draft, "play; skip; 0", &["2s chose bribe by skip", "7s event bridge", "9s finished"]);
}

#[test]
fn a_hold_whose_last_choice_closes_is_left() {
    let draft = s().duration(9.0).variable("open", true);
    let draft = draft.marker(Marker::new(1.0, "shop").choice(Choice::new("buy", "").when("open")));
    check(draft.track("", events(&[(2.0, "on")])), "play; 5; set open false; 1", &["1s hold shop", "2s event on"]);
}

#[test]
fn choosing_away_from_a_hold_is_an_error() {
    let mut bench = Bench::new(toll(|hold| hold));
    bench.run("play; 1");
    let error = bench.player().choose("pay").unwrap_err();
    assert_eq!(error.to_string(), "\"pay\" cannot be chosen, since the player is not at a hold");
    assert!(!is_paid(&mut bench));
}

#[test]
fn a_snapshot_carries_a_choice_that_has_not_been_reported() {
    let mut bench = Bench::new(toll(|hold| hold));
    bench.run("play; 3; choose pay");
    bench.save_and_load();
    assert_eq!(bench.run("1"), ["2s chose pay by game"]);
    assert!(is_paid(&mut bench));
}

#[test]
fn a_timeout_runs_at_speed_0_and_starts_afresh_at_each_arrival() {
    let again = Choice::new("again", "").goto("toll");
    let mut bench = Bench::new(toll(|hold| hold.choice(again).default_choice("pay").timeout(2.0)));
    bench.run("play; 3; speed 0; choose again; 1.5");
    assert_eq!(bench.player().time_left(), Some(Time::from_millis(500)));
    assert_eq!(bench.run("0.5"), ["2s chose pay by timeout"]);
}

#[test]
fn until_waits_for_the_last_voice_and_not_for_one_that_is_turned_off() {
    let line = |name: &str, length: f64| AudioCue::new(0.0, name).duration(length).real_clock();
    let lines = sound(line("short", 3.0)).cue(line("long", 5.0).when("not paid")).bus("voice");
    let mut bench = Bench::new(toll(|hold| hold.default_choice("pay").until("voice")).track("", lines));
    bench.run("play; 2.5");
    assert_eq!(bench.player().time_left(), Some(Time::from_millis(2500)));
    let ends = ["2s stop long Disabled", "2s stop short Ended", "2s chose pay by timeout"];
    assert_eq!(bench.run("set paid true; 0.5"), ends);
}

#[test]
fn a_range_that_would_take_no_time_waits_until_it_takes_some() {
    let draft = s()
        .duration(9.0)
        .variable("short", false)
        .marker(Marker::new(1.0, "").when("short").goto("idle"))
        .marker(Marker::new(2.0, "idle").loop_from(1.0))
        .track("", events(&[(1.5, "pulse")]));
    let mut bench = Bench::new(draft);
    assert_eq!(bench.run("play; 2.25; set short true; 100"), ["1.5s event pulse", "2s hold idle", "1.5s event pulse"]);
    assert_eq!(bench.player().time(), Time::from_secs(2));
    assert_eq!(bench.run("set short false; 0.75"), ["1.5s event pulse"]);
}

#[test]
fn holds_and_choices_are_checked() {
    let yes = Choice::new("yes", "Yes.");
    let hold = Marker::new(2.0, "ask");
    let mut no_hold = hold.clone().timeout(1.0);
    no_hold.hold = false;
    let faults = [
        (no_hold, "timeout: `timeout` needs a marker that holds"),
        (hold.clone().choice(Choice::new("", "")), "choices[0].id: a choice needs an id"),
        (hold.clone().choice(yes.clone()).choice(yes.clone()), "choices[1].id: another choice has the id \"yes\""),
        (hold.clone().choice(yes.clone().translation("", "Ja.")), "choices[0].text: a language needs a name"),
        (hold.clone().choice(yes.clone().set("gold", 1)), "choices[0].set: there is no variable named \"gold\""),
        (hold.clone().choice(yes.clone().set("key", 1)), "choices[0].set: the variable \"key\" is true or false"),
        (hold.clone().choice(yes.clone().goto("far")), "choices[0].goto: there is no marker named \"far\""),
        (hold.clone().choice(yes.clone()).default_choice("no"), "default: the hold has no choice with the id \"no\""),
        (hold.clone().choice(yes.clone().when("key")).default_choice("yes"), "default: a default must always be open"),
        (hold.clone().choice(yes.clone().goto("top")).default_choice("yes"), "default: a default must not lead back"),
        (hold.clone().choice(yes.clone().goto("ask")).default_choice("yes"), "default: a default must not lead back"),
        (hold.clone().timeout(0.0), "timeout: a timeout must be above 0"),
        (hold.clone().timeout(1.0).until("voice"), "until: a hold cannot have both `timeout` and `until`"),
        (hold.clone().until(""), "until: a bus needs a name"),
        (hold.clone().choice(yes.clone()).timeout(1.0), "timeout: beside choices, `timeout` needs a `default`"),
        (hold.clone().choice(yes).until("voice"), "until: beside choices, `until` needs a `default`"),
        (hold.when("key").goto("top"), "goto: a `goto` leads to a later marker"),
    ];
    for (marker, problem) in faults {
        let draft = s().duration(9.0).variable("key", false).marker(marker).marker(Marker::new(0.0, "top"));
        problems(draft, &[&format!("markers[0].{problem}")]);
    }
}

#[test]
fn a_language_that_only_choices_have_is_listed_and_leaves_the_subtitles_to_the_fallback() {
    let mut pay = Choice::new("pay", "");
    pay.translations = [("fr", "Payer."), ("EN", "Pay.")].map(|(language, text)| (language.into(), text.into())).into();
    let line = Track::new(SubtitleTrack::new().cue(SubtitleCue::new(0.0, 3.0, "Halt."))).language("en");
    let sequence = Draft::new("toll").track("", line).marker(Marker::new(1.0, "toll").choice(pay)).build().unwrap();
    assert!(sequence.languages().eq(["en", "fr"]));

    let mut player = Player::new(sequence);
    player.play();
    player.update(2.0, &mut ());
    for (wanted, language, choice) in [("fr-CA", "fr", "Payer."), ("de", "en", "Pay.")] {
        player.set_language(wanted);
        player.update(0.0, &mut ());
        assert_eq!((player.language(), &*player.choices()[0].text), (Some(language), choice));
        assert!(player.subtitles().map(|line| line.text()).eq(["Halt."]));
    }
}
