use hecs::{Entity, World};
use spark_hecs_adapter::{Adapter, Jumped, Light, Name, Parent, SceneSnapshot, Spawned, hecs_entity};
use spark_sequencer::{Draft, EventCue, EventTrack, PropertyTrack, Role, Spawn, Start, Transform};

use crate::game::{Game, assert_near, sliding};

#[derive(Clone, Debug, PartialEq)]
struct Guard(String);
struct Spear;

fn barracks() -> Game {
    Game::with(Adapter::default().prefab("soldier", |guard| {
        let own = Guard(guard.params().into());
        guard.insert((Transform::IDENTITY.with_scale([2.0; 3]), Light::default(), Jumped::default(), own));
        guard.part((Spear,));
    }))
}

/// The guard exists from 1 to 3, and slides along X.
fn patrol() -> Draft {
    sliding("patrol", ["guard"]).role(Role::new("guard").spawn(Spawn::new("soldier").params("Bo").start(1.0).end(3.0)))
}

fn guards(game: &Game) -> Vec<Entity> {
    game.world.query::<(Entity, &Guard)>().iter().map(|(entity, _)| entity).collect()
}

#[track_caller]
fn the_guard(game: &Game) -> Entity {
    let [guard] = guards(game)[..] else { panic!("there are {} guards", guards(game).len()) };
    guard
}

fn saved(game: &Game) -> SceneSnapshot {
    SceneSnapshot::from_bytes(&game.adapter.snapshot(&game.world, &game.director).to_bytes()).unwrap()
}

fn restore(game: &mut Game, snapshot: &SceneSnapshot) {
    game.adapter.restore(&mut game.world, &mut game.director, snapshot, |_| {}).unwrap();
}

#[test]
fn a_prefab_and_its_parts_exist_over_the_range() {
    let mut game = barracks();
    game.play(patrol());
    game.frame(0.5);
    assert!(game.world.is_empty());
    game.frame(1.0);
    let guard = the_guard(&game);
    assert_eq!((game.get(guard), game.position(guard)), (Guard("Bo".into()), [1.5, 0.0, 0.0]));
    assert_eq!(game.adapter.find(&game.world, "guard"), Some(guard));
    let spears: Vec<_> = game.world.query::<(&Spear, &Parent, &Spawned)>().iter().map(|(_, a, b)| (*a, *b)).collect();
    assert_eq!(spears, [(Parent(guard), game.get(guard))]);
    game.frame(2.0);
    assert!(game.world.is_empty() && game.notices.is_empty(), "{:?}", game.notices);
}

#[test]
fn an_undriven_role_gets_its_rest_pose_and_parent_and_keeps_the_rest_of_its_prefab() {
    let mut game = barracks();
    let cart = game.spawn("cart", (Transform::at([0.0, 0.0, 7.0]),));
    let standing = |name: &str| Role::new(name).rest(Transform::at([1.0, 2.0, 3.0])).spawn(Spawn::new("soldier"));
    game.add(Draft::new("s").duration(1.0).role(standing("rider").parent("cart")).role(standing("sentry")));
    game.director.start(Start::new("s").origin(Transform::at([10.0, 0.0, 0.0]))).unwrap();
    game.frame(0.0);
    let [rider, sentry] = ["rider", "sentry"].map(|name| game.adapter.find(&game.world, name).unwrap());
    assert_eq!(game.get::<Transform>(sentry), Transform::at([11.0, 2.0, 3.0]).with_scale([2.0; 3]));
    assert_eq!((game.get(rider), game.position(rider)), (Parent(cart), [1.0, 2.0, 3.0]));
    assert!(game.get::<Jumped>(sentry).0 && !game.world.satisfies::<&Parent>(sentry));
}

#[test]
fn a_games_own_transform_is_placed_too() {
    struct Sprite([f32; 3]);
    let adapter =
        Adapter::new(|own: &mut Sprite, to| own.0 = to.position().unwrap_or(own.0), |own| Transform::at(own.0));
    let mut game = Game::with(adapter.prefab("bat", |bat| bat.insert((Sprite([0.0; 3]),))));
    game.play(
        Draft::new("s").duration(1.0).role(Role::new("bat").rest(Transform::at([4.0; 3])).spawn(Spawn::new("bat"))),
    );
    game.frame(0.0);
    assert_eq!(Vec::from_iter(game.world.query_mut::<&Sprite>().into_iter().map(|bat| bat.0)), [[4.0; 3]]);
}

#[test]
fn a_skipped_event_finds_its_spawned_target() {
    let mut game = barracks();
    game.play(patrol().track("", EventTrack::new().cue(EventCue::new(2.0, "halt").target("guard"))));
    game.director.cutscene_mut().unwrap().skip();
    let mut halted = Vec::new();
    let mut stage = game.adapter.stage(&mut game.world).on_event(|world, event| {
        halted.push(world.get::<&Guard>(event.target().and_then(hecs_entity).unwrap()).unwrap().0.clone());
    });
    game.director.update(0.0, &mut stage);
    assert!(halted == ["Bo"] && game.world.is_empty());
}

#[test]
fn a_kept_role_and_its_parts_become_the_games() {
    let mut game = barracks();
    game.play(Draft::new("s").duration(1.0).role(Role::new("guard").spawn(Spawn::new("soldier").keep())));
    let marked = |game: &Game| game.world.query::<&Spawned>().iter().count();
    game.frame(0.5);
    assert_eq!(marked(&game), 2);
    game.frame(1.0);
    game.director.stop_all();
    game.frame(0.0);
    assert_eq!((marked(&game), game.world.len()), (0, 2));
}

#[test]
fn a_stranger_with_a_reused_id_is_never_despawned() {
    for leaves_world in [false, true] {
        let mut game = barracks();
        game.play(patrol());
        game.frame(2.0);
        let guard = the_guard(&game);
        game.world = World::new();
        let barrels = [(); 2].map(|()| game.world.spawn((Transform::IDENTITY,)));
        assert!(barrels.contains(&guard));
        if leaves_world {
            game.director.leave_world(&mut game.adapter.stage(&mut game.world));
        }
        game.director.stop_all();
        game.frame(0.0);
        assert_eq!(game.world.len(), 2);
    }
}

#[test]
fn the_parts_go_even_if_the_game_has_despawned_the_role() {
    let mut game = barracks();
    game.play(patrol());
    game.frame(2.0);
    game.world.despawn(the_guard(&game)).unwrap();
    game.frame(0.5);
    assert_eq!(game.notices, [r#"the entity that played the role "guard" is gone"#]);
    game.frame(1.0);
    assert!(game.world.is_empty());
}

#[test]
fn an_unknown_prefab_is_one_notice() {
    let mut game = Game::default();
    let extra = |name: &str, start: f32| Role::new(name).spawn(Spawn::new("soldier").start(start));
    game.play(sliding("s", ["a", "b"]).role(extra("a", 0.0)).role(extra("b", 1.0)));
    (0..6).for_each(|_| game.frame(0.5));
    assert_eq!(game.notices, [r#"the game knows no prefab "soldier", for the role "a""#]);
    assert!(game.world.is_empty());
}

#[test]
fn a_restore_spawns_again_in_a_new_world_and_replaces_in_the_same() {
    let mut old = barracks();
    old.play(patrol());
    old.frame(1.5);
    let snapshot = saved(&old);
    old.frame(1.0);
    let mut new = barracks();
    new.add(patrol());
    for mut game in [old, new] {
        restore(&mut game, &snapshot);
        game.frame(0.25);
        assert_eq!((game.position(the_guard(&game)), game.world.len()), ([1.75, 0.0, 0.0], 2));
        game.frame(2.0);
        assert!(game.world.is_empty() && game.notices.is_empty(), "{:?}", game.notices);
    }
}

#[test]
fn a_role_that_was_bound_by_hand_is_not_spawned_after_a_restore() {
    for name in ["guard", "Captain Bo"] {
        let level = || {
            let mut game = barracks();
            game.add(patrol());
            let own = game.spawn(name, (Transform::IDENTITY,));
            (game, own)
        };
        let (mut old, own) = level();
        old.director.start(Start::new("patrol").bind("guard", own)).unwrap();
        old.frame(1.5);
        let (mut new, own) = level();
        restore(&mut new, &saved(&old));
        new.frame(0.5);
        assert_eq!((new.position(own), new.world.len()), ([2.0, 0.0, 0.0], 1), "{name}");
    }
}

#[test]
fn an_unlisted_flash_on_a_spawned_guard_finds_the_same_guard_after_a_restore() {
    let mut old = barracks();
    old.add(patrol());
    // Two guards of one name, 10 apart.
    for z in [0.0, 10.0] {
        old.director.start(Start::new("patrol").origin(Transform::at([0.0, 0.0, z]))).unwrap();
    }
    old.frame(1.25);
    let far = guards(&old).into_iter().find(|guard| old.position(*guard)[2] == 10.0).unwrap();
    let flash = PropertyTrack::new("target", "light.intensity").key(0.0, 9.0).key(1.0, 1.0);
    old.director.start(Start::of(Draft::new("flash").track("", flash).build().unwrap()).bind("target", far)).unwrap();
    old.frame(0.25);

    let snapshot = saved(&old);
    let mut new = barracks();
    new.add(patrol());
    for mut game in [old, new] {
        restore(&mut game, &snapshot);
        // A second save, before any update has spawned the guards.
        let again = saved(&game);
        restore(&mut game, &again);
        game.frame(0.25);
        for guard in guards(&game) {
            let is_far = game.position(guard)[2] == 10.0;
            assert_near([game.get::<Light>(guard).intensity], [if is_far { 5.0 } else { 1.0 }]);
            assert_eq!(game.get::<Name>(guard), Name::new("guard"));
        }
        assert!(game.world.len() == 4 && game.notices.is_empty(), "{:?}", game.notices);
        game.frame(2.0);
        assert!(game.world.is_empty());
    }
}

/// Saves outlive releases. No ties, then one loan: player 1's `it` is player 0's `guard`.
#[test]
fn the_layout_of_version_2_stays_as_it_is() {
    let mut game = barracks();
    game.play(patrol());
    game.frame(1.5);
    game.director.start(Start::of(sliding("s", ["it"]).build().unwrap()).bind("it", the_guard(&game))).unwrap();
    let bytes = saved(&game).to_bytes();
    assert!(bytes.starts_with(b"SPKW\x02\x00\x00\x01\x01\x01\x02it\x00\x05guard"), "{bytes:x?}");
}
