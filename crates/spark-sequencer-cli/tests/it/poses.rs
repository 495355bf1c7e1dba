use serde_json::json;

use crate::support::Folder;

#[test]
fn times_take_any_form_and_are_clamped() {
    let poses = Folder::new().run("sample intro.json --at -1,1250ms,75f,1:00 --json").ok().json();
    let times: Vec<_> = poses.iter().map(|pose| pose["time"].as_f64().unwrap()).collect();
    assert_eq!(times, [0.0, 1.25, 2.5, 6.0]);
    assert_eq!(poses[1]["entities"]["npc"]["position"], json!([7.5, 0, 1.5]));
    assert_eq!(poses[1]["subtitles"], json!([{ "text": "Welcome to SparkCity.", "speaker": "Narrator" }]));
    assert!(poses[1]["entities"]["npc"].get("scale").is_none());
}

#[test]
fn numbers_have_their_shortest_form() {
    let scene = r#"{ "tracks": [{ "type": "transform", "target": "e", "position": [0.1, 2, 1e-20] }] }"#;
    let run = Folder::new().with("s.json", scene).run("sample s.json --at 0 --json").ok();
    assert!(run.stdout.contains(r#""position":[0.1,2,1e-20]"#), "{}", run.stdout);
}

#[test]
fn world_gives_every_role_through_its_parents() {
    let scene = r#"{ "roles": { "hat": { "parent": "head", "position": [0, 1, 0] } },
        "tracks": [{ "type": "transform", "target": "head", "position": [3, 0, 0] }] }"#;
    let folder = Folder::new().with("s.json", scene);
    assert!(folder.run("sample s.json --at 0 --json").ok().json()[0]["entities"].get("hat").is_none());
    let world = folder.run("sample s.json --at 0 --world --json").ok().json();
    assert_eq!(world[0]["entities"]["hat"]["position"], json!([3, 1, 0]));
}

#[test]
fn an_unknown_camera_is_answered_with_the_known_ones() {
    Folder::new().run("sample intro.json --at 0 --camera Crane").fails(1, "it has \"MainCamera\"");
}

#[test]
fn the_frame_rate_sets_the_length_of_keyframe_json() {
    let scene = r#"{ "animations": [{ "property": "position.x", "keyframes": [{ "frame": 0, "value": 0 }, { "frame": 60, "value": 1 }] }] }"#;
    let folder = Folder::new().with("k.json", scene);
    assert_eq!(folder.run("info k.json --json").ok().json()[0]["duration"], 2);
    assert_eq!(folder.run("info k.json --json --frame-rate 24").ok().json()[0]["duration"], 2.5);
}
