//! Files that refer to files.

use std::path::PathBuf;
use std::sync::Arc;

use spark_formats::Provenance;
use spark_sequencer::*;

use crate::support::{check_outcome, content, diagnostics, load_all, tracks};

const PART: &str = r#"{ "duration": 99, "roles": { "a": { "position": [1, 2, 3] }, "b": { "parent": "a" } },
    "markers": [{ "time": 2, "name": "m", "hold": true, "loopFrom": 1 }],
    "tracks": [
        { "type": "transform", "target": "a", "position": { "x": [{ "time": 1, "value": 5, "outHandle": [1.5, 6] }] } },
        { "type": "audio", "cues": [{ "time": 1, "sound": "s", "duration": 2, "position": "a" }] },
        { "type": "sequence", "clips": [{ "start": 1, "sequence": { "tracks": [{ "type": "clip", "target": "a" }] } }] }] }"#;

#[test]
fn an_include_is_shifted_renamed_and_put_first() {
    let main = r#"{ "tracks": [{ "type": "fade" }], "roles": { "hero": { "parent": "ship" } },
        "include": [{ "file": "..\\parts\\./part.json", "start": 10, "roles": { "a": "hero", "b": "a" } }] }"#;
    let loaded = load_all(&[("scenes/main.json", main), ("parts/part.json", PART)]).unwrap();
    let draft = loaded.draft();

    let mut key = Key::new(11.0, 5.0);
    key.set_out_handle(Some(Handle::new(11.5, 6.0)));
    assert_eq!(*content!(draft, 0, Transform), TransformTrack::new("hero").position(VectorKeys::x([key])));
    assert_eq!(content!(draft, 1, Audio).cues, [AudioCue::new(11.0, "s").duration(2.0).at_role("hero")]);
    let child = &content!(draft, 2, Sequence).clips[0];
    assert_eq!(*child, SequenceClip::new(11.0, child.sequence.clone()).rename("a", "hero"));
    assert_eq!(draft.markers, [Marker::new(12.0, "m").loop_from(11.0)]);
    let hero = Role::new("hero").parent("ship").rest(Transform::at([1.0, 2.0, 3.0]));
    assert_eq!(draft.roles, [hero, Role::new("a").parent("hero")]);
    assert_eq!(draft.duration, Length::Auto);
    assert_eq!(loaded.files(), ["scenes/main.json", "parts/part.json"].map(PathBuf::from));
}

#[test]
fn origins_tell_own_from_included() {
    let main = r#"{ "include": [{ "file": "en.srt" }, { "file": "via.json" }], "tracks": [{ "type": "fade" }] }"#;
    let files = [
        ("main", main),
        ("en.srt", "00:01,0 --> 00:02,0\nHi"),
        ("via.json", r#"{ "include": [{ "file": "part" }] }"#),
        ("part", PART),
    ];
    let loaded = load_all(&files).unwrap();
    let told = loaded.provenances().tracks().iter().map(|origin| match origin {
        Provenance::Own { index, .. } => format!("own {index}"),
        Provenance::Included { include, file, .. } => format!("{include} {}", file.display()),
        _ => unreachable!(),
    });
    assert_eq!(told.collect::<Vec<_>>(), ["0 en.srt", "1 part", "1 part", "1 part", "own 0"]);
}

#[test]
fn a_problem_is_reported_once_in_the_file_that_has_it() {
    let main = r#"{ "include": [{ "file": "bad" }, { "file": "bad" }],
        "tracks": [{ "type": "sequence", "clips": [{ "sequence": "worse" }, { "sequence": "worse" }] }] }"#;
    let bad = "{ \"tracks\": [\n{ \"type\": \"camera\", \"fov\": 0 }] }";
    let outcome = load_all(&[("main", main), ("bad", bad), ("worse", &format!("\n{bad}"))]);
    check_outcome(&outcome, &[(2, "field of view"), (3, "field of view")]);
    assert_eq!(
        diagnostics(&outcome).iter().map(|found| found.file().to_str().unwrap()).collect::<Vec<_>>(),
        ["bad", "worse"]
    );
}

#[test]
fn a_child_file_is_read_once_and_may_be_of_any_kind() {
    let binary = Draft::new("door").duration(2.0).to_bytes().unwrap();
    let main =
        tracks(r#"{ "type": "sequence", "clips": [{ "sequence": "door" }, { "start": 3, "sequence": "./door" }] }"#);
    let loaded = load_all(&[("main", main.into_bytes()), ("door", binary)]).unwrap();
    let clips = content!(loaded.draft(), 0, Sequence).clips;
    assert!(Arc::ptr_eq(&clips[0].sequence, &clips[1].sequence));
    assert_eq!(loaded.sequence().duration(), Some(Time::from_secs(5)));
}

#[test]
fn a_cycle_is_named() {
    let child = tracks(r#"{ "type": "sequence", "clips": [{ "sequence": "../a" }] }"#);
    let outcome = load_all(&[("a", r#"{ "include": [{ "file": "sub/b" }] }"#), ("sub/b", &child)]);
    check_outcome(&outcome, &[(1, "cycle: a -> sub/b -> a")]);
}

#[test]
fn bad_references_are_errors_at_the_reference() {
    let cases = [
        (
            r#"{ "include": [{ "file": "gone" }], "tracks": [{ "type": "shots", "shots": [{ "time": 0, "camera": "A" }] }] }"#,
            "cannot read gone",
        ),
        (r#"{ "include": [{ "file": "https://example.invalid/a.json" }] }"#, "nothing is ever fetched"),
        (r#"{ "include": [{ "file": "part", "animation": 0 }] }"#, "only glTF"),
        (r#"{ "include": [{ "file": "part", "roles": { "A": "x" } }] }"#, "warning...did you mean \"a\""),
        (r#"{ "tracks": [{ "type": "subtitle", "file": "part" }] }"#, "not SRT or WebVTT"),
    ];
    for (main, words) in cases {
        check_outcome(&load_all(&[("main", main), ("part", PART)]), &[(1, words)]);
    }
}

#[test]
fn a_missing_file_is_listed_and_its_nearest_neighbour_suggested() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main"), r#"{ "include": [{ "file": "parts.json" }] }"#).unwrap();
    std::fs::write(folder.path().join("Part.json"), "{}").unwrap();
    let error = spark_formats::load(folder.path().join("main")).unwrap_err();
    assert_eq!(error.diagnostics()[0].help(), Some("did you mean \"Part.json\"?"));
    assert_eq!((&error.files()[1], error.io_kind()), (&folder.path().join("parts.json"), None));
    assert_eq!(
        spark_formats::load(folder.path().join("none")).unwrap_err().io_kind(),
        Some(std::io::ErrorKind::NotFound)
    );
}

#[test]
fn a_shifted_include_that_hides_an_earlier_one_is_pointed_out() {
    let axis = |axis| tracks(&format!(r#"{{ "type": "transform", "target": "a", "position": {{ "{axis}": 1 }} }}"#));
    let (x, y) = (axis("x"), axis("y"));
    let cases: [(_, &[_]); 4] = [
        (r#"{ "file": "x", "start": 1 }"#, &[(2, "warning...position of \"a\"...\"sequence\" track")]),
        (r#"{ "file": "x" }"#, &[]),
        (r#"{ "file": "y", "start": 1 }"#, &[]),
        (r#"{ "file": "x", "start": 1, "roles": { "a": "b" } }"#, &[]),
    ];
    for (second, expected) in cases {
        let main = format!("{{ \"include\": [{{ \"file\": \"x\", \"start\": 2 }},\n{second}] }}");
        check_outcome(&load_all(&[("main", &main), ("x", &x), ("y", &y)]), expected);
    }
}

#[test]
fn a_camera_that_shares_an_earlier_name_is_pointed_out() {
    let export = tracks(r#"{ "type": "camera", "name": "Camera" }"#);
    let main = |own: &str| format!("{{ \"include\": [{{ \"file\": \"export\" }}], \"tracks\": [\n{own}] }}");
    let outcome = |own| load_all(&[("main", main(own)), ("export", export.clone())]);
    check_outcome(&outcome(r#"{ "type": "camera", "name": "Camera", "fov": 20 }"#), &[(2, "warning...no shot shows")]);
    let by_language =
        r#"{ "type": "camera", "name": "B", "language": "en" }, { "type": "camera", "name": "B", "language": "de" }"#;
    check_outcome(&outcome(by_language), &[]);
}

#[test]
fn a_problem_that_an_include_causes_names_the_including_file() {
    let part = r#"{ "markers": [{ "time": 1, "name": "m" }] }"#;
    for includes in [r#"{ "file": "part", "start": -2 }"#, r#"{ "file": "part" }, { "file": "part" }"#] {
        let main = format!(r#"{{ "include": [{includes}] }}"#);
        check_outcome(&load_all(&[("main", &*main), ("part", part)]), &[(1, "error...how main includes it")]);
    }
}
