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
fn a_layer_hides_an_earlier_include_only_if_nothing_shows_through_it() {
    let layer =
        |fields| tracks(&format!(r#"{{ "type": "transform", "target": "a", "position": [1, 2, 3], {fields} }}"#));
    let main = r#"{ "include": [{ "file": "under" }, { "file": "over", "start": 5 }] }"#;
    for (fields, hides) in [
        (r#""blend": "add""#, false),
        (r#""start": 0"#, false),
        (r#""blendIn": 1"#, false),
        (r#""weight": 0.5"#, false),
        (r#""weight": [{ "time": 1, "value": 1 }, { "time": 0, "value": 0 }]"#, false),
        (r#""weight": [{ "time": 1, "value": 0 }, { "time": 0, "value": 1 }]"#, true),
        (r#""end": 2, "blendOut": 1"#, true),
    ] {
        let outcome = load_all(&[("main", main), ("under", &layer(r#""start": 1"#)), ("over", &layer(fields))]);
        check_outcome(&outcome, if hides { &[(1, "warning...hides an earlier")] } else { &[] });
    }
    let scale = tracks(r#"{ "type": "timeScale", "keys": 0.5 }"#);
    check_outcome(&load_all(&[("main", main), ("under", &scale), ("over", &scale)]), &[(1, "warning...time scale")]);
}

#[test]
fn an_include_shifts_and_renames_spawns_layers_attachments_and_spans() {
    let part = r#"{ "roles": { "a": { "spawn": { "prefab": "a", "end": 4 } } }, "tracks": [
        { "type": "property", "target": "a", "property": "p", "keys": 1, "blendIn": 1, "end": 3, "weight": 0.5 },
        { "type": "attach", "target": "b", "spans": [{ "start": 1, "end": 2, "to": "a", "blendIn": 0.5 }] },
        { "type": "span", "spans": [{ "start": 1, "end": 2, "name": "a", "target": "a", "values": { "a": 7 } }] },
        { "type": "sequence", "clips": [{ "offset": 1, "rate": [{ "time": 1, "value": 2 }], "sequence": { "duration": 5 } }] }] }"#;
    let main = r#"{ "include": [{ "file": "part", "start": 10, "roles": { "a": "guard", "b": "sword" } }] }"#;
    let loaded = load_all(&[("main", main), ("part", part)]).unwrap();
    let draft = loaded.draft();

    assert_eq!(draft.roles, [Role::new("guard").spawn(Spawn::new("a").start(10.0).end(14.0))]);
    let layer = TrackLayer::new().start(10.0).end(13.0).blend_in(1.0).weight([(10.0, 0.5)]);
    assert_eq!(content!(draft, 0, Property).layer, layer);
    let attachment = Attachment::new(11.0, "guard").end(12.0).blend_in(0.5);
    assert_eq!(content!(draft, 1, Attach), AttachTrack::new("sword").span(attachment));
    assert_eq!(
        content!(draft, 2, Span).spans,
        [SpanCue::new(11.0, 12.0, "a").target("guard").number("a", [(0.0, 7.0)])]
    );
    let child = &content!(draft, 3, Sequence).clips[0];
    assert_eq!(*child, SequenceClip::new(10.0, child.sequence.clone()).offset(1.0).rate_curve([(1.0, 2.0)]));
}

#[test]
fn a_role_that_is_given_again_keeps_its_spawn_unless_it_has_another() {
    let spawned = r#"{ "roles": { "a": { "spawn": { "prefab": "old", "start": 1 } } } }"#;
    let posed = r#"{ "roles": { "a": { "position": [1, 2, 3] } } }"#;
    let old = Spawn::new("old").start(1.0);
    let cases: [(_, _, &[_]); 5] = [
        (r#"{ "file": "posed" }]"#, old.clone(), &[]),
        (r#"{ "file": "spawned" }]"#, old.clone(), &[]),
        (r#"], "roles": { "a": { "parent": "b" } }"#, old.clone(), &[]),
        (r#"], "roles": { "a": { "spawn": { "prefab": "new" } } }"#, Spawn::new("new"), &[]),
        (r#"{ "file": "spawned", "start": 5 }]"#, old.start(6.0), &[(2, "warning...earlier spawn is lost")]),
    ];
    for (rest, spawn, expected) in cases {
        let main = format!("{{ \"include\": [{{ \"file\": \"spawned\" }},\n{rest} }}");
        let outcome = load_all(&[("main", &*main), ("spawned", spawned), ("posed", posed)]);
        check_outcome(&outcome, expected);
        assert_eq!(outcome.unwrap().draft().roles[0].spawn, Some(spawn), "{rest}");
    }
}

#[test]
fn a_spawn_that_is_taken_over_is_reported_where_it_was_written() {
    let main = r#"{ "duration": 1, "include": [{ "file": "part" }], "roles": { "a": { "parent": "b" } } }"#;
    let part = "{ \"roles\": { \"a\": { \"spawn\": { \"prefab\": \"p\",\n\"start\": 2,\n\"end\": 1 } } } }";
    let outcome = load_all(&[("main", main), ("part", part)]);
    check_outcome(&outcome, &[(2, "warning...never reached"), (3, "error")]);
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
