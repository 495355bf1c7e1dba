//! The gameplay camera, lenses, virtual roles and shakes, in each command's output.

use serde_json::{Value, json};

use crate::support::Folder;

#[track_caller]
fn assert_near(found: &Value, expected: &[f64]) {
    let numbers: Vec<_> = found.as_array().unwrap().iter().filter_map(Value::as_f64).collect();
    assert_eq!(numbers.len(), expected.len());
    assert!(numbers.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found} is not {expected:?}");
}

#[test]
fn a_blend_starts_from_the_consoles_camera() {
    let scene = r#"{ "duration": 4, "blendIn": 2, "tracks": [{ "type": "camera", "fov": 20 }] }"#;
    let script = "camera 4 3 0 1 0 0\nseq_play s\ntick 0\npose";
    let lines = Folder::new().with("s.json", scene).feed("console s.json --json", script).ok().json();
    let camera = &lines[0]["camera"];
    assert_near(&camera["position"], &[4.0, 3.0, 0.0]);
    assert_near(&camera["lookAt"], &[1.0, 0.0, 0.0]);
    assert_eq!(camera["fov"], 60);
    // A quarter turn to the left, and then an eighth down.
    let (sin, cos) = 22.5_f64.to_radians().sin_cos();
    assert_near(&camera["rotation"], &[-sin, cos, sin, cos].map(|part| part * 0.5_f64.sqrt()));
}

#[test]
fn a_bad_camera_command_says_why() {
    let refused = [
        ("camera 1 2 3", "usage: camera X Y Z LOOK_X LOOK_Y LOOK_Z"),
        ("camera 1 2 3 4 nan 6", r#""nan" is not a finite number"#),
        ("camera 1 2 3 1 2 3", "cannot look at the point where it stands"),
    ];
    for (line, message) in refused {
        Folder::new().feed("console intro.json", line).fails(1, message);
    }
}

fn folder() -> Folder {
    let scene = r#"{ "duration": 4, "aspect": 2.5, "roles": { "aim": { "virtual": true } }, "tracks": [
        { "type": "transform", "target": "hero", "position": [0, 0, -4] },
        { "type": "follow", "target": "aim", "of": ["hero"], "damping": 0.5 },
        { "type": "camera", "focus": "aim", "fStop": 2, "avoid": 0.25, "lookAt": "aim" },
        { "type": "shake", "rotation": 0, "at": "hero", "radius": 9 }] }"#;
    Folder::new().with("s.json", scene)
}

#[test]
fn sample_and_the_console_show_the_lens_and_no_virtual_role() {
    let sampled = folder().run("sample s.json --at 1 --json").ok().json();
    let recorded = folder().feed("console s.json --json", "seq_play s\ntick 1\npose").ok().json();
    for pose in [&sampled[0], &recorded[0]] {
        assert_eq!(["focus", "fStop", "aspect"].map(|field| pose["camera"][field].as_f64()), [4.0, 2.0, 2.5].map(Some));
        assert_eq!(Vec::from_iter(pose["entities"].as_object().unwrap().keys()), ["hero"]);
    }
    let world = folder().run("sample s.json --at 1 --world --json").ok().json();
    assert_eq!(world[0]["entities"]["aim"]["position"], json!([0, 0, -4]));
}

#[test]
fn info_lists_virtual_roles_follows_and_shakes() {
    let info = &folder().run("info s.json --json").ok().json()[0];
    assert_eq!([&info["aspect"], &info["virtualRoles"]], [&json!(2.5), &json!(["aim"])]);
    let words = folder().run("info s.json").ok().stdout;
    for line in [
        r#"target "aim", of ["hero"], damping 0.5, 1 source"#,
        r#"focus "aim", avoid 0.25"#,
        r#"frequency 10, at "hero", radius 9"#,
    ] {
        assert!(words.contains(line), "{words}");
    }
}

#[test]
fn a_render_is_as_wide_as_the_files_aspect() {
    let folder = folder();
    folder.run("render s.json -o s.svg").ok();
    assert!(String::from_utf8(folder.read("s.svg")).unwrap().contains(r#"width="900" height="360""#));
}
