//! glTF scenes, loaded by Bevy.

use std::f32::consts::PI;

use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use spark_bevy::prelude::*;

use crate::game::{Files, Game, assert_close, assert_near, hold, logged, slide};
use crate::set::{node, part, write_set};

fn start_in_set(game: &mut Game, name: &str, tracks: &[String], place: Transform) -> Entity {
    let scene = format!(
        r#"{{ "duration": 10, "include": [{{ "file": "{name}.glb", "animation": "Scene" }}], "tracks": [{}] }}"#,
        tracks.join(",")
    );
    let root = WorldAssetRoot(game.load(&format!("{name}.glb#Scene0")));
    game.start((root, place, game.player(&format!("{name}.json"), &scene)))
}

fn material(game: &mut Game, root: Entity, role: &str) -> (AssetId<StandardMaterial>, StandardMaterial) {
    let mesh = part(game, root, role);
    let id = game.get::<MeshMaterial3d<StandardMaterial>>(mesh).id();
    (id, game.world().resource::<Assets<StandardMaterial>>().get(id).unwrap().clone())
}

#[test]
fn a_file_with_pointers_loads_and_plays_whole() {
    let mut game = Game::full(Files::Unwatched);
    write_set(&game, "whole.glb", 4.0);
    let camera = game.spawn(CutsceneCamera);
    let weights = hold("Face", "weights", "[0.25, 0.75]").replace(r#""keys""#, r#""valueType": "weights", "keys""#);
    let tracks = [
        slide("Arm#2"),
        slide("#5"),
        weights,
        hold("material:Steel", "material.emissiveStrength", "3"),
        r#"{ "type": "clip", "target": "Sailor", "clips": [{ "clip": "Wave", "start": 0, "end": 9 }] }"#.into(),
    ];
    let root = start_in_set(&mut game, "whole", &tracks, Transform::from_xyz(0.0, 0.0, 20.0));
    game.step(1.0);

    for (role, position) in
        [("Boat", [2.0, 0.0, 20.0]), ("Arm#2", [1.0, 0.0, 20.0]), ("#5", [1.0, 0.0, 20.0]), ("Arm#4", [0.0, 0.5, 20.0])]
    {
        let entity = node(&mut game, root, role);
        assert_near(game.position(entity), position);
    }
    let [face, ghost, eye] = ["Face", "Ghost", "Eye"].map(|role| node(&mut game, root, role));
    assert_eq!(game.get::<MorphWeights>(face).weights(), [0.25, 0.75]);
    assert_eq!(game.get::<Visibility>(ghost), Visibility::Hidden);
    assert!(!game.get::<Camera>(eye).is_active);
    assert_near(game.position(camera), [0.0, 0.0, 25.0]);
    let light = part(&mut game, root, "Lamp");
    assert_close(game.get::<PointLight>(light).intensity, 50.0 * 4.0 * PI);

    let (shared, steel) = material(&mut game, root, "Boat");
    assert_eq!(material(&mut game, root, "Crate").0, shared);
    assert_eq!(steel.perceptual_roughness, 0.5);
    assert_near(steel.emissive.to_vec3(), [3.0, 1.5, 0.0]);
    assert_eq!(logged("whole."), [""; 0]);
    assert_eq!(logged("Duplicate AssetLoader"), [""; 0]);
}

#[test]
fn each_instance_has_its_own_materials_and_a_node_can_leave_its_materials_role() {
    let mut game = Game::full(Files::Unwatched);
    write_set(&game, "twins.glb", 4.0);
    let tracks = [hold("Crate", "material.metallic", "0.25")];
    let first = start_in_set(&mut game, "twins", &tracks, Transform::IDENTITY);
    game.step(1.0);
    let second = start_in_set(&mut game, "twins", &tracks, Transform::IDENTITY);
    game.step(0.5);
    let looks = [(first, "Boat"), (first, "Crate"), (second, "Boat")].map(|(root, role)| {
        let (_, own) = material(&mut game, root, role);
        (own.perceptual_roughness, own.metallic)
    });
    assert_eq!(looks, [(0.75, 1.0), (0.75, 0.25), (0.25, 1.0)]);
}

#[test]
fn a_new_export_in_mid_play_is_bound_again() {
    let mut game = Game::full(Files::Watched);
    game.spawn(CutsceneCamera);
    write_set(&game, "export.glb", 4.0);
    let wave = r#"{ "type": "clip", "target": "Sailor", "clips": [{ "clip": "Wave", "start": 0, "end": 9 }] }"#;
    let root = start_in_set(&mut game, "export", &[wave.into()], Transform::IDENTITY);
    game.step(1.0);
    let old_boat = node(&mut game, root, "Boat");

    write_set(&game, "export.glb", 40.0);
    game.wait_until(|game| {
        let boat = node(game, root, "Boat");
        boat != old_boat && game.position(boat).x == 20.0
    });
    game.step(0.5);
    let arm = node(&mut game, root, "Arm#4");
    assert_near(game.position(arm), [0.0, 0.75, 0.0]);
    assert_eq!(material(&mut game, root, "Boat").1.perceptual_roughness, 0.75);
    assert_eq!(logged("export.json"), [""; 0]);
}

#[test]
fn a_player_waits_for_a_scene_elsewhere_that_has_its_roles_but_not_for_one_that_is_missing() {
    let mut game = Game::full(Files::Unwatched);
    write_set(&game, "elsewhere.glb", 4.0);
    let loaded = game.play("elsewhere.json", &slide("Boat").replace("Boat", "Sailor"));
    let player = game.get::<CutscenePlayer>(loaded);
    game.world_mut().despawn(loaded);

    let root = game.spawn(WorldAssetRoot(game.load("elsewhere.glb#Scene0")));
    game.start((player, WorldAssetRoot(game.load("absent.glb#Scene0"))));
    game.step(1.0);
    let sailor = node(&mut game, root, "Sailor");
    assert_eq!(game.position(sailor).x, 1.0);
}

#[test]
fn a_prefab_that_names_a_file_is_there_with_its_bones_in_the_frame_of_its_spawn() {
    let mut game = Game::full(Files::Unwatched);
    write_set(&game, "cast/guard.glb", 4.0);
    let scene = r#"{ "duration": 10, "roles": { "guard": { "position": [7, 0, 0], "spawn": { "prefab": "guard.glb", "start": 1, "end": 5 } } },
        "tracks": [{ "type": "clip", "target": "guard", "clips": [{ "clip": "Wave", "start": 1, "end": 5 }] },
        { "type": "sequence", "clips": [{ "start": 1, "sequence": { "duration": 3, "tracks": [
            { "type": "transform", "target": "Boat", "position": [0, 0, 3], "onEnd": "restore" }] } }] }] }"#;
    let player = game.start(game.player("cast/ambush.json", scene));
    assert_eq!(game.count::<Mesh3d>(), 0);
    game.step(2.0);
    let guard = game.all::<spark_bevy::CutsceneActor>()[0].0;
    let arm = node(&mut game, guard, "Arm#4");
    assert_near(game.position(arm), [7.0, 0.5, 0.0]);
    assert!(game.all::<Camera>().iter().all(|(_, camera)| !camera.is_active));
    game.step(4.0);
    assert_eq!(game.count::<Mesh3d>(), 0);
    assert_eq!(logged("ambush.json"), [""; 0]);

    game.command(player, |player| player.seek(2.0));
    game.step(0.0);
    let guard = game.all::<spark_bevy::CutsceneActor>()[0].0;
    let boat = node(&mut game, guard, "Boat");
    assert_near(game.position(boat), [7.0, 0.0, 3.0]);
}

#[test]
fn the_harbour_plays_to_its_end_with_no_warning() {
    let mut game = Game::full(Files::Unwatched);
    let scenes = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/scenes");
    for file in std::fs::read_dir(scenes.join("harbour")).unwrap().map(Result::unwrap) {
        game.write(&format!("harbour/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    game.spawn(CutsceneCamera);
    let player = game.player("harbour.json", &std::fs::read_to_string(scenes.join("harbour.json")).unwrap());
    let root = game.start((WorldAssetRoot(game.load("harbour/harbour.glb#Scene0")), player));
    game.add_observer(|offer: On<ChoicesOffered>, mut cutscenes: Cutscenes| {
        cutscenes.get_mut(offer.entity).unwrap().choose("ask").unwrap()
    });
    let mut events = Vec::new();
    for _ in 0..30 {
        game.step(1.0);
        events.extend(game.messages::<CutsceneEvent>().iter().map(|cue| cue.name().to_owned()));
    }
    assert_eq!(events, ["boat_docked", "lamp_lit"]);
    assert_eq!(game.status(root), CutsceneStatus::Ended);
    assert_eq!(logged("harbour"), [""; 0]);
}
