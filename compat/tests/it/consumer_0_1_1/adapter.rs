//! What the hecs adapter gained.

use hecs::World;
use spark_hecs_adapter::{Adapter, GameCamera, Name, Parent, Prefab, SpanPhase, Spawned, Wipe, entity_id};
use spark_sequencer::*;

use super::{Outcome, assert_near};

#[test]
fn a_prefab_comes_and_goes_with_its_parts() -> Outcome {
    struct Health(u32);
    struct Spear;

    let mut adapter = Adapter::default().prefab("npc/guard", |guard: &mut Prefab<'_>| {
        let health = Health(guard.params().parse().unwrap_or(10));
        guard.insert((Transform::IDENTITY, health));
        let spear = guard.part((Transform::IDENTITY, Spear));
        let own = guard.entity();
        assert!(guard.world().get::<&Parent>(spear).is_ok_and(|parent| parent.0 == own));
    });
    let guard = Spawn::new("npc/guard").params("5").end(2.0);
    let draft = Draft::new("gate")
        .duration(4.0)
        .role(Role::new("guard").rest(Transform::at([6.0, 0.0, 0.0])).spawn(guard))
        .role(Role::new("captain").spawn(Spawn::new("npc/guard").keep()));
    let mut world = World::new();
    let mut director = Director::new();
    director.start(draft.build()?)?;
    director.update(1.0, &mut adapter.stage(&mut world));

    let [Some(guard), Some(captain), None] = adapter.find_all(&world, ["guard", "captain", "nobody"])[..] else {
        return Err("the wrong roles were found".into());
    };
    assert_eq!((world.len(), world.get::<&Health>(guard)?.0), (4, 5));
    assert_near(world.get::<&Transform>(guard)?.position, [6.0, 0.0, 0.0]);
    assert_ne!(world.get::<&Spawned>(guard)?.id(), world.get::<&Spawned>(captain)?.id());

    director.update(4.0, &mut adapter.stage(&mut world));
    assert_eq!((world.len(), world.contains(guard)), (2, false));
    assert!(world.get::<&Spawned>(captain).is_err());
    Ok(())
}

#[test]
fn handlers_hear_spans_events_and_sweeps() -> Outcome {
    let mut world = World::new();
    let mut lens = GameCamera::perspective(70.0);
    lens.aspect = Some(1.5);
    lens.focus = Some(4.0);
    lens.f_stop = Some(8.0);
    lens.look_at = Some([0.0, 0.0, -4.0]);
    world.spawn((Transform::IDENTITY, lens));
    let hero = world.spawn((Transform::IDENTITY,));
    let mut adapter = Adapter::default();
    let own = adapter.camera(&world).ok_or("no camera")?;
    assert_eq!((own.aspect, own.focus, own.f_stop), (Some(1.5), Some(4.0), Some(8.0)));
    assert_near(own.look_at, [0.0, 0.0, -4.0]);

    let draft = Draft::new("quake")
        .duration(9.0)
        .track("", CameraTrack::new().at([0.0, 0.0, 8.0]).look_at("hero").avoid(0.3))
        .track("", SpanTrack::new().span(SpanCue::new(1.0, 3.0, "rumble").target("hero")))
        .track("", EventTrack::new().event(1.5, "crack"));
    let mut director = Director::new();
    director.start(Start::of(draft.build()?).bind("hero", hero))?;
    let sweep = |_: &World, _: [f32; 3], _: [f32; 3], _: f32| Some(0.25);
    let mut phases = Vec::new();
    let mut events = Vec::new();
    for _ in 0..2 {
        let mut stage = adapter
            .stage(&mut world)
            .on_span(|_, phase, span| phases.push((phase, span.target())))
            .on_event(|_, event| events.push(event.name().to_owned()))
            .on_notice(|_, _| {})
            .on_sweep(&sweep);
        director.update(2.0, &mut stage);
    }
    assert_eq!(
        phases,
        [SpanPhase::Begin, SpanPhase::Update, SpanPhase::End].map(|phase| (phase, Some(entity_id(hero))))
    );
    assert_eq!(events, ["crack"]);
    director.update(1.0, &mut adapter.stage(&mut world).on_sweep(&sweep));
    assert_near(adapter.camera(&world).map(|camera| camera.position), [0.0, 0.0, 2.0]);
    assert!(adapter.take_camera_jump());
    assert!(!adapter.take_camera_jump());

    director.leave_world(&mut adapter.stage(&mut world));
    assert_eq!(adapter.camera(&world).and_then(|camera| camera.projection.fov()), Some(70.0));
    Ok(())
}

#[test]
fn properties_reach_a_wipe_and_a_field_of_the_games() -> Outcome {
    struct Percent(f32);
    impl field::Field for Percent {
        fn set(&mut self, value: &Value) -> bool {
            let Value::Number(fraction) = value else { return false };
            self.0 = fraction * 100.0;
            true
        }
        fn get(&self, kind: ValueKind) -> Option<Value> {
            (kind == ValueKind::Number).then_some(Value::Number(self.0 / 100.0))
        }
    }
    struct Bar(Percent);

    let mut world = World::new();
    let panel = world.spawn((Name::new("panel"), Wipe(1.0), Bar(Percent(0.0))));
    let mut adapter = Adapter::default().property("fill", |bar: &mut Bar| &mut bar.0);
    let mut director = Director::new();
    director
        .start(presets::wipe_in("panel", 2.0).track("", PropertyTrack::new("panel", "fill").key(0.0, 0.25)).build()?)?;
    director.update(0.0, &mut adapter.stage(&mut world));
    assert_near([world.get::<&Wipe>(panel)?.0, world.get::<&Bar>(panel)?.0.0], [0.0, 25.0]);
    Ok(())
}
