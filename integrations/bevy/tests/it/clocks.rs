//! Virtual and real time, and slow motion.

use std::time::Duration;

use spark_bevy::CutsceneClock;
use spark_bevy::prelude::*;

use crate::game::Game;

#[test]
fn a_player_follows_the_games_clock() {
    let mut game = Game::new();
    let player = game.play("virtual.json", "");
    game.time().set_relative_speed(0.5);
    game.step(2.0);
    game.time().pause();
    game.step(2.0);
    assert_eq!(game.playhead(player), 1.0);

    game.insert_resource(CutsceneClock::Real);
    game.step(2.0);
    assert_eq!(game.playhead(player), 3.0);
    game.cutscenes(|mut cutscenes| cutscenes.set_paused(true));
    game.step(2.0);
    assert_eq!(game.playhead(player), 3.0);
}

#[test]
fn a_players_first_frame_is_its_time_zero_however_long_that_frame_is() {
    let mut game = Game::new();
    let first = game.play("zero.json", "");
    let second = game.spawn(game.get::<CutscenePlayer>(first));
    game.step(3.0);
    assert_eq!([first, second].map(|player| game.playhead(player)), [3.0, 0.0]);
}

#[test]
fn a_time_scale_slows_the_game_and_not_the_cutscene_and_leaves_the_games_speed_alone() {
    let mut game = Game::new();
    let player = game.play("slow.json", r#"{ "type": "timeScale", "keys": [{ "time": 0, "value": 0.25 }] }"#);
    game.time().set_relative_speed(2.0);
    game.step(0.5);
    game.step(0.5);
    assert_eq!(game.time().delta(), Duration::from_millis(250));
    assert_eq!(game.time().relative_speed(), 2.0);
    assert_eq!(game.playhead(player), 2.0);

    game.world_mut().despawn(player);
    game.step(0.5);
    game.step(0.5);
    assert_eq!(game.time().delta(), Duration::from_secs(1));
}

#[test]
fn a_cutscene_that_stops_the_game_plays_on() {
    let mut game = Game::new();
    let player = game.play("freeze.json", r#"{ "type": "timeScale", "keys": [{ "time": 0, "value": 0 }] }"#);
    game.step(1.0);
    game.step(1.0);
    assert_eq!(game.time().delta(), Duration::ZERO);
    assert_eq!(game.playhead(player), 2.0);
}
