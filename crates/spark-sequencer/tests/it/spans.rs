//! Spans: their ends' values, skips, saves and children.

use spark_sequencer::*;

use crate::support::*;

/// Its `level` is ten times its own time.
fn flood(start: f64, end: f64) -> SpanTrack {
    let level = [(0.0, 0.0), (end - start, 10.0 * (end - start) as f32)];
    SpanTrack::new().span(SpanCue::new(start, end, "flood").number("level", level))
}

fn scene() -> Draft {
    s().duration(8.0).marker(Marker::new(3.5, "mid")).track("", events(&[(3.0, "crash")])).track("", flood(2.0, 4.0))
}

fn end_levels(draft: Draft, script: &str) -> Vec<f32> {
    let mut bench = Bench::new(draft);
    let mut levels = Vec::new();
    for command in script.split(';').map(str::trim) {
        match command.parse::<f64>() {
            Ok(step) => bench.director.update(step, &mut bench.game),
            Err(_) => drop(bench.director.console(command).unwrap()),
        }
        let level =
            |delivery: Delivery| if let Delivery::SpanEnd(span) = delivery { span.number("level") } else { None };
        levels.extend(bench.game.take_log().into_iter().filter_map(level));
    }
    levels
}

#[test]
fn an_end_carries_the_values_of_its_own_tick() {
    assert_eq!(end_levels(scene(), "seq_play s; 2.5; 5"), [20.0]);
    assert_eq!(end_levels(scene(), "seq_play s; 2.5; seq_skip s; 0"), [20.0]);
    assert_eq!(end_levels(scene(), "seq_play s; 2.5; seq_time s 7; 1"), [5.0]);
    assert_eq!(end_levels(scene(), "seq_speed s -1; seq_play s; 7"), [0.0]);
    assert_eq!(end_levels(scene().duration(3.0), "seq_play s; 9"), [10.0]);
    let cut_short = SequenceClip::new(1.0, scene()).duration(1.5).rate(2).repeat(2);
    assert_eq!(end_levels(s().track("", child(cut_short)), "seq_play s; 9"), [10.0, 10.0]);
}

#[test]
fn backwards_its_time_still_counts_from_its_start() {
    let mut bench = Bench::new(scene());
    assert_eq!(bench.run("speed -1; play; 4.5"), ["4s begin flood +2s"]);
    assert_eq!(bench.game.running_spans()[0].number("level"), Some(15.0));
    assert!(bench.director.spans().map(|span| span.time()).eq([Time::from_millis(1500)]));
}

#[test]
fn a_skip_ends_what_has_begun_in_its_turn_and_arrives_as_a_seek_does() {
    check(scene(), "play; 2.5; skip; 0", &["2s begin flood +0s", "3s event crash", "4s end flood +2s", "8s finished"]);
    check(scene(), "play; skip mid; 0", &["3s event crash", "3.5s begin flood +1.5s"]);
}

#[test]
fn a_skip_follows_gotos_through_spans_as_watching_does() {
    let draft = s()
        .marker(Marker::new(3.0, "").goto("later"))
        .marker(Marker::new(6.0, "later"))
        .track("", flood(2.0, 4.0))
        .track("", flood(5.0, 7.0));
    let expected = ["2s begin flood +0s", "3s end flood +1s", "6s begin flood +1s", "7s end flood +2s", "7s finished"];
    check(draft.clone(), "play; 9", &expected);
    check(draft, "play; skip; 0", &expected);
}

#[test]
fn a_skip_that_is_saved_before_its_update_still_delivers_its_spans() {
    let mut bench = Bench::new(scene());
    bench.run("play; skip");
    bench.save_and_load();
    bench.save_and_load();
    assert_eq!(bench.run("0"), ["2s begin flood +0s", "3s event crash", "4s end flood +2s", "8s finished"]);
    assert!(bench.game.running_spans().is_empty());
}

#[test]
fn a_reload_ends_a_span_where_it_was_and_begins_the_edited_one() {
    let mut bench = Bench::new(s().duration(9.0).track("", child(SequenceClip::new(0.0, scene()))));
    bench.run("play; 2.5");
    bench.director.reload(s().duration(9.0).track("", flood(1.0, 5.0)).build().unwrap());
    assert_eq!(bench.run("0"), ["2.5s end flood +0.5s", "2.5s begin flood +1.5s"]);
}

#[test]
fn bad_values_are_reported_at_their_keys() {
    let mixed = Keys::new().key(0.0, Value::Number(1.0)).key(1.0, Value::Bool(true));
    let span = SpanCue::new(1.0, 1.0, "x").value("a", mixed).number("a", f32::NAN);
    let places =
        ["end:", "values[0][1]:", "values[1]:", "values[1][0]:"].map(|place| format!("tracks[0].spans[0].{place}"));
    problems(s().track("", SpanTrack::new().span(span)), &places.each_ref().map(String::as_str));
}
