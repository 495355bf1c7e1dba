//! Hints, manifests and assets.

use serde_json::json;

use crate::support::Folder;

const IDLE_CAMERA: &str =
    r#"{ "tracks": [{ "type": "camera", "name": "Main" }, { "type": "camera", "name": "Spare" }] }"#;

#[test]
fn a_hint_fails_only_a_check_that_denies_hints() {
    let folder = Folder::new().with("hint.json", IDLE_CAMERA).with("warning.json", r#"{ "loopCount": 2 }"#);
    let run = folder.run("check hint.json --deny-warnings").ok();
    assert_eq!(run.stdout, "hint.json: ok, 1 hint\n");
    assert!(run.stderr.starts_with("hint: the camera \"Spare\" is never live"), "{}", run.stderr);
    let result = &folder.run("check hint.json --deny-hints --json").fails(1, "hint:").json()[0];
    assert_eq!(
        ["ok", "errors", "warnings", "hints"].map(|field| result[field].clone()),
        [json!(false), json!(0), json!(0), json!(1)]
    );
    assert_eq!(result["diagnostics"][0]["severity"], "hint");
    folder.run("check warning.json --deny-hints").fails(1, "warning:");
    assert_eq!(folder.run("info hint.json").ok().stderr, "");
}

#[test]
fn the_file_to_start_from_gets_no_hint() {
    let folder = Folder::new();
    folder.run("new fresh.json").ok();
    folder.run("check fresh.json intro.json --deny-hints").ok();
}

#[test]
fn a_manifest_is_read_before_any_file() {
    let folder = Folder::new().with("game.json", r#"{ "sounds": [] }"#).with("bad.json", r#"{ "noises": [] }"#);
    folder.run("check intro.json --manifest game.json").fails(1, "the game has no sound");
    assert_eq!(folder.run("check intro.json --manifest bad.json").fails(1, "bad.json:1:3").stdout, "");
    folder.run("check intro.json --manifest none.json").fails(1, "none.json");
}

#[test]
fn the_assets_of_a_file_are_a_manifest_that_it_passes() {
    let scene = r#"{ "roles": { "pet": { "spawn": { "prefab": "hound" } } }, "tracks": [
        { "type": "audio", "language": "en", "cues": [{ "time": 0, "sound": "wind" }, { "time": 1, "sound": "wind" }] },
        { "type": "audio", "language": "it", "cues": [{ "time": 0, "sound": "ciao" }] },
        { "type": "clip", "target": "pet", "enabled": false, "clips": [{ "start": 0, "end": 1, "clip": "sit" }] },
        { "type": "sequence", "enabled": false, "clips": [{ "sequence": { "roles": { "fly": { "spawn": { "prefab": "bug" } } }, "tracks": [
            { "type": "event", "cues": [{ "time": 0, "name": "open" }] },
            { "type": "span", "spans": [{ "start": 0, "end": 1, "name": "rumble" }] },
            { "type": "property", "target": "lamp", "property": "glow", "keys": 1 }] } }] }] }"#;
    let folder = Folder::new().with("a.json", scene);
    let assets = folder.run("info a.json --json").ok().json()[0]["assets"].clone();
    let expected = json!({ "sounds": ["ciao", "wind"], "clips": ["sit"], "events": ["open"], "properties": ["glow"],
        "prefabs": ["bug", "hound"], "spans": ["rumble"] });
    assert_eq!(assets, expected);
    folder.with("game.json", assets.to_string()).run("check a.json --manifest game.json").ok();
}
