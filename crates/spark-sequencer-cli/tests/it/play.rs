use crate::support::Folder;

const LOOP: &str =
    r#"{ "duration": 1, "loop": "repeat", "tracks": [{ "type": "event", "cues": [{ "time": 0.5, "name": "e" }] }] }"#;

#[test]
fn the_intro_has_one_trace_at_every_frame_rate() {
    let folder = Folder::new();
    let first = folder.run("play intro.json --json --fps 60").ok();
    let expected = [
        "0 audio_start cinematic_music",
        "1 subtitle_show Welcome to SparkCity.",
        "2 audio_start footsteps",
        "3.5 subtitle_hide Welcome to SparkCity.",
        "4 subtitle_show Your mission begins now.",
        "5 event enable_player_control",
        "5 event start_music",
        "6 subtitle_hide Your mission begins now.",
        "6 audio_stop cinematic_music",
        "6 audio_stop footsteps",
        "6 finished",
    ];
    assert_eq!(first.trace(), expected);
    for fps in ["7", "144", "11", "30000/1001", "1"] {
        assert_eq!(folder.run(&format!("play intro.json --json --fps {fps}")).ok().stdout, first.stdout, "at {fps}");
    }
}

#[test]
fn a_sequence_that_never_finishes_needs_a_limit() {
    let folder =
        Folder::new().with("loop.json", LOOP).with("endless.json", r#"{ "duration": "endless", "tracks": [] }"#);
    folder.run("play loop.json").fails(1, "--for");
    folder.run("play endless.json").fails(1, "--for");
    for fps in [7, 11, 60] {
        let run = folder.run(&format!("play loop.json --for 1.5 --fps {fps} --json")).ok();
        assert_eq!(run.trace(), ["0.5 event e", "1 loop", "0.5 event e", "0.5 stopped"]);
    }
}

#[test]
fn a_limit_beyond_the_end_changes_nothing() {
    let folder = Folder::new();
    assert_eq!(folder.run("play intro.json --for 1:00").ok().stdout, folder.run("play intro.json").ok().stdout);
}

#[test]
fn holds_are_reported_and_passed_and_counted_loops_finish() {
    let scene = r#"{ "duration": 2, "loop": "repeat", "loopCount": 2, "tracks": [],
        "markers": [{ "time": 1, "name": "wait", "hold": true, "loopFrom": 0.5, "skippable": false }] }"#;
    let run = Folder::new().with("s.json", scene).run("play s.json --json").ok();
    assert_eq!(run.trace(), ["1 hold wait", "2 loop", "1 hold wait", "2 finished"]);
}

#[test]
fn every_lap_is_either_traced_or_reported_as_silent() {
    let scene = r#"{ "duration": "0.1ms", "loop": "repeat", "tracks": [] }"#;
    let run = Folder::new().with("s.json", scene).run("play s.json --for 1 --fps 1 --json").ok();
    let laps = run.json().into_iter().map(|line| line["count"].as_u64().unwrap_or((line["kind"] == "loop").into()));
    assert_eq!(laps.sum::<u64>(), 10_000);
    assert!(run.stderr.contains("laps passed in one update"), "{}", run.stderr);
}

#[test]
fn a_sequence_of_no_length_fires_its_cues_and_finishes() {
    let scene = r#"{ "loop": "repeat", "tracks": [{ "type": "event", "cues": [{ "time": 0, "name": "e" }] }] }"#;
    assert_eq!(Folder::new().with("s.json", scene).run("play s.json --json").ok().trace(), ["0 event e", "0 finished"]);
}

#[test]
fn a_language_is_picked_and_a_missing_one_is_warned_of() {
    let scene = r#"{ "tracks": [
        { "type": "subtitle", "language": "en", "cues": [{ "start": 0, "end": 2, "text": "Hello" }] },
        { "type": "subtitle", "language": "de", "cues": [{ "start": 0, "end": 2, "text": "Hallo" }] }] }"#;
    let folder = Folder::new().with("s.json", scene);
    for command in ["play s.json", "sample s.json --at 1", "console s.json"] {
        let run = |language| folder.feed(&format!("{command} --language {language}"), "seq_play s\ntick 1").ok();
        let (german, french) = (run("de-AT"), run("fr"));
        assert!(german.stdout.contains("Hallo") && german.stderr.is_empty(), "{command}: {}", german.stderr);
        assert!(french.stdout.contains("Hello") && french.stderr.contains("no language \"fr\""), "{command}");
    }
}
