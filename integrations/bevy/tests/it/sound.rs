//! Voices, heard by pulling their samples as a device would.

use std::time::Duration;

use bevy::audio::Decodable;
use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::{BusVolumes, CutsceneLoaderSettings, VoiceDecoder, VoiceSource};

use crate::game::{Game, assert_logged_once, assert_near, named, slide};

const RATE: u32 = 1000;

fn wav(samples: impl Iterator<Item = f32>) -> Vec<u8> {
    let data: Vec<u8> = samples.flat_map(f32::to_le_bytes).collect();
    let format = [
        &3_u16.to_le_bytes()[..],
        &1_u16.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(4 * RATE).to_le_bytes(),
        &[4, 0, 32, 0],
    ]
    .concat();
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &chunk(b"data", &data)].concat())
}

/// Each sample is a tenth of its own time, so what is heard says where the voice is.
fn clock(seconds: u32) -> Vec<u8> {
    wav((0..seconds * RATE).map(|index| index as f32 / RATE as f32 / 10.0))
}

fn play_cue(game: &mut Game, file: &str, cue: &str) -> Entity {
    game.write("clock.wav", clock(8));
    game.write("one.wav", wav((0..8 * RATE).map(|_| 1.0)));
    game.play(file, &format!(r#"{{ "type": "audio", "bus": "music", "cues": [{cue}] }}"#))
}

fn open_voice(game: &mut Game) -> VoiceDecoder {
    let [(_, player)] = &game.all::<AudioPlayer<VoiceSource>>()[..] else { panic!("there is one voice") };
    game.world().resource::<Assets<VoiceSource>>().get(&player.0).unwrap().decoder()
}

/// The last sample of so many seconds.
fn listen(voice: &mut VoiceDecoder, seconds: f32) -> Option<f32> {
    voice.nth((seconds * RATE as f32).round() as usize - 1)
}

#[track_caller]
fn assert_at(sample: Option<f32>, seconds: f32) {
    // A pause runs on for the 5 ms of its fade.
    assert!(sample.is_some_and(|sample| (10.0 * sample - seconds).abs() < 0.012), "{sample:?} is not at {seconds}");
}

#[test]
fn a_sound_is_ready_in_the_first_frame_and_a_loop_skips_its_offset_only_once() {
    let mut game = Game::new();
    play_cue(&mut game, "loop.json", r#"{ "time": 0, "sound": "clock", "offset": 6, "loop": true }"#);
    game.step(0.0);
    let mut voice = open_voice(&mut game);
    assert_at(listen(&mut voice, 1.0), 7.0);
    assert_at(listen(&mut voice, 2.0), 1.0);
}

#[test]
fn a_seek_and_a_late_frame_start_a_voice_part_way() {
    let mut game = Game::new();
    let player = play_cue(&mut game, "late.json", r#"{ "time": 1, "sound": "clock" }"#);
    game.step(1.5);
    assert_at(listen(&mut open_voice(&mut game), 0.1), 0.6);
    game.command(player, |player| player.seek(5.0));
    game.step(0.0);
    game.step(0.0);
    assert_at(listen(&mut open_voice(&mut game), 0.1), 4.1);
}

#[test]
fn the_gain_follows_a_fade_and_the_bus_without_a_click() {
    let mut game = Game::new();
    play_cue(&mut game, "gain.json", r#"{ "time": 0, "sound": "one", "volume": 0.8, "fadeIn": 2 }"#);
    let mut voice = open_voice(&mut game);
    game.step(1.0);
    let heard: Vec<_> = voice.by_ref().take(20).collect();
    assert!(heard.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.081), "{heard:?}");
    assert_eq!(heard.last(), Some(&0.4));
    game.world_mut().resource_mut::<BusVolumes>().set("music", 0.5);
    game.step(2.0);
    assert_eq!(listen(&mut voice, 0.1), Some(0.4));
}

#[test]
fn a_voice_pauses_with_the_games_clock_and_follows_both_speeds() {
    let mut game = Game::new();
    let player = play_cue(&mut game, "pause.json", r#"{ "time": 0, "sound": "clock" }"#);
    game.step(0.0);
    let mut voice = open_voice(&mut game);
    assert_at(listen(&mut voice, 1.0), 1.0);
    game.time().pause();
    game.step(1.0);
    assert_eq!(listen(&mut voice, 3.0), Some(0.0));

    game.time().unpause();
    game.time().set_relative_speed(0.5);
    game.command(player, |player| _ = player.set_speed(4.0));
    game.step(0.1);
    assert_at(listen(&mut voice, 1.0), 3.0);
}

#[test]
fn through_a_hitch_a_voice_runs_only_as_far_as_the_picture_will() {
    let mut game = Game::new();
    game.time().set_max_delta(Duration::from_millis(250));
    let player = play_cue(&mut game, "hitch.json", r#"{ "time": 0, "sound": "clock" }"#);
    game.step(0.0);
    let mut voice = open_voice(&mut game);
    assert_eq!(listen(&mut voice, 3.0), Some(0.0));
    game.step(3.0);
    assert_eq!(game.playhead(player), 0.25);
    assert_at(listen(&mut voice, 0.1), 0.35);
}

#[test]
fn a_stop_fades_a_voice_out_and_with_no_device_its_entity_still_goes() {
    let mut game = Game::new();
    let player = play_cue(&mut game, "stop.json", r#"{ "time": 0, "sound": "one" }"#);
    game.step(0.0);
    let mut voice = open_voice(&mut game);
    listen(&mut voice, 1.0);
    game.world_mut().despawn(player);
    game.step(0.1);
    let tail: Vec<_> = voice.collect();
    assert!(tail.len() <= 10 && tail.last().is_some_and(|last| *last < 0.21), "{tail:?}");
    game.step(0.1);
    assert_eq!(game.count::<AudioPlayer<VoiceSource>>(), 0);
}

#[test]
fn a_sound_that_the_finish_cuts_near_its_end_rings_out() {
    let mut game = Game::new();
    play_cue(&mut game, "ring.json", r#"{ "time": 9, "sound": "clock", "offset": 5 }"#);
    game.step(9.0);
    let mut voice = open_voice(&mut game);
    game.step(1.5);
    game.step(0.1);
    assert_at(listen(&mut voice, 2.9), 7.9);
}

#[test]
fn a_voice_follows_its_role_in_a_placed_scene() {
    let mut game = Game::new();
    game.write("clock.wav", clock(8));
    let scene = format!(
        r#"{{ "tracks": [{}, {{ "type": "audio", "cues": [{{ "time": 0, "sound": "clock", "position": "boat" }}] }}] }}"#,
        slide("boat")
    );
    game.start((game.player("spatial.json", &scene), Transform::from_xyz(0.0, 0.0, 50.0), children![named("boat")]));
    game.step(2.0);
    let (voice, settings) = game.all::<PlaybackSettings>()[0];
    assert!(settings.spatial);
    assert_near(game.position(voice), [2.0, 0.0, 50.0]);
}

#[test]
fn two_cutscenes_may_mean_different_sounds_by_one_name() {
    let mut game = Game::new();
    let scene = r#"{ "duration": 20, "markers": [{ "time": 0.5, "name": "line", "hold": true, "until": "voice" }],
        "tracks": [{ "type": "audio", "bus": "voice", "cues": [{ "time": 0, "sound": "line", "clock": "real" }] }] }"#;
    game.write("short/line.wav", clock(1));
    game.write("shared/line.wav", clock(3));
    game.write("long/talk.json", scene);
    let shared = |settings: &mut CutsceneLoaderSettings| settings.sound_folders = vec!["shared".into()];
    let long = game.world().resource::<AssetServer>().load_builder().with_settings(shared).load("long/talk.json");
    let players = [game.start(game.player("short/talk.json", scene)), game.start(CutscenePlayer::new(long))];
    game.step(4.0);
    assert_eq!(players.map(|player| game.playhead(player)), [3.5, 1.5]);
}

#[test]
fn the_folder_that_a_file_names_comes_before_its_own() {
    let mut game = Game::new();
    let scene = r#"{ "duration": 20, "sounds": "../audio", "markers": [{ "time": 0.5, "name": "line", "hold": true, "until": "voice" }],
        "tracks": [{ "type": "audio", "bus": "voice", "cues": [{ "time": 0, "sound": "line", "clock": "real" }] }] }"#;
    game.write("scenes/line.wav", clock(1));
    game.write("audio/line.wav", clock(3));
    let player = game.start(game.player("scenes/talk.json", scene));
    game.step(4.0);
    assert_eq!(game.playhead(player), 1.5);
}

#[test]
fn a_missing_or_damaged_sound_is_one_message_and_the_scene_plays() {
    let mut game = Game::new();
    game.write("torn.ogg", b"OggS, and no more");
    let player =
        play_cue(&mut game, "silent.json", r#"{ "time": 0, "sound": "lost" }, { "time": 0, "sound": "torn" }"#);
    game.step(1.0);
    assert_eq!(game.status(player), CutsceneStatus::Active);
    assert_logged_once("silent.json", r#"the sound "lost" will be silent"#);
    assert_logged_once("torn.ogg", "cannot decode");
}
