//! Bad usage, outputs that cannot be written, and the options for reading files.

use std::fs;

use serde_json::json;

use crate::support::{Folder, Run};

#[test]
fn bad_usage_exits_with_two() {
    let folder = Folder::new();
    let cases = [
        ("play intro.json --fps 10001", "at most 10000"),
        ("play intro.json --fps 0", "above 0"),
        ("check intro.json --frame-rate 4000000000", "at most 10000"),
        ("check intro.json --encoding klingon", "windows-1252"),
        ("convert intro.json out.txt", ".json or .spark"),
        ("convert missing.json out", ".json or .spark"),
        ("plot intro.json -o p.svg --from 2 --to 1", "nothing to show"),
        ("sample intro.json --at 00:01:00;30:1", "not a time"),
    ];
    for (line, message) in cases {
        folder.run(line).fails(2, message);
    }
    folder.run("play intro.json --fps 10000 --for 0.01").ok();
}

#[test]
fn a_refused_argument_is_not_echoed_with_its_control_characters() {
    let folder = Folder::new();
    let odd = "a\u{1b}]0;b\u{7}\r\u{9b}\u{202e}\nc";
    let flag = format!("--{odd}");
    for (line, argument) in [("", odd), ("info intro.json", &flag), ("play intro.json --fps", odd), ("easings", odd)] {
        let run = Run::of(folder.command(line).arg(argument)).fails(2, r"\u{202e}\nc");
        assert!(!run.stderr.contains(|letter: char| letter.is_control() && letter != '\n'), "{:?}", run.stderr);
    }
}

/// The input is missing, so an error about the output shows that it was looked at first.
#[test]
fn an_output_that_cannot_be_written_fails_before_the_work() {
    let folder = Folder::new().with("locked.gif", "old");
    fs::create_dir(folder.path("taken.svg")).unwrap();
    let mut permissions = fs::metadata(folder.path("locked.gif")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.gif"), permissions).unwrap();
    let cases = [
        ("convert missing.json nowhere/a.spark", "folder does not exist"),
        ("plot missing.json -o taken.svg", "is a folder"),
        ("render missing.json -o locked.gif", "read-only"),
        ("render missing.json -o nowhere/a.png --sheet", "folder does not exist"),
        ("render missing.json -o intro.json/frames/", "cannot write"),
    ];
    for (line, message) in cases {
        folder.run(line).fails(1, message);
    }
    let count = || fs::read_dir(folder.path("")).unwrap().count();
    let before = count();
    folder.run("render missing.json -o new/frames/").fails(1, "missing.json");
    assert_eq!(count(), before);
}

#[test]
fn a_gltf_files_animations_are_listed_and_its_scenes_picked() {
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }, { "name": "Final", "nodes": [1] }],
        "nodes": [{ "name": "Hero" }, { "name": "Hero" }],
        "animations": [{ "name": "Idle" }, {}],
    });
    let folder = Folder::new().with("a.gltf", gltf.to_string());
    let info = folder.run("info a.gltf --scene Final --animation Idle --animation 1 --json").ok().json().remove(0);
    assert_eq!((&info["animations"], &info["roles"]), (&json!(["Idle", ""]), &json!(["Hero"])));
    assert!(folder.run("info a.gltf").ok().stdout.contains("0 \"Idle\""));
    folder.run("info a.gltf --scene 2").fails(1, "no scene");
}

#[test]
fn a_time_may_be_drop_frame_timecode() {
    let folder = Folder::new().with("a.json", r#"{ "fps": 59.94, "duration": "endless" }"#);
    assert_eq!(folder.run("sample a.json --at 00:01:00;04 --json").ok().json()[0]["time"], 60.06);
    folder.run("sample intro.json --at 00:01:00;04").fails(1, "29.97");
}
