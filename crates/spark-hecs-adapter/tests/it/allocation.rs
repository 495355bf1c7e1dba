use spark_hecs_adapter::{Activator, Clips, GameCamera, Jumped, Light, MorphWeights, Parent, Trigger, WorldTransform};
use spark_sequencer::{CameraTrack, Clip, ClipTrack, Draft, EventTrack, LoopMode, PropertyTrack, Start, Transform};

use crate::game::{Game, sliding};

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut game = Game::default();
    let hero = game.spawn("hero", (Transform::IDENTITY, Light::default(), MorphWeights::default(), Clips::default()));
    game.world.spawn((Transform::IDENTITY, Parent(hero), GameCamera::default(), Activator::default()));
    for n in 0..100 {
        game.world.spawn((Transform::at([99.0, 99.0, n as f32]), Trigger::sphere(1.0, "crowd")));
        game.world.spawn((Transform::at([-99.0, 0.0, n as f32]), Activator::default()));
    }
    game.world.spawn((Trigger::on_event("never", "crowd"),));
    let parts = (Transform::IDENTITY, Parent(hero), WorldTransform::default(), Jumped::default());
    let crowd: Vec<_> = (0..1_000).map(|n| game.spawn(&n.to_string(), parts)).collect();
    game.play(sliding("crowd", (0..900).map(|n| n.to_string())).looping(LoopMode::Repeat, 0));
    game.add(sliding("one", ["it"]).looping(LoopMode::PingPong, 0));
    for entity in &crowd[900..] {
        game.director.start(Start::new("one").bind("it", *entity)).unwrap();
    }
    game.play(
        Draft::new("rest")
            .blend(3.0, 0.0)
            .looping(LoopMode::Repeat, 0)
            .track("", CameraTrack::new().at([0.0, 5.0, 5.0]).look_at("hero"))
            .track("", PropertyTrack::new("hero", "light.intensity").key(0.0, 0.0).key(2.0, 1.0))
            .track("", PropertyTrack::new("hero", "weights").key(0.0, vec![0.0; 9]).key(2.0, vec![1.0; 9]))
            .track("", ClipTrack::new("hero").clip(Clip::new(0.5, 1.5, "wave")))
            .track("", EventTrack::new().event(1.0, "step")),
    );

    let Game { world, director, adapter, .. } = &mut game;
    let mut events = 0;
    let mut frame = || {
        director.update(0.125, &mut adapter.stage(world).on_event(|_, _| events += 1));
        adapter.propagate(world);
        adapter.run_triggers(world, director).unwrap();
        assert!(adapter.camera(world).is_some());
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (1..52).for_each(|_| frame())).count_total, 0);
    assert_eq!((events, game.position(crowd[0])[0], game.position(crowd[999])[0]), (3, 2.5, 1.5));
}
