//! Loading, and hot reload through Bevy's own file watcher.

use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::sequencer::{Draft, presets};
use spark_bevy::{CutsceneLoaderSettings, EndReason};

use crate::game::{Files, Game, assert_logged_once, assert_near, logged, named, slide};
use crate::set::write_set;

fn stands_at(x: f32) -> String {
    format!(r#"{{ "duration": 10, "tracks": [{{ "type": "transform", "target": "box", "position": [{x}, 0, 0] }}] }}"#)
}

fn subtitles(game: &mut Game) -> Vec<String> {
    game.cutscenes(|cutscenes| cutscenes.director().subtitles().map(|line| line.text().to_owned()).collect())
}

#[test]
fn every_format_loads() {
    let mut game = Game::new();
    game.write("a.spark", Draft::new("packed").duration(3.0).build().unwrap().to_bytes());
    game.write("b.srt", "1\r\n00:00:01,000 --> 00:00:04,000\r\nHello.\r\n");
    game.write("c.vtt", "WEBVTT\n\n00:01.000 --> 00:05.000\nHello.\n");
    game.write("d.json", stands_at(1.0));
    let keyframes = r#"{ "id": "box", "type": "mesh", "animations": [{ "property": "position.x",
        "keyframes": [{ "frame": 0, "value": 0 }, { "frame": 180, "value": 1 }] }] }"#;
    game.write("e.json", keyframes);
    write_set(&game, "f.glb", 1.0);
    for (file, seconds) in
        [("a.spark", 3.0), ("b.srt", 4.0), ("c.vtt", 5.0), ("d.json", 10.0), ("e.json", 6.0), ("f.glb", 2.0)]
    {
        let player = game.start(CutscenePlayer::new(game.load(file)));
        assert_eq!(game.status(player), CutsceneStatus::Active, "{:?}", logged(file));
        assert_eq!(game.command(player, |player| player.sequence().end().as_secs_f64()), seconds, "{file}");
    }
}

#[test]
fn settings_pick_an_animation() {
    let mut game = Game::new();
    write_set(&game, "picked.glb", 1.0);
    let pick = |settings: &mut CutsceneLoaderSettings| settings.animations = Some(vec!["Wave".into()]);
    let cutscene = game.world().resource::<AssetServer>().load_builder().with_settings(pick).load("picked.glb");
    let player = game.start(CutscenePlayer::new(cutscene));
    assert_eq!(game.command(player, |player| player.sequence().assets().properties.join(" ")), "visible");
}

#[test]
fn an_edit_of_an_include_or_a_subtitle_file_shows_in_mid_play() {
    let mut game = Game::light(Files::Watched);
    let entity = game.spawn(named("box"));
    game.write("parts/box.json", stands_at(1.0));
    game.write("text/en.srt", "00:00:01,000 --> 00:00:09,000\nBefore.");
    let scene = r#"{ "include": [{ "file": "../parts/box.json" }], "tracks": [
        { "type": "subtitle", "file": "../text/en.srt" }, { "type": "event", "cues": [{ "time": 1, "name": "once" }] }] }"#;
    let player = game.start(game.player("scenes/live.json", scene));
    game.step(3.0);
    assert_eq!(game.messages::<CutsceneEvent>().len(), 1);
    assert_eq!(subtitles(&mut game), ["Before."]);

    game.write("parts/box.json", stands_at(2.0));
    game.wait_until(|game| game.position(entity).x == 2.0);
    game.write("text/en.srt", "00:00:01,000 --> 00:00:09,000\nAfter.");
    game.wait_until(|game| subtitles(game) == ["After."]);
    assert_eq!(game.playhead(player), 3.0);
    assert!(game.messages::<CutsceneEvent>().is_empty());
}

#[test]
fn a_bad_edit_is_reported_with_its_line_and_the_last_good_version_plays_on() {
    let mut game = Game::light(Files::Watched);
    let entity = game.spawn(named("box"));
    game.play("typo.json", &slide("box"));
    game.write("typo.json", "{ \"tracks\": [\n{ \"type\": \"transfrom\" }] }");
    game.wait_until(|_| !logged("typo.json").is_empty());
    assert!(logged("typo.json")[0].contains("typo.json:2:"), "{:?}", logged("typo.json"));
    game.step(2.0);
    assert!(logged("typo.json").iter().all(|line| line.contains("last good version")));
    assert_near(game.position(entity), [2.0, 0.0, 0.0]);

    let second = game.start(CutscenePlayer::new(game.load("typo.json")));
    assert_eq!(game.status(second), CutsceneStatus::Active);
    game.write("typo.json", stands_at(7.0));
    game.wait_until(|game| game.position(entity).x == 7.0);
}

#[test]
fn a_first_load_that_failed_is_tried_again_when_its_include_comes_and_when_that_is_mended() {
    let mut game = Game::light(Files::Watched);
    let entity = game.spawn(named("box"));
    let player = game.start(game.player("outer.json", r#"{ "duration": 9, "include": [{ "file": "inner.json" }] }"#));
    assert_eq!(game.status(player), CutsceneStatus::Failed);
    assert!(!game.is_input_locked());

    game.write("inner.json", "{ \"duration\": \"soon\", \"tracks\": [] }");
    game.wait_until(|_| !logged("inner.json:1:").is_empty());
    game.write("inner.json", stands_at(4.0));
    game.wait_until(|game| game.status(player) == CutsceneStatus::Active);
    assert_eq!(game.position(entity).x, 4.0);
}

#[test]
fn a_missing_file_ends_its_players_and_warns_once() {
    let mut game = Game::new();
    let cutscene = game.load("nowhere.json");
    game.spawn(CutscenePlayer::new(cutscene.clone()));
    game.start(CutscenePlayer::new(cutscene));
    assert!(game.messages::<CutsceneEnded>().iter().map(|ended| ended.reason).eq([EndReason::Failed; 2]));
    game.step(1.0);
    assert_logged_once("nowhere.json", "cannot start");
}

#[test]
fn a_file_outside_the_assets_is_refused() {
    let mut game = Game::new();
    let player = game.start(game.player("escape.json", r#"{ "include": [{ "file": "../../secret.json" }] }"#));
    assert_eq!(game.status(player), CutsceneStatus::Failed);
    assert!(logged("escape.json").iter().any(|line| line.contains("outside the folder of assets")));
}

#[test]
fn the_loaders_warnings_reach_the_log() {
    let mut game = Game::new();
    game.write("legacy.srt", b"00:00:01,000 --> 00:00:02,000\nCaf\xe9 cr\xe8me");
    game.start(CutscenePlayer::new(game.load("legacy.srt")));
    assert!(logged("legacy.srt").iter().any(|line| line.contains("warning")), "{:?}", logged("legacy.srt"));
}

#[test]
fn cutscenes_of_one_name_play_side_by_side() {
    let mut game = Game::new();
    let mut players = vec![game.play("act1/intro.json", ""), game.play("act2/intro.json", "")];
    for _ in 0..2 {
        let made = game
            .world_mut()
            .resource_mut::<Assets<Cutscene>>()
            .add(presets::fade_in(spark_bevy::sequencer::Color::BLACK, 5.0).build().unwrap());
        players.push(game.start(CutscenePlayer::new(made)));
    }
    game.step(1.0);
    for player in players {
        assert_eq!(game.playhead(player), 1.0);
    }
}
