//! Composing, lenses, aiming, following and shake in sequence JSON, and the warning about planes in every format.

use std::sync::Arc;

use spark_formats::to_json;
use spark_sequencer::*;

use crate::support::{check, check_outcome, content, draft, load, load_all, tracks};

fn camera_with(fields: &str) -> String {
    tracks(&format!(r#"{{ "type": "camera", {fields} }}"#))
}

fn shot_with(fields: &str) -> String {
    tracks(&format!(r#"{{ "type": "camera" }}, {{ "type": "shots", "shots": [{{ "time": 0, {fields} }}] }}"#))
}

fn follow_with(fields: &str) -> String {
    tracks(&format!(r#"{{ "type": "follow", "target": "a", {fields} }}"#))
}

fn ratio(numerator: i64, denominator: i64) -> Option<Ratio> {
    Ratio::new(numerator, denominator).ok()
}

#[test]
fn the_fields_read_as_the_builders_make_them() {
    let read = draft(
        r#"{ "aspect": 2.4, "roles": { "rig": { "virtual": true } }, "tracks": [
            { "type": "camera", "name": "A", "lookAt": { "role": "a", "offset": [0, 2, 0], "upright": true },
              "screen": [0.25, -0.5], "frame": { "roles": { "b": 2, "a": 1 }, "fill": 0.5 }, "avoid": 0.25,
              "focalLength": 50, "sensorWidth": 24, "focus": "a", "fStop": 2, "aspect": "4/3" },
            { "type": "shots", "shots": [{ "time": 0, "gameplay": true },
                { "time": 1, "camera": "A", "gameplay": false, "blend": 2, "path": "orbit" }] },
            { "type": "follow", "target": "rig", "of": ["a", { "role": "b", "offset": [0, 1, 0], "weight": 2 }],
              "damping": "15f" },
            { "type": "shake", "rotation": 2, "position": 0.5, "frequency": 8, "seed": 3, "at": "a", "radius": 9 },
            { "type": "transform", "target": "a",
              "path": { "points": [[0, 0, 0], [1, 0, 0]], "progress": 0, "orient": true, "upright": false } }] }"#,
    );
    assert_eq!(read.aspect, ratio(12, 5));
    assert_eq!(read.roles, [Role::new("rig").virtual_only()]);
    let composed = CameraTrack::new()
        .look_at(Aim::new("a").offset([0.0, 2.0, 0.0]).upright())
        .screen([(0.0, [0.25, -0.5])])
        .frame(Framing::new().role("b", 2.0).role("a", 1.0).fill(0.5))
        .avoid(0.25);
    let lensed = composed.focal_length([(0.0, 50.0)]).sensor_width(24.0).focus_on("a").f_stop([(0.0, 2.0)]);
    assert_eq!(*content!(read, 0, Camera), lensed.aspect(Ratio::new(4, 3).unwrap()));
    let orbit = Shot::new(1.0, "A").blend(2.0, Easing::LINEAR).orbit();
    assert_eq!(content!(read, 1, Shots).shots, [Shot::gameplay(0.0), orbit]);
    let weighted = FollowSource::new("b").offset([0.0, 1.0, 0.0]).weight(2.0);
    assert_eq!(content!(read, 2, Follow), FollowTrack::new("rig").of("a").of(weighted).damping(0.5));
    let shake = ShakeTrack::new().rotation([(0.0, 2.0)]).position([(0.0, 0.5)]).frequency(8.0).seed(3);
    assert_eq!(content!(read, 3, Shake), shake.at_role("a", 9.0));
    let path = Path::new([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0]], [(0.0, 0.0)]).orient_freely();
    assert_eq!(content!(read, 4, Transform).path, Some(path));
}

#[test]
fn a_focus_in_quotes_is_a_role_unless_it_is_a_number() {
    let lens = CameraTrack::new().f_stop([(0.0, 2.0)]);
    for (focus, expected) in [
        ("5", lens.clone().focus([(0.0, 5.0)])),
        (r#""5""#, lens.clone().focus([(0.0, 5.0)])),
        (r#""hero""#, lens.clone().focus_on("hero")),
        (r#""infinity""#, lens.clone().focus_on("infinity")),
        (r#"{ "role": "5" }"#, lens.clone().focus_on("5")),
    ] {
        let read = draft(camera_with(&format!(r#""fStop": 2, "focus": {focus}"#)));
        assert_eq!(*content!(read, 0, Camera), expected, "{focus}");
        assert_eq!(draft(to_json(&read)), read, "{focus}");
    }
}

#[test]
fn a_camera_with_a_focus_role_and_a_distance_does_not_lose_one_in_silence() {
    let both = Draft::new("both").track("", CameraTrack::new().focus_on("a").focus([(0.0, 2.0)]));
    assert!(load(to_json(&both)).unwrap_err().to_string().contains("\"focus\" is given twice"));
}

#[test]
fn wrong_shapes_and_names_say_what_to_write() {
    let cases = [
        (r#"{ "aspect": "16:9" }"#.into(), "like \"16/9\""),
        (r#"{ "aspectRatio": 2 }"#.into(), "did you mean \"aspect\""),
        (camera_with(r#""lookAt": { "target": "a" }"#), "in a look-at...did you mean \"role\""),
        (camera_with(r#""lookAt": { "offset": [0, 1, 0] }"#), "a look-at needs the field \"role\""),
        (camera_with(r#""lookAt": { "role": "a", "position": [0, 1, 0] }"#), "did you mean \"offset\""),
        (camera_with(r#""lookAt": { "key": [], "after": "repeat" }"#), "in a curve...did you mean \"keys\""),
        (camera_with(r#""lookAt": "a", "screen": [0, 0, 0]"#), "a list of 2 numbers"),
        (camera_with(r#""frame": { "roles": ["a"] }"#), "{ \"hero\": 1 }"),
        (camera_with(r#""frame": { "roles": { "a": "big" } }"#), "expected a number"),
        (camera_with(r#""frame": { "targets": { "a": 1 } }"#), "did you mean \"roles\""),
        (camera_with(r#""focus": "1,5", "fStop": 2"#), "decimal point"),
        (camera_with(r#""focus": 3, "aperture": 2"#), "did you mean \"fStop\""),
        (camera_with(r#""focusDistance": 3, "fStop": 2"#), "did you mean \"focus\""),
        (shot_with(r#""blend": 1"#), "needs the field \"camera\"...\"gameplay\": true"),
        (shot_with(r#""gameplay": false"#), "needs the field \"camera\""),
        (shot_with(r#""gameplay": "yes""#), "true or false"),
        (shot_with(r#""gamepaly": true"#), "did you mean \"gameplay\""),
        (shot_with(r#""gameplay": true, "camera": """#), "no camera of its own"),
        (shot_with(r#""gameplay": true, "path": "orbits""#), "did you mean \"orbit\""),
        (follow_with(r#""of": "b""#), "[\"hero\"]"),
        (follow_with(r#""of": [3]"#), "a role's name, or"),
        (follow_with(r#""sources": ["b"]"#), "did you mean \"of\""),
        (follow_with(r#""of": ["b"], "lag": 1"#), "did you mean \"damping\""),
        (tracks(r#"{ "type": "shake", "amplitude": 1 }"#), "did you mean \"rotation\""),
    ];
    for (text, words) in cases {
        check(text, &[(1, words)]);
    }
}

#[test]
fn a_time_on_a_camera_is_not_taken_for_its_frame() {
    let error = load(camera_with(r#""start": 1"#)).unwrap_err();
    assert!(!error.to_string().contains("did you mean"), "{error}");
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    let text = r#"{ "tracks": [{ "type": "camera", "name": "A", "sensorWidth": 24,
        "focus": "a" }, { "type": "camera",
        "fStop": 2, "path": { "points": [[0, 0, 0], [1, 0, 0]], "progress": 0,
        "upright": false } },
        { "type": "shots", "shots": [{ "time": 0, "camera": "A", "path": "orbit" },
        { "time": 1, "camera": "A", "path": "orbit", "blend": 0 }] },
        { "type": "camera", "frame": { "roles": { "a": 1, "a": 2 } } }] }"#;
    let expected = [
        (1, "warning...without a focal length"),
        (2, "warning...without an f-stop"),
        (3, "warning...without a focus"),
        (4, "warning...\"orient\": true"),
        (5, "warning...orbit on a cut"),
        (6, "warning...orbit on a cut"),
        (7, "warning...framed twice"),
    ];
    check(text, &expected);
}

#[test]
fn the_problems_of_building_point_at_their_values() {
    let lens = |fields: &str| camera_with(&format!(r#""lookAt": "a", {fields}"#));
    let chain =
        r#"{ "type": "follow", "target": "a", "of": ["b"] }, { "type": "follow", "target": "c", "of": @["b", "a"] }"#;
    // An @ stands before the value that has the problem.
    let cases = [
        r#"{ "aspect": @0 }"#.into(),
        r#"{ "roles": { "a": { "spawn": { "prefab": "p" }, "virtual": @true } } }"#.into(),
        lens(r#""aspect": @"-4/3""#),
        lens(r#""avoid": @-1"#),
        lens(r#""focalLength": [{ "time": 0, "value": 50 }, @{ "time": 1, "value": 0 }]"#),
        lens(r#""focalLength": 50, "sensorWidth": @0"#),
        lens(r#""fov": 40, "focalLength": @50"#),
        lens(r#""focus": @0, "fStop": 2"#),
        lens(r#""focus": 2, "fStop": { "keys": [@{ "time": 0, "value": -1 }] }"#),
        lens(r#""screen": [{ "time": 0, "value": [0, 0] }, @{ "time": -1, "value": [0, 0] }]"#),
        camera_with(r#""screen": @[0.5, 0]"#),
        lens(r#""frame": { "roles": { "a": 1 }, "fill": @0 }"#),
        lens(r#""frame": { "roles": @{} }"#),
        lens(r#""frame": { "roles": { "gone": null, "a": 1, "b": @0 } }"#),
        follow_with(r#""of": @[]"#),
        follow_with(r#""of": ["b", @""]"#),
        follow_with(r#""of": ["b", { "role": "c", "weight": @0 }]"#),
        follow_with(r#""of": ["b"], "damping": @4.5"#),
        tracks(chain),
        tracks(r#"{ "type": "shake", "at": "a", "radius": @0 }"#),
        tracks(r#"{ "type": "shake", "rotation": [{ "time": 0, "value": 1 }, @{ "time": -1, "value": 1 }] }"#),
        tracks(
            r#"{ "type": "camera", "name": "A" }, { "type": "shots", "shots": [{ "time": 0, "camera": "A", "gameplay": @true }] }"#,
        ),
    ];
    for marked in cases {
        let error = load(marked.replace('@', "")).expect_err(&marked);
        let places: Vec<_> = error.diagnostics().iter().map(|one| (one.line(), one.column())).collect();
        assert_eq!(places, [(Some(1), marked.find('@').map(|index| index + 1))], "{marked}\n{error}");
    }
}

#[test]
fn a_near_plane_beyond_the_far_one_gets_a_warning_in_every_format() {
    let words = "warning...near plane, 10, is at or beyond the far plane, 5";
    let json = camera_with("\"far\": 5,\n\"near\": 10");
    check(&json, &[(2, words)]);
    check(draft(&json).to_bytes().unwrap(), &[(0, words)]);
    check("{ \"camera\":\n{ \"near\": 10, \"far\": 5 } }", &[(2, words)]);
    let gltf = r#"{ "asset": { "version": "2.0" }, "nodes": [{ "camera": 0 }], "cameras": [
        { "type": "perspective", "perspective": { "yfov": 1, "znear": 10, "zfar": 5 } }] }"#;
    check(gltf, &[(2, words)]);

    let parent = tracks(r#"{ "type": "sequence", "clips": [{ "sequence": "child" }, { "sequence": "child" }] }"#);
    let outcome = load_all(&[("parent", &parent), ("child", &json)]);
    check_outcome(&outcome, &[(2, words)]);
    check(outcome.unwrap().draft().to_bytes().unwrap(), &[(0, words)]);
}

#[test]
fn moving_planes_are_compared_at_the_same_time() {
    let planes = |near: [u32; 2], far: [u32; 2], interp: &str| {
        let keys = |[from, to]: [u32; 2], interp: &str| {
            format!(r#"[{{ "time": 0, "value": {from}, "interp": "{interp}" }}, {{ "time": 2, "value": {to} }}]"#)
        };
        camera_with(&format!(r#""near": {}, "far": {}"#, keys(near, "linear"), keys(far, interp)))
    };
    check(planes([1, 50], [10, 100], "linear"), &[]);
    check(planes([1, 50], [100, 10], "linear"), &[(1, "warning...sees nothing at 2s")]);
    check(planes([1, 50], [10, 100], "step"), &[(1, "warning...far plane, 10")]);
}

#[test]
fn an_include_shifts_and_renames_all_that_cameras_refer_to() {
    let part = r#"{ "roles": { "r": { "virtual": true } }, "tracks": [
        { "type": "camera", "lookAt": { "role": "a" }, "screen": [0.5, 0], "frame": { "roles": { "a": 1 } },
          "focalLength": 50, "focus": "a", "fStop": 2 },
        { "type": "follow", "target": "r", "of": ["a"], "damping": 1 },
        { "type": "shake", "rotation": 1, "position": 2, "at": "a", "radius": 5 }] }"#;
    let main = r#"{ "include": [{ "file": "part", "start": 10, "roles": { "a": "hero", "r": "rig" } }] }"#;
    let loaded = load_all(&[("main", main), ("part", part)]).unwrap();
    let read = loaded.draft();

    assert_eq!(read.roles, [Role::new("rig").virtual_only()]);
    let camera = CameraTrack::new().look_at(Aim::new("hero")).screen([(10.0, [0.5, 0.0])]).focus_on("hero");
    let camera = camera.frame(Framing::new().role("hero", 1.0)).focal_length([(10.0, 50.0)]).f_stop([(10.0, 2.0)]);
    assert_eq!(*content!(read, 0, Camera), camera);
    assert_eq!(content!(read, 1, Follow), FollowTrack::new("rig").of("hero").damping(1.0));
    let shake = ShakeTrack::new().rotation([(10.0, 1.0)]).position([(10.0, 2.0)]).at_role("hero", 5.0);
    assert_eq!(content!(read, 2, Shake), shake);
}

#[test]
fn a_role_stays_virtual_until_the_including_file_says_otherwise() {
    let rig = r#"{ "roles": { "a": { "virtual": true } } }"#;
    let posed = r#"{ "roles": { "a": { "position": [1, 2, 3] } } }"#;
    for (rest, is_virtual) in [
        (r#"{ "file": "posed" }]"#, true),
        (r#"], "roles": { "a": { "parent": "b" } }"#, true),
        (r#"], "roles": { "a": { "virtual": false } }"#, false),
    ] {
        let main = format!(r#"{{ "include": [{{ "file": "rig" }}, {rest} }}"#);
        let loaded = load_all(&[("main", &*main), ("rig", rig), ("posed", posed)]).unwrap();
        assert_eq!(loaded.draft().roles[0].is_virtual, is_virtual, "{rest}");
    }
}

#[test]
fn a_shifted_follow_that_hides_an_earlier_include_is_pointed_out() {
    let main = r#"{ "include": [{ "file": "keyed" }, { "file": "follow", "start": 5 }] }"#;
    let keyed = tracks(r#"{ "type": "transform", "target": "a", "position": [1, 2, 3] }"#);
    let outcome = load_all(&[("main", main), ("keyed", &keyed), ("follow", &follow_with(r#""of": ["b"]"#))]);
    check_outcome(&outcome, &[(1, "warning...the position of \"a\"")]);
}

#[test]
fn an_included_files_aspect_stays_with_its_cameras_and_children() {
    let main = r#"{ "aspect": 1, "include": [{ "file": "wide" }, { "file": "plain" }],
        "tracks": [{ "type": "sequence", "clips": [{ "sequence": "plain" }] }] }"#;
    let wide = r#"{ "aspect": 3, "tracks": [{ "type": "camera" }, { "type": "camera", "aspect": 2 },
        { "type": "sequence", "clips": [{ "sequence": "plain" }, { "sequence": "plain" }, { "sequence": { "aspect": 4 } }] }] }"#;
    let loaded = load_all(&[("main", main), ("wide", wide), ("plain", &camera_with(r#""fov": 40"#))]).unwrap();
    let read = loaded.draft();

    assert_eq!(read.aspect, ratio(1, 1));
    assert_eq!([0, 1, 3].map(|track| content!(read, track, Camera).aspect), [ratio(3, 1), ratio(2, 1), None]);
    let clips = content!(read, 2, Sequence).clips;
    assert_eq!([0, 1, 2].map(|clip| clips[clip].sequence.aspect), [ratio(3, 1), ratio(3, 1), ratio(4, 1)]);
    assert!(Arc::ptr_eq(&clips[0].sequence, &clips[1].sequence));
    assert_eq!(content!(read, 4, Sequence).clips[0].sequence.aspect, None);
}

#[test]
fn an_included_files_bad_aspect_is_reported_where_it_was_written() {
    let part = "{ \"tracks\": [{ \"type\": \"camera\" }],\n\"aspect\": 0 }";
    let outcome = load_all(&[("main", r#"{ "include": [{ "file": "part" }] }"#), ("part", part)]);
    check_outcome(&outcome, &[(2, "error...above 0")]);
}
