//! What a `when` may say, and the errors that point into one.

use spark_sequencer::*;

use crate::support::*;

fn declared() -> Draft {
    s().variable("key", true).variable("gold", 12).variable("größe", "big")
}

fn with(condition: &str) -> Draft {
    declared().track("", SubtitleTrack::new().cue(SubtitleCue::new(0.0, 1.0, "Yes.").when(condition)))
}

fn holds(condition: &str) -> bool {
    !with(condition).build().unwrap().sample(0.0).subtitles.is_empty()
}

#[test]
fn an_error_gives_the_column_in_letters_and_the_cause() {
    let faults = [
        ("", 1, "expected a variable or a value"),
        ("key and", 8, "expected a variable or a value"),
        ("größe == 'big' and gould", 20, "there is no variable named \"gould\""),
        ("gold == '12'", 6, "`==` compares a number with text"),
        ("gold", 1, "this is a number, and not true or false; compare it with something"),
        ("key or not größe", 12, "this is text, and not true or false; compare it with something"),
        ("1 < gold < 20", 10, "expected `and`, `or` or the end"),
        ("key && key", 5, "expected `and`, `or` or the end; write `and`"),
        ("gold = 12", 6, "expected `and`, `or` or the end; write `==`"),
        ("!key", 1, "expected a variable or a value; write `not`"),
        ("not (key", 5, "this bracket is never closed"),
        ("(key key)", 6, "expected `and`, `or` or `)`"),
        ("key)", 4, "expected `and`, `or` or the end"),
        ("größe == 'big\"", 10, "this quote is never closed"),
        ("gold < 1e999", 8, "\"1e999\" is not a finite number"),
        ("gold < -inf", 8, "\"-inf\" is not a finite number"),
        ("gold < 10+2", 8, "\"10+2\" is not a finite number"),
    ];
    for (condition, column, cause) in faults {
        problems(with(condition), &[&format!("tracks[0].cues[0].when: at column {column} of {condition:?}: {cause}")]);
    }
}

#[test]
fn nesting_is_limited_and_length_is_not() {
    let bracketed = |depth: usize| format!("{}key{}", "(".repeat(depth), ")".repeat(depth));
    assert!(holds(&bracketed(32)));
    assert!(holds(&format!("{}key", "not ".repeat(32))));
    let too_deep = |column: usize| {
        format!("tracks[0].cues[0].when: at column {column} of the condition: brackets and `not` nest at most 32 deep")
    };
    problems(with(&bracketed(100_000)), &[&too_deep(33)]);
    problems(with(&format!("{}key", "not ".repeat(33))), &[&too_deep(129)]);
    assert!(holds(&format!("{}key", "not key or ".repeat(50_000))));
}

#[test]
fn a_comparison_binds_tighter_than_not() {
    assert!(holds("not gold < 10"));
    assert!(!holds("not gold > 10 and key"));
}

#[test]
fn every_place_that_takes_a_condition_reports_its_own() {
    let draft = declared()
        .track("", Track::new(EventTrack::new().cue(EventCue::new(0.0, "event").when("no"))).when("no"))
        .track("", sound(AudioCue::new(0.0, "sound").when("no")))
        .track("", SpanTrack::new().span(SpanCue::new(0.0, 1.0, "span").when("no")))
        .track("", child(SequenceClip::new(0.0, with("no")).when("no")))
        .marker(Marker::new(0.0, "ask").when("no").choice(Choice::new("yes", "").when("no")));
    let error = draft.build().unwrap_err();
    let mut places: Vec<_> = error.problems().iter().map(Problem::to_string).collect();
    places.sort();
    let expected = [
        "markers[0].choices[0]",
        "markers[0]",
        "tracks[0].cues[0]",
        "tracks[0]",
        "tracks[1].cues[0]",
        "tracks[2].spans[0]",
        "tracks[3].clips[0].sequence.tracks[0].cues[0]",
        "tracks[3].clips[0]",
    ];
    let cause = "at column 1 of \"no\": there is no variable named \"no\"";
    assert_eq!(places, expected.map(|place| format!("{place}.when: {cause}")));
}

#[test]
fn a_variable_needs_a_name_a_finite_default_and_one_type() {
    let draft = declared().variable("", 1).variable("a}", 1).variable("far", f64::INFINITY);
    problems(
        draft,
        &[
            "variables: a variable needs a name with no braces, and \"\" is not one",
            "variables: a variable needs a name with no braces, and \"a}\" is not one",
            "variables: the variable \"far\" must be finite",
        ],
    );
    problems(
        declared().track("", child(SequenceClip::new(0.0, s().variable("gold", "much")))),
        &["tracks[0].clips[0].sequence.variables: the variable \"gold\" is text here, but a number in a sequence"],
    );
}
