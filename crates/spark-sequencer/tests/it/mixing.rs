//! Several players, blends, what is given back, and jumps.

use spark_sequencer::*;

use crate::support::*;

#[test]
fn a_blend_has_the_same_value_at_the_same_time_at_any_frame_rate() {
    for fps in [30, 60, 240] {
        let draft = steady("s", 13.0, 2.01, OnEnd::Restore)
            .blend(2.0, 1.0)
            .track("", CameraTrack::new().fov(Keys::constant(40.0)));
        let mut bench = lit(draft);
        let half_second = vec![format!("1/{fps}"); fps / 2].join(";");
        bench.run("play");
        for share in [0.25, 0.5, 0.75, 1.0, 0.51, 0.01] {
            let value = lamp(&mut bench, &half_second);
            let got = [value, bench.camera().position[0], bench.camera().projection.fov().unwrap()];
            assert_near(got, [3.0 + 10.0 * share, 100.0 - 100.0 * share, 80.0 - 40.0 * share]);
            assert!(bench.director.is_cutscene_active());
        }
        assert_eq!(
            (lamp(&mut bench, &half_second), bench.game.live_camera(), bench.director.is_cutscene_active()),
            (3.0, None, false)
        );
    }
}

#[test]
fn a_skip_blends_the_camera_out_while_kept_values_stay() {
    let mut bench = lit(steady("s", 13.0, 9.0, OnEnd::Keep).blend(4.0, 1.0).track("", CameraTrack::new()));
    assert_eq!([lamp(&mut bench, "play; 2"), lamp(&mut bench, "skip; 0.5")], [8.0, 13.0]);
    assert_near(bench.camera().position, [75.0, 0.0, 0.0]);
    assert_eq!((lamp(&mut bench, "0.5"), bench.game.live_camera()), (13.0, None));
}

#[test]
fn overlapping_players_that_restore_give_back_the_games_value_whichever_ends_first() {
    for (first, second, between) in [(2.0, 4.0, 20.0), (4.0, 2.0, 10.0)] {
        let mut bench = lit(steady("s", 10.0, first, OnEnd::Restore));
        bench.director.add(steady("other", 20.0, second, OnEnd::Restore).build().unwrap());
        assert_eq!(lamp(&mut bench, "play; 0.5"), 10.0);
        bench.director.start("other").unwrap();
        assert_eq!(["1", "1.5", "2"].map(|step| lamp(&mut bench, step)), [20.0, between, 3.0]);
    }
}

#[test]
fn what_one_player_keeps_is_what_another_gives_back() {
    let mut bench = lit(steady("s", 10.0, 1.0, OnEnd::Keep));
    bench.director.add(steady("other", 20.0, 3.0, OnEnd::Restore).build().unwrap());
    bench.director.start(Start::new("other").priority(1)).unwrap();
    assert_eq!(["play; 2", "2"].map(|script| lamp(&mut bench, script)), [20.0, 10.0]);
}

#[test]
fn players_are_layered_by_priority_then_start_order_and_mixed_by_weight() {
    let mut bench = lit(steady("s", 11.0, 9.0, OnEnd::Keep));
    bench.director.add(steady("other", 27.0, 9.0, OnEnd::Keep).build().unwrap());
    let other = bench.director.start(Start::new("other").weight(0.25)).unwrap();
    assert_eq!([lamp(&mut bench, "1; 1"), lamp(&mut bench, "play; 1")], [9.0, 11.0]);
    assert_eq!(bench.director.top().unwrap().sequence().name(), "s");
    bench.director.player_mut(other).unwrap().set_priority(1);
    assert_eq!((lamp(&mut bench, "1"), bench.director.top().unwrap().id()), (15.0, other));
}

#[test]
fn a_crossfade_never_shows_the_base_and_then_stops_the_first_player() {
    let mut bench = lit(steady("s", 10.0, 1.5, OnEnd::Restore));
    bench.director.add(steady("other", 20.0, 9.0, OnEnd::Restore).build().unwrap());
    let first = bench.director.start(Start::new("s").priority(5).fire_and_forget()).unwrap();
    bench.run("1");
    bench.director.crossfade(first, "other", 2.0).unwrap();
    assert_eq!(["0.25", "0.75", "1"].map(|step| lamp(&mut bench, step)), [11.25, 15.0, 20.0]);
    assert!(bench.director.player(first).is_none());
}

#[test]
fn a_crossfade_takes_over_the_origin_and_the_bindings() {
    let mut bench = Bench::new(steady("s", 1.0, 9.0, OnEnd::Keep).track("", slide("extra", &[(0.0, 0.0)])));
    bench.director.add(steady("other", 3.0, 9.0, OnEnd::Keep).build().unwrap());
    let (torch, origin) = (bench.game.id("torch"), Transform::at([100.0, 0.0, 0.0]));
    let first = bench.director.start(Start::new("s").origin(origin).bind("lamp", torch).bind("extra", 99)).unwrap();
    bench.director.crossfade(first, "other", 2.0).unwrap();
    bench.run("1");
    assert_eq!(bench.position("torch"), [102.0, 0.0, 0.0]);
    assert_eq!(bench.director.top_mut().map(|player| player.entity("lamp")), Some(Some(torch)));
}

#[test]
fn one_value_can_be_several_sinks() {
    let mut game = Recorder::new();
    let mut player = Player::new(
        steady("s", 1.0, 9.0, OnEnd::Keep)
            .track("", CameraTrack::new())
            .track("", line(0.0, 5.0, "Hm."))
            .build()
            .unwrap(),
    );
    player.play();
    player.update(1.0, &mut Sinks::new(&mut game).with_entities().with_screen());
    assert_eq!((game.recorded_entities().count(), game.subtitles().len(), game.live_camera()), (1, 1, None));
}

#[test]
fn the_base_is_read_once_unless_rereading_is_asked_for() {
    for (rereads, expected) in [(false, 8.0), (true, 10.0)] {
        let mut bench = lit(steady("s", 13.0, 9.0, OnEnd::Keep));
        let start = Start::new("s").weight(0.5);
        bench.director.start(if rereads { start.rereads_base() } else { start }).unwrap();
        bench.run("1");
        bench.game.entity_mut("lamp").properties.insert("glow".into(), 7.0.into());
        bench.game.entity_mut("lamp").transform = Transform::at([7.0, 0.0, 0.0]).into();
        assert_eq!(lamp(&mut bench, "1"), expected);
    }
}

#[test]
fn a_disabled_track_gives_back_what_it_found() {
    let mut bench = lit(steady("s", 13.0, 9.0, OnEnd::Keep));
    bench.run("play; 1");
    bench.player().set_track_enabled("Glow", false).unwrap().set_track_enabled(1, false).unwrap();
    assert_eq!(lamp(&mut bench, "1"), 3.0);
    assert!(bench.player().set_track_enabled("Glw", false).is_err());
}

#[test]
fn a_stop_does_not_overwrite_what_the_game_did_since() {
    let mut bench = lit(s().track("", slide("lamp", &[(0.0, 0.0), (4.0, 4.0)])));
    bench.run("play; 1; stop");
    bench.game.entity_mut("lamp").transform = Transform::at([50.0, 0.0, 0.0]).into();
    bench.run("1");
    assert_eq!(bench.position("lamp"), [50.0, 0.0, 0.0]);
}

#[test]
fn a_player_set_up_for_another_door_in_the_same_frame_leaves_the_first_as_it_ended() {
    let mut bench = lit(s().track("", slide("lamp", &[(0.0, 0.0), (4.0, 4.0)])));
    let next = bench.game.id("next");
    bench.run("play; 1; skip");
    bench.player().bind("lamp", next).unwrap().set_origin(Transform::at([100.0, 0.0, 0.0])).play();
    bench.run("2");
    assert_eq!([bench.position("lamp")[0], bench.position("next")[0]], [4.0, 102.0]);
}

#[test]
fn a_player_that_goes_silent_while_blending_out_leaves_what_it_kept() {
    let mut bench = lit(steady("s", 13.0, 1.0, OnEnd::Keep).blend(0.0, 2.0));
    bench.director.start(Start::new("s").weight(0.5)).unwrap();
    bench.run("1.5");
    bench.player().set_weight(0.0).play();
    assert_eq!(lamp(&mut bench, "0"), 8.0);
}

#[test]
fn a_blend_in_follows_advance_to_or_the_games_time_but_never_both() {
    for step in ["0", "0.5"] {
        let mut bench = lit(steady("s", 13.0, 9.0, OnEnd::Keep).blend(2.0, 0.0));
        bench.run("speed 0; play");
        bench.player().advance_to(1.0);
        assert_eq!(lamp(&mut bench, step), 8.0);
    }
}

#[test]
fn unkeyed_axes_follow_the_game_and_other_players() {
    let mut bench =
        lit(s().duration(3.0).track("", restoring(TransformTrack::new("lamp").position(VectorKeys::y([(0.0, 5.0)])))));
    bench.run("play; 1");
    bench.game.entity_mut("lamp").transform.position = Some([4.0, 5.0, 6.0]);
    bench.run("1");
    assert_eq!(bench.position("lamp"), [4.0, 5.0, 6.0]);
    bench.director.add(
        Draft::new("x")
            .duration(9.0)
            .track("", TransformTrack::new("lamp").position(VectorKeys::x([(0.0, 9.0)])))
            .build()
            .unwrap(),
    );
    bench.director.start(Start::new("x").priority(-1)).unwrap();
    bench.run("0.5");
    assert_eq!(bench.position("lamp"), [9.0, 5.0, 6.0]);
    bench.run("1");
    assert_eq!(bench.position("lamp"), [9.0, 0.0, 6.0]);
}

#[test]
fn a_finished_player_keeps_its_fade_until_it_is_stopped_or_removed() {
    let mut bench = Bench::new(s().track("", FadeTrack::new().key(0.0, 0.0).key(1.0, 1.0)));
    let mut fade = |script| (bench.run(script), bench.game.fade().map(|fade| fade.opacity)).1;
    assert_eq!([fade("play; 5; 5"), fade("stop; 0")], [Some(1.0), None]);
    bench.director.start(Start::new("s").fire_and_forget()).unwrap();
    bench.run("5");
    assert_eq!((bench.game.fade(), bench.director.players().count()), (None, 1));
}

#[test]
fn jumps_are_flagged_on_the_first_frame_cuts_seams_and_seeks_only() {
    let keys = Keys::new()
        .key(0.0, [0.0; 3])
        .with(Key::new(1.0, [1.0; 3]).interp(Interp::Step))
        .key(2.0, [5.0; 3])
        .key(4.0, [6.0; 3]);
    let draft = s()
        .looping(LoopMode::Repeat, 0)
        .track("", TransformTrack::new("cut").position(keys))
        .track("", slide("even", &[(0.0, 0.0), (4.0, 900.0)]));
    let mut bench = Bench::new(draft);
    let jumps = ["play; 0.5", "1", "1", "1", "1", "time 3; 0"].map(|script| {
        bench.run(script);
        ["cut", "even"].map(|role| bench.game.entity(role).unwrap().jump)
    });
    assert_eq!(jumps, [[true; 2], [false; 2], [true, false], [false; 2], [true; 2], [true; 2]]);
}

#[test]
fn blending_in_from_the_game_is_no_jump_but_a_cut_between_unlike_projections_is() {
    let mut bench = lit(steady("s", 13.0, 9.0, OnEnd::Keep).blend(1.0, 0.0).track("", CameraTrack::new()));
    bench.run("play; 0.1");
    assert!(!bench.camera().jump && !bench.game.entity("lamp").unwrap().jump);
    let mut bench =
        lit(s().duration(9.0).blend(1.0, 0.0).track("", CameraTrack::new().ortho_height(Keys::constant(5.0))));
    bench.run("play; 0.1");
    assert_eq!((bench.camera().position, bench.camera().jump), ([0.0; 3], true));
}

#[test]
fn the_camera_is_released_by_a_jump_unless_it_blended_out() {
    struct Lens(Vec<bool>);
    impl CameraSink for Lens {
        fn set_camera(&mut self, _: &Camera) {}

        fn release_camera(&mut self, jump: bool) {
            self.0.push(jump);
        }

        fn gameplay_camera(&mut self) -> Option<Camera> {
            Some(Camera::default())
        }
    }
    let (mut player, mut lens) = (
        Player::new(s().duration(1.0).child(0.0, s().duration(1.0).track("", CameraTrack::new())).build().unwrap()),
        Lens(vec![]),
    );
    for (blend_out, stops) in [(0.0, false), (1.0, false), (1.0, true)] {
        player.set_blend(0.0, blend_out).play();
        [0.5, 1.0].into_iter().for_each(|step| player.update(step, &mut Cameras(&mut lens)));
        if stops {
            player.stop();
        }
        player.update(1.0, &mut Cameras(&mut lens));
    }
    assert_eq!(lens.0, [true, false, true]);
}

#[test]
fn clips_say_their_time_and_weight_and_end_with_an_empty_list() {
    let clips = ClipTrack::new("npc")
        .clip(Clip::new(0.0, 2.0, "walk").blend(0.0, 1.0))
        .clip(Clip::new(1.0, 3.0, "run").offset(5.0).rate(2).blend(1.0, 0.0));
    let mut bench = Bench::new(s().duration(4.0).track("", clips));
    let mut at = |script| {
        bench.run(script);
        bench
            .game
            .entity("npc")
            .unwrap()
            .clips
            .iter()
            .map(|clip| format!("{} {} {}", clip.clip, clip.time, clip.weight))
            .collect::<Vec<_>>()
    };
    assert_eq!(at("play; 1.25"), ["walk 1.25s 0.75", "run 5.5s 0.25"]);
    assert_eq!((at("0.75"), at("1")), (vec!["run 7s 1".into()], vec![]));
}

#[test]
fn a_target_that_is_gone_is_reported_once_and_passed_over() {
    let mut bench = lit(steady("s", 13.0, 9.0, OnEnd::Restore).track("", slide("npc", &[(0.0, 0.0), (9.0, 9.0)])));
    bench.run("play; 1");
    bench.game.entity_mut("lamp").gone = true;
    assert_eq!(bench.run("1; 1"), ["2s the entity that played the role \"lamp\" is gone"]);
    bench.game.entity_mut("lamp").gone = false;
    assert_eq!((lamp(&mut bench, "9"), bench.position("npc")[0]), (13.0, 9.0));
}

#[test]
fn an_unbound_role_and_a_refused_property_are_reported_once() {
    struct Bare;
    impl EntitySink for Bare {
        fn transforms(&mut self, batch: Transforms<'_>) {
            batch.for_each(|item| item.report_missing());
        }

        fn resolve_property(&mut self, _: &str) -> Option<PropertyId> {
            None
        }
    }
    let mut player =
        Player::new(steady("s", 1.0, 9.0, OnEnd::Keep).track("", slide("npc", &[(0.0, 0.0)])).build().unwrap());
    let mut game = Recorder::new();
    player.bind("lamp", 1).unwrap().play();
    (0..3).for_each(|_| player.update(1.0, &mut (Entities(&mut Bare), &mut game)));
    let expected = [
        "no entity plays the role \"npc\"",
        "the role \"lamp\" cannot take \"glow\": the game knows no such property",
        "the role \"lamp\" has no transform",
    ];
    assert!(game.log().iter().map(describe).eq(expected.map(|text| format!("1s {text}"))));
    assert_eq!(player.bind("lmap", 1).unwrap_err().kind(), ErrorKind::UnknownName);
}

#[test]
fn replacing_a_sequence_ends_its_players_and_ambience_locks_no_input() {
    let mut bench = Bench::new(s().cutscene(false).track("", line(0.0, 9.0, "Hm.")));
    bench.run("play; 1");
    assert!(bench.director.is_playing() && !bench.director.is_cutscene_active());
    assert!(bench.director.add(s().build().unwrap()).is_some());
    assert_eq!(
        (bench.director.players().count(), bench.run("1")),
        (0, vec!["1s hide Hm.".into(), "1s stopped".into()])
    );
}

#[test]
fn players_and_directors_can_cross_threads() {
    fn moved<T: Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(move || value).join().unwrap()
    }
    let player = moved(Player::new(moved(s().build().unwrap())));
    assert_eq!((player.state(), moved(Director::new()).players().count()), (State::Stopped, 0));
}
