//! A jump is flagged in the update in which it happens, and in no other.

use spark_sequencer::*;

use crate::support::*;

/// The camera and the lamp both cut from 0 to 9 at 2 seconds.
fn cut() -> Draft {
    let keys = Keys::new().with(Key::new(0.0, [0.0; 3]).interp(Interp::Step)).key(2.0, [9.0, 0.0, 0.0]);
    s().duration(4.0)
        .track("near", CameraTrack::new().at([0.0; 3]))
        .track("far", CameraTrack::new().at([9.0, 0.0, 0.0]))
        .track("", ShotsTrack::new().shot(Shot::new(0.0, "near")).shot(Shot::new(2.0, "far")))
        .track("", TransformTrack::new("lamp").position(keys))
}

/// Whether the camera and the lamp jumped, which must agree.
#[track_caller]
fn jumped(bench: &mut Bench, script: &str) -> bool {
    bench.run(script);
    assert_eq!(bench.camera().jump, bench.game.entity("lamp").unwrap().jump, "after {script}");
    bench.camera().jump
}

#[test]
fn a_skip_into_a_blend_out_is_one_jump() {
    let mut bench = Bench::new(cut().blend(0.0, 1.0));
    let jumps = ["play; 1", "0.1", "skip; 0.1", "0.1", "0.1"].map(|script| jumped(&mut bench, script));
    assert_eq!(jumps, [true, false, true, false, false]);
}

#[test]
fn a_seek_after_a_skip_is_one_jump() {
    for script in ["skip; 0.1; time 3; 0.1", "skip; time 3; 0.1"] {
        let mut bench = Bench::new(cut());
        bench.run("play; 1");
        assert_eq!([script, "0.1", "0"].map(|script| jumped(&mut bench, script)), [true, false, false]);
    }
}

#[test]
fn a_cut_in_the_step_that_finishes_is_one_jump() {
    let mut bench = Bench::new(cut().blend(0.0, 1.0));
    let jumps = ["play; 1", "3.25", "0.1", "0"].map(|script| jumped(&mut bench, script));
    assert_eq!(jumps, [true, true, false, false]);
}

#[test]
fn a_skip_is_a_jump_also_in_a_step_that_outlasts_the_blend_out() {
    let mut bench = lit(steady("s", 13.0, 4.0, OnEnd::Restore).blend(0.0, 0.5));
    assert_eq!(lamp(&mut bench, "play; 1; 1; skip; 2"), 3.0);
    assert!(bench.game.entity("lamp").unwrap().jump);
}

#[test]
fn a_camera_that_is_cut_away_is_a_jump_unless_another_hides_it() {
    for (weight, expected) in [(0.5, true), (1.0, false)] {
        let mut bench = lit(s());
        bench.start(Draft::new("under").duration(2.0).track("", CameraTrack::new().at([8.0; 3])));
        let over = bench.start(Draft::new("over").duration(9.0).track("", CameraTrack::new()));
        bench.command(over).set_weight(weight);
        bench.run("1; 2");
        assert_eq!(bench.camera().jump, expected);
    }
}

#[test]
fn a_reload_in_the_update_that_ends_a_blend_out_is_a_jump() {
    let draft = steady("s", 9.0, 1.0, OnEnd::Restore).blend(0.0, 1.0);
    let mut bench = lit(draft.clone());
    bench.run("play; 0.5; 1");
    bench.director.reload(draft.build().unwrap());
    assert_eq!(lamp(&mut bench, "1"), 3.0);
    assert!(bench.game.entity("lamp").unwrap().jump);
}

#[test]
fn a_cut_to_another_projection_beneath_a_mixed_camera_is_a_jump() {
    let shots = ShotsTrack::new().shot(Shot::new(0.0, "near")).shot(Shot::new(2.0, "map"));
    let cameras = Draft::new("under")
        .duration(9.0)
        .track("near", CameraTrack::new().at([8.0; 3]))
        .track("map", CameraTrack::new().ortho_height(10.0))
        .track("", shots);
    let mut bench = lit(s());
    bench.start(cameras);
    let over = bench.start(Draft::new("over").duration(9.0).track("", CameraTrack::new()));
    bench.command(over).set_weight(0.5);
    bench.run("0.5; 0.5");
    assert_eq!((bench.camera().position, bench.camera().jump), ([4.0; 3], false));
    bench.run("2");
    assert_eq!((bench.camera().position, bench.camera().jump), ([0.0; 3], true));
}
