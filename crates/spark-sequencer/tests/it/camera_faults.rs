//! The right values for faults that have been found in cameras.

use std::f32::consts::SQRT_2;

use spark_sequencer::*;

use crate::support::{Bench, assert_near, camera_at, child, forward, s, slide};

fn facing(degrees: f32) -> [f32; 3] {
    [-degrees.to_radians().sin(), 0.0, -degrees.to_radians().cos()]
}

fn panned(degrees: f32) -> CameraTrack {
    CameraTrack::new().look_at(LookAt::point(facing(degrees)))
}

#[test]
fn a_childs_blend_keeps_its_way_round_when_a_shot_begins_in_it() {
    // From 0° the short way to 120° is left, and so is that from there to 240°, though from 0° it would be right.
    let shots = ShotsTrack::new().cut(0.0, "B").shot(Shot::new(2.0, "C").blend(1.0, Easing::LINEAR));
    let take = s().duration(9.0).track("B", panned(120.0)).track("C", panned(240.0)).track("", shots);
    let draft = s().track("A", panned(0.0)).track("", child(SequenceClip::new(0.0, take).blend(4.0, 0.0)));
    let sequence = draft.build().unwrap();
    for (time, degrees) in [(2.0, 60.0), (2.5, 112.5), (3.0, 180.0), (3.5, 210.0)] {
        assert_near(forward(sequence.sample(time).camera.unwrap().rotation), facing(degrees));
    }
}

#[test]
fn an_orbit_goes_round_the_point_ahead_of_a_framing_camera_that_looks_at_nothing() {
    // With a right angle of view, a sphere of radius √2 fits from 2 away.
    let framing = CameraTrack::new().at([9.0, 0.0, 0.0]).fov(90.0).frame(Framing::new().role("ball", SQRT_2).fill(1.0));
    let side = CameraTrack::new().at([1.0, 0.0, 1.0]).look_at(LookAt::point([0.0, 0.0, 1.0]));
    let shots = ShotsTrack::new().cut(0.0, "A").shot(Shot::new(0.0, "B").orbit().blend(2.0, Easing::LINEAR));
    let draft = s().track("A", framing.aspect(Ratio::ONE)).track("B", side).track("", shots);
    let camera = draft.build().unwrap().sample(1.0).camera.unwrap();
    assert_near(camera.position, [SQRT_2 / 2.0, 0.0, 1.0 + SQRT_2 / 2.0]);
    assert_near(forward(camera.rotation), facing(45.0));
}

#[test]
fn scrubbing_past_the_end_of_a_child_cuts_no_follow() {
    let walk = s().track("", slide("hero", &[(0.0, 0.0), (1.0, 60.0)]));
    let follow = FollowTrack::new("aim").of("hero").damping(0.5);
    let draft = s().duration(3.0).track("", child(SequenceClip::new(0.0, walk).repeat(2))).track("", follow);
    let mut sampler = draft.build().unwrap().sampler();
    let [_, _, pose] = [2.1, 0.0, 2.2].map(|time| sampler.sample(time));

    // The hero stopped 12 samples ago, and before that he moved by 1 in each.
    let weight = |age: f32| age / 30.0 * (1.0 - age / 30.0).powi(3);
    let ages = || (0..30).map(|age| age as f32);
    let lag = |rest: f32| ages().map(|age| weight(age) * (age - rest).max(0.0)).sum::<f32>();
    let lag = (lag(11.0) + 4.0 * lag(12.0) + lag(13.0)) / 6.0 / ages().map(weight).sum::<f32>();
    assert_near(pose.role("aim").unwrap().transform.position.unwrap(), [60.0 - lag, 0.0, 0.0]);
}

/// From `from` to `to`, over 1 to 3 s.
fn blending(draft: Draft, from: CameraTrack, to: CameraTrack, is_orbit: bool) -> Draft {
    let shot = Shot::new(1.0, "B").blend(2.0, Easing::LINEAR);
    let shots = ShotsTrack::new().cut(0.0, "A").shot(if is_orbit { shot.orbit() } else { shot });
    draft.duration(5.0).track("A", from).track("B", to).track("", shots)
}

fn towards(from: [f32; 3], to: [f32; 3]) -> [f32; 3] {
    let way = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    way.map(|part| part / way.iter().map(|part| part * part).sum::<f32>().sqrt())
}

fn framing_the_ball_from(z: f32) -> CameraTrack {
    let framing = Framing::new().role("ball", SQRT_2).fill(1.0);
    CameraTrack::new().at([0.0, 0.0, z]).look_at("ball").fov(90.0).aspect(Ratio::ONE).frame(framing)
}

#[test]
fn a_blend_aims_and_orbits_from_where_framing_has_put_a_camera() {
    let side = CameraTrack::new().at([2.0, 0.0, 0.0]).look_at("ball");
    let straight = camera_at(&blending(s(), framing_the_ball_from(50.0), side, false), 2.0);
    assert_near(straight.position, [1.0, 0.0, 1.0]);
    assert_near(forward(straight.rotation), facing(45.0));

    let orbit = camera_at(&blending(s(), framing_the_ball_from(50.0), framing_the_ball_from(-50.0), true), 2.0);
    assert_near(orbit.position, [2.0, 0.0, 0.0]);
}

#[test]
fn a_blend_is_smooth_while_a_camera_reaches_or_leaves_the_vertical() {
    let [above, aside] = [[0.0, 10.0, 0.0], [0.0, 10.0, 5.0]];
    let looking = |track: CameraTrack| track.look_at(LookAt::point([0.0; 3]));
    let low = looking(CameraTrack::new().at([5.0, 2.0, -5.0]));
    for keys in [[(0.0, aside), (2.0, above)], [(2.0, above), (4.0, aside)]] {
        let crane = looking(CameraTrack::new().position(keys));
        for (from, to) in [(crane.clone(), low.clone()), (low.clone(), crane)] {
            let sequence = blending(s(), from, to, false).build().unwrap();
            let cameras: Vec<_> =
                (90..310).map(|step| sequence.sample(f64::from(step) / 100.0).camera.unwrap()).collect();
            for pair in cameras.windows(2) {
                let alike: f32 = pair[0].rotation.iter().zip(pair[1].rotation).map(|(a, b)| a * b).sum();
                assert!(2.0 * alike.abs().min(1.0).acos().to_degrees() < 15.0, "{pair:?}");
            }
            assert_near(forward(cameras[110].rotation), towards(cameras[110].position, [0.0; 3]));
        }
    }
}

#[test]
fn two_upright_cameras_stay_upright_in_a_blend() {
    let upright = |position| CameraTrack::new().at(position).look_at(Aim::new("bird").upright());
    let bird = s().role(Role::new("bird").rest(Transform::at([0.0, 5.0, 0.0])));
    let camera = camera_at(&blending(bird, upright([0.0, 0.0, 4.0]), upright([4.0, 1.0, 0.0]), false), 2.0);
    assert_near(forward(camera.rotation), facing(45.0));
}

#[test]
fn a_trimmed_child_blends_as_the_whole_child_does() {
    // They share their subject only at the blend's first tick, which the clip leaves out.
    let wide = CameraTrack::new().at([0.0, 1.0, 10.0]).look_at(LookAt::point([0.0; 3]));
    let panning = CameraTrack::new().at([5.0, 2.0, 2.0]).look_at("walker");
    let whole = blending(s().track("", slide("walker", &[(1.0, 0.0), (3.0, -4.0)])), wide, panning, false);
    let trimmed = s().track("", child(SequenceClip::new(0.0, whole).offset(1.5)));
    let camera = camera_at(&trimmed, 0.5);
    assert_near(forward(camera.rotation), towards([2.5, 1.5, 6.0], [-1.0, 0.0, 0.0]));
}

#[test]
fn exactly_opposed_cameras_turn_left_in_a_blend_out_too() {
    let behind = || s().duration(2.0).track("B", CameraTrack::new().look_at(LookAt::point([0.0, 0.0, 1.0])));
    let with_child = s().track("A", panned(0.0)).track("", child(SequenceClip::new(0.0, behind()).blend(0.0, 2.0)));
    assert_near(forward(camera_at(&with_child, 1.0).rotation), facing(270.0));

    let mut bench = Bench::new(behind().blend(0.0, 2.0));
    bench.game.set_gameplay_camera(Some(Camera::default()));
    bench.run("play; 2; 1");
    assert_near(forward(bench.camera().rotation), facing(270.0));
}

#[test]
fn two_players_that_look_at_one_entity_keep_it_in_view() {
    let close = CameraTrack::new().at([2.0, 0.0, 0.0]).look_at(Aim::new("hero").offset([0.0, 0.2, 0.0]));
    let far = CameraTrack::new().at([0.0, 0.0, 20.0]).look_at("hero");
    let mut bench = Bench::new(s().duration(5.0).blend(2.0, 0.0).track("Close", close));
    bench.spawn("hero", 0.0);
    bench.director.start(Draft::new("far").duration(5.0).track("Far", far).build().unwrap()).unwrap();
    bench.run("play; 0; 1");
    assert_near(forward(bench.camera().rotation), towards([1.0, 0.0, 10.0], [0.0, 0.1, 0.0]));
}

#[test]
fn a_spawned_target_that_the_game_moved_is_looked_at_where_it_was_despawned() {
    let guard = Role::new("guard").spawn(Spawn::new("guard").end(2.0));
    let mut bench =
        Bench::new(s().duration(5.0).role(guard).track("A", CameraTrack::new().at([0.0, 0.0, 8.0]).look_at("guard")));
    bench.run("play; 1");
    bench.spawn("guard", 8.0);
    bench.run("0.5; 1; 1");
    assert_eq!(bench.camera().look_at, [8.0, 0.0, 0.0]);
}

#[test]
fn a_follows_offset_turns_with_its_sources_look_at() {
    for damping in [0.0, 0.5] {
        let hero = TransformTrack::new("hero").look_at(LookAt::point([9.0, 0.0, 0.0]));
        let follow = FollowTrack::new("aim").of(FollowSource::new("hero").offset([0.0, 0.0, 2.0])).damping(damping);
        let pose = s().duration(2.0).track("", hero).track("", follow).build().unwrap().sample(1.0);
        assert_near(pose.role("aim").unwrap().transform.position.unwrap(), [-2.0, 0.0, 0.0]);
    }
}

#[test]
fn an_opening_gameplay_shot_is_no_jump() {
    let mut bench = Bench::new(s().duration(5.0).track("", ShotsTrack::new().shot(Shot::gameplay(0.0))));
    bench.game.set_gameplay_camera(Some(Camera::default()));
    bench.run("play; 0");
    assert!(!bench.camera().jump);
}

#[test]
fn an_easing_that_overshoots_leaves_the_focus_between_the_two() {
    let shots = ShotsTrack::new().cut(0.0, "A").shot(Shot::new(1.0, "B").blend(2.0, "easeInOutBack".parse().unwrap()));
    let draft =
        s().track("A", CameraTrack::new().focus(1.0)).track("B", CameraTrack::new().focus(100.0)).track("", shots);
    assert_near([camera_at(&draft, 2.6).focus.unwrap()], [100.0]);
}
