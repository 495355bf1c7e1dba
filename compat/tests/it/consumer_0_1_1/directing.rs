//! Tweens, queues, joining late, saving one player, changing level, and the presets for interfaces.

use spark_sequencer::*;

use super::{Outcome, assert_near, playing, walk};

fn director() -> Outcome<Director> {
    let mut director = Director::new();
    let cues = EventTrack::new().event(1.0, "open");
    director
        .add(Draft::new("walk").track("", Track::new(walk("hero")).on_end(OnEnd::Restore)).track("", cues).build()?);
    Ok(director)
}

#[test]
fn a_queued_player_starts_on_the_tick_that_a_tween_ends() -> Outcome {
    let mut director = director()?;
    let pause = Draft::new("pause").cutscene(false).duration(1.0).build()?;
    let tween = director.start(Start::of(pause.clone()))?;
    let kept = director.start(Start::of(pause.renamed("rest")).until_removed())?;
    let next = director.start(Start::new("walk").after(tween))?;
    assert!(director.player(next).is_some_and(Playback::is_queued));

    director.update(1.25, &mut ());
    assert_eq!(director.cutscene().map(|player| (player.id(), player.time())), Some((next, Time::from_millis(250))));
    director.update(0.0, &mut ());
    assert!(director.player(tween).is_none());
    assert_eq!(director.player(kept).map(|player| player.sequence().name()), Some("rest"));

    director.set_paused(true);
    director.update(1.0, &mut ());
    assert!(director.is_paused());
    director.set_paused(false);
    director.update(0.25, &mut ());
    assert_eq!(director.cutscene_mut().map(|player| player.time()), Some(Time::from_millis(500)));
    Ok(())
}

#[test]
fn a_player_starts_part_way() -> Outcome {
    for (start, events) in [(Start::new("walk").from_time(2.0), 0), (Start::new("walk").catch_up(2.0), 1)] {
        let mut director = director()?;
        let mut game = Recorder::new();
        game.entity_mut("door").transform = Transform::at([0.0, 0.0, 7.0]).into();
        let cast = [("hero", game.id("knight")), ("dragon", game.id("dragon"))];
        let id = director.start(start.cast(cast).origin_at("door"))?;
        director.update(0.5, &mut game);
        assert_eq!(director.events().count(), events);
        assert_near(game.entity_mut("knight").transform.position, [2.5, 0.0, 7.0]);

        let player = director.player_mut(id).ok_or("no player")?;
        player.catch_up(6.0);
        assert!(player.time() == Time::from_secs(6) && player.is_bound_by_hand("hero"));
    }
    Ok(())
}

#[test]
fn one_player_is_saved_and_joins_another_director() -> Outcome {
    /// A game's own handle, and the marker that lets it be bound.
    struct Handle(u64);
    enum Engine {}
    impl IntoEntityId<Engine> for Handle {
        fn into_entity_id(self) -> EntityId {
            EntityId(self.0)
        }
    }

    let mut host = director()?;
    host.start("walk")?;
    let id = host.start(Start::new("walk").tag(9).bind("hero", Handle(3)))?;
    host.update(2.0, &mut ());
    let saved = Snapshot::from_bytes(&host.snapshot_of(id).ok_or("no player")?.to_bytes())?;
    assert!(saved.players().eq([(id, "walk")]));

    let mut client = director()?;
    let own = client.start("walk")?;
    let (joined, restored) = client.restore_player(&saved, id, |player| _ = player.bind("hero", Handle(4)))?;
    assert!(restored.is_exact());
    assert_eq!(client.player(own).map(Playback::time), Some(Time::ZERO));
    let joined = client.player(joined).ok_or("no player")?;
    assert_eq!((joined.time(), joined.tag(), joined.entity("hero")), (Time::from_secs(2), 9, Some(EntityId(4))));
    Ok(())
}

#[test]
fn leaving_a_world_ends_everything_and_touches_no_entity() -> Outcome {
    let mut director = director()?;
    let mut level = Recorder::new();
    level.entity_mut("hero").transform = Transform::IDENTITY.into();
    director.start("walk")?;
    director.start(presets::title_card("Act One", 1.0, 9.0).track("", CameraTrack::new()).build()?)?;
    director.update(2.0, &mut level);
    assert!(director.spans().count() == 1 && director.take_camera_jump());

    director.leave_world(&mut level);
    assert!(level.live_camera().is_none() && level.running_spans().is_empty());
    director.update(1.0, &mut level);
    assert_near(level.entity_mut("hero").transform.position, [2.0, 0.0, 0.0]);
    assert!(director.players().next().is_none() && director.sequence("walk").is_some());

    let mut player = playing(presets::title_card("Act Two", 1.0, 4.0))?;
    player.update(2.0, &mut level);
    let card = &level.running_spans()[0];
    assert_eq!((card.params(), card.weight(), card.number("slide")), ("Act Two", 1.0, Some(0.0)));
    player.leave_world(&mut level);
    assert!(level.running_spans().is_empty());
    Ok(())
}

#[test]
fn transitions_leave_only_visibility_changed() -> Outcome {
    let home = Transform::at([1.0, 2.0, 0.0]);
    // Each has the panel's X, its scale and its wipe at the start, and whether it ends up visible.
    let transitions = [
        (presets::slide_in("panel", [5.0, 0.0, 0.0], 1.0), [6.0, 1.0, 1.0], true),
        (presets::slide_out("panel", [5.0, 0.0, 0.0], 1.0), [1.0, 1.0, 1.0], false),
        (presets::pop_in("panel", 1.0), [1.0, 0.0, 1.0], true),
        (presets::pop_out("panel", 1.0), [1.0, 1.0, 1.0], false),
        (presets::wipe_in("panel", 1.0), [1.0, 1.0, 0.0], true),
        (presets::wipe_out("panel", 1.0), [1.0, 1.0, 1.0], false),
    ];
    let look = |panel: &RecordedEntity| {
        let transform = panel.transform.unwrap_or(Transform::IDENTITY);
        [transform.position[0], transform.scale[0], panel.properties["wipe"].numbers()[0]]
    };
    for (draft, first, is_visible) in transitions {
        let mut game = Recorder::new();
        game.entity_mut("panel").transform = home.into();
        game.entity_mut("panel").properties.insert("wipe".into(), Value::Number(1.0));
        let mut player = playing(draft)?;
        player.update(0.0, &mut game);
        assert_near(look(game.entity_mut("panel")), first);
        player.update(2.0, &mut game);
        assert_near(look(game.entity_mut("panel")), [1.0; 3]);
        assert_eq!(game.entity_mut("panel").properties["visible"], Value::Bool(is_visible));
    }
    Ok(())
}
