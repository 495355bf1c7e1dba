//! Small cases of faults that the guarantees' property tests have found in staging.

use spark_sequencer::*;

use crate::support::*;

#[test]
fn the_first_clip_of_a_role_does_not_allocate() {
    struct Quiet;
    impl EntitySink for Quiet {
        fn transforms(&mut self, _: Transforms<'_>) {}
    }
    let mut player =
        Player::new(s().track("", ClipTrack::new("hero").clip(Clip::new(1.0, 3.0, "walk"))).build().unwrap());
    player.bind("hero", EntityId(1)).unwrap();
    player.play();
    player.update(0.0, &mut Entities(&mut Quiet));
    assert_eq!(allocation_counter::measure(|| player.update(2.0, &mut Entities(&mut Quiet))).count_total, 0);
}

#[test]
fn a_queued_player_keeps_its_layer_through_a_load() {
    let mut bench = lit(s().duration(1.0));
    bench.director.add(steady("queued", 5.0, 9.0, OnEnd::Keep).build().unwrap());
    let leader = bench.director.start("s").unwrap();
    bench.director.start(Start::new("queued").after(leader)).unwrap();
    bench.run("0.1; 0.1");
    bench.start(steady("newest", 7.0, 9.0, OnEnd::Keep));
    let saved = bench.director.snapshot();
    assert_eq!(lamp(&mut bench, "2"), 7.0);
    bench.director.restore(&saved, |_| {}).unwrap();
    assert_eq!(lamp(&mut bench, "2"), 7.0);
}

#[test]
fn of_two_children_that_spawn_one_role_differently_the_later_track_has_it() {
    let extra = |prefab: &str| s().duration(4.0).role(Role::new("extra").spawn(Spawn::new(prefab)));
    let draft = s()
        .track("", child(SequenceClip::new(1.0, extra("guard"))))
        .track("", child(SequenceClip::new(0.0, extra("crate"))));
    let sampled = draft.build().unwrap().sample(2.0);
    assert_eq!(sampled.role("extra").unwrap().prefab.as_deref(), Some("crate"));
    for steps in [[2.0, 0.0], [0.5, 1.5]] {
        let mut bench = Bench::new(draft.clone());
        bench.director.start("s").unwrap();
        for step in steps {
            bench.director.update(step, &mut bench.game);
        }
        let spawned = bench.game.log().iter().find_map(|delivery| match delivery {
            Delivery::Spawn(spawn, entity) if spawn.prefab() == "crate" => Some(*entity),
            _ => None,
        });
        assert_eq!(bench.player().entity("extra"), Some(spawned.unwrap()));
    }
}

#[test]
fn a_spawned_role_that_the_game_has_not_moved_is_at_its_rest_pose() {
    // With no hierarchy, the entity of a parented role holds a place in the world that its parent's moves leave behind.
    let lamp =
        Role::new("lamp").parent("pole").rest(Transform::at([0.0, 2.0, 0.0])).spawn(Spawn::new("lamp").start(1.0));
    let draft = s().duration(3.0).role(lamp).track("", AttachTrack::new("moth").span(Attachment::new(0.0, "lamp")));
    let mut bench = Bench::new(draft);
    bench.game = Recorder::new().with_world_transforms();
    bench.game.entity_mut("pole").transform = Transform::at([5.0, 0.0, 0.0]).into();
    bench.director.start("s").unwrap();
    for _ in 0..3 {
        bench.director.update(0.75, &mut bench.game);
        assert_eq!(bench.position("moth"), [5.0, 2.0, 0.0]);
        let lamp = bench.game.entity_mut("lamp");
        lamp.transform = lamp.transform.unwrap_or(Transform::IDENTITY).into();
    }
}

/// A guard that walks to x = 4, and is kept.
fn kept_guard() -> Bench {
    let guard = Role::new("guard").spawn(Spawn::new("guard").keep());
    let mut bench = Bench::new(s().role(guard).track("", slide("guard", &[(0.0, 0.0), (2.0, 4.0)])));
    bench.director.start("s").unwrap();
    bench.director.update(1.0, &mut bench.game);
    bench
}

/// The x of each entity that was handed over, in that order.
fn kept_places(game: &mut Recorder) -> Vec<f32> {
    let kept = game.take_log().into_iter().filter_map(|delivery| match delivery {
        Delivery::Keep(_, entity) => game.read_transform(entity).position,
        _ => None,
    });
    kept.map(|[x, _, _]| x).collect()
}

#[test]
fn each_of_two_finishes_in_one_update_leaves_its_own_kept_role() {
    let mut bench = kept_guard();
    bench.player().skip();
    bench.player().set_origin(Transform::at([10.0, 0.0, 0.0])).play();
    bench.player().skip();
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(kept_places(&mut bench.game), [4.0, 14.0]);
}

#[test]
fn a_hand_over_that_waits_for_an_entity_sink_survives_a_load() {
    let mut bench = kept_guard();
    bench.director.update(5.0, &mut ());
    bench.save_and_load();
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(kept_places(&mut bench.game), [4.0]);
}

#[test]
fn a_stop_straight_after_a_load_leaves_nothing_on_the_next_play_s_spawn() {
    let lamp = Role::new("lamp").rest(Transform::at([3.0, 0.0, 0.0])).spawn(Spawn::new("lamp"));
    let nudge = Track::new(slide("lamp", &[(0.0, 1.0)]).layer(TrackLayer::additive())).on_end(OnEnd::Keep);
    let mut bench = Bench::new(s().duration(9.0).role(lamp).track("", nudge));
    bench.director.start("s").unwrap();
    bench.director.update(1.0, &mut bench.game);
    bench.save_and_load();
    bench.player().stop();
    bench.player().play();
    bench.director.update(1.0, &mut bench.game);
    assert_eq!(bench.position("lamp"), [4.0, 0.0, 0.0]);
}

#[test]
fn a_load_never_gives_a_spawned_role_to_the_game_s_entity_of_that_name() {
    // Played backwards, it finishes before the role exists, so nothing is handed over.
    let role = Role::new("lamp").spawn(Spawn::new("lamp").start(1.0).keep());
    let mut bench = lit(steady("s", 7.0, 2.0, OnEnd::Keep).role(role));
    bench.director.start(Start::new("s").speed(-1.0)).unwrap();
    bench.player().skip();
    bench.save_and_load();
    let own = bench.game.id("lamp");
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(bench.game.read_transform(own).position, Some([3.0, 0.0, 0.0]));
}

#[test]
fn a_reload_spawns_a_role_again_where_it_now_rests() {
    let at = |x| s().duration(9.0).role(Role::new("lamp").rest(Transform::at([x, 0.0, 0.0])).spawn(Spawn::new("lamp")));
    let mut bench = Bench::new(at(1.0));
    bench.director.start("s").unwrap();
    bench.director.update(1.0, &mut bench.game);
    bench.director.reload(at(5.0).build().unwrap());
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(bench.position("lamp"), [5.0, 0.0, 0.0]);
}

#[test]
fn a_role_that_a_skip_spawns_for_the_blend_out_has_its_kept_values_after_a_rebinding() {
    let lamp = Role::new("lamp").spawn(Spawn::new("lamp").start(1.0));
    let draft = s().duration(2.0).blend(0.0, 1.0).role(lamp).role(Role::new("other"));
    let mut bench = Bench::new(draft.track("", slide("lamp", &[(0.0, 8.0)])));
    bench.director.start("s").unwrap();
    let other = bench.game.id("other");
    bench.player().skip();
    bench.player().bind("other", other).unwrap();
    bench.director.update(0.5, &mut bench.game);
    assert_eq!(bench.position("lamp"), [8.0, 0.0, 0.0]);
}

#[test]
fn a_kept_role_has_its_values_though_another_child_spawns_it_for_the_blend_out() {
    let extra = |spawn| s().duration(2.0).role(Role::new("extra").spawn(spawn));
    let draft = s()
        .blend(0.0, 1.0)
        .track("", child(SequenceClip::new(0.0, extra(Spawn::new("guard").keep()))))
        .track("", child(SequenceClip::new(0.0, extra(Spawn::new("crate")))))
        .track("", slide("extra", &[(0.0, 0.0), (2.0, 4.0)]));
    for step in [2.5, 4.0] {
        let mut bench = Bench::new(draft.clone());
        bench.director.start("s").unwrap();
        bench.director.update(step, &mut bench.game);
        assert_eq!(kept_places(&mut bench.game), [4.0]);
    }
}

#[test]
fn a_despawn_at_the_end_of_a_blend_out_is_no_jump_for_the_others() {
    let prop = Role::new("prop").spawn(Spawn::new("prop"));
    let mut bench = lit(steady("s", 7.0, 1.0, OnEnd::Restore).blend(0.0, 1.0).role(prop));
    bench.director.start("s").unwrap();
    for step in [1.5, 1.0] {
        bench.director.update(step, &mut bench.game);
    }
    assert_eq!(bench.position("lamp"), [3.0, 0.0, 0.0]);
    assert!(!bench.game.entity("lamp").unwrap().jump);
}

#[test]
fn a_span_that_a_crossfade_ends_has_its_spawned_target_though_none_was_made_yet() {
    let rumble = SpanTrack::new().span(SpanCue::new(0.0, 9.0, "rumble").target("guard"));
    let guard = Role::new("guard").spawn(Spawn::new("guard"));
    let mut bench = Bench::new(s().role(guard).marker(Marker::new(1.0, "wait").unskippable()).track("", rumble));
    bench.director.add(Draft::new("next").duration(9.0).build().unwrap());
    let first = bench.director.start("s").unwrap();
    bench.director.update(2.0, &mut ());
    bench.director.crossfade(first, "next", 0.5).unwrap();
    bench.director.update(1.0, &mut bench.game);
    let has_target = |delivery: &Delivery| matches!(delivery, Delivery::SpanEnd(span) if span.target().is_some());
    assert!(bench.game.log().iter().any(has_target));
}

/// The playhead and the span's own time at each beginning.
fn beginnings(game: &mut Recorder) -> Vec<(Time, Time)> {
    let begun = game.take_log().into_iter().filter_map(|delivery| match delivery {
        Delivery::SpanBegin(span) => Some((span.source().time(), span.time())),
        _ => None,
    });
    begun.collect()
}

#[test]
fn a_skip_begins_a_span_that_covers_the_playhead_on_that_very_tick() {
    let last_tick = Time::from_secs(3) - Time::from_ticks(1);
    let mut bench = Bench::new(s().duration(9.0).track("", SpanTrack::new().span(SpanCue::new(0.0, 3.0, "flood"))));
    bench.director.start("s").unwrap();
    bench.director.update(last_tick, &mut ());
    bench.save_and_load();
    bench.player().skip();
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(beginnings(&mut bench.game), [(last_tick, last_tick)]);

    bench.player().set_speed(-1.0).seek(last_tick);
    bench.player().skip();
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(beginnings(&mut bench.game), [(last_tick, last_tick)]);
}

#[test]
fn what_a_queued_player_catches_up_on_happens_as_it_starts() {
    let mut bench = Bench::new(s().duration(1.0));
    for (name, time) in [("late", 5.0), ("other", 2.0)] {
        bench.director.add(Draft::new(name).duration(9.0).track("", events(&[(time, name)])).build().unwrap());
    }
    let leader = bench.director.start("s").unwrap();
    bench.director.start(Start::new("late").after(leader).catch_up(6.0)).unwrap();
    bench.director.start("other").unwrap();
    assert_eq!(bench.run("3"), ["1s finished", "5s event late", "2s event other"]);
}

#[test]
fn a_play_that_follows_a_loaded_stop_takes_its_own_offsets() {
    for is_loaded in [false, true] {
        let carry = AttachTrack::new("lamp").span(Attachment::new(0.0, "hero").keep_offset());
        let mut bench = lit(s().track("", slide("hero", &[(0.0, 0.0), (9.0, 9.0)])).track("", carry));
        bench.run("play; 2; stop; play");
        if is_loaded {
            bench.save_and_load();
        }
        bench.run("1");
        // Left 2 further on, and picked up from there.
        assert_eq!(bench.position("lamp"), [6.0, 0.0, 0.0]);
    }
}

#[test]
fn a_base_stays_with_its_own_entity_when_an_edit_adds_or_removes_a_spawn() {
    let own = steady("s", 7.0, 2.0, OnEnd::Restore);
    let spawned = own.clone().role(Role::new("lamp").rest(Transform::at([1.0, 0.0, 0.0])).spawn(Spawn::new("lamp")));
    for [before, after] in [[&own, &spawned], [&spawned, &own]] {
        let mut first = lit(before.clone());
        first.director.start("s").unwrap();
        first.director.update(1.0, &mut first.game);

        let mut second = lit(after.clone());
        let lamp = second.game.id("lamp");
        if before == &own {
            *second.game.entity_mut("lamp") = first.game.entity("lamp").unwrap().clone();
        }
        second.director.restore(&first.director.snapshot(), |_| {}).unwrap();
        second.director.update(5.0, &mut second.game);
        assert_eq!(second.game.read_transform(lamp).position, Some([3.0, 0.0, 0.0]));
    }
}

#[test]
fn a_player_that_has_shown_nothing_yet_still_waits_for_an_entity_sink_to_hand_over() {
    let guard = Role::new("guard").spawn(Spawn::new("guard").keep());
    let mut bench = Bench::new(s().role(guard).track("", slide("guard", &[(0.0, 0.0), (2.0, 4.0)])));
    bench.director.start("s").unwrap();
    bench.player().stop();
    bench.director.update(0.0, &mut bench.game);
    bench.player().play();
    bench.director.update(5.0, &mut ());
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(kept_places(&mut bench.game), [4.0]);
}

#[test]
fn a_loaded_finish_leaves_its_values_on_a_kept_role_though_the_player_is_stopped_again() {
    let mut bench = kept_guard();
    bench.player().skip();
    bench.player().play();
    bench.save_and_load();
    bench.player().stop();
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(kept_places(&mut bench.game), [4.0]);
}

#[test]
fn a_sampled_span_has_its_child_s_time_on_its_first_tick_too() {
    let flood = s().duration(3.0).track("", SpanTrack::new().span(SpanCue::new(0.0, 2.0, "flood")));
    let sequence = s().track("", child(SequenceClip::new(0.0, flood).rate(-1.0))).build().unwrap();
    let tick = Time::from_ticks(1);
    assert_eq!(sequence.sample(Time::from_secs(1) + tick).spans[0].time(), Time::from_secs(2) - tick);
}

#[test]
fn an_attachment_that_is_kept_in_part_stays_put_in_the_blend_out() {
    let carry = AttachTrack::new("lamp").span(Attachment::new(0.0, "hero").blend_in(2.0));
    let draft = s().duration(1.0).blend(0.0, 1.0).track("", slide("hero", &[(0.0, 7.0)])).track("", carry);
    let mut bench = lit(draft);
    for script in ["play; 1", "0.5", "1"] {
        bench.run(script);
        assert_eq!(bench.position("lamp"), [5.0, 0.0, 0.0]);
    }
}

#[test]
fn what_follows_a_spawned_role_sees_at_once_that_a_reload_has_taken_its_track() {
    let follow = AttachTrack::new("lamp").span(Attachment::new(0.0, "cart"));
    let cart = Role::new("cart").rest(Transform::at([1.0, 0.0, 0.0])).spawn(Spawn::new("cart"));
    let edited = s().duration(9.0).role(cart).track("", follow);
    let mut bench = lit(edited.clone().track("", slide("cart", &[(0.0, 8.0)])));
    bench.director.start("s").unwrap();
    bench.director.update(1.0, &mut bench.game);
    bench.director.reload(edited.build().unwrap());
    bench.director.update(0.0, &mut bench.game);
    assert_eq!(bench.position("lamp"), [1.0, 0.0, 0.0]);
}

#[test]
fn a_reversed_span_that_begins_as_its_target_goes_has_none_at_any_frame_rate() {
    let rumble = s().track("", SpanTrack::new().span(SpanCue::new(0.0, 2.0, "rumble").target("guard")));
    let guard = Role::new("guard").spawn(Spawn::new("guard").end(1.0));
    let draft = s().role(guard).track("", child(SequenceClip::new(1.0, rumble).rate(-1.0)));
    for steps in [[1.0, 1.0], [0.5, 1.5]] {
        let mut bench = Bench::new(draft.clone());
        bench.director.start("s").unwrap();
        steps.into_iter().for_each(|step| bench.director.update(step, &mut bench.game));
        let targets = bench.game.log().iter().filter_map(|delivery| match delivery {
            Delivery::SpanBegin(span) => Some(span.target()),
            _ => None,
        });
        assert_eq!(targets.collect::<Vec<_>>(), [None]);
    }
}

#[test]
fn an_entity_that_goes_late_in_a_blend_out_is_no_jump_for_the_others() {
    let mut bench = lit(steady("s", 7.0, 1.0, OnEnd::Restore).blend(0.0, 1.0).track("", slide("npc", &[(0.0, 1.0)])));
    bench.run("play; 1.25");
    bench.game.entity_mut("npc").gone = true;
    bench.run("0.25; 1");
    assert_eq!(bench.position("lamp"), [3.0, 0.0, 0.0]);
    assert!(!bench.game.entity("lamp").unwrap().jump);
}

#[test]
fn a_carrier_s_cut_is_a_jump_for_what_it_lets_go_later_in_that_update() {
    let cut = Keys::new().with(Key::new(0.0, [0.0; 3]).interp(Interp::Step)).key(1.0, [9.0, 0.0, 0.0]);
    let carry = AttachTrack::new("lamp").span(Attachment::new(0.0, "hero").end(1.5));
    let mut bench = lit(s().duration(9.0).track("", TransformTrack::new("hero").position(cut)).track("", carry));
    bench.run("play; 0.25; 0.25; 1.5");
    assert_eq!(bench.position("lamp"), [9.0, 0.0, 0.0]);
    assert!(bench.game.entity("lamp").unwrap().jump);
}

#[test]
fn a_queued_player_that_plays_wholly_without_an_entity_sink_does_the_same_after_a_load() {
    let spawns = [false, true].map(|is_loaded| {
        let mut bench = Bench::new(s().duration(1.0));
        let guard = Role::new("guard").spawn(Spawn::new("guard").keep());
        bench.director.add(Draft::new("next").role(guard).build().unwrap());
        let leader = bench.director.start("s").unwrap();
        bench.director.start(Start::new("next").after(leader)).unwrap();
        bench.run("0.25");
        if is_loaded {
            bench.save_and_load();
        }
        bench.run("0.25");
        bench.director.update(2.0, &mut ());
        bench.director.update(0.0, &mut bench.game);
        bench.game.entity("guard").is_some()
    });
    assert_eq!(spawns[0], spawns[1]);
}
