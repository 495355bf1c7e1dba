use hecs::Entity;
use spark_hecs_adapter::{Activator, SceneSnapshot, Trigger, TriggerState};
use spark_sequencer::{Choice, Draft, Marker, Start, Time, Transform, TransformTrack};

use crate::game::{Game, sliding};

/// Three plates of one name, at X = 0, 10 and 20, which are spawned in `order`. The hero stands on the second.
fn level(order: [usize; 3]) -> (Game, [Entity; 3], Entity) {
    let mut game = Game::default();
    let swell = TransformTrack::new("switch").scale([(0.0, [1.0; 3]), (4.0, [5.0; 3])]);
    game.add(sliding("s", ["guest"]).track("", swell));
    let mut plates = [Entity::DANGLING; 3];
    for index in order {
        let trigger = Trigger::sphere(1.0, "s").bind_self("switch").bind_activator("guest");
        plates[index] = game.spawn("plate", (Transform::at([index as f32 * 10.0, 50.0, 0.0]), trigger));
    }
    let hero = game.spawn("hero", (Transform::at([10.0, 50.0, 0.0]), Activator::default()));
    (game, plates, hero)
}

fn saved() -> SceneSnapshot {
    let (mut game, ..) = level([0, 1, 2]);
    game.frame(0.0);
    game.frame(1.0);
    game.adapter.snapshot(&game.world, &game.director)
}

#[test]
fn triggers_and_bindings_come_back_in_a_world_with_other_ids() {
    let snapshot = SceneSnapshot::from_bytes(&saved().to_bytes()).unwrap();
    let (mut game, plates, hero) = level([1, 2, 0]);
    assert!(game.adapter.restore(&mut game.world, &mut game.director, &snapshot, |_| {}).unwrap().is_exact());
    game.adapter.run_triggers(&mut game.world, &mut game.director).unwrap();
    game.frame(1.0);
    assert_eq!((game.director.players().count(), game.position(hero)), (1, [2.0, 0.0, 0.0]));
    assert_eq!(plates.map(|plate| game.get::<Transform>(plate).scale[0]), [1.0, 3.0, 1.0]);
    assert_eq!(plates.map(|plate| game.get::<Trigger>(plate).state() == TriggerState::Armed), [true, false, true]);
}

#[test]
fn a_trigger_that_is_one_of_a_kind_is_known_wherever_it_stands() {
    let level = |x| {
        let mut game = Game::default();
        game.add(Draft::new("s"));
        let trigger = game.world.spawn((Transform::at([x, 0.0, 0.0]), Trigger::sphere(9.0, "s")));
        game.world.spawn((Transform::IDENTITY, Activator::default()));
        (game, trigger)
    };
    let ((mut old, _), (mut new, trigger)) = (level(1.0), level(2.0));
    old.frame(0.0);
    new.adapter
        .restore(&mut new.world, &mut new.director, &old.adapter.snapshot(&old.world, &old.director), |_| {})
        .unwrap();
    assert_eq!(new.get::<Trigger>(trigger).state(), TriggerState::Fired(old.director.players().next().unwrap().id()));
}

#[test]
fn unlisted_and_queued_players_come_back_with_their_entities() {
    let level = |names: [&str; 2]| {
        let mut game = Game::default();
        names.into_iter().for_each(|name| _ = game.spawn(name, (Transform::IDENTITY,)));
        let cast = ["Ada", "Bo"].map(|name| game.adapter.find(&game.world, name).unwrap());
        (game, cast)
    };
    let (mut old, [ada, bo]) = level(["Ada", "Bo"]);
    let walk = sliding("walk", ["it"]).build().unwrap();
    let first = old.director.start(Start::of(walk.clone()).bind("it", ada)).unwrap();
    old.director.start(Start::of(walk).bind("it", bo).after(first)).unwrap();
    old.frame(1.0);
    let snapshot = SceneSnapshot::from_bytes(&old.adapter.snapshot(&old.world, &old.director).to_bytes()).unwrap();

    let (mut new, cast) = level(["Bo", "Ada"]);
    new.adapter.restore(&mut new.world, &mut new.director, &snapshot, |_| {}).unwrap();
    for (step, expected) in [(1.0, [2.0, 0.0]), (3.0, [4.0, 1.0])] {
        new.frame(step);
        assert_eq!(cast.map(|entity| new.position(entity)[0]), expected);
    }
}

#[test]
fn without_its_sequence_a_snapshot_changes_nothing() {
    let (mut game, plates, _) = level([0, 1, 2]);
    game.director.remove("s");
    let error = game.adapter.restore(&mut game.world, &mut game.director, &saved(), |_| {}).unwrap_err();
    assert!(error.to_string().contains(r#""s""#), "{error}");
    assert_eq!(game.get::<Trigger>(plates[1]).state(), TriggerState::Armed);
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = saved().to_bytes();
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 1;
        assert!(SceneSnapshot::from_bytes(&flipped).is_err() && SceneSnapshot::from_bytes(&bytes[..index]).is_err());
    }
}

/// Saves outlive releases. These bytes follow postcard's wire format: counts and text lengths come first.
#[test]
fn the_layout_of_version_1_stays_as_it_is() {
    let place = |x: &[u8]| [x, b"\x80\x80\xa0\x92\x04\x00"].concat();
    let expected = [
        &b"SPKW\x01\x01\x00\x01\x05guest\x04hero\x01\x01\x05plate\x01s\x00\x03"[..],
        &place(b"\x00"),
        b"\x00",
        &place(b"\x80\x80\x80\x89\x04"),
        b"\x01\x00",
        &place(b"\x80\x80\x80\x8d\x04"),
        b"\x00",
    ];
    assert!(saved().to_bytes().starts_with(&expected.concat()), "{:x?}", saved().to_bytes());
}

#[test]
fn a_triggered_menu_comes_back_with_its_variables_and_its_time_left() {
    let level = || {
        let pay = Choice::new("pay", "Pay, {name}?").when("gold >= 10");
        let toll =
            Marker::new(1.0, "toll").choice(pay).choice(Choice::new("no", "No.")).default_choice("no").timeout(3.0);
        let mut game = Game::default();
        game.add(Draft::new("s").duration(2.0).variable("gold", 0.0).variable("name", "").marker(toll));
        game.world.spawn((Transform::IDENTITY, Trigger::sphere(1.0, Start::new("s").variable("name", "Ada"))));
        game.world.spawn((Transform::IDENTITY, Activator::default()));
        game
    };
    let mut old = level();
    old.frame(0.0);
    old.director.cutscene_mut().unwrap().set_variable("gold", 10.0).unwrap();
    old.frame(2.0);
    let snapshot = SceneSnapshot::from_bytes(&old.adapter.snapshot(&old.world, &old.director).to_bytes()).unwrap();

    let mut new = level();
    new.adapter.restore(&mut new.world, &mut new.director, &snapshot, |_| {}).unwrap();
    new.frame(0.5);
    let cutscene = new.director.cutscene().unwrap();
    assert_eq!(Vec::from_iter(cutscene.choices().iter().map(|choice| choice.text.to_string())), ["Pay, Ada?", "No."]);
    assert_eq!(cutscene.time_left(), Some(Time::from_millis(1500)));
}
