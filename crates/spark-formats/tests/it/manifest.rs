//! Checking names against a game's manifest.

use serde_json::json;
use spark_formats::{Error, Loaded, Loader, Manifest};

use crate::gltf_builder::Gltf;
use crate::support::{check_diagnostics, check_outcome, load_with, tracks};

fn against(manifest: &str, files: &[(&str, impl AsRef<[u8]>)]) -> Result<Loaded, Error> {
    load_with(Loader::new().manifest(Manifest::from_bytes("game.json", manifest.as_bytes()).unwrap()), files)
}

const SCENE: &str = r#"{ "roles": { "dolly": { "virtual": true }, "pet": { "spawn": {
    "prefab": "hound" } } }, "markers": [{ "time": 1, "hold": true, "choices": [{ "id": "a",
    "text": { "fi": "Joo" } }] }], "tracks": [{ "type": "follow", "target": "dolly", "of": ["pet",
    "hero"] }, { "type": "property", "target": "hero", "keys": 1, "enabled": false,
    "property": "glow" }, { "type": "event", "cues": [{ "time": 0,
    "name": "open" }, { "time": 1, "name": "open" }] }, { "type": "audio",
    "language": "pt_BR", "cues": [{ "time": 0,
    "sound": "sfx/creak" }] }, { "type": "clip", "target": "hero", "clips": [{ "start": 0, "end": 1,
    "clip": "bow" }] }, { "type": "span", "spans": [{ "start": 0, "end": 1,
    "name": "rumble" }] }] }"#;

#[test]
fn each_list_is_checked_alone_and_a_name_is_an_error_once_at_its_line() {
    let lists: [(&str, &[(usize, &str)]); 8] = [
        ("prefabs", &[(2, "error: the game has no prefab \"hound\"...\"prefabs\" in game.json")]),
        ("languages", &[(3, "language \"fi\""), (7, "language \"pt_BR\"")]),
        ("roles", &[(4, "role \"hero\"")]),
        ("properties", &[(5, "property \"glow\"")]),
        ("events", &[(6, "event \"open\"")]),
        ("sounds", &[(8, "sound \"sfx/creak\"")]),
        ("clips", &[(9, "clip \"bow\"")]),
        ("spans", &[(10, "span \"rumble\"")]),
    ];
    for (list, expected) in lists {
        check_outcome(&against(&format!(r#"{{ "{list}": [] }}"#), &[("a", SCENE)]), expected);
        check_outcome(&against(&format!(r#"{{ "{list}": ["*"] }}"#), &[("a", SCENE)]), &[]);
    }
    check_outcome(&against(r#"{ "languages": ["FI", "pt-br"] }"#, &[("a", SCENE)]), &[]);
    check_outcome(&against(r#"{ "spans": ["rumbel"] }"#, &[("a", SCENE)]), &[(10, "did you mean \"rumbel\"?")]);
}

#[test]
fn a_star_is_any_run_of_characters_and_nothing_else_is_special() {
    let fits = |pattern: &str| against(&json!({ "sounds": [pattern] }).to_string(), &[("a", SCENE)]).is_ok();
    for pattern in ["sfx/*", "*creak", "s*/*k", "sfx/creak*", "**", "*x*e*"] {
        assert!(fits(pattern), "{pattern}");
    }
    for pattern in ["sfx", "SFX/*", "sfx/crea?", "sfx.creak", "*e*x*", "sfx/cr*reak", "*s"] {
        assert!(!fits(pattern), "{pattern}");
    }
}

#[test]
fn roles_are_checked_by_the_names_that_they_end_up_with() {
    let inner = "{ \"tracks\": [{ \"type\": \"camera\", \"lookAt\": { \"role\": \"actor\" }, \"frame\": { \"roles\": {\n\n\n\"prop\": 1 } } }] }";
    let middle = tracks(r#"{ "type": "sequence", "clips": [{ "sequence": "inner", "roles": { "actor": "lead" } }] }"#);
    let outer = r#"{ "roles": { "extra": { "spawn": { "prefab": "p" } } }, "tracks": [{ "type": "sequence", "clips": [
        { "sequence": "middle", "roles": { "lead": "hero" } }, { "sequence": "middle", "roles": { "lead": "extra" } },
        { "sequence": "middle", "roles": { "lead": "villain" } }] }] }"#;
    let files = [("outer", outer), ("middle", &middle), ("inner", inner)];
    check_outcome(&against(r#"{ "roles": ["hero", "villain", "prop"] }"#, &files), &[]);
    let outcome = against(r#"{ "roles": ["hero", "actor", "lead"] }"#, &files);
    check_outcome(&outcome, &[(3, "\"villain\""), (4, "\"prop\"")]);
    let files: Vec<_> = outcome.unwrap_err().diagnostics().iter().map(|error| error.file().to_owned()).collect();
    assert_eq!(files, ["outer", "inner"].map(std::path::PathBuf::from));
}

#[test]
fn of_an_export_only_the_nodes_that_are_used_are_checked() {
    let mut gltf = Gltf::moving();
    gltf.json["nodes"] = json!([{ "name": "a" }, { "name": "set", "children": [0] }]);
    let scene = "{ \"include\": [{ \"file\": \"g\",\n\"roles\": { \"a\": \"boat\" } }] }";
    let files = [("s", scene.into()), ("g", gltf.glb())];
    check_outcome(&against(r#"{ "roles": ["boat"] }"#, &files), &[]);
    check_outcome(&against(r#"{ "roles": ["a"] }"#, &files), &[(2, "\"boat\"")]);
}

#[test]
fn a_bad_manifest_says_where_and_why() {
    let refused = |bytes: &[u8], expected: &[(usize, &str)]| {
        check_diagnostics(Manifest::from_bytes("game.json", bytes).unwrap_err().diagnostics(), expected);
    };
    refused(b"{\n\"sound\": [] }", &[(2, "did you mean \"sounds\"?")]);
    refused(b"{ \"roles\": \"hero\",\n\"clips\": [7] }", &[(1, "expected a list"), (2, "expected text")]);
    refused(b"[]", &[(1, "expected a manifest")]);
    refused(b" ", &[(0, "empty")]);
    refused(b"{ \"roles\": [\"B\xe5t\"] }", &[(1, "not Unicode")]);
    Manifest::from_bytes("game.json", "\u{feff}// Ours.\r\n{ \"roles\": [\"Båt\",], \"clips\": null }".as_bytes())
        .unwrap();
}
