//! The files in `v1.1`, which stand for what users have stored with 0.1.1, and the output that they must give.
//!
//! Neither they nor this module are ever made again.
#![allow(deprecated, reason = "what is deprecated must still work")]

mod game;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use spark_formats::{Loader, Manifest};
use spark_hecs_adapter::{Adapter, Light, Name, SceneSnapshot, Spawned, entity_id};
use spark_sequencer::*;

use game::Game;

const SEQUENCES: [&str; 2] = ["toll.json", "toll.spark"];
const SNAPSHOTS: [&str; 4] = ["holding.snapshot", "waiting.snapshot", "skipped.snapshot", "queued.snapshot"];

fn file(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("v1.1").join(name)
}

fn director(name: &str) -> Director {
    let mut director = Director::new();
    director.add(spark_formats::load(file(name)).unwrap());
    director
}

fn assert_recorded(output: &str, name: &str) {
    assert_eq!(output, fs::read_to_string(file(name)).unwrap(), "{name}");
}

/// Restores `NAME.snapshot` into the game as it was when that was saved, and compares its output with `NAME.txt`.
fn assert_future(name: &str, game: &Game, bind: impl Fn(&mut Playback), steps: &[f64]) {
    let snapshot = Snapshot::from_bytes(&fs::read(file(&format!("{name}.snapshot"))).unwrap()).unwrap();
    for sequence in SEQUENCES {
        let mut director = director(sequence);
        assert!(director.restore(&snapshot, &bind).unwrap().is_exact());
        assert_recorded(&game.clone().output(&mut director, steps), &format!("{name}.txt"));
    }
}

/// The tags in a container: after a header of 24 bytes, each chunk has a tag, a flag, a length and a body.
fn tags(name: &str) -> BTreeSet<String> {
    let bytes = fs::read(file(name)).unwrap();
    let mut tags = BTreeSet::new();
    let mut rest = &bytes[24..];
    while !rest.is_empty() {
        tags.insert(String::from_utf8(rest[..4].to_vec()).unwrap());
        let length = u64::from_le_bytes(rest[5..13].try_into().unwrap());
        rest = &rest[13 + length as usize..];
    }
    tags
}

#[test]
fn the_files_hold_every_chunk_that_the_release_added() {
    let tracks = ["ATCH", "SPAN", "TSCL", "FOLW", "SHAK"];
    let extensions =
        ["LENS", "COMP", "AIMS", "BLND", "ASPC", "VIRT", "LAYR", "TRIM", "WHEN", "SOUN", "VARS", "HOLD", "SPWN"];
    let found = tags("toll.spark");
    for tag in tracks.into_iter().chain(extensions) {
        assert!(found.contains(tag), "toll.spark lacks {tag}");
    }

    let of_players = [
        "ORDR", "LOST", "KEEP", "ANCH", "TRAL", "SEEN", "VIEW", "STRY", "VOIC", "WRIT", "SPNS", "OWNS", "WAIT", "ORIG",
    ];
    let found: BTreeSet<_> = SNAPSHOTS.into_iter().flat_map(tags).collect();
    for tag in of_players {
        assert!(found.contains(tag), "no snapshot has {tag}");
    }

    assert!(fs::read(file("scene.snapshot")).unwrap().starts_with(b"SPKW\x02"));
}

#[test]
fn the_json_and_the_binary_are_one_draft() {
    let loader = Loader::new().manifest(Manifest::load(file("manifest.json")).unwrap());
    let json = loader.load(file("toll.json")).unwrap();
    assert_eq!(*json.draft(), Draft::from_bytes(&fs::read(file("toll.spark")).unwrap()).unwrap());
}

#[test]
fn paying_the_toll_plays_as_it_did() {
    for name in SEQUENCES {
        let mut director = director(name);
        director.start("Toll").unwrap();
        let played = Game::at(0.0).output(&mut director, &[1.5, 0.9, 2.1, 0.5, 1.0, 1.75, 2.0, 1.0, 1.0]);
        assert_recorded(&played, "paid.txt");
    }
}

/// In French, with the lamp unlit, and with a wall half-way to the close camera.
#[test]
fn letting_the_time_run_out_plays_as_it_did() {
    for name in SEQUENCES {
        let mut director = director(name);
        director.start(Start::new("Toll").language("fr").variable("lit", false)).unwrap();
        let mut game = Game::at(0.0);
        game.rig.wall = Some(0.5);
        assert_recorded(&game.output(&mut director, &[1.5, 3.0, 2.25, 3.0]), "refused.txt");
    }
}

/// A French player called Zoé has waited half a second at the toll. The cart has carried the sword, and a wall that
/// had pulled the camera in has just gone.
#[test]
fn a_player_at_a_choice_has_the_future_that_it_had() {
    assert_future("holding", &Game::at(4.5), |_| {}, &[0.1, 1.0, 1.0, 3.0]);
}

/// A player with English subtitles and French voices has paid, and waits for a line that it has heard a second of.
#[test]
fn a_player_that_waits_for_a_line_has_the_future_that_it_had() {
    assert_future("waiting", &Game::at(5.25), |_| {}, &[0.25, 1.75, 5.0]);
}

/// Since the last update, #2 has paid and skipped, and then #1 has skipped from the start. Then #2's hero, which was
/// bound by hand, was bound to the squire, whom the skip must leave alone.
#[test]
fn skips_that_no_update_has_delivered_have_the_future_that_they_had() {
    let mut game = Game::at(4.0);
    let squire = game.recorder.id("squire");
    game.recorder.entity_mut("squire").transform = Transform::at([-5.0, 0.0, 0.0]).into();
    let bind = |player: &mut Playback| {
        if player.tag() == 2 {
            player.bind("hero", squire).unwrap();
        }
    };
    assert_future("skipped", &game, bind, &[0.0, 1.0]);
}

/// #1 is a tween of its own that adds 2 a second to the sword's Y for 2 s, rereads its base, and is half-way through.
/// #2 waits for it, and will then play the toll from 10 s, with its origin at the cart.
#[test]
fn a_tween_and_its_queue_have_the_future_that_they_had() {
    // The game's own save has the sword where the tween last put it.
    let mut game = Game::at(1.0);
    game.recorder.entity_mut("sword").transform.position = Some([0.0, 2.0, 5.0]);
    assert_future("queued", &game, |_| {}, &[0.5, 0.75, 2.0]);
}

/// The toll is at 3 s. A second player is 1 s into raising the light of its `victim` from 0 to 8 over 4 s, and that
/// role is played by the toll's guard.
#[test]
fn the_scene_snapshot_finds_another_players_spawn_again() {
    let mut world = hecs::World::new();
    let hero = world.spawn((Name::new("hero"), Transform::IDENTITY));
    let mut adapter = Adapter::default().prefab("npc/guard", |guard| {
        guard.insert((Transform::IDENTITY, Light::new(Color::WHITE, 0.0)));
    });
    let mut director = director("toll.spark");
    let snapshot = SceneSnapshot::from_bytes(&fs::read(file("scene.snapshot")).unwrap()).unwrap();
    assert!(adapter.restore(&mut world, &mut director, &snapshot, |_| {}).unwrap().is_exact());
    director.update(0.5, &mut adapter.stage(&mut world));

    let guard = adapter.find(&world, "guard").unwrap();
    assert!(world.get::<&Spawned>(guard).is_ok());
    let players: Vec<_> = director.players().map(|player| (player.time(), player.entity("victim"))).collect();
    assert_eq!(players, [(Time::from_millis(3500), None), (Time::from_millis(1500), Some(entity_id(guard)))]);
    assert!((world.get::<&Light>(guard).unwrap().intensity - 3.0).abs() < 0.005);
    assert!((world.get::<&Transform>(hero).unwrap().position[0] - 3.5).abs() < 0.005);
}
