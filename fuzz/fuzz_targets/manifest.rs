//! Manifests, and a sequence with every kind of name checked against them.

#![no_main]

use spark_formats::{Loader, Manifest};

const SCENE: &[u8] = r#"{ "roles": { "pet": { "spawn": { "prefab": "hound" } } }, "tracks": [
    { "type": "property", "target": "Båt", "property": "light.intensity", "keys": 1 },
    { "type": "event", "cues": [{ "time": 0, "name": "gate_open" }] },
    { "type": "audio", "language": "pt_BR", "cues": [{ "time": 0, "sound": "sfx/creak" }] },
    { "type": "clip", "target": "hero", "clips": [{ "start": 0, "end": 1, "clip": "bow" }] },
    { "type": "span", "spans": [{ "start": 0, "end": 1, "name": "rumble" }] }] }"#
    .as_bytes();

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let outcome = Manifest::from_bytes("game.json", bytes)
        .and_then(|manifest| Loader::new().manifest(manifest).load_bytes("gate.json", SCENE, |_| Ok(Vec::new())));
    spark_fuzz::check_messages(&outcome);
});
