//! The sound, and what the player has a say in.

use spark_examples::Result;
use spark_sequencer::{Playback, Time};

use super::support::{HERO_STOOD, STORY, assert_at, steps};
use crate::game::{Game, yard};

/// A game that has skipped to a marker, with nothing in the hero's pockets.
fn skipped_to(marker: &str, language: &str) -> Game {
    let mut game = Game::new(&STORY, &yard(HERO_STOOD));
    game.start("Io {asked}", false, language).unwrap();
    game.director.cutscene_mut().unwrap().skip_to(marker).unwrap();
    game.frame(Time::ZERO);
    game
}

fn cutscene(game: &Game) -> &Playback {
    game.director.cutscene().unwrap()
}

fn wait(game: &mut Game, milliseconds: i64) {
    game.frame(Time::from_millis(milliseconds));
}

fn subtitles(game: &Game) -> Vec<&str> {
    game.director.subtitles().map(|line| line.text()).collect()
}

#[track_caller]
fn assert_music(game: &Game, expected: f32) {
    let gain = cutscene(game).voices().find(|voice| voice.sound() == "yard_theme").unwrap().gain();
    assert!((gain - expected).abs() < 1e-5, "{gain} is not {expected}");
}

#[test]
fn the_music_fades_in_and_ducks_under_a_line() -> Result {
    let mut game = Game::new(&STORY, &yard(HERO_STOOD));
    game.start("Ash", false, "en")?;
    // Its volume is 0.8, and it ducks to a quarter. Mara speaks from 32.25 s to 34.65 s, and the release takes 1 s.
    let mut now = 0;
    for (time, gain) in [(1_000, 0.2), (10_000, 0.8), (32_125, 0.5), (33_000, 0.2), (35_150, 0.5), (36_000, 0.8)] {
        wait(&mut game, time - now);
        now = time;
        assert_music(&game, gain);
    }
    Ok(())
}

#[test]
fn a_line_has_the_name_as_the_player_typed_it() {
    assert_eq!(subtitles(&skipped_to("ask", "en")), ["Anything else, Io {asked}?"]);
    assert_eq!(subtitles(&skipped_to("ask", "de")), ["Sonst noch etwas, Io {asked}?"]);
}

#[test]
fn the_lid_hits_whoever_has_not_jumped_within_two_seconds() -> Result {
    for (reaction, line, hero) in [(1_999, "Missed me.", [0.5, 0.5, 0.0]), (2_000, "Ow.", [2.0, 0.5, 0.0])] {
        let mut game = skipped_to("dodge", "en");
        assert_eq!(game.menu(), ["Jump aside", "Freeze"]);
        wait(&mut game, reaction);
        if !game.menu().is_empty() {
            game.pick(0)?;
        }
        wait(&mut game, 1_500);
        assert_eq!(subtitles(&game), [line]);
        assert_at(&mut game, "hero", hero);
    }
    Ok(())
}

#[test]
fn the_menu_repeats_without_what_has_been_asked() -> Result {
    let lines = ["Whose sword is it?", "I need to get into the cellar.", "That is all."];
    let mut game = skipped_to("menu", "en");
    for asked in 0..lines.len() {
        assert_eq!(game.menu(), lines[asked..]);
        game.pick(0)?;
        wait(&mut game, 12_000);
    }
    assert!(!game.director.is_cutscene_active());
    Ok(())
}

#[test]
fn an_answer_waits_for_its_recording_in_either_language_at_any_frame_rate() -> Result {
    // The recordings last 2.5 s and 4 s. Half a second later comes the `goto` to 70 s.
    for (language, playhead) in [("en", 72_000), ("de", 70_500)] {
        for fps in [1, 7, 30] {
            let mut game = skipped_to("menu", language);
            game.pick(0)?;
            steps(fps).take(2 * fps as usize).for_each(|step| game.frame(step));
            assert_eq!(cutscene(&game).hold(), Some("sword told"));
            assert_music(&game, 0.2);
            steps(fps).take(3 * fps as usize).for_each(|step| game.frame(step));
            assert_eq!(cutscene(&game).time(), Time::from_millis(playhead), "{language} at {fps} fps");
        }
    }
    Ok(())
}

#[test]
fn the_door_opens_only_with_the_key_whether_it_is_watched_or_skipped() -> Result {
    for (has_key, line, door) in [(false, "Locked.", [-3.0, 1.0, 3.0]), (true, "It turns.", [-3.0, 1.0, 1.5])] {
        for skips in [false, true] {
            let mut game = skipped_to("menu", "en");
            let cutscene = game.director.cutscene_mut().unwrap();
            cutscene.set_variable("has_key", has_key)?;
            if skips {
                cutscene.skip();
            } else {
                cutscene.choose("leave")?;
                wait(&mut game, 5_000);
                assert_eq!(subtitles(&game), [line]);
            }
            wait(&mut game, 5_000);
            assert!(!game.director.is_cutscene_active());
            assert_at(&mut game, "door", door);
        }
    }
    Ok(())
}
