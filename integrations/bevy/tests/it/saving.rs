//! A save in mid-play, loaded into another app.

use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::sequencer::Snapshot;

use crate::events::CHOICE;
use crate::game::{Game, slide};

fn save(game: &mut Game, player: Entity) -> Snapshot {
    Snapshot::from_bytes(&game.cutscenes(move |cutscenes| cutscenes.snapshot(player)).unwrap().to_bytes()).unwrap()
}

#[test]
fn two_players_of_one_file_go_on_where_they_were_in_whatever_order_they_load() {
    let scene = format!(
        r#"{{ "tracks": [{}, {{ "type": "event", "cues": [{{ "time": 1, "name": "early" }}, {{ "time": 5.5, "name": "late" }}] }}] }}"#,
        slide("hero")
    );
    let mut game = Game::new();
    let players = [3.0, 2.0].map(|seconds| {
        let hero = game.spawn(Transform::default());
        let player = game.start(game.player("saved.json", &scene).bind("hero", hero));
        game.step(seconds);
        player
    });
    let [older, newer] = players.map(|player| save(&mut game, player));

    let mut game = Game::new();
    let heroes = [newer, older].map(|snapshot| {
        let hero = game.spawn(Transform::default());
        game.start(game.player("moved/saved.json", &scene).bind("hero", hero).restore_from(snapshot));
        hero
    });
    assert_eq!(heroes.map(|hero| game.position(hero).x), [2.0, 5.0]);
    game.step(1.0);
    assert!(game.messages::<CutsceneEvent>().iter().map(|cue| cue.name()).eq(["late"]));
}

#[test]
fn a_save_at_a_choice_offers_it_again() {
    let mut game = Game::new();
    let player = game.start(game.player("menu.json", CHOICE));
    game.step(2.0);
    let snapshot = save(&mut game, player);

    let mut game = Game::new();
    game.start(game.player("menu.json", CHOICE).restore_from(snapshot));
    game.step(1.0);
    assert_eq!(game.messages::<ChoicesOffered>().len(), 1);
}

#[test]
fn a_player_that_had_finished_loads_as_ended_and_does_not_end_again() {
    let mut game = Game::new();
    let player = game.play("over.json", "");
    game.step(11.0);
    let snapshot = save(&mut game, player);
    game.messages::<CutsceneEnded>();
    let loaded = game.start(game.get::<CutscenePlayer>(player).restore_from(snapshot));
    assert_eq!(game.status(loaded), CutsceneStatus::Ended);
    assert!(game.messages::<CutsceneEnded>().is_empty());
}

#[test]
fn a_queued_player_waits_for_its_new_leader() {
    let mut game = Game::new();
    let first = game.play("queue.json", "");
    let second = game.spawn(game.get::<CutscenePlayer>(first).after(first));
    game.step(4.0);
    let [leader, follower] = [first, second].map(|player| save(&mut game, player));

    let mut game = Game::new();
    let player = game.player("queue.json", r#"{ "duration": 10, "tracks": [] }"#);
    game.start(game.player("bystander.json", r#"{ "duration": 1, "tracks": [] }"#));
    let first = game.spawn(player.clone().restore_from(leader));
    let second = game.spawn(player.restore_from(follower).after(first));
    game.wait_until(|game| game.status(first) == CutsceneStatus::Active);
    game.step(7.0);
    assert_eq!(game.playhead(second), 1.0);
}
