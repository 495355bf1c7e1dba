//! A player's life, its roles and its place.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::{CutsceneJump, EndReason};

use crate::game::{Game, assert_logged_once, assert_near, logged, named, slide};

/// A quarter turn about Y takes +X to -Z.
fn turned_at(x: f32) -> Transform {
    Transform::from_xyz(x, 0.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2))
}

fn sliding(game: &Game, name: &str, roles: &[&str]) -> CutscenePlayer {
    let tracks: Vec<_> = roles.iter().map(|role| slide(role)).collect();
    game.player(name, &format!(r#"{{ "tracks": [{}] }}"#, tracks.join(",")))
}

#[test]
fn two_instances_play_apart_each_where_its_root_stands() {
    let mut game = Game::new();
    let player = sliding(&game, "boats.json", &["boat"]);
    let stray = game.spawn(named("boat"));
    let first = game.spawn(turned_at(100.0));
    let second = game.spawn(Transform::from_xyz(0.0, 50.0, 0.0));
    let boats = [first, second].map(|root| game.spawn((named("boat"), ChildOf(root))));
    game.world_mut().entity_mut(first).insert(player.clone());
    game.wait_until(|game| game.status(first) == CutsceneStatus::Active);
    game.step(2.0);
    game.world_mut().entity_mut(second).insert(player);
    game.step(1.0);
    game.step(1.0);

    assert_eq!(game.get::<Transform>(boats[0]).translation, Vec3::X * 4.0);
    assert_near(game.position(boats[0]), [100.0, 0.0, -4.0]);
    assert_near(game.position(boats[1]), [1.0, 50.0, 0.0]);
    assert_eq!(game.position(stray), Vec3::ZERO);
}

#[test]
fn a_role_from_outside_is_placed_by_the_root_also_while_that_moves() {
    let mut game = Game::new();
    let hero = game.spawn(Transform::default());
    let dog = game.spawn(named("dog"));
    let root = game.start((turned_at(100.0), sliding(&game, "guests.json", &["hero", "dog"]).bind("hero", hero)));
    game.step(2.0);
    assert_near(game.position(hero), [100.0, 0.0, -2.0]);
    game.world_mut().entity_mut(root).insert(turned_at(200.0));
    game.step(1.0);
    assert_near(game.position(dog), [200.0, 0.0, -3.0]);
}

#[test]
fn a_player_may_move_its_own_entity() {
    let mut game = Game::new();
    let door = game.start((Name::new("door"), turned_at(100.0), sliding(&game, "door.json", &["door"])));
    game.step(1.0);
    game.step(1.0);
    assert_eq!(game.position(door), Vec3::X * 2.0);
}

#[test]
fn a_second_player_can_play_in_a_scene_and_bones_are_found_under_what_is_bound() {
    let mut game = Game::new();
    let root = game.spawn(turned_at(100.0));
    let flag = game.spawn((named("flag"), ChildOf(root)));
    let heroes = [(); 2].map(|()| game.spawn(Transform::default()));
    let hands = heroes.map(|hero| game.spawn((named("hand"), ChildOf(hero))));
    let scene = format!(
        r#"{{ "roles": {{ "hero": {{}}, "hand": {{ "parent": "hero" }} }}, "tracks": [{}, {}] }}"#,
        slide("flag"),
        slide("hand")
    );
    game.start(game.player("second.json", &scene).in_scene(root).bind("hero", heroes[1]));
    game.step(1.0);
    assert_near(game.position(flag), [100.0, 0.0, -1.0]);
    assert_eq!(hands.map(|hand| game.position(hand).x), [0.0, 1.0]);
}

#[test]
fn input_is_locked_from_the_insertion_until_the_blend_out_is_over() {
    let mut game = Game::new();
    assert!(!game.is_input_locked());
    let player = game.spawn(game.player("lock.json", r#"{ "duration": 2, "tracks": [] }"#).blend(0.0, 1.0));
    assert!(game.is_input_locked());
    game.wait_until(|game| game.status(player) == CutsceneStatus::Active);
    game.step(2.5);
    assert!(game.is_input_locked() && game.messages::<CutsceneEnded>().is_empty());
    game.step(1.0);
    assert!(!game.is_input_locked());
    assert_eq!(game.messages::<CutsceneEnded>()[0].reason, EndReason::Finished);

    game.start(game.player("ambience.json", r#"{ "cutscene": false, "duration": 9, "tracks": [] }"#));
    assert!(!game.is_input_locked());
}

#[test]
fn a_player_despawned_in_mid_play_gives_everything_back() {
    let mut game = Game::new();
    let hero = game.spawn((Name::new("hero"), Transform::from_xyz(0.0, 0.0, 9.0)));
    let camera = game.spawn((CutsceneCamera, Transform::from_xyz(1.0, 2.0, 3.0)));
    let tracks = r#"{ "type": "transform", "target": "hero", "position": [5, 0, 0], "onEnd": "restore" },
        { "type": "transform", "target": "prop", "position": [5, 0, 0], "onEnd": "restore" },
        { "type": "camera", "position": [7, 7, 7] }, { "type": "fade", "keys": [{ "time": 0, "opacity": 0.5 }] },
        { "type": "subtitle", "cues": [{ "start": 0, "end": 9, "text": "Hello" }] }"#;
    let scene = game.player("cut_short.json", &format!(r#"{{ "tracks": [{tracks}] }}"#));
    let player = game.start((scene, Transform::default(), children![named("prop")]));
    game.step(1.0);
    assert_eq!([hero, camera].map(|entity| game.position(entity).x), [5.0, 7.0]);
    assert_ne!(game.count::<Node>(), 0);

    game.world_mut().despawn(player);
    game.step(0.1);
    assert_eq!(game.position(hero), Vec3::Z * 9.0);
    assert_eq!(game.position(camera), Vec3::new(1.0, 2.0, 3.0));
    assert!(!game.is_input_locked());
    assert_eq!(game.count::<Node>(), 0);
    assert!(
        game.messages::<CutsceneEnded>()
            .iter()
            .map(|ended| (ended.entity, ended.reason))
            .eq([(player, EndReason::Stopped)])
    );
    assert_eq!(logged("cut_short.json"), [""; 0]);
}

#[test]
fn a_role_that_is_missing_or_despawned_is_one_warning_for_all_players() {
    let mut game = Game::new();
    let victim = game.spawn(named("victim"));
    let other = game.spawn(named("other"));
    game.spawn(Name::new("placeless"));
    let player = sliding(&game, "roles.json", &["victim", "nobody", "placeless", "other"]).bind("hreo", other);
    game.spawn(player.clone());
    game.start(player);
    game.world_mut().despawn(victim);
    game.step(1.0);
    game.step(1.0);
    assert_eq!(game.position(other).x, 2.0);
    assert_logged_once("roles.json", r#"no entity plays the role "nobody""#);
    assert_logged_once("roles.json", r#"the role "victim" is gone"#);
    assert_logged_once("roles.json", r#""placeless" has no `Transform`"#);
    assert_logged_once("roles.json", r#""hreo" is bound"#);
}

#[test]
fn an_unknown_variable_fails_the_start() {
    let mut game = Game::new();
    let player = game.start(sliding(&game, "variable.json", &[]).variable("rich", true));
    assert_eq!(game.status(player), CutsceneStatus::Failed);
    game.step(0.1);
    game.step(0.1);
    assert_logged_once("variable.json", "rich");
}

#[test]
fn a_transform_is_marked_as_changed_only_when_it_changes() {
    let mut game = Game::new();
    let entity = game.spawn(named("box"));
    let player = game.play("honest.json", &slide("box"));
    assert!(game.changes::<Transform>(entity, 1.0));
    game.command(player, |player| player.pause());
    assert!(!game.changes::<Transform>(entity, 1.0));

    game.messages::<CutsceneJump>();
    game.command(player, |player| player.seek(5.0));
    assert!(game.changes::<Transform>(entity, 0.0));
    assert!(game.messages::<CutsceneJump>().iter().map(|jump| jump.entity).eq([entity]));
}

#[test]
fn at_its_end_a_player_stays_or_is_removed_or_despawned() {
    let mut game = Game::new();
    let player = game.player("short.json", r#"{ "duration": 1, "tracks": [] }"#);
    let [stays, removed, despawned] =
        [player.clone(), player.clone().remove_at_end(), player.despawn_at_end()].map(|player| game.start(player));
    game.step(2.0);
    assert_eq!(game.status(stays), CutsceneStatus::Ended);
    assert!(game.world().get::<CutscenePlayer>(removed).is_none());
    assert!(game.world().get_entity(despawned).is_err());

    game.messages::<CutsceneStarted>();
    game.command(stays, |player| player.play());
    game.step(0.5);
    assert_eq!(game.status(stays), CutsceneStatus::Active);
    assert_eq!(game.messages::<CutsceneStarted>().len(), 1);
    assert_eq!(game.messages::<CutsceneEnded>().len(), 3);
}

#[test]
fn another_player_on_the_entity_replaces_the_first() {
    let mut game = Game::new();
    let [old, new] = ["old", "new"].map(|name| game.spawn(named(name)));
    let entity = game.play("first.json", &slide("old"));
    game.step(1.0);
    let second = sliding(&game, "replacement.json", &["new"]);
    game.world_mut().entity_mut(entity).insert(second);
    assert!(game.cutscenes(move |cutscenes| cutscenes.get(entity).is_none()));
    game.wait_until(|game| game.status(entity) == CutsceneStatus::Active);
    game.step(2.0);
    assert_eq!([old, new].map(|entity| game.position(entity).x), [1.0, 2.0]);
}

#[test]
fn a_queued_player_starts_on_the_tick_of_the_finish() {
    let mut game = Game::new();
    let player = game.player("chain.json", r#"{ "duration": 1, "tracks": [] }"#);
    let first = game.spawn(player.clone().despawn_at_end());
    let second = game.spawn(player.after(first));
    game.wait_until(|game| game.status(first) == CutsceneStatus::Active);
    assert_eq!(game.status(second), CutsceneStatus::Waiting);
    game.step(1.25);
    assert_eq!(game.playhead(second), 0.25);
    assert_eq!(game.cutscenes(|cutscenes| cutscenes.current()), Some(second));
}
