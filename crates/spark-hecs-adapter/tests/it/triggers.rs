use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Affine3A, Quat, Vec3};
use proptest::prelude::*;
use spark_hecs_adapter::{Activator, Parent, Trigger, TriggerState, entity_id};
use spark_sequencer::{Draft, EventCue, EventTrack, Playback, Start, Transform, TransformTrack};

use crate::game::{Game, assert_near, sliding};

const QUARTER_TURN: [f32; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

fn fires(trigger: Trigger, placed: Transform, activator: Activator, at: [f32; 3]) -> bool {
    let mut game = Game::default();
    game.add(Draft::new("s").endless());
    let room = game.world.spawn((placed,));
    game.world.spawn((trigger, Parent(room)));
    game.world.spawn((Transform::at(at), activator));
    game.frame(0.1);
    game.director.is_cutscene_active()
}

#[test]
fn volumes_move_turn_and_scale_with_their_entity() {
    // Its own X axis, doubled, lies along the world's Z.
    let placed = Transform::new([10.0, 0.0, 0.0], QUARTER_TURN, [2.0, 1.0, 1.0]);
    for (at, in_box, in_sphere) in [
        ([10.0, 0.0, 1.9], true, true),
        ([10.0, 0.0, -2.1], false, false),
        ([11.1, 0.0, 0.0], false, false),
        ([10.9, 0.9, 0.0], true, false),
        ([f32::NAN, 0.0, 0.0], false, false),
    ] {
        let shapes = [Trigger::cuboid([1.0; 3], "s"), Trigger::sphere(1.0, "s")];
        assert_eq!(shapes.map(|shape| fires(shape, placed, Activator(1), at)), [in_box, in_sphere], "{at:?}");
    }
    assert!(fires(Trigger::sphere(1.0, "s"), Transform::IDENTITY, Activator(1), [1.0, 0.0, 0.0]));
    assert!(!fires(Trigger::sphere(1.0, "s"), Transform::IDENTITY.with_scale([0.0; 3]), Activator(1), [0.0; 3]));
}

#[test]
fn only_the_chosen_groups_activate_a_volume() {
    let trigger = Trigger::sphere(1.0, "s").activated_by(0b110);
    let fired = [0b001, 0b011].map(|groups| fires(trigger.clone(), Transform::IDENTITY, Activator(groups), [0.0; 3]));
    assert_eq!(fired, [false, true]);
}

#[test]
fn a_volume_rearms_only_if_asked_and_only_when_empty_and_over() {
    let once = Trigger::sphere(1.0, "s");
    for (trigger, expected) in [(once.clone(), [0, 1, 1, 1, 1, 1, 1, 1]), (once.rearming(), [0, 1, 1, 1, 1, 1, 1, 2])] {
        let mut game = Game::default();
        game.add(Draft::new("s").duration(4.0));
        game.world.spawn((Transform::IDENTITY, trigger));
        let hero = game.world.spawn((Transform::IDENTITY, Activator::default()));
        let walk = [(5.0, 1.0), (0.0, 1.0), (5.0, 1.0), (0.0, 1.0), (0.0, 9.0), (0.0, 1.0), (5.0, 1.0), (0.0, 1.0)];
        let players = walk.map(|(x, seconds)| {
            game.put(hero, [x, 0.0, 0.0]);
            game.frame(seconds);
            game.director.players().count()
        });
        assert_eq!(players, expected);
    }
}

#[test]
fn a_volume_binds_itself_and_its_activator_at_its_own_origin() {
    let mut game = Game::default();
    game.add(sliding("s", ["door", "guest"]));
    let trigger = Trigger::sphere(2.0, "s").bind_self("door").bind_activator("guest").with_own_origin();
    let door = game.world.spawn((Transform::at([5.0, 0.0, 0.0]).with_rotation(QUARTER_TURN), trigger));
    let hero = game.world.spawn((Transform::at([4.0, 0.0, 0.0]), Activator::default()));
    game.frame(0.1);
    game.frame(3.0);
    for entity in [door, hero] {
        assert_near(game.position(entity), [5.0, 0.0, -3.0]);
    }
}

#[test]
fn events_start_sequences_for_their_targets_even_when_skipped() {
    let mut game = Game::default();
    let cast = ["a", "b"].map(|name| game.spawn(name, (Transform::IDENTITY,)));
    game.add(sliding("flee", ["runner"]));
    game.add(Draft::new("sting"));
    game.world.spawn((Trigger::on_event("scare", "flee").bind_activator("runner").rearming(),));
    game.world.spawn((Trigger::on_event("scare", "sting"),));
    let scares = ["a", "b"].map(|role| EventCue::new(5.0, "scare").target(role));
    game.play(
        Draft::new("s").track("", scares.into_iter().fold(EventTrack::new().event(0.0, "hush"), EventTrack::cue)),
    );
    game.frame(1.0);
    assert_eq!(game.director.players().count(), 1);
    game.director.players_mut().for_each(Playback::skip);
    game.frame(0.0);
    game.frame(2.0);
    assert_eq!(cast.map(|entity| game.position(entity)[0]), [2.0, 2.0]);
    assert_eq!(["flee", "sting"].map(|name| game.director.players_of(name).count()), [2, 1]);
}

#[test]
fn a_broken_trigger_is_named_once_an_entry_and_stops_no_other() {
    let mut game = Game::default();
    game.add(Draft::new("s").endless());
    let broken = game.spawn("gate", (Transform::IDENTITY, Trigger::sphere(1.0, Start::new("later"))));
    game.spawn("sound", (Transform::IDENTITY, Trigger::sphere(1.0, "s")));
    let hero = game.world.spawn((Transform::IDENTITY, Activator::default()));
    let error = game.adapter.run_triggers(&mut game.world, &mut game.director).unwrap_err().to_string();
    assert!(error.starts_with(r#"the trigger "gate" cannot start "later": "#), "{error}");
    game.frame(0.1);
    assert_eq!((game.get::<Trigger>(broken).state(), game.director.players().count()), (TriggerState::Failed, 1));

    game.add(Draft::new("later"));
    for x in [5.0, 0.0] {
        game.put(hero, [x, 0.0, 0.0]);
        game.frame(0.1);
    }
    assert_eq!(game.director.players_of("later").count(), 1);
}

#[test]
fn a_volume_with_no_place_is_reported_once_and_never_fires() {
    let mut game = Game::default();
    game.add(Draft::new("s").endless());
    game.world.spawn((Trigger::sphere(1.0, "s"),));
    game.world.spawn((Transform::IDENTITY, Activator(1)));
    let [first, second] = [(); 2].map(|()| game.adapter.run_triggers(&mut game.world, &mut game.director));
    assert!(first.unwrap_err().to_string().ends_with("has no transform that the adapter can read"));
    assert!(second.is_ok() && !game.director.is_cutscene_active());
}

/// The sequence of each player and who plays its role `who`, in the order of starting.
fn started(game: &Game) -> Vec<(String, Option<spark_sequencer::EntityId>)> {
    let mut players: Vec<_> = game.director.players().filter(|player| player.sequence().name() != "cause").collect();
    players.sort_by_key(|player| player.id());
    players.iter().map(|player| (player.sequence().name().to_owned(), player.entity("who"))).collect()
}

#[test]
fn event_triggers_fire_in_the_worlds_order_and_each_in_the_order_of_its_events() {
    let mut game = Game::default();
    let [x, y, z] = ["x", "y", "z"].map(|name| Some(entity_id(game.spawn(name, ()))));
    ["first", "second", "third"].into_iter().for_each(|name| game.add(sliding(name, ["who"])));
    game.world.spawn((Trigger::on_event("b", "first").bind_activator("who").rearming(),));
    game.world.spawn((Trigger::on_event("a", "second").bind_activator("who").rearming(),));
    game.world.spawn((Trigger::on_event("b", "third").bind_activator("who"),));
    let cues = [("b", "z"), ("a", "y"), ("ab", "z"), ("b", "x"), ("a", "x")];
    let track =
        cues.iter().fold(EventTrack::new(), |track, (name, to)| track.cue(EventCue::new(0.5, *name).target(*to)));
    game.play(Draft::new("cause").track("", track));
    game.frame(1.0);
    let expected = [("first", z), ("first", x), ("second", y), ("second", x), ("third", z)];
    assert_eq!(started(&game), expected.map(|(name, who)| (name.to_owned(), who)));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn among_many_each_volume_takes_the_first_activator_inside_it(
        activators in prop::collection::vec((prop::array::uniform3(-8.0..8.0f32), 1..4u32), 0..200),
        volumes in prop::collection::vec((prop::array::uniform3(-4.0..4.0f32), -3.0..3.0f32, 1..4u32), 100),
    ) {
        let mut game = Game::default();
        game.add(sliding("s", ["who"]));
        let entities: Vec<_> =
            activators.iter().map(|(at, groups)| game.world.spawn((Transform::at(*at), Activator(*groups)))).collect();
        // Turned boxes under a mirrored and uneven parent are sheared.
        let (scale, half_size) = (Vec3::new(-2.0, 1.0, 0.5), Vec3::new(2.0, 0.5, 1.0));
        let room = game.world.spawn((Transform::IDENTITY.with_scale(scale),));
        let mut expected = Vec::new();
        for (at, angle, groups) in volumes {
            let turn = Quat::from_axis_angle(Vec3::ONE.normalize(), angle);
            let to_local = (Affine3A::from_scale(scale) * Affine3A::from_rotation_translation(turn, at.into())).inverse();
            let outside_by = |at: [f32; 3]| (to_local.transform_point3(at.into()).abs() - half_size).max_element();
            // On the surface itself, rounding decides.
            if activators.iter().any(|(at, _)| outside_by(*at).abs() < 1e-4) {
                continue;
            }
            let trigger = Trigger::cuboid(half_size, "s").activated_by(groups).bind_activator("who");
            game.world.spawn((Transform::at(at).with_rotation(turn), Parent(room), trigger));
            let first = activators.iter().position(|(at, own)| own & groups != 0 && outside_by(*at) < 0.0);
            expected.extend(first.map(|index| ("s".to_owned(), Some(entity_id(entities[index])))));
        }
        game.frame(0.0);
        prop_assert_eq!(started(&game), expected);
    }
}

#[test]
fn a_door_whose_trigger_is_on_its_doorway_opens_to_the_same_height_each_time() {
    let mut game = Game::default();
    let lift = TransformTrack::new("door").position([(0.0, [0.0; 3]), (1.0, [0.0, 3.0, 0.0])]);
    game.add(Draft::new("open").track("", lift));
    let doorway = Transform::at([4.0, 0.0, 9.0]);
    let door = game.world.spawn((doorway,));
    let open = Start::new("open").bind("door", door).fire_and_forget();
    game.world.spawn((doorway, Trigger::sphere(2.0, open).with_own_origin().rearming()));
    let hero = game.world.spawn((Transform::IDENTITY, Activator::default()));
    for _ in 0..3 {
        game.put(hero, doorway.position);
        game.frame(0.0);
        game.frame(0.5);
        assert_eq!(game.position(door), [4.0, 1.5, 9.0]);
        game.put(hero, [0.0; 3]);
        game.frame(1.0);
        assert_eq!(game.position(door), [4.0, 3.0, 9.0]);
    }
}

#[test]
fn a_volume_does_not_rearm_while_its_player_is_queued() {
    let mut game = Game::default();
    game.add(Draft::new("next").duration(1.0));
    let first = game.director.start(Start::of(Draft::new("first").duration(9.0).build().unwrap())).unwrap();
    game.world.spawn((Transform::IDENTITY, Trigger::sphere(1.0, Start::new("next").after(first)).rearming()));
    let hero = game.world.spawn((Transform::IDENTITY, Activator::default()));
    for x in [0.0, 5.0, 0.0] {
        game.put(hero, [x, 0.0, 0.0]);
        game.frame(0.5);
    }
    assert_eq!(game.director.players().count(), 2);
}
