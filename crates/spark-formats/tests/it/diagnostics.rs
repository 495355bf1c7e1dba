//! Errors and warnings about sequence JSON: what they say and where they point.

use spark_formats::JsonStep;

use crate::support::{check, load, tracks};

#[test]
fn problems_of_reading_and_of_building_come_in_one_pass() {
    let text = r#"{ "nmae": "x",
        "markers": [{ "time": 1, "name": "outro" },
            { "time": 0, "goto": "outor" }],
        "tracks": [
            { "type": "camera", "name": "Wide", "fov": 200 },
            { "type": "shots", "shots": [{ "time": 0, "camera": "wide" }] },
            { "type": "transform", "target": "a", "position": { "y": [
                { "time": "soon", "value": 0 },
                { "time": 0, "value": 0, "easing": "easeOutBonce" },
                { "time": -1, "value": 0, "interp": "smoth" },
                { "time": -2, "value": 0 }] } }] }"#;
    let expected = [
        (1, "unknown field \"nmae\"...did you mean \"name\""),
        (3, "no marker...did you mean \"outro\""),
        (5, "field of view"),
        (6, "no camera...did you mean \"Wide\""),
        (8, "not a time"),
        (9, "unknown easing...\"easeOutBounce\""),
        (10, "negative"),
        (10, "unknown interpolation...\"smooth\""),
        (11, "negative"),
    ];
    check(text, &expected);
}

#[test]
fn what_could_not_be_read_causes_no_second_error() {
    let text = r#"{ "type": "camra", "name": "A" },
        { "type": "shots", "shots": [{ "time": 0, "camera": "A" }] },
        { "type": "transform", "target": "a", "path": { "points": [[0, 0, 0], [1, 1]], "progress": [{ "time": 0 }] } }"#;
    check(
        tracks(text),
        &[(1, "did you mean \"camera\""), (3, "a list of 3 numbers"), (3, "needs the field \"value\"")],
    );
}

#[test]
fn a_problem_in_camera_keys_points_at_the_key_that_was_written() {
    let camera = r#"{ "type": "camera", "keys": [
        { "time": 0, "position": [0, 0, 0] },
        { "time": 1, "fov": 40 },
        { "time": 2, "position": [0, 0, 1] },
        { "time": 3, "fov": 400 }] }"#;
    let error = load(tracks(camera)).unwrap_err();
    let field = |name: &str| JsonStep::Field(name.into());
    let [only] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(only.line(), Some(5));
    assert_eq!(only.json_path(), [field("tracks"), JsonStep::Index(0), field("keys"), JsonStep::Index(3)]);
    assert_eq!(error.draft().map(|(draft, _)| draft.tracks.len()), Some(1));
}

#[test]
fn problems_are_found_inside_children_and_roles() {
    let text = r#"{ "roles": { "free": {},
        "a": { "parent": "a" } },
        "tracks": [{ "type": "sequence", "clips": [{ "sequence": { "tracks": [{ "type": "event", "cues": [
            { "time": 0, "name": "fine" },
            { "time": -1, "name": "early" }] }] } }] }] }"#;
    check(text, &[(2, "error"), (5, "negative")]);
}

#[test]
fn a_draft_that_was_only_partly_read_is_not_handed_out() {
    assert!(load(tracks(r#"{ "type": "fade", "keys": [{ "time": 0 }] }"#)).unwrap_err().draft().is_none());
}

#[test]
fn bad_syntax_is_named() {
    let cases = [
        ("{ \"name\": \"a\"\n \"fps\": 24 }", 1, "comma is missing"),
        ("{\n \"fps\": NaN }", 2, "finite"),
        ("{ \"fps\": .5 }", 1, "like `0.5`"),
        ("{ \"fps\": 024 }", 1, "like `0.5`"),
        ("{ \"cutscene\": True }", 1, "small letters"),
        ("{ \"duration\": 1,5 }", 1, "point, not a comma"),
        ("{ \"duration\": \"1,5\" }", 1, "decimal point"),
        ("{ \"duration\": 1e30 }", 1, "beyond the range"),
        ("{ name: \"a\" }", 1, "double quotes"),
        ("{ “name”: \"a\" }", 1, "straight double quotes"),
        ("{ \"name\": \"a\n\" }", 1, "not closed"),
        ("{ \"name\": \"C:\\data\" }", 1, "backslash"),
        ("{ \"name\": \"\\ud800\" }", 1, "escape"),
        ("{ \"tracks\": [\n{ \"type\": \"fade\" }\n}", 3, "line 1 is still open"),
        ("{\n \"tracks\": [", 2, "ends before this `[`"),
        ("{ /* }", 1, "never closed"),
        ("{}\n}", 2, "stray bracket"),
        ("{ \"fps\": 24,\n \"fps\": 25 }", 2, "given twice"),
        ("{\n<<<<<<< HEAD\n}", 2, "merge conflict"),
        ("{ \"version\": 2, \"novel\": 1 }", 1, "version 2"),
        (" \n", 0, "empty"),
        ("BLENDER-v300", 0, "export the scene as glTF"),
        ("version https://git-lfs.github.com/spec/v1", 0, "git lfs pull"),
        ("Dear diary", 0, "no kind of file"),
    ];
    for (text, line, words) in cases {
        check(text, &[(line, words)]);
    }
}

#[test]
fn wrong_shapes_say_what_to_write() {
    let cases = [
        (r#"{ "Type": "fade" }"#, "did you mean \"type\""),
        (r#"{ "type": "transform", "target": "a", "translation": [0, 0, 0] }"#, "did you mean \"position\""),
        (r#"{ "type": "transform", "target": "a", "scale": { "time": 0, "value": 1 } }"#, "put it in a list"),
        (r#"{ "type": "camera", "fov": 1e39 }"#, "finite"),
        (r#"{ "type": "camera", "fov": 50, "keys": [{ "time": 0, "fov": 40 }] }"#, "both here and in \"keys\""),
        (r#"{ "type": "camera", "keys": [{ "time": 0, "lookAt": "hero" }] }"#, "give the track a \"lookAt\""),
        (r#"{ "type": "property", "target": "a", "property": "color", "keys": "redd" }"#, "not a colour"),
        (r#"{ "type": "subtitle", "cues": [], "file": "a.srt" }"#, "not both"),
        (r#"{ "type": "fade", "keys": [{ "time": 0, "opacity": 1, "easing": "steps(0)" }] }"#, "easing"),
    ];
    for (track, words) in cases {
        check(tracks(track), &[(1, words)]);
    }
}

#[test]
fn a_word_with_a_meaning_of_its_own_is_not_taken_for_a_slip() {
    let property = |field| tracks(&format!(r#"{{ "type": "property", "target": "a", "property": "p", {field} }}"#));
    let cases = [
        (tracks(r#"{ "type": "camera", "rotation": [0, 90, 0] }"#), "mean \"quaternion\""),
        (tracks(r#"{ "type": "camera", "Rotaton": [0, 90, 0] }"#), "mean \"quaternion\""),
        (tracks(r#"{ "type": "camera", "positon": [0, 90, 0] }"#), "mean \"position\""),
        (r#"{ "roles": { "a": { "rotation": [0, 90, 0] } } }"#.into(), "mean \"quaternion\""),
        (tracks(r#"{ "type": "camera", "keys": [{ "time": 0, "fov": 9, "rotation": 1 }] }"#), "the choices are"),
        (tracks(r#"{ "type": "transform", "target": "a", "location": [0, 0, 0] }"#), "mean \"position\""),
        (tracks(r#"{ "type": "camera", "scale": 2 }"#), "the choices are"),
        (tracks(r#"{ "type": "fade", "blend": "add" }"#), "the choices are"),
        (property(r#""value": 1"#), "mean \"keys\""),
        (property(r#""values": [1]"#), "mean \"keys\""),
        (property(r#""color": "red""#), "the choices are"),
        (property(r#""valuetype": "text""#), "mean \"valueType\""),
        (tracks(r#"{ "type": "event", "cues": [{ "time": 0, "name": "e", "duration": 1 }] }"#), "the choices are"),
        (tracks(r#"{ "type": "span", "spans": [{ "start": 0, "name": "e", "duration": 1 }] }"#), "mean \"end\""),
        (tracks(r#"{ "type": "attach", "target": "a", "spans": [{ "start": 0, "parent": "b" }] }"#), "mean \"to\""),
    ];
    for (text, words) in cases {
        check(text, &[(1, words)]);
    }
}

#[test]
fn what_is_legal_but_surely_a_mistake_gets_a_warning() {
    let text = r#"{ "duration": 5, "loopCount": 3,
        "markers": [{ "time": 1, "skippable": false }],
        "tracks": [
            { "type": "fade", "keys": [{ "time": 1, "opacity": 0, "easing": "easeIn" },
                { "time": 0, "opacity": 1, "easing": "easeIn" }] },
            { "type": "event", "cues": [{ "time": 5, "name": "in time" },
                { "time": 6, "name": "late" }, { "time": 7, "name": "later" }] },
            { "type": "subtitle", "cues": [{ "start": 0, "end": 0.5, "text": "Far too many words for half a second." }] },
            { "type": "property", "target": "a", "property": "p", "keys": "0.5" },
            { "type": "property", "target": "a", "property": "q", "keys": "red" },
            { "type": "fade", "keys": [{ "time": 0, "opacity": 1, "color": [255, 128, 0] }] }] }"#;
    let expected = [
        (1, "warning...does not loop"),
        (2, "warning...does not hold"),
        (4, "warning...last key"),
        (7, "warning...past the duration...1 more"),
        (8, "warning...too fast to read"),
        (9, "warning...in quotes"),
        (10, "warning...read as colours"),
        (11, "warning...not to 255"),
    ];
    check(text, &expected);
    assert!(load(text).is_ok());
}

#[test]
fn the_marks_line_up_under_wide_letters_and_tabs() {
    let error = load("{\r\t\"name\": \"船長\", \"fsp\": 1 }").unwrap_err();
    let expected = r#"error: unknown field "fsp" in a sequence
 --> test:2:16
  |
2 |     "name": "船長", "fsp": 1 }
  |                     ^^^^^
  = help: did you mean "fps"?"#;
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_long_line_is_cut_to_the_place() {
    let error = load(format!(r#"{{ "name": "{}", "oops": 1 }}"#, "é".repeat(100_000))).unwrap_err();
    assert_eq!(error.diagnostics()[0].column(), Some(100_015));
    assert!(error.to_string().len() < 1000 && error.to_string().contains("…éé"), "{error}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let shown = load("{ \"\u{1b}[2J\u{9b}\u{202e}\\u0007\": 1 }").unwrap_err().to_string();
    assert!(
        shown.contains("\\u{1b}[2J") && shown.chars().all(|letter| letter == '\n' || (' '..='~').contains(&letter)),
        "{shown:?}"
    );
}

#[test]
fn a_marker_holds_only_if_it_says_so_and_should_not_share_a_gotos_time() {
    check(r#"{ "markers": [{ "time": 2, "loopFrom": 1 }] }"#, &[(1, "error...holds")]);
    let shared = r#"{ "duration": 9, "markers": [{ "time": 2, "goto": "end" },
        { "time": 2, "name": "fight" }] }"#;
    check(shared, &[(2, "warning...straight on")]);
}

#[test]
fn a_wrong_tangent_is_an_error_only_where_it_is_used() {
    for (interp, words) in [("linear", "warning...ignored"), ("hermite", "error...list of 3")] {
        let keys = format!(
            r#"[{{ "time": 0, "value": [0, 0, 0], "interp": "{interp}" }}, {{ "time": 1, "value": [1, 1, 1], "inTangent": 0 }}]"#
        );
        check(tracks(&format!(r#"{{ "type": "transform", "target": "a", "position": {keys} }}"#)), &[(1, words)]);
    }
    let property = r#"{ "type": "property", "target": "a", "property": "p", "after": "hold", "count": 2,
        "keys": [{ "time": 0, "value": [1, 2], "outTangent": 0 }] }"#;
    check(tracks(property), &[(1, "warning...does not repeat")]);
}
