//! The text of a `when`.

#![no_main]

use spark_sequencer::{Draft, Error, Sequence, SubtitleCue, SubtitleTrack};

fn build(condition: &str) -> Result<Sequence, Error> {
    let draft = Draft::new("fuzz").variable("key", true).variable("gold", 2.5).variable("side", "red");
    let line = SubtitleCue::new(0.0, 1.0, "It holds.").when(condition);
    draft.variable("größe.x", -1).track("", SubtitleTrack::new().cue(line)).build()
}

fn holds(sequence: &Sequence) -> bool {
    !sequence.sample(0.0).subtitles.is_empty()
}

/// An error is safe to print, and points into the condition or just past its end.
fn check_error(condition: &str, error: &Error) {
    let [problem] = error.problems() else { panic!("{error}") };
    let message = problem.message();
    assert!(!message.chars().any(char::is_control), "{message:?}");
    let column = message.split_once("at column ").and_then(|(_, rest)| rest.split_once(' ')?.0.parse().ok());
    assert!(column.is_some_and(|column| (1..=condition.chars().count() + 1).contains(&column)), "{message:?}");
}

libfuzzer_sys::fuzz_target!(|condition: &str| {
    let sequence = match build(condition) {
        Ok(sequence) => sequence,
        Err(error) => return check_error(condition, &error),
    };
    let stored = Sequence::from_bytes(&sequence.to_bytes()).expect("what was written must load");
    assert_eq!(holds(&stored), holds(&sequence), "it changed in binary");
    match build(&format!("not ({condition})")) {
        Ok(opposite) => assert_ne!(holds(&opposite), holds(&sequence), "it agrees with its opposite"),
        Err(error) => assert!(error.to_string().contains("nest at most"), "{error}"),
    }
});
