//! The console's language.

use spark_sequencer::*;

fn director() -> Director {
    let mut director = Director::new();
    director.add(Draft::new("Boss \"intro\"").duration(90.0).marker(Marker::new(4.0, "the end")).build().unwrap());
    director.add(Draft::new("rain\u{1b}[2J").endless().build().unwrap());
    director
}

#[test]
fn settings_may_come_before_playing_and_survive_a_stop() {
    let mut director = director();
    for line in
        ["seq_speed NAME 1/3", "seq_loop NAME Ping-Pong 2", "seq_play NAME", "seq_stop", "seq_time NAME 'the end'", ""]
    {
        assert_eq!(director.console(&line.replace("NAME", r#""Boss \"intro\"""#)), Ok(Reply::Done));
    }
    let expected = "\"Boss \\\"intro\\\"\": paused at 4s of 90s, speed 0.3333333333333333, loop pingpong\n\"rain\\u{1b}[2J\": stopped at 0s, endless";
    assert_eq!((director.console("seq_list").unwrap().to_string(), director.players().count()), (expected.into(), 1));
}

#[test]
fn a_failed_command_names_its_cause_and_changes_nothing() {
    let mut director = director();
    for (line, cause) in [
        ("seq_play boss", "there is no sequence named \"boss\""),
        ("seq_skip NAME exit", "there is no marker named \"exit\""),
        ("seq_time NAME soon", "\"soon\" is neither a marker nor a time"),
        ("seq_speed NAME nan", "\"nan\" is not a speed"),
        ("seq_loop NAME repeat -1", "\"-1\" is not a whole number"),
        ("seq_pause", "usage: seq_pause NAME"),
        ("seq_play \"open", "a \" is never closed"),
        ("dance", "\"dance\" is not a command"),
    ] {
        let error = director.console(&line.replace("NAME", "'Boss \"intro\"'")).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    assert_eq!(director.players().count(), 0);
}
