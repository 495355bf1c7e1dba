//! The presets for shots of people, judged by where the people land in the picture.

use spark_sequencer::{
    Camera, Director, Draft, Keys, Recorder, Role, Rotation, Transform, TransformTrack, VectorKeys, presets,
};

/// Where a point is in a picture of 16:9, from -1 to 1, and how far along the view.
fn seen(camera: &Camera, point: [f32; 3]) -> [f32; 3] {
    let from_camera = [0, 1, 2].map(|axis| point[axis] - camera.position[axis]);
    let [x, y, z] = Rotation::from_array(camera.rotation).inverse().rotate(from_camera);
    assert!(z < 0.0, "{point:?} is behind {camera:?}");
    let half_height = -z * (camera.projection.fov().unwrap() / 2.0).to_radians().tan();
    [x / (half_height * 16.0 / 9.0), y / half_height, -z]
}

fn above([x, y, z]: [f32; 3], height: f32) -> [f32; 3] {
    [x, y + height, z]
}

#[track_caller]
fn assert_near(found: [f32; 3], expected: [f32; 3]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?} is not {expected:?}");
}

#[test]
fn a_conversation_keeps_to_one_side_of_its_line_wherever_the_two_stand() {
    for heading in [0.0, 70.0, 180.0, -135.0] {
        for apart in [1.0, 2.0, 4.0] {
            let facing = Rotation::from_euler([0.0, heading, 0.0], Default::default());
            let hero = [30.0, 5.0, -8.0];
            let ahead = facing.rotate([0.0, 0.0, -apart]);
            let mara = [0, 1, 2].map(|axis| hero[axis] + ahead[axis]);
            let talk = Draft::new("talk")
                .role(Role::new("hero").rest(Transform::at(hero).with_rotation(facing)))
                .role(Role::new("mara").rest(Transform::at(mara)))
                .child(0.0, presets::two_shot("hero", "mara", 1.0))
                .child(1.0, presets::over_the_shoulder("hero", "mara", 1.0))
                .child(2.0, presets::reverse_shot("hero", "mara", 1.0))
                .child(3.0, presets::close_up("hero", 1.0))
                .build()
                .unwrap();
            let [both, shot, reverse, close] = [0.5, 1.5, 2.5, 3.5].map(|time| talk.sample(time).camera.unwrap());
            let [his_eyes, her_eyes] = [hero, mara].map(|feet| above(feet, 1.6));

            for camera in [&both, &shot, &reverse] {
                let [left, right] = [his_eyes, her_eyes].map(|eyes| seen(camera, eyes)[0]);
                assert!(-0.95 < left && left < -0.25 && 0.25 < right && right < 0.95, "{left} and {right}: {camera:?}");
            }
            assert_near(seen(&shot, her_eyes), [1.0 / 3.0, 1.0 / 3.0, shot.focus.unwrap()]);
            assert_near(seen(&reverse, his_eyes), [-1.0 / 3.0, 1.0 / 3.0, reverse.focus.unwrap()]);
            assert_near(seen(&close, his_eyes), [-0.2, 1.0 / 3.0, close.focus.unwrap()]);
            // The crown and the shoulders are in the close-up, and he looks to its right.
            assert!([1.75, 1.4].iter().all(|height| seen(&close, above(hero, *height))[1].abs() < 1.0));
            let nose = facing.rotate([0.0, 1.6, -0.1]);
            assert!(seen(&close, [0, 1, 2].map(|axis| hero[axis] + nose[axis]))[0] > -0.2);
        }
    }
}

#[test]
fn a_follow_keeps_a_runner_whole_in_the_picture_round_a_corner() {
    let run = TransformTrack::new("hero")
        .position([(0.0, [0.0; 3]), (2.0, [0.0, 0.0, -12.0]), (4.0, [12.0, 0.0, -12.0])])
        .rotation(VectorKeys::y([(1.9, 0.0), (2.1, -90.0)]));
    let chase = Draft::new("chase").track("", run).child(0.0, presets::follow("hero", 6.0)).build().unwrap();
    let mut sampler = chase.sampler();
    for frame in 0..180 {
        let pose = sampler.sample(f64::from(frame) / 30.0);
        let feet = pose.role("hero").unwrap().transform.position.unwrap();
        for point in [feet, above(feet, 1.8)] {
            let [x, y, depth] = seen(pose.camera.as_ref().unwrap(), point);
            assert!(x.abs() < 0.4 && y.abs() < 0.9 && depth > 3.0, "frame {frame}: {x}, {y} at {depth}");
        }
    }
    // At rest it is behind him, and he faces +X.
    assert_near(sampler.sample(5.9).camera.unwrap().position, [7.5, 2.2, -11.2]);
}

#[test]
fn a_shot_plays_by_itself_on_roles_that_the_game_places_and_moves_nothing() {
    let mut game = Recorder::new();
    game.entity_mut("hero").transform = Transform::at([3.0, 0.0, 0.0]).into();
    game.entity_mut("mara").transform = Transform::at([5.0, 0.0, 0.0]).into();
    let mut director = Director::new();
    director.add(presets::over_the_shoulder("hero", "mara", 3.0).build().unwrap());
    director.start("over_the_shoulder").unwrap();
    director.update(0.1, &mut game);

    let camera = game.live_camera().unwrap();
    assert_near(seen(camera, [5.0, 1.6, 0.0]), [1.0 / 3.0, 1.0 / 3.0, camera.focus.unwrap()]);
    assert_eq!(Vec::from_iter(game.recorded_entities().map(|(name, _)| name)), ["hero", "mara"]);
}

#[test]
fn a_virtual_child_fits_the_shots_to_another_build() {
    // A giant of twice the size, whose origin is 2 above its feet.
    let stance = Role::new("stance").parent("giant").rest(Transform::at([0.0, -2.0, 0.0]).with_scale([2.0; 3]));
    let scene = Draft::new("s")
        .role(stance.virtual_only())
        .track("", TransformTrack::new("giant").position(Keys::constant([0.0, 2.0, 0.0])))
        .child(0.0, presets::close_up("stance", 1.0));
    let camera = scene.build().unwrap().sample(0.5).camera.unwrap();
    assert_near(camera.look_at, [0.0, 3.2, 0.0]);
    assert_near(camera.position, [1.8, 3.2, -4.2]);
}

#[test]
fn an_impact_shakes_a_cutscenes_camera_and_dies_away() {
    let mut director = Director::new();
    director.add(presets::close_up("hero", 9.0).build().unwrap());
    director.add(presets::impact(3.0, 1.0).build().unwrap());
    let mut game = Recorder::new();
    director.start("close_up").unwrap();
    director.update(0.1, &mut game);
    let still = game.live_camera().unwrap().clone();

    director.start("impact").unwrap();
    let angles = Vec::from_iter((0..100).map(|_| {
        director.update(0.01, &mut game);
        let camera = game.live_camera().unwrap();
        assert_eq!((&camera.name, camera.position, camera.jump), (&still.name, still.position, false));
        Rotation::from_array(camera.rotation).angle_to(Rotation::from_array(still.rotation))
    }));
    let most = |angles: &[f32]| angles.iter().copied().fold(0.0, f32::max);
    assert!((1.0..5.2).contains(&most(&angles)) && most(&angles[90..]) < 0.06, "{angles:?}");
}
