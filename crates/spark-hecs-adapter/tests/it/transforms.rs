use hecs::World;
use spark_hecs_adapter::{Adapter, Clips, Jumped, Name, entity_id, hecs_entity};
use spark_sequencer::{
    Clip, ClipTrack, Draft, EntityId, Event, EventCue, EventTrack, Events, OnEnd, PartialTransform, Start, Track,
    Transform,
};

use crate::game::{Game, slide, sliding};

#[test]
fn only_the_keyed_channels_are_written() {
    let mut game = Game::default();
    let before = Transform::new([9.0; 3], [0.0, 1.0, 0.0, 0.0], [2.0; 3]);
    let cart = game.spawn("cart", (before,));
    game.play(sliding("s", ["cart"]));
    game.frame(1.0);
    assert_eq!(game.get::<Transform>(cart), Transform::new([1.0, 0.0, 0.0], before.rotation, before.scale));
}

#[test]
fn a_games_own_transform_is_written_blended_from_and_restored() {
    #[derive(Clone, Debug, PartialEq)]
    struct Rail(f32);
    let mut game = Game::with(Adapter::new(
        |rail: &mut Rail, to| rail.0 = to.position().map_or(rail.0, |[x, ..]| x),
        |rail| PartialTransform::new(Some([rail.0, 0.0, 0.0]), None, None),
    ));
    let cart = game.spawn("cart", (Rail(11.0),));
    game.play(Draft::new("s").blend(2.0, 0.0).track("", Track::new(slide("cart")).on_end(OnEnd::Restore)));
    game.frame(1.0);
    assert_eq!(game.get::<Rail>(cart), Rail(6.0));
    game.frame(5.0);
    assert_eq!(game.get::<Rail>(cart), Rail(11.0));
}

#[test]
fn what_is_gone_or_lacks_a_transform_is_reported_once_in_batches_of_any_size() {
    // The large batch goes through the view, and the small one does not.
    for extras in [0, 50] {
        let mut game = Game::default();
        macro_rules! archetypes { ($($size:literal)*) => { $(game.world.spawn(([0_u8; $size],));)* } }
        archetypes!(1 2 3 4 5 6 7 8 9 10 11 12);
        let names = ["first", "gone", "bare"].map(String::from).into_iter().chain((0..=extras).map(|n| n.to_string()));
        let cast: Vec<_> = names.clone().map(|name| game.spawn(&name, (Transform::IDENTITY,))).collect();
        game.play(sliding("s", names));
        game.frame(1.0);
        game.world.despawn(cast[1]).unwrap();
        game.world.remove_one::<Transform>(cast[2]).unwrap();
        let heir = game.world.spawn((Transform::IDENTITY,));
        assert_eq!(heir.id(), cast[1].id());
        for x in [2.0, 3.0] {
            game.frame(1.0);
            assert!([&cast[..1], &cast[3..]].concat().iter().all(|entity| game.position(*entity) == [x, 0.0, 0.0]));
        }
        assert_eq!(game.position(heir), [0.0; 3]);
        let expected = [r#"the entity that played the role "gone" is gone"#, r#"the role "bare" has no transform"#];
        assert_eq!(game.notices, expected);
    }
}

#[test]
fn an_id_that_hecs_never_gave_counts_as_gone() {
    let mut game = Game::default();
    let entity = game.world.spawn(());
    assert_eq!((hecs_entity(entity_id(entity)), hecs_entity(EntityId(7))), (Some(entity), None));
    game.add(sliding("s", ["a", "b"]));
    game.director.start(Start::new("s").bind("a", 7).bind("b", u64::MAX)).unwrap();
    game.frame(1.0);
    assert_eq!(game.notices.iter().filter(|notice| notice.ends_with("is gone")).count(), 2);
}

#[test]
fn one_adapter_follows_entities_between_archetypes_worlds_and_threads() {
    let mut game = Game::default();
    let cast = ["a", "b", "c"].map(|name| game.spawn(name, (Transform::IDENTITY,)));
    game.play(sliding("s", ["a", "b", "c"]));
    game.frame(1.0);
    game.world.insert_one(cast[0], 5_u8).unwrap();
    game.frame(1.0);
    assert_eq!(cast.map(|entity| game.position(entity)[0]), [2.0; 3]);

    game.world = World::new();
    let cast = ["c", "b", "a"].map(|name| game.spawn(name, (Transform::IDENTITY, true)));
    game.play(sliding("s", ["a", "b"]));
    std::thread::scope(|scope| drop(scope.spawn(|| game.frame(3.0))));
    assert_eq!(cast.map(|entity| game.position(entity)[0]), [0.0, 3.0, 3.0]);
    fn is_sync(_: &impl Sync) {}
    is_sync(&game.adapter);
}

#[test]
fn a_jump_stays_raised_until_it_is_taken() {
    let mut game = Game::default();
    let cart = game.spawn("cart", (Transform::IDENTITY, Jumped::default()));
    let take = |game: &mut Game| game.world.get::<&mut Jumped>(cart).unwrap().take();
    game.play(sliding("s", ["cart"]));
    game.frame(0.5);
    game.frame(0.5);
    assert!(take(&mut game));
    game.frame(0.5);
    assert!(!take(&mut game));
    game.director.players_mut().for_each(|player| player.seek(3.0));
    game.frame(0.0);
    assert!(take(&mut game));
}

#[test]
fn clips_reach_their_entity_and_leave_when_they_end() {
    let mut game = Game::default();
    let cast = ["a", "b"].map(|name| game.spawn(name, (Clips::default(),)));
    let a = ClipTrack::new("a").clip(Clip::new(0.0, 2.0, "walk")).clip(Clip::new(0.5, 2.0, "wave"));
    game.play(Draft::new("s").track("", a).track("", ClipTrack::new("b").clip(Clip::new(0.0, 4.0, "sit"))));
    let mut after = |seconds| {
        game.frame(seconds);
        let text = |clip: &spark_sequencer::ActiveClip| format!("{} {};", clip.clip, clip.time.as_secs_f32());
        cast.map(|entity| game.get::<Clips>(entity).0.iter().map(text).collect::<String>())
    };
    assert_eq!(after(1.0), ["walk 1;wave 0.5;", "sit 1;"]);
    assert_eq!(after(2.0), ["", "sit 3;"]);
    after(2.0);
    assert_eq!(after(0.0), ["", ""]);
}

#[test]
fn a_handler_sees_the_pose_and_may_despawn_its_target() {
    let mut game = Game::default();
    let cart = game.spawn("cart", (Transform::IDENTITY,));
    game.play(sliding("s", ["cart"]).track("", EventTrack::new().cue(EventCue::new(1.0, "crash").target("cart"))));
    let mut stage = game.adapter.stage(&mut game.world).on_event(|world, event| {
        let target = event.target().and_then(hecs_entity).unwrap();
        let wreck = *world.get::<&Transform>(target).unwrap();
        world.despawn(target).unwrap();
        world.spawn((Name::new("wreck"), wreck));
    });
    game.director.update(1.0, &mut stage);
    game.frame(1.0);
    let wreck = game.adapter.find(&game.world, "wreck").unwrap();
    assert_eq!((game.world.contains(cart), game.position(wreck)), (false, [1.0, 0.0, 0.0]));
}

#[test]
fn without_a_handler_events_go_to_the_next_stage() {
    let mut game = Game::default();
    game.play(Draft::new("s").track("", EventTrack::new().event(0.0, "ding")));
    let mut heard = Vec::new();
    let mut listen = |event: &Event| heard.push(event.name().to_owned());
    game.director.update(0.0, &mut (game.adapter.stage(&mut game.world), Events(&mut listen)));
    assert_eq!(heard, ["ding"]);
}

#[test]
fn an_entity_without_clips_is_reported_once() {
    let mut game = Game::default();
    game.spawn("statue", (Transform::IDENTITY,));
    game.spawn("dancer", (Clips::default(),));
    let waves = |role: &str| ClipTrack::new(role).clip(Clip::new(0.0, 1.0, "wave")).clip(Clip::new(2.0, 9.0, "bow"));
    game.play(Draft::new("s").track("", waves("statue")).track("", waves("dancer")));
    (0..6).for_each(|_| game.frame(0.5));
    assert_eq!(game.notices, [r#"the role "statue" has no component that plays clips"#]);
}
