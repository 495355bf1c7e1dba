//! The ready-made interface.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;
use spark_bevy::prelude::*;
use spark_bevy::ui::{
    ChoiceButton, FadeScreen, LetterboxBar, LetterboxPlugin, SkipPrompt, SubtitleLine, SubtitlesPlugin,
};

use crate::events::CHOICE;
use crate::game::{Game, hold, logged};

fn with_keys() -> Game {
    let mut game = Game::new();
    game.init_resource::<ButtonInput<KeyCode>>().init_resource::<ButtonInput<MouseButton>>();
    game
}

fn keys(game: &mut Game) -> Mut<'_, ButtonInput<KeyCode>> {
    game.world_mut().resource_mut()
}

fn strike(game: &mut Game, key: KeyCode) {
    keys(game).press(key);
    game.step(0.0);
    keys(game).reset_all();
}

fn at_the_choice(game: &mut Game, file: &str) -> Entity {
    let player = game.start(game.player(file, CHOICE));
    game.step(2.0);
    player
}

fn chosen(game: &mut Game) -> Vec<String> {
    game.messages::<ChoiceMade>().into_iter().map(|made| made.choice).collect()
}

#[test]
fn subtitles_come_and_go_and_stay_text() {
    let mut game = Game::new();
    game.play(
        "lines.json",
        r#"{ "type": "subtitle", "cues": [{ "start": 1, "end": 2, "speaker": "Ann", "text": "[b]Blåbär[/b]" }] }"#,
    );
    assert_eq!(game.count::<SubtitleLine>(), 0);
    game.step(1.5);
    assert!(game.all::<Text>().iter().any(|(_, text)| text.0 == "Ann: "));
    assert_eq!(game.all::<TextSpan>()[0].1.0, "[b]Blåbär[/b]");
    assert_eq!(logged("Blåbär").len(), 1);
    game.step(1.0);
    assert_eq!(game.count::<SubtitleLine>(), 0);
}

#[test]
fn the_fade_covers_the_screen_in_its_colour() {
    let mut game = Game::new();
    game.play("fade.json", r##"{ "type": "fade", "keys": [{ "time": 0, "opacity": 1, "color": "#ff0000" }, { "time": 4, "opacity": 0, "color": "#ff0000" }] }"##);
    game.step(1.0);
    let world = game.world_mut();
    let color = world.query_filtered::<&BackgroundColor, With<FadeScreen>>().single(world).unwrap().0;
    assert_eq!(color, Color::srgba(1.0, 0.0, 0.0, 0.75));
    game.step(4.0);
    assert_eq!(game.count::<FadeScreen>(), 0);
}

#[test]
fn bars_follow_a_track_or_slide_in_with_a_shot() {
    let heights = |game: &mut Game| -> Vec<Val> {
        let world = game.world_mut();
        world.query_filtered::<&Node, With<LetterboxBar>>().iter(world).map(|node| node.height).collect()
    };
    let mut game = Game::new();
    game.spawn(CutsceneCamera);
    let player =
        game.play("bars.json", &format!(r#"{{ "type": "camera" }}, {}"#, hold("screen", "letterbox", "0.125")));
    assert_eq!(heights(&mut game), [Val::Percent(12.5); 2]);
    game.world_mut().resource_mut::<LetterboxPlugin>().size = 0.25;
    game.step(1.0);
    assert_eq!(heights(&mut game), [Val::Percent(25.0); 2]);
    game.command(player, |player| _ = player.set_track_enabled(1, false));
    game.command(player, |player| player.stop());
    game.step(1.0);
    assert_eq!(heights(&mut game), []);
}

#[test]
fn a_choice_is_made_by_its_number_by_the_arrows_or_by_a_click() {
    let mut game = with_keys();
    at_the_choice(&mut game, "number.json");
    let mut labels: Vec<_> = game.all::<Text>().into_iter().map(|(_, text)| text.0).collect();
    labels.sort();
    assert_eq!(labels, ["1. Stay", "2. Go"]);
    strike(&mut game, KeyCode::Digit3);
    strike(&mut game, KeyCode::Digit2);
    assert_eq!(chosen(&mut game), ["go"]);
    assert_eq!(game.count::<ChoiceButton>(), 0);

    at_the_choice(&mut game, "arrows.json");
    for key in [KeyCode::ArrowUp, KeyCode::ArrowDown, KeyCode::Enter] {
        strike(&mut game, key);
    }
    assert_eq!(chosen(&mut game), ["stay"]);

    at_the_choice(&mut game, "click.json");
    let (second, _) = game.all::<ChoiceButton>().into_iter().find(|(_, button)| button.index == 1).unwrap();
    game.world_mut()
        .entity_mut(second)
        .insert(RelativeCursorPosition { cursor_over: true, normalized: Some(Vec2::ZERO) });
    game.world_mut().resource_mut::<ButtonInput<MouseButton>>().press(MouseButton::Left);
    game.step(0.0);
    assert_eq!(chosen(&mut game), ["go"]);
}

#[test]
fn a_menu_takes_no_input_while_the_game_is_paused() {
    let mut game = with_keys();
    at_the_choice(&mut game, "paused.json");
    game.cutscenes(|mut cutscenes| cutscenes.set_paused(true));
    strike(&mut game, KeyCode::Enter);
    assert_eq!(chosen(&mut game), [""; 0]);
}

#[test]
fn only_a_key_pressed_in_the_cutscene_and_held_skips_it() {
    let mut game = with_keys();
    keys(&mut game).press(KeyCode::Space);
    keys(&mut game).clear();
    let player = game.play("skip.json", "");
    game.step(1.0);
    game.step(1.0);
    keys(&mut game).reset_all();
    strike(&mut game, KeyCode::Space);
    game.step(1.0);
    assert_eq!((game.playhead(player), game.count::<SkipPrompt>()), (3.0, 1));

    keys(&mut game).press(KeyCode::Space);
    game.step(0.5);
    game.step(0.5);
    assert_eq!(game.status(player), CutsceneStatus::Active);
    game.step(0.5);
    assert_eq!((game.status(player), game.count::<SkipPrompt>()), (CutsceneStatus::Ended, 0));
}

#[test]
fn a_part_can_be_left_out() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), SparkPlugins.build().disable::<SubtitlesPlugin>()));
    let line =
        spark_bevy::sequencer::SubtitleTrack::new().cue(spark_bevy::sequencer::SubtitleCue::new(0.0, 9.0, "Hello"));
    let draft = spark_bevy::sequencer::Draft::new("talk").track("", line);
    let cutscene = app.world_mut().resource_mut::<Assets<Cutscene>>().add(draft.build().unwrap());
    app.world_mut().spawn(CutscenePlayer::new(cutscene));
    app.update();
    let world = app.world_mut();
    assert_eq!(world.query::<&SubtitleLine>().iter(world).count(), 0);
    assert_eq!(world.query::<&SkipPrompt>().iter(world).count(), 1);
}
