//! Layers on tracks, and children that blend: what the console cannot show.

use spark_sequencer::*;

use crate::support::*;

const QUARTER_TURN: [f32; 4] = [0.0, std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2];

fn adding(value: f32) -> Draft {
    let layer = TrackLayer::additive();
    s().duration(2.0)
        .track("", glow(&[(0.0, value)]).layer(layer.clone()))
        .track("", slide("lamp", &[(0.0, value)]).layer(layer))
}

fn move_lamp(bench: &mut Bench, value: f32) {
    bench.spawn("lamp", value);
}

#[test]
fn an_origin_turns_an_added_position_and_does_not_move_it() {
    let mut bench = lit(adding(1.0));
    let origin = Transform::at([50.0, 60.0, 70.0]).with_rotation(QUARTER_TURN);
    bench.director.start(Start::new("s").origin(origin)).unwrap();
    bench.run("1");
    assert_near(bench.position("lamp"), [3.0, 0.0, -1.0]);
    bench.run("2");
    assert_eq!(bench.position("lamp"), [3.0, 0.0, 0.0]);
}

#[test]
fn a_layer_blends_from_the_games_place_to_a_mark_that_the_origin_has_moved() {
    let mut bench = lit(s().track("", slide("lamp", &[(0.0, 2.0)]).layer(TrackLayer::new().blend_in(2.0))));
    bench.director.start(Start::new("s").origin(Transform::at([11.0, 0.0, 0.0]).with_rotation(QUARTER_TURN))).unwrap();
    bench.run("1");
    assert_near(bench.position("lamp"), [7.0, 0.0, -1.0]);
}

#[test]
fn adding_on_one_axis_under_a_turned_origin_leaves_a_lower_players_motion() {
    let kick = TransformTrack::new("lamp").position(VectorKeys::x(1.0)).layer(TrackLayer::additive());
    let mut bench = lit(s().duration(9.0).track("", kick));
    bench.start(Draft::new("run").track("", slide("lamp", &[(0.0, 0.0), (10.0, 10.0)])));
    bench.director.start(Start::new("s").origin(Transform::IDENTITY.with_rotation(QUARTER_TURN))).unwrap();
    bench.run("2; 3");
    assert_near(bench.position("lamp"), [5.0, 0.0, -1.0]);
}

#[test]
fn a_sum_that_rereads_its_base_follows_the_game_and_never_feeds_on_itself() {
    let mut bench = lit(adding(1.0));
    bench.director.start(Start::new("s").rereads_base()).unwrap();
    assert_eq!(lamp(&mut bench, "0.1; 0.1; 0.1"), 4.0);
    move_lamp(&mut bench, 10.0);
    assert_eq!(lamp(&mut bench, "0.1; 0.1"), 11.0);
    bench.save_and_load();
    assert_eq!(lamp(&mut bench, "0.1; 0.1"), 11.0);
    assert_eq!(lamp(&mut bench, "9"), 10.0);
}

#[test]
fn rereading_that_is_turned_on_in_mid_play_does_not_take_the_last_write() {
    let mut bench = lit(adding(1.0));
    bench.run("play; 0.1");
    bench.player().set_rereads_base(true);
    assert_eq!(lamp(&mut bench, "0.1; 0.1; 0.1"), 4.0);
}

#[test]
fn a_kept_sum_counts_once_through_a_blend_out_while_a_restoring_one_fades() {
    let mut draft = adding(1.0).blend(0.0, 2.0);
    draft.tracks.iter_mut().for_each(|track| track.on_end = OnEnd::Keep);
    draft.tracks.extend(adding(8.0).tracks);
    let mut bench = lit(draft);
    assert_eq!(lamp(&mut bench, "play; 1"), 12.0);
    assert_eq!(lamp(&mut bench, "2"), 8.0);
    bench.save_and_load();
    assert_eq!(lamp(&mut bench, "0.5"), 6.0);
    assert_eq!(lamp(&mut bench, "1"), 4.0);
}

#[test]
fn a_reload_keeps_the_base_under_a_layer() {
    let mut bench = lit(adding(1.0));
    bench.run("play; 1");
    bench.director.reload(adding(5.0).build().unwrap());
    assert_eq!(lamp(&mut bench, "0"), 8.0);
    assert_eq!(lamp(&mut bench, "9"), 3.0);
}

#[test]
fn a_layer_that_blends_from_and_to_the_game_is_no_jump() {
    let layer = TrackLayer::new().start(1.0).end(4.0).blend_in(1.0).blend_out(1.0);
    let mut bench = lit(s().duration(9.0).track("", restoring(slide("lamp", &[(0.0, 9.0)]).layer(layer))));
    bench.run("play; 0.5");
    for (step, x) in [("1", 6.0), ("2", 6.0), ("1", 3.0)] {
        bench.run(step);
        assert_eq!((bench.position("lamp")[0], bench.game.entity("lamp").unwrap().jump), (x, false));
    }
}

#[test]
fn colours_add_in_linear_light_and_keep_their_alpha() {
    let tint = |color: [f32; 4]| PropertyTrack::new("lamp", "tint").key(0.0, Color::from_linear(color));
    let draft = s()
        .track("", tint([0.25, 0.0, 0.5, 0.5]))
        .track("", tint([0.5, 0.25, 0.0, 1.0]).layer(TrackLayer::additive().weight(0.5)));
    let pose = draft.build().unwrap().sample(0.0);
    let Some(Value::Color(sum)) = pose.role("lamp").unwrap().property("tint") else { panic!("{pose:?}") };
    assert_near(sum.to_linear(), [0.5, 0.125, 0.5, 0.5]);
}

#[test]
fn one_look_at_blends_into_another_and_holds_from_its_end() {
    let layer = TrackLayer::new().start(1.0).blend_in(2.0).end(4.0);
    let sequence = s()
        .track("", TransformTrack::new("bird").position([(4.0, [-5.0, 0.0, 0.0]), (6.0, [5.0, 0.0, 5.0])]))
        .track("", TransformTrack::new("head").look_at([0.0, 0.0, -5.0]))
        .track("", TransformTrack::new("head").look_at("bird").layer(layer))
        .build()
        .unwrap();
    let facing = |time: f64| forward(sequence.sample(time).role("head").unwrap().transform.rotation.unwrap());
    let diagonal = -std::f32::consts::FRAC_1_SQRT_2;
    assert_near(facing(0.5), [0.0, 0.0, -1.0]);
    assert_near(facing(2.0), [diagonal, 0.0, diagonal]);
    assert_near(facing(6.0), [-1.0, 0.0, 0.0]);
}

#[test]
fn a_blended_child_hides_its_own_earlier_tracks() {
    let mut take = steady("take", 100.0, 4.0, OnEnd::Keep);
    take.tracks.extend(steady("", 7.0, 4.0, OnEnd::Keep).tracks);
    let mut bench = lit(s().track("", child(SequenceClip::new(0.0, take).blend(2.0, 0.0))));
    assert_eq!(lamp(&mut bench, "play; 1"), 5.0);
}

#[test]
fn a_childs_camera_blends_from_the_games_and_back_with_no_jump() {
    let take = Draft::new("take").duration(4.0).track("", CameraTrack::new().at([0.0; 3]));
    let mut bench = lit(s().duration(9.0).track("", child(SequenceClip::new(1.0, take).blend(2.0, 1.0))));
    bench.run("play; 0.5");
    for (step, x) in [("1", 75.0), ("2", 0.0), ("1", 50.0)] {
        bench.run(step);
        assert_eq!((bench.camera().position[0], bench.camera().jump), (x, false));
    }
    bench.run("1");
    assert!(bench.game.live_camera().is_none());
}
