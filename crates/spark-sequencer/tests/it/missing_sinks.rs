//! An update that lacks a sink loses nothing but that sink's cues. The lamp starts at 3.

use spark_sequencer::*;

use crate::support::*;

#[test]
fn a_player_that_ends_with_no_entity_sink_passes_its_base_to_no_other_entity() {
    let mut bench = lit(steady("s", 13.0, 2.0, OnEnd::Restore));
    let torch = bench.spawn("torch", 5.0);
    bench.run("play; 1");
    (0..2).for_each(|_| bench.director.update(2.0, &mut ()));
    bench.director.start(Start::new("s").bind("lamp", torch).weight(0.5)).unwrap();
    assert_eq!([lamp(&mut bench, "1"), bench.level("torch")], [3.0, 9.0]);
    assert_eq!([lamp(&mut bench, "2"), bench.level("torch")], [3.0, 5.0]);
}

#[test]
fn a_player_that_ends_with_no_entity_sink_still_leaves_what_it_keeps() {
    let mut bench = lit(s());
    let ramp = s().track("", slide("lamp", &[(0.0, 3.0), (1.0, 13.0)]));
    bench.director.add(ramp.build().unwrap());
    bench.director.start(Start::new("s").weight(0.5).fire_and_forget()).unwrap();
    bench.run("0");
    (0..3).for_each(|_| bench.director.update(0.75, &mut ()));
    assert_eq!(bench.director.players().count(), 0);
    bench.run("0");
    assert_eq!(bench.position("lamp")[0], 8.0);
}

#[test]
fn a_second_play_that_passes_wholly_without_an_entity_sink_leaves_what_it_keeps() {
    let mut bench =
        lit(s().track("", glow(&[(0.0, 0.0), (2.0, 8.0)])).track("", slide("lamp", &[(0.0, 0.0), (2.0, 8.0)])));
    assert_eq!(lamp(&mut bench, "play; 3; 1"), 8.0);
    bench.player().set_speed(-1.0).play();
    bench.director.update(3.0, &mut ());
    assert_eq!(lamp(&mut bench, "0"), 0.0);
}

#[test]
fn a_player_that_never_had_an_entity_sink_leaves_nothing_and_is_not_kept() {
    let mut bench = lit(steady("s", 13.0, 1.0, OnEnd::Keep));
    let before = bench.director.snapshot().to_bytes().len();
    bench.director.start(Start::new("s").fire_and_forget()).unwrap();
    (0..3).for_each(|_| bench.director.update(0.75, &mut ()));
    assert_eq!(bench.director.snapshot().to_bytes().len(), before);
    assert_eq!(lamp(&mut bench, "0"), 3.0);
}

#[test]
fn a_player_removed_with_no_entity_sink_still_gives_its_values_back() {
    let mut bench = lit(s());
    let flare = bench.start(steady("flare", 13.0, 9.0, OnEnd::Restore));
    bench.run("1");
    bench.director.remove_player(flare);
    (0..2).for_each(|_| bench.director.update(1.0, &mut ()));
    assert_eq!([bench.level("lamp"), lamp(&mut bench, "0")], [13.0, 3.0]);
}

#[test]
fn the_cameras_release_and_the_fades_clearing_wait_for_their_sinks() {
    let mut bench = lit(s().duration(9.0).track("", CameraTrack::new()).track("", FadeTrack::new().key(0.0, 1.0)));
    bench.run("play; 1; stop");
    (0..2).for_each(|_| bench.director.update(1.0, &mut ()));
    assert!(bench.game.live_camera().is_some() && bench.game.fade().is_some());
    bench.run("0");
    assert_eq!((bench.game.live_camera(), bench.game.fade()), (None, None));
}

#[test]
fn a_cut_that_the_camera_sink_missed_is_flagged_when_it_is_back() {
    let mut bench = lit(s().duration(9.0).track("", CameraTrack::new()));
    bench.run("play; 1");
    bench.player().seek(5.0);
    bench.director.update(1.0, &mut ());
    bench.run("1");
    assert!(bench.camera().jump);
    bench.run("1");
    assert!(!bench.camera().jump);
}

#[test]
fn cues_for_a_missing_sink_are_dropped() {
    let mut bench = Bench::new(s().duration(9.0).track("", events(&[(1.0, "lost"), (3.0, "heard")])));
    bench.run("play");
    bench.director.update(2.0, &mut ());
    assert_eq!(bench.run("2"), ["3s event heard"]);
}

#[test]
fn a_cut_in_the_step_that_ends_a_player_with_no_entity_sink_is_flagged_later() {
    let cut = Keys::from_iter([0.0, 2.0].map(|time| Key::new(time, [time as f32; 3]).interp(Interp::Step)));
    let draft = s().duration(3.0).blend(0.0, 1.0).track("", FadeTrack::new().key(0.0, 1.0));
    let mut bench = lit(draft.track("", TransformTrack::new("lamp").position(cut)));
    bench.run("play; 0.5; 0.5");
    bench.director.update(2.5, &mut ());
    bench.run("0");
    assert!(bench.game.entity("lamp").unwrap().jump);
}
