use serde_json::json;

use crate::support::Folder;

#[test]
fn fractions_add_up_to_the_exact_tick() {
    for ticks in ["tick 1/11 55\n".to_owned(), "tick 1/13\n".repeat(65), "tick 0.1 50\n".into(), "tick 30f 5\n".into()]
    {
        let script = format!("seq_play IntroSequence\n{ticks}seq_info IntroSequence");
        let trace = Folder::new().feed("console intro.json --json", script).ok().trace();
        assert_eq!(trace[trace.len() - 2..], ["5 event start_music", "5 info IntroSequence"], "{ticks}");
    }
}

#[test]
fn a_failed_command_is_reported_and_the_console_goes_on_to_exit_with_1() {
    let script = b"seq_play nobody\ndance\ntick\ntick soon\ntick 1 -1\nload missing\nload intro.json\n\xff\n# fine\n\nseq_info IntroSequence";
    let run = Folder::new().feed("console intro.json --json", script);
    let kinds: Vec<_> = run.json().iter().map(|line| line["kind"].as_str().unwrap().to_owned()).collect();
    assert_eq!((run.status, kinds.join(" ")), (1, "error ".repeat(8) + "info"));
    Folder::new().feed("console intro.json", "pose\ndance").fails(1, "line 2: \"dance\" is not a command");
}

#[test]
fn a_snapshot_carries_on_in_another_process_without_firing_again() {
    let folder = Folder::new();
    folder.feed("console intro.json", "seq_play IntroSequence\ntick 5.5\nsave \"slot one\"").ok();
    let trace = folder.feed("console intro.json --json", "load slot one\ntick 1").ok().trace();
    assert!(trace.contains(&"5.5 audio_start cinematic_music".into()), "{trace:?}");
    assert!(trace.iter().all(|line| !line.contains("event")), "{trace:?}");
    assert_eq!(trace.last().unwrap(), "6 finished");
}

#[test]
fn the_pose_is_what_the_sinks_hold() {
    let script = "pose\nseq_play IntroSequence\ntick 0\npose\ntick 1.25\npose\nseq_stop\ntick 0\npose";
    let lines = Folder::new().feed("console intro.json --json", script).ok().json();
    let poses: Vec<_> = lines.iter().filter(|line| line["kind"] == "pose").collect();
    assert_eq!(*poses[0], json!({ "kind": "pose", "time": 0, "entities": {} }));
    assert_eq!([&poses[1]["camera"]["jump"], &poses[2]["camera"]["jump"]], [true, false]);
    assert_eq!(poses[3]["entities"]["npc"]["position"], json!([7.5, 0, 1.5]));
    assert!(poses[3].get("camera").is_none() && poses[3].get("fade").is_none());
}

#[test]
fn help_lists_both_sets_of_commands_and_quit_reads_no_further() {
    let run = Folder::new().feed("console intro.json", "help\nquit\ndance").ok();
    assert!(run.stdout.contains("seq_skip NAME") && run.stdout.contains("tick SECONDS"));
    assert_eq!(run.stderr, "", "there is no prompt without a terminal");
}

#[test]
fn two_files_with_one_name_are_refused() {
    let folder = Folder::new().with("other.json", r#"{ "name": "IntroSequence", "tracks": [] }"#);
    folder.run("console intro.json other.json").fails(1, "intro.json and other.json both hold");
}

#[test]
fn a_snapshot_never_replaces_a_loaded_file() {
    let folder = Folder::new().with("main.json", r#"{ "include": [{ "file": "intro.json" }] }"#);
    for file in ["main.json", "./intro.json"] {
        let before = folder.read(file);
        folder.feed("console main.json", format!("save {file}")).fails(1, "a snapshot would replace it");
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn place_moves_an_entity_whose_name_may_hold_spaces() {
    let scene = r#"{ "tracks": [{ "type": "transform", "target": "old  man", "position": { "y": 7 } }] }"#;
    let folder = Folder::new().with("s.json", scene);
    for name in ["old  man", "\"old  man\""] {
        let run =
            folder.feed("console s.json --json", format!("place {name} 1  2 -3.5\nseq_play s\ntick 0\npose")).ok();
        assert_eq!(run.json().last().unwrap()["entities"]["old  man"]["position"], json!([1, 7, -3.5]));
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn place_refuses_what_is_no_position_and_warns_of_an_unknown_role() {
    let place = |line: &str| Folder::new().feed("console intro.json", line);
    place("place npc 1 2").fails(1, "usage: place ROLE X Y Z");
    for word in ["far", "nan", "1e39"] {
        place(&format!("place npc 1 {word} 3")).fails(1, &format!("\"{word}\" is not a finite number"));
    }
    place("place ncp 1 2 3").fails(0, "no loaded sequence has the role \"ncp\"");
}
