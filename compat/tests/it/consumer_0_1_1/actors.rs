//! Layers, spawns, attachments, spans, warped children and slow motion.

use spark_sequencer::*;

use super::{Outcome, assert_near, playing, stand, walk};

fn position(sequence: &Sequence, role: &str, time: f64) -> Option<[f32; 3]> {
    sequence.sample(time).role(role)?.transform.position
}

#[test]
fn a_layer_blends_from_the_games_value_and_hands_it_back() -> Outcome {
    let layer = TrackLayer::new().start(1.0).end(6.0).blend_in(2.0).blend_out(1.0).blend_easing(Easing::LINEAR);
    let mark = Track::new(stand("hero", [8.0, 0.0, 0.0]).layer(layer)).on_end(OnEnd::Restore);
    assert_eq!(mark.kind.layer().map(|layer| layer.blend), Some(BlendMode::Override));
    let mut player = playing(Draft::new("mark").duration(9.0).track("", mark))?;
    let mut game = Recorder::new();
    game.entity_mut("hero").transform = Transform::at([4.0, 0.0, 0.0]).into();

    // The weights at 2, 4, 5.75 and 7 seconds are a half, 1, a quarter and 0.
    for (step, x) in [(2.0, 6.0), (2.0, 8.0), (1.75, 5.0), (1.25, 4.0)] {
        player.update(step, &mut game);
        assert_near(game.entity_mut("hero").transform.position, [x, 0.0, 0.0]);
    }
    Ok(())
}

#[test]
fn a_layer_adds_by_its_weight() -> Outcome {
    let layer = TrackLayer::additive().weight([(0.0, 0.0), (4.0, 1.0)]);
    let mut flare = Track::new(PropertyTrack::new("lamp", "power").key(0.0, 8.0).layer(layer));
    flare.kind.layer_mut().ok_or("no layer")?.start = Some(Time::from_secs(1));
    let steady = PropertyTrack::new("lamp", "power").key(0.0, 2.0);
    let sequence = Draft::new("lamp").duration(5.0).track("", steady).track("", flare).build()?;
    let power = |time: f64| Some([sequence.sample(time).role("lamp")?.property("power")?.numbers()[0]]);
    assert_near(power(0.5), [2.0]);
    assert_near(power(3.0), [8.0]);
    Ok(())
}

#[test]
fn a_spawn_is_removed_or_kept() -> Outcome {
    let guard = Spawn::new("npc/guard").params("5").start(1.0).end(3.0);
    let draft = Draft::new("gate")
        .duration(4.0)
        .role(Role::new("guard").rest(Transform::at([6.0, 0.0, 0.0])).spawn(guard))
        .role(Role::new("wreck").spawn(Spawn::new("props/wreck").keep()));
    let mut player = playing(draft)?;
    assert_eq!(player.sequence().spawned_roles().count(), 2);
    assert_eq!(player.sequence().assets().prefabs, ["npc/guard", "props/wreck"]);
    let pose = player.sequence().sample(2.0);
    assert_eq!(pose.role("guard").and_then(|guard| guard.prefab.as_deref()), Some("npc/guard"));
    assert!(player.is_spawned("guard") && !player.is_bound_by_hand("guard"));

    let mut game = Recorder::new();
    player.update(2.0, &mut game);
    assert_eq!(game.entity_mut("guard").prefab.as_deref(), Some("npc/guard"));
    assert_near(game.entity_mut("guard").transform.position, [6.0, 0.0, 0.0]);
    game.take_log();

    player.update(1.5, &mut game);
    assert!(game.take_log().iter().any(|it| matches!(it, Delivery::Despawn(spawn, _) if spawn.params() == "5")));
    player.skip();
    player.update(0.0, &mut game);
    assert!(game.log().iter().any(|it| matches!(it, Delivery::Keep(spawn, _) if spawn.role() == "wreck")));
    Ok(())
}

#[test]
fn a_prop_changes_hands() -> Outcome {
    let picked_up = Attachment::new(1.0, "hero").end(8.0).keep_offset();
    let lent = Attachment::new(3.0, "mara").end(6.0).offset([0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]);
    assert_eq!((picked_up.offset, picked_up.then), (AttachOffset::Keep, AfterAttach::Stay));
    assert_eq!(lent.offset, AttachOffset::fixed([0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]));
    let sequence = Draft::new("sword")
        .track("", walk("hero"))
        .track("", stand("mara", [0.0, 0.0, 6.0]))
        .track("", stand("sword", [1.0, 0.0, 2.0]))
        .track("", AttachTrack::new("sword").span(picked_up).span(lent.blend_in(2.0).then(AfterAttach::Return)))
        .build()?;

    assert_near(position(&sequence, "sword", 2.0), [2.0, 0.0, 2.0]);
    // Half-way from [4, 0, 2] to Mara's hand.
    assert_near(position(&sequence, "sword", 4.0), [2.0, 0.5, 4.0]);
    assert_near(position(&sequence, "sword", 5.5), [0.0, 1.0, 6.0]);
    assert_near(position(&sequence, "sword", 7.0), [7.0, 0.0, 2.0]);
    assert_near(position(&sequence, "sword", 9.5), [8.0, 0.0, 2.0]);
    Ok(())
}

#[test]
fn a_span_has_its_own_time_weight_and_values() -> Outcome {
    let flood = SpanCue::new(2.0, 6.0, "flood")
        .target("river")
        .params("muddy")
        .blend(2.0, 1.0)
        .number("level", [(0.0, 0.0), (4.0, 8.0)])
        .value::<bool>("loud", Keys::constant(true));
    let spans = SpanTrack::new().span(flood).span(SpanCue::new(7.0, 8.0, "spray").cosmetic());
    let mut player = playing(Draft::new("dam").track("", spans.span(SpanCue::new(8.0, 9.0, "silt"))))?;
    assert_eq!(player.sequence().sample(3.0).spans[0].role(), Some("river"));
    assert!(player.sequence().cues_between(1.0, 2.5).iter().any(|timed| matches!(timed.cue, Cue::Span(_))));

    let mut game = Recorder::new();
    player.update(3.0, &mut game);
    let span = player.spans().next().ok_or("no span")?;
    assert_eq!((span.name(), span.params(), span.target()), ("flood", "muddy", Some(game.id("river"))));
    assert_eq!((span.time(), span.length()), (Time::from_secs(1), Time::from_secs(4)));
    assert_near([span.weight(), span.number("level").ok_or("no level")?], [0.5, 2.0]);
    assert_eq!((span.value("loud"), span.values().count()), (Some(Value::Bool(true)), 2));
    assert_eq!((game.running_spans()[0].id(), span.cue().cosmetic), (span.id(), false));

    game.take_log();
    player.skip();
    player.update(0.0, &mut game);
    let begun = game.log().iter().filter_map(|delivery| match delivery {
        Delivery::SpanBegin(span) => Some((span.name(), span.was_skipped())),
        _ => None,
    });
    assert!(begun.eq([("silt", true)]) && game.running_spans().is_empty());
    Ok(())
}

#[test]
fn a_child_is_trimmed_warped_and_blended() -> Outcome {
    let child = Draft::new("walk").track("", walk("hero"));
    let clip = SequenceClip::new(1.0, child).offset(3.0).rate_curve([(0.0, 1.0), (2.0, 0.5)]).blend(2.0, 0.0);
    let sequence = Draft::new("scene").track("", stand("hero", [0.0; 3])).track("", SequenceTrack::new().clip(clip));
    let sequence = sequence.build()?;
    // The rate's integral is 0.875 after one second, when the weight is a half, and 2 after three.
    assert_near(position(&sequence, "hero", 2.0), [3.875 / 2.0, 0.0, 0.0]);
    assert_near(position(&sequence, "hero", 4.0), [5.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn a_time_scale_slows_the_game_and_not_the_sequence() -> Outcome {
    let draft = Draft::new("blow").duration(2.0).track("", TimeScaleTrack::new(0.25));
    let mut director = Director::new();
    director.start(draft.build()?)?;
    director.update(1.0, &mut ());
    assert_eq!((director.time_scale(), director.game_step()), (0.25, Time::from_millis(250)));
    director.update(2.0, &mut ());
    assert_eq!((director.time_scale(), director.game_step()), (1.0, Time::from_millis(1250)));

    let mut player = playing(draft)?;
    player.update(1.0, &mut ());
    assert_eq!((player.time_scale(), player.game_step()), (0.25, Time::from_millis(250)));
    assert_eq!((player.time(), player.sequence().sample(1.0).time_scale), (Time::from_secs(1), Some(0.25)));
    Ok(())
}
