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
