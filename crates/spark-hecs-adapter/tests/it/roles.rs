use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use spark_hecs_adapter::{Adapter, Name};
use spark_sequencer::Transform;

use crate::game::{Game, sliding};

#[test]
fn a_crowd_is_bound_with_a_few_reads_of_each_name_even_if_half_is_absent() {
    struct Label(String);
    let reads = Arc::new(AtomicUsize::new(0));
    let counter = reads.clone();
    let mut game = Game::with(Adapter::default().names(move |label: &Label| {
        counter.fetch_add(1, Ordering::Relaxed);
        &label.0
    }));
    let crowd: Vec<_> = (0..10_000).map(|n| game.world.spawn((Label(n.to_string()), Transform::IDENTITY))).collect();
    game.play(sliding("s", (5_000..15_000).map(|n| n.to_string())));
    game.frame(1.0);
    assert!(crowd.iter().enumerate().all(|(n, entity)| game.position(*entity)[0] == (n / 5_000) as f32));
    assert_eq!(game.notices.len(), 5_000);
    assert!(reads.load(Ordering::Relaxed) <= 20_000, "{reads:?}");
}

#[test]
fn names_are_found_as_they_are_now() {
    let mut game = Game::default();
    let [a, b] = ["a", "b"].map(|name| game.spawn(name, ()));
    let find = |game: &mut Game| ["a", "b", "c"].map(|name| game.adapter.find(&game.world, name));
    assert_eq!(find(&mut game), [Some(a), Some(b), None]);
    game.world.insert_one(a, Name::new("b")).unwrap();
    game.world.insert_one(b, Name::new("c")).unwrap();
    assert_eq!(find(&mut game), [None, Some(a), Some(b)]);
    game.world.despawn(a).unwrap();
    let heir = game.spawn("a", ());
    assert_eq!(find(&mut game), [Some(heir), None, Some(b)]);
}

#[test]
fn a_later_player_finds_an_entity_that_an_earlier_one_missed() {
    let mut game = Game::default();
    game.play(sliding("early", ["cart"]));
    game.frame(1.0);
    let cart = game.spawn("cart", (Transform::IDENTITY,));
    game.play(sliding("late", ["cart"]));
    game.frame(0.5);
    assert_eq!(game.notices, [r#"no entity plays the role "cart""#]);
    assert_eq!(game.position(cart), [0.5, 0.0, 0.0]);
}

#[test]
fn many_absent_names_share_two_passes_and_hide_no_renaming() {
    let reads = Arc::new(AtomicUsize::new(0));
    let counter = reads.clone();
    let mut game = Game::with(Adapter::default().names(move |name: &Name| {
        counter.fetch_add(1, Ordering::Relaxed);
        &name.0
    }));
    let crowd: Vec<_> = (0..1000).map(|n| game.spawn(&n.to_string(), ())).collect();
    let absent = || (1000..2000).map(|n| n.to_string());
    assert_eq!(game.adapter.find_all(&game.world, absent()), [None; 1000]);

    game.world.get::<&mut Name>(crowd[7]).unwrap().0 = "1999".into();
    reads.store(0, Ordering::Relaxed);
    let found = game.adapter.find_all(&game.world, absent());
    assert_eq!(found[..999], [None; 999]);
    assert_eq!(found[999], Some(crowd[7]));
    assert!(reads.load(Ordering::Relaxed) <= 2001, "{reads:?}");

    game.world.get::<&mut Name>(crowd[8]).unwrap().0 = "1000".into();
    assert_eq!(game.adapter.find(&game.world, "1000"), Some(crowd[8]));
}

#[test]
fn what_a_stop_keeps_stays_with_its_entity_if_the_role_is_anothers_by_the_next_update() {
    for reloads in [false, true] {
        let mut game = Game::default();
        let first = game.spawn("hero", (Transform::at([50.0; 3]),));
        game.play(sliding("s", ["hero"]));
        game.frame(1.0);
        game.director.stop_all();
        game.world.insert_one(first, Name::new("extra")).unwrap();
        game.spawn("hero", (Transform::IDENTITY,));
        if reloads {
            game.director.reload(sliding("s", ["hero"]).build().unwrap());
        }
        game.director.players_mut().for_each(|player| player.play());
        game.frame(2.0);
        assert_eq!(game.position(first), [1.0, 0.0, 0.0]);
    }
}
