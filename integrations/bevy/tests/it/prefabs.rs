//! Spawned roles.

use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::{CutsceneActor, CutscenePrefabs};

use crate::game::{Game, assert_logged_once};

#[derive(Component, Clone, Debug, PartialEq)]
struct Health(u32);

fn start_with_guard(game: &mut Game, file: &str, spawn: &str) -> Entity {
    game.world_mut().resource_mut::<CutscenePrefabs>().add("guard", |guard, spawn| {
        guard.insert((Health(spawn.params().parse().unwrap_or(10)), Transform::from_scale(Vec3::splat(2.0))));
    });
    let scene = format!(
        r#"{{ "duration": 10, "roles": {{ "guard": {{ "position": [1, 0, 0], "spawn": {spawn} }} }},
              "tracks": [{{ "type": "event", "cues": [{{ "time": 2, "name": "shout", "target": "guard" }}] }}] }}"#
    );
    game.start((game.player(file, &scene), Transform::from_xyz(100.0, 0.0, 0.0)))
}

#[test]
fn an_actor_is_built_and_placed_and_goes_with_its_player() {
    let mut game = Game::new();
    let player = start_with_guard(&mut game, "built.json", r#"{ "prefab": "guard", "params": "5" }"#);
    let [(guard, Health(5))] = game.all::<Health>()[..] else { panic!("there is one guard, with his health") };
    assert_eq!(game.get::<Transform>(guard), Transform::from_xyz(101.0, 0.0, 0.0).with_scale(Vec3::splat(2.0)));
    assert_eq!(game.get::<CutsceneActor>(guard).player, player);
    game.world_mut().despawn(player);
    game.step(0.1);
    assert_eq!(game.count::<Health>(), 0);
}

#[test]
fn an_actor_whose_whole_life_is_in_one_frame_is_there_for_its_event() {
    #[derive(Resource)]
    struct Heard;
    let mut game = Game::new();
    start_with_guard(&mut game, "brief.json", r#"{ "prefab": "guard", "start": 1, "end": 3 }"#);
    game.add_observer(|cue: On<CutsceneEvent>, guards: Query<&Health>, mut commands: Commands| {
        assert!(guards.contains(cue.target().unwrap()));
        commands.insert_resource(Heard);
    });
    game.step(5.0);
    assert!(game.world().contains_resource::<Heard>());
    assert_eq!(game.count::<Health>(), 0);
}

#[test]
fn a_kept_actor_becomes_the_games() {
    let mut game = Game::new();
    let player = start_with_guard(&mut game, "kept.json", r#"{ "prefab": "guard", "keep": true }"#);
    game.command(player, |player| player.skip());
    game.step(0.1);
    game.world_mut().despawn(player);
    game.step(0.1);
    assert_eq!((game.count::<Health>(), game.count::<CutsceneActor>()), (1, 0));
}

#[test]
fn an_observer_of_a_spawn_may_use_the_plugin() {
    let mut game = Game::new();
    let flash = game.player("flash.json", r#"{ "duration": 1, "tracks": [] }"#);
    game.add_observer(move |add: On<Add<Health>>, _: Cutscenes, mut commands: Commands| {
        commands.entity(add.entity).insert(flash.clone());
    });
    start_with_guard(&mut game, "nested.json", r#"{ "prefab": "guard" }"#);
    let guard = game.all::<Health>()[0].0;
    game.wait_until(|game| game.status(guard) == CutsceneStatus::Active);
}

#[test]
fn an_unknown_prefab_is_one_warning() {
    let mut game = Game::new();
    start_with_guard(&mut game, "unknown_prefab.json", r#"{ "prefab": "gaurd" }"#);
    game.step(5.0);
    assert_logged_once("unknown_prefab.json", r#"no prefab "gaurd""#);
}
