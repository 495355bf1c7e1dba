//! Hints, manifests, and picking from a glTF file.

use std::path::PathBuf;

use spark_formats::{Loaded, Loader, Manifest, Provenance, Severity};
use spark_sequencer::*;

use super::{Outcome, assert_near};

const GATE: &str = r#"{ "tracks": [
    { "type": "camera", "name": "Main", "position": [0, 1, 5] },
    { "type": "camera", "name": "Spare", "position": [9, 1, 5] },
    { "type": "event", "cues": [{ "time": 1, "name": "gate_open" }] }
] }"#;

fn stored(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("v1.1").join(name)
}

fn load_gate(loader: Loader) -> Result<Loaded, spark_formats::Error> {
    loader.load_bytes("gate.json", GATE.as_bytes(), |_| Err(std::io::ErrorKind::NotFound.into()))
}

#[test]
fn hints_are_given_when_asked_for() -> Outcome {
    assert!(load_gate(Loader::new())?.hints().is_empty());
    let loaded = load_gate(Loader::new().hints(true))?;
    // With no shots, the second camera is never live. A later release may hint at more.
    assert!(loaded.hints().iter().any(|hint| hint.severity() == Severity::Hint && hint.line() == Some(3)));
    assert!(loaded.warnings().iter().all(|warning| warning.severity() != Severity::Hint));
    Ok(())
}

#[test]
fn a_manifest_refuses_a_name_that_the_game_lacks() -> Outcome {
    let checked =
        |manifest: &str| load_gate(Loader::new().manifest(Manifest::from_bytes("game.json", manifest.as_bytes())?));
    assert_eq!(checked(r#"{ "events": ["gate_*"] }"#)?.sequence().assets().events, ["gate_open"]);
    let error = checked(r#"{ "events": ["door_*"] }"#).err().ok_or("it loaded")?;
    assert_eq!((error.diagnostics()[0].severity(), error.diagnostics()[0].line()), (Severity::Error, Some(4)));
    Ok(())
}

#[test]
fn a_scene_and_its_animations_are_picked() -> Outcome {
    let both = Loader::new().scene("Final").animations(["Swing", "0"]).load(stored("yard.gltf"))?;
    assert_eq!(both.animations(), ["Lift", "Swing"]);
    assert!(both.sequence().roles().eq(["Arm"]));
    // They are rivals, so the first that was listed plays.
    assert_near(both.sequence().sample(1.0).role("Arm").and_then(|arm| arm.transform.position), [2.0, 2.0, 0.0]);

    let still = Loader::new().animations([""; 0]).load(stored("yard.gltf"))?;
    assert_eq!((still.sequence().roles().len(), still.sequence().end()), (2, Time::ZERO));
    Ok(())
}

#[test]
fn a_load_says_where_things_came_from() -> Outcome {
    let loaded = Loader::new().load(stored("toll.json"))?;
    assert!(loaded.sound_folders()[0].ends_with("audio"));
    let tracks = loaded.provenances().tracks();
    assert!(matches!(&tracks[0], Provenance::Included { include: 0, file, .. } if file.ends_with("gate.json")));
    assert!(tracks.iter().any(|track| matches!(track, Provenance::Own { index: 0, .. })));
    let assets: Assets<'_> = loaded.sequence().assets();
    assert_eq!(assets.spans, ["glint", "rumble", "title"]);
    assert_eq!((assets.properties, assets.clips.len()), (vec!["light.intensity"], 0));
    Ok(())
}
