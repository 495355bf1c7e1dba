//! Cameras, hierarchies, look-ats and origins.

use spark_sequencer::*;

use crate::support::*;

const HALF: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// A quarter turn about Y, which takes X to -Z.
const QUARTER: [f32; 4] = [0.0, HALF, 0.0, HALF];

fn up(rotation: [f32; 4]) -> [f32; 3] {
    Rotation::from_array(rotation).rotate([0.0, 1.0, 0.0])
}

#[test]
fn a_camera_passing_straight_over_its_target_keeps_the_heading_that_it_came_with() {
    let pass = CameraTrack::new()
        .position([(0.0, [-5.0, 10.0, 0.0]), (2.0, [5.0, 10.0, 0.0])])
        .look_at(LookAt::point([0.0; 3]));
    let draft = s().track("", pass);
    for time in [0.999_99, 1.0] {
        assert_near(forward(camera_at(&draft, time).rotation), [0.0, -1.0, 0.0]);
        assert_near(up(camera_at(&draft, time).rotation), [1.0, 0.0, 0.0]);
    }
    // It never leaves the plane of its path.
    assert!((0..=200).all(|step| up(camera_at(&draft, f64::from(step) / 100.0).rotation)[2].abs() < 1e-6));
}

#[test]
fn a_camera_that_hovers_over_a_role_does_not_spin_however_it_got_to_that_time() {
    let crane = TransformTrack::new("crane").position([
        (0.0, [0.0, 9.0, 0.0]),
        (1.0, [0.0, 9.0, 0.0]),
        (2.0, [3.0, 9.0, 4.0]),
        (3.0, [0.0, 9.0, 0.0]),
        (60.0, [0.0, 2.0, 0.0]),
    ]);
    let draft = s().track("", crane).track("", CameraTrack::new().attach("crane").look_at("npc"));
    for time in [0.0, 0.5, 3.0, 7.7, 60.0] {
        assert_near(up(camera_at(&draft, time).rotation), [-0.6, 0.0, -0.8]);
    }
    let still = |position| s().track("", CameraTrack::new().at(position).look_at(LookAt::point([0.0; 3])));
    assert_near(up(camera_at(&still([0.0, 5.0, 0.0]), 0.0).rotation), [0.0, 0.0, -1.0]);
    assert_near(camera_at(&still([0.0; 3]), 0.0).rotation, [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_camera_follows_a_role_that_the_game_moves() {
    let mut bench = Bench::new(s().duration(9.0).track("", CameraTrack::new().look_at("hero")));
    for x in [3.0, -3.0] {
        bench.game.entity_mut("hero").transform = Transform::at([x, 0.0, -4.0]).into();
        bench.run("play; 1");
        assert_near(forward(bench.camera().rotation), [x / 5.0, 0.0, -0.8]);
    }
}

#[test]
fn roll_tips_the_camera_and_shake_stays_within_its_amplitude() {
    assert_near(
        up(camera_at(&s().track("", CameraTrack::new().roll(Keys::constant(90.0))), 0.0).rotation),
        [-1.0, 0.0, 0.0],
    );
    let shaken =
        |seed| s().duration(5.0).track("", CameraTrack::new().shake(Shake::new(Keys::constant(2.0)).seed(seed)));
    let tilts =
        (0..100).map(|step| (-forward(camera_at(&shaken(1), f64::from(step) / 23.0).rotation)[2]).acos().to_degrees());
    assert!((0.5..2.0 * 2.0_f32.sqrt()).contains(&tilts.fold(0.0, f32::max)));
    assert_ne!(camera_at(&shaken(1), 0.37), camera_at(&shaken(2), 0.37));
}

#[test]
fn a_path_is_travelled_at_constant_speed_and_orients_along_itself() {
    let path = Path::new([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [10.0, 0.0, 0.0]], [(0.0, 0.0), (10.0, 1.0)]).orient();
    let pose = s()
        .track("", TransformTrack::new("cart").path(path.clone()))
        .track("", CameraTrack::new().path(path))
        .build()
        .unwrap()
        .sample(4.0);
    let (cart, camera) = (pose.role("cart").unwrap().transform, pose.camera.unwrap());
    assert!((cart.position.unwrap()[0] - 4.0).abs() < 5e-3 && camera.position == cart.position.unwrap());
    assert_near(forward(cart.rotation.unwrap()), [1.0, 0.0, 0.0]);
    assert_near(forward(camera.rotation), [1.0, 0.0, 0.0]);
}

fn three_shots() -> Draft {
    let camera = |x| CameraTrack::new().at([x, 0.0, 0.0]);
    let shots = ShotsTrack::new()
        .cut(1.0, "B")
        .shot(Shot::new(2.0, "A").blend(4.0, "easeIn".parse().unwrap()))
        .shot(Shot::new(4.0, "C").blend(2.0, Easing::LINEAR));
    s().duration(9.0).track("A", camera(16.0)).track("B", camera(0.0)).track("C", camera(-9.0)).track("", shots)
}

#[test]
fn shots_ease_and_a_blend_may_begin_during_another() {
    assert_eq!(
        [0.0, 3.0, 4.0, 5.0, 6.0].map(|time| camera_at(&three_shots(), time).position[0]),
        [0.0, 1.0, 4.0, 0.0, -9.0]
    );
}

#[test]
fn a_shot_whose_camera_is_disabled_is_passed_over() {
    let mut sampler = three_shots().build().unwrap().sampler().track_enabled("C", false).unwrap();
    assert_eq!(sampler.sample(8.0).camera.unwrap().name.as_deref(), Some("A"));
    assert_eq!(sampler.camera("B").unwrap().sample(8.0).camera.unwrap().name.as_deref(), Some("B"));
}

#[test]
fn one_track_can_be_sampled_alone() {
    let sequence = s()
        .track("first", Track::new(glow(&[(0.0, 1.0)])).enabled(false))
        .track("", glow(&[(0.0, 2.0)]))
        .build()
        .unwrap();
    let pose = sequence.sampler().only_track("first").unwrap().sample(0.0);
    assert_eq!(pose.role("lamp").unwrap().property("glow"), Some(&Value::Number(1.0)));
}

fn ship() -> Draft {
    s().duration(9.0)
        .role(Role::new("ship").rest(Transform::at([10.0, 0.0, 0.0]).with_scale([2.0; 3])))
        .role(Role::new("mast").parent("ship").rest(Transform::at([1.0, 0.0, 0.0])))
        .track("", TransformTrack::new("ship").quaternion(Keys::constant(QUARTER)))
}

#[test]
fn a_sink_gets_local_transforms_or_world_ones_on_request() {
    let mut bench = Bench::new(ship());
    bench.run("play; 1");
    assert!(bench.game.entity("mast").is_none());
    let mut bench = Bench { game: Recorder::new().with_world_transforms(), ..Bench::new(ship()) };
    bench.run("play; 1; 1");
    assert_near(bench.position("mast"), [10.0, 0.0, -2.0]);
    assert_near(bench.game.entity("mast").unwrap().transform.scale.unwrap(), [2.0; 3]);
}

#[test]
fn a_child_role_looks_at_a_point_in_the_sequences_space() {
    let sequence =
        ship().track("", TransformTrack::new("mast").look_at(LookAt::point([10.0, 0.0, 7.0]))).build().unwrap();
    let rotation = |pose: Pose| pose.role("mast").unwrap().transform.rotation.unwrap();
    assert_near(forward(rotation(sequence.sampler().world_space().sample(0.0))), [0.0, 0.0, 1.0]);
    assert_near(forward(rotation(sequence.sample(0.0))), [-1.0, 0.0, 0.0]);
}

#[test]
fn unkeyed_euler_axes_come_from_the_rest_pose() {
    let draft = s().role(Role::new("head").rest(Transform::IDENTITY.with_rotation(QUARTER)));
    let pose = draft
        .track("", TransformTrack::new("head").rotation(VectorKeys::x([(0.0, 30.0)])))
        .build()
        .unwrap()
        .sample(0.0);
    assert_near(forward(pose.role("head").unwrap().transform.rotation.unwrap()), [-(0.75_f32.sqrt()), 0.5, 0.0]);
}

#[test]
fn an_origin_places_root_roles_and_cameras_but_not_children() {
    let draft = s()
        .duration(9.0)
        .role(Role::new("knob").parent("door"))
        .track("", slide("door", &[(0.0, 1.0)]))
        .track("", slide("knob", &[(0.0, 1.0)]));
    let mut bench = Bench::new(draft.track("", CameraTrack::new().at([0.0, 0.0, 5.0]).look_at("knob")));
    bench.director.start(Start::new("s").origin(Transform::at([20.0, 0.0, 0.0]).with_rotation(QUARTER))).unwrap();
    bench.run("1");
    assert_near(bench.position("door"), [20.0, 0.0, -1.0]);
    assert_near(bench.position("knob"), [1.0, 0.0, 0.0]);
    assert_near(bench.camera().position, [25.0, 0.0, 0.0]);
    assert_near(bench.camera().look_at, [20.0, 0.0, -2.0]);
}

#[test]
fn unkeyed_axes_do_not_drift_under_a_turned_origin() {
    let mut bench = Bench::new(
        s().duration(99.0).track("", TransformTrack::new("lift").position(VectorKeys::y([(0.0, 0.0), (99.0, 9.0)]))),
    );
    bench.game.entity_mut("lift").transform = Transform::at([1000.1, 0.0, -733.3]).into();
    let turn = Rotation::from_euler([0.0, 37.0, 0.0], EulerOrder::Yxz).to_array();
    bench.director.start(Start::new("s").origin(Transform::at([3.3, 0.0, 7.7]).with_rotation(turn))).unwrap();
    let [x, _, z] = (bench.run("1/60"), bench.position("lift")).1;
    bench.run(&["1/60"; 999].join(";"));
    assert_eq!([bench.position("lift")[0], bench.position("lift")[2]], [x, z]);
    assert!((x - 1000.1).abs() < 1e-3 && (z + 733.3).abs() < 1e-3);
}
