//! Events, spans and choices, as observers and messages.

use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::sequencer::ChosenBy;

use crate::game::{Game, named, slide};

pub(crate) const CHOICE: &str = r#"{ "duration": 10, "tracks": [], "markers": [{ "time": 8, "name": "late" },
    { "time": 1, "name": "ask", "hold": true, "choices": [{ "id": "stay", "text": "Stay" }, { "id": "go", "text": "Go", "goto": "late" }] }] }"#;

#[derive(Resource, Default)]
struct Heard(Vec<String>);

#[test]
fn observers_hear_everything_in_order_and_after_the_pose() {
    let mut game = Game::new();
    let door = game.spawn(named("door"));
    let tracks = r#"{ "type": "event", "cues": [{ "time": 1, "name": "knock", "target": "door" }, { "time": 3, "name": "open" }] },
        { "type": "span", "spans": [{ "start": 2, "end": 6, "name": "rumble", "target": "door" }] }"#;
    let player = game.spawn(game.player("order.json", &format!(r#"{{ "tracks": [{tracks}, {}] }}"#, slide("door"))));
    game.init_resource::<Heard>()
        .world_mut()
        .entity_mut(player)
        .observe(|_: On<CutsceneStarted>, mut heard: ResMut<Heard>| heard.0.push("started".into()))
        .observe(|_: On<CutsceneEnded>, mut heard: ResMut<Heard>| heard.0.push("ended".into()))
        .observe(|span: On<CutsceneSpan>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{:?} {}", span.phase, span.time()))
        })
        .observe(|cue: On<CutsceneEvent>, places: Query<&Transform>, mut heard: ResMut<Heard>| {
            let x = cue.target().map(|target| places.get(target).unwrap().translation.x);
            heard.0.push(format!("{} {x:?}", cue.name()));
        });
    game.wait_until(|game| game.status(player) == CutsceneStatus::Active);
    game.step(4.0);
    assert!(
        game.messages::<CutsceneEvent>()
            .iter()
            .map(|cue| (cue.entity, cue.target()))
            .eq([(player, Some(door)), (player, None)])
    );
    assert_eq!(game.messages::<CutsceneSpan>()[0].target(), Some(door));
    game.step(7.0);
    let heard = ["started", "knock Some(4.0)", "Begin 0s", "open None", "Update 2s", "End 4s", "ended"];
    assert_eq!(game.world().resource::<Heard>().0, heard);
}

#[test]
fn an_observer_can_answer_a_choice() {
    let mut game = Game::new();
    let player = game.start(game.player("answer.json", CHOICE));
    game.add_observer(|offer: On<ChoicesOffered>, mut cutscenes: Cutscenes| {
        cutscenes.get_mut(offer.entity).unwrap().choose(&offer.choices[1].id).unwrap();
    });
    game.step(2.0);
    game.step(1.0);
    assert_eq!(game.playhead(player), 9.0);
    assert_eq!(game.messages::<ChoicesOffered>()[0].hold, "ask");
    assert!(game.messages::<ChoiceMade>().iter().map(|made| (&*made.choice, made.by)).eq([("go", ChosenBy::Game)]));
}

#[test]
fn an_observer_can_despawn_its_player_or_give_it_the_next_cutscene() {
    let mut game = Game::new();
    let doomed = game.play(
        "doomed.json",
        r#"{ "type": "event", "cues": [{ "time": 1, "name": "a" }, { "time": 1, "name": "b" }] }"#,
    );
    game.add_observer(|cue: On<CutsceneEvent>, mut commands: Commands| commands.entity(cue.entity).try_despawn());
    let player = game.player("again.json", r#"{ "duration": 1, "tracks": [] }"#).despawn_at_end();
    let chained = game.start(player.clone());
    game.world_mut().entity_mut(chained).observe(move |ended: On<CutsceneEnded>, mut commands: Commands| {
        commands.entity(ended.entity).insert(player.clone());
    });
    game.step(2.0);
    game.step(0.1);
    assert!(game.world().get_entity(doomed).is_err());
    assert_eq!(game.status(chained), CutsceneStatus::Active);
}

/// Notes each start, event and end, with the name of its player's entity.
fn listen(game: &mut Game) {
    fn note(entity: Entity, what: &str, names: &Query<&Name>, heard: &mut Heard) {
        heard.0.push(format!("{} {what}", names.get(entity).map_or("gone", Name::as_str)));
    }
    game.init_resource::<Heard>()
        .add_observer(|on: On<CutsceneStarted>, names: Query<&Name>, mut heard: ResMut<Heard>| {
            note(on.entity, "started", &names, &mut heard)
        })
        .add_observer(|on: On<CutsceneEvent>, names: Query<&Name>, mut heard: ResMut<Heard>| {
            note(on.entity, on.name(), &names, &mut heard)
        })
        .add_observer(|on: On<CutsceneEnded>, names: Query<&Name>, mut heard: ResMut<Heard>| {
            note(on.entity, &format!("{:?}", on.reason), &names, &mut heard);
        });
}

fn heard(game: &mut Game) -> Vec<String> {
    std::mem::take(&mut game.world_mut().resource_mut::<Heard>().0)
}

const BEEP: &str = r#"{ "duration": 1, "tracks": [{ "type": "event", "cues": [{ "time": 0, "name": "beep" }] }] }"#;

#[test]
fn a_start_comes_before_its_cues_also_when_a_whole_play_is_in_one_frame() {
    let mut game = Game::new();
    let player = game.player("beeps.json", BEEP);
    let first = game.start((Name::new("a"), player.clone()));
    game.spawn((Name::new("b"), player.after(first)));
    game.step(0.0);
    listen(&mut game);
    game.step(5.0);
    assert_eq!(heard(&mut game), ["b started", "b beep", "a Finished", "b Finished"]);
    game.command(first, |player| player.play());
    game.step(5.0);
    assert_eq!(heard(&mut game), ["a started", "a beep", "a Finished"]);
}

#[test]
fn a_replaced_player_ends_before_the_next_starts() {
    let mut game = Game::new();
    let player = game.player("swap.json", BEEP);
    let entity = game.start((Name::new("a"), player.clone()));
    listen(&mut game);
    game.world_mut().entity_mut(entity).insert(player);
    game.step(0.1);
    assert_eq!(heard(&mut game), ["a Stopped", "a started", "a beep"]);
}

#[test]
fn a_player_that_goes_while_it_waits_ends_and_so_does_its_follower() {
    let mut game = Game::new();
    listen(&mut game);
    let player = game.player("unloaded.json", BEEP);
    let first = game.spawn(player.clone());
    game.spawn((Name::new("b"), player.after(first)));
    game.world_mut().despawn(first);
    game.step(0.1);
    assert_eq!(heard(&mut game), ["gone Stopped", "b Stopped"]);
    assert!(!game.is_input_locked());
}

#[test]
fn an_observer_that_moves_the_camera_moves_the_games_own() {
    let mut game = Game::new();
    let camera = game.spawn(CutsceneCamera);
    game.play(
        "teleport.json",
        r#"{ "type": "camera", "position": [1, 0, 0] }, { "type": "event", "cues": [{ "time": 1, "name": "go" }] }"#,
    );
    game.add_observer(|_: On<CutsceneEvent>, mut own: Single<&mut Transform, With<CutsceneCamera>>| {
        own.translation.x = 50.0
    });
    game.step(2.0);
    assert_eq!(game.position(camera).x, 1.0);
    game.step(9.0);
    assert_eq!(game.position(camera).x, 50.0);
}
