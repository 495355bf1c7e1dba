//! The fields that only the tools use: `sounds`, `preview` and a track's `folder`.

use std::path::Path;

use spark_formats::__internal::{ModelUse, model_sources};
use spark_formats::{Loaded, to_json};

use crate::support::{check, draft, load_all, tracks};

const FULL: &str = r#"{
    "sounds": "audio",
    "preview": { "set": "set.glb", "scene": "Night", "models": { "hero": "cast/hero.glb" },
        "prefabs": { "npc": "npc.gltf" } },
    "tracks": [{ "type": "transform", "target": "hero", "position": [1, 2, 3], "folder": "Cast" }] }"#;

fn models(loaded: &Loaded) -> Vec<(&Path, ModelUse)> {
    model_sources(loaded).iter().map(|source| (&*source.file, source.usage.clone())).collect()
}

/// Starting on line 2.
fn sequence_with(fields: &str) -> String {
    format!("{{ \"tracks\": [],\n{fields} }}")
}

#[test]
fn they_name_files_beside_the_sequence_and_a_load_opens_none() {
    let loaded = load_all(&[("scenes/intro.json", FULL)]).unwrap();
    assert_eq!(loaded.warnings(), []);
    assert_eq!(loaded.files(), [Path::new("scenes/intro.json")]);
    assert_eq!(loaded.sound_folders(), ["scenes/audio", "scenes"].map(Path::new));
    let expected = [
        (Path::new("scenes/set.glb"), ModelUse::Set),
        (Path::new("scenes/cast/hero.glb"), ModelUse::Role("hero".into())),
        (Path::new("scenes/npc.gltf"), ModelUse::Prefab("npc".into())),
    ];
    assert_eq!(models(&loaded), expected);
    assert_eq!(model_sources(&loaded)[0].scene.as_ref().unwrap().as_str(), "Night");
}

#[test]
fn they_leave_no_trace_in_the_draft() {
    assert_eq!(draft(FULL), draft(tracks(r#"{ "type": "transform", "target": "hero", "position": [1, 2, 3] }"#)));
    let written = to_json(&draft(FULL));
    assert!(["sounds", "preview", "folder"].iter().all(|field| !written.contains(field)), "{written}");
}

#[test]
fn those_of_includes_and_children_follow_the_files_own_under_the_outer_names() {
    let outer = r#"{ "sounds": "music", "include": [{ "file": "a/part.json", "roles": { "actor": "Ada" } }],
        "tracks": [{ "type": "sequence", "clips": [{ "sequence": "b/part.json", "roles": { "actor": "Bo" } }] }] }"#;
    let part = r#"{ "duration": 1, "sounds": "lines", "preview": { "models": { "actor": "actor.glb" } },
        "tracks": [{ "type": "transform", "target": "actor", "position": [1, 2, 3] }] }"#;
    let loaded = load_all(&[("film/s.json", outer), ("film/a/part.json", part), ("film/b/part.json", part)]).unwrap();
    let folders = ["film/music", "film/a/lines", "film/b/lines", "film", "film/a", "film/b"];
    assert_eq!(loaded.sound_folders(), folders.map(Path::new));
    let cast: Vec<_> = model_sources(&loaded).iter().map(|source| (&*source.file, source.role_for("actor"))).collect();
    assert_eq!(cast, [(Path::new("film/a/actor.glb"), "Ada"), (Path::new("film/b/actor.glb"), "Bo")]);
}

#[test]
fn a_value_of_the_wrong_type_is_an_error_at_its_line() {
    let cases = [
        (r#""sounds": ["audio"]"#, "error: expected text...found a list"),
        (r#""sounds": """#, "error: ...cannot be empty"),
        (r#""preview": "set.glb""#, "error: expected...found...set.glb"),
        (r#""preview": { "set": true }"#, "error: expected text...found"),
        (r#""preview": { "set": "set.glb", "scene": [] }"#, "error: expected a scene's name or index"),
        (r#""preview": { "models": ["hero.glb"] }"#, "error: expected an object...found a list"),
        (r#""preview": { "models": { "hero": {} } }"#, "error: expected text...found an object"),
        (r#""preview": { "prefabs": "npc.glb" }"#, "error: expected an object"),
        (r#""preview": { "prefabs": { "npc": "https://example.com/npc.glb" } }"#, "error: this is a URL"),
    ];
    for (fields, expected) in cases {
        check(sequence_with(fields), &[(2, expected)]);
    }
    check(tracks("{ \"type\": \"event\",\n\"folder\": [\"Cast\"] }"), &[(2, "error: expected text...found a list")]);
}

#[test]
fn a_misspelt_field_of_the_preview_gets_a_suggestion() {
    check(sequence_with(r#""preview": { "model": { "hero": "hero.glb" } }"#), &[(2, "did you mean \"models\"")]);
}

#[test]
fn a_scene_with_no_set_is_a_slip() {
    check(sequence_with(r#""preview": { "scene": "Night" }"#), &[(2, "warning: this has no effect...\"set\"")]);
}
