//! Composing, fitting, following, blending and shaking, and the presets that do those.

use spark_sequencer::*;

use super::{Outcome, assert_near, playing, stand, walk};

fn camera_at(draft: &Draft, time: f64) -> Outcome<Camera> {
    Ok(draft.build()?.sample(time).camera.ok_or("no camera")?)
}

fn ahead(rotation: [f32; 4]) -> [f32; 3] {
    Rotation::from_array(rotation).rotate([0.0, 0.0, -1.0])
}

fn gameplay() -> Camera {
    Camera::new([0.0, 2.0, 20.0], [0.0, 0.0, 0.0, 1.0], Projection::Perspective { fov: 60.0 })
}

#[test]
fn a_lens_and_a_screen_position() -> Outcome {
    let lens = CameraTrack::new()
        .at([0.0, 1.6, 5.0])
        .look_at(Aim::new("hero").offset([0.0, 1.6, 0.0]))
        .focal_length(6.0)
        .sensor_width(24.0)
        .f_stop(2.0);
    let scene = |camera: CameraTrack| Draft::new("lens").aspect(2).track("", stand("hero", [0.0; 3])).track("", camera);

    // tan(fov / 2) = 24 / (2 * 6 * 2).
    let camera = camera_at(&scene(lens.clone().focus_on("hero")), 0.0)?;
    assert_near([camera.projection.fov().ok_or("no fov")?, camera.focus.ok_or("no focus")?], [90.0, 5.0]);
    assert_eq!((camera.aspect, camera.f_stop), (Some(2.0), Some(2.0)));

    // The picture's edge is at a tangent of 2, so half-way to it is 45 degrees, and the camera pans left by that.
    let camera = camera_at(&scene(lens.clone().screen([0.5, 0.0]).focus(3.0)), 0.0)?;
    assert_near(ahead(camera.rotation), [-(0.5_f32.sqrt()), 0.0, -(0.5_f32.sqrt())]);
    assert_eq!(camera.focus, Some(3.0));
    assert_eq!(camera_at(&scene(lens.aspect(1)), 0.0)?.aspect, Some(1.0));
    Ok(())
}

#[test]
fn a_frame_holds_a_group() -> Outcome {
    let mut framing = Framing::new().role("left", 1.0).fill(1.0);
    framing.roles.push(FramedRole::new("right", 1.0));
    let draft = Draft::new("pair")
        .aspect(1)
        .track("", stand("left", [0.0; 3]))
        .track("", stand("right", [8.0, 0.0, 0.0]))
        .track("", CameraTrack::new().fov(90.0).frame(framing));
    // A sphere of radius 1 touches a plane at 45 degrees when its centre is the root of 2 inside it, along X.
    assert_near(camera_at(&draft, 0.0)?.position, [4.0, 0.0, 4.0 + 2.0_f32.sqrt()]);
    Ok(())
}

#[test]
fn a_picture_is_fitted_to_a_window() {
    let mut camera = Camera::new([0.0; 3], [0.0, 0.0, 0.0, 1.0], Projection::Orthographic { height: 10.0 });
    camera.aspect = Some(2.0);
    let fit = |fit| -> Fitted { camera.fit([800.0, 800.0], fit) };
    assert_near(fit(Fit::Bars).viewport, [0.0, 200.0, 800.0, 400.0]);
    assert_near(fit(Fit::Cover).viewport, [0.0, 0.0, 800.0, 800.0]);
    let heights = [Fit::Contain, Fit::Cover, Fit::Bars].map(|own| fit(own).projection.ortho_height().unwrap());
    assert_near(heights, [20.0, 10.0, 10.0]);
    assert_near([Camera::DEFAULT_ASPECT], [16.0 / 9.0]);
}

#[test]
fn a_virtual_role_follows_a_weighted_mean() -> Outcome {
    let post = FollowSource::new("post").offset([0.0, 4.0, 0.0]).weight(3.0);
    let draft = Draft::new("cart")
        .role(Role::new("aim").virtual_only())
        .track("", walk("cart"))
        .track("", stand("post", [0.0; 3]))
        .track("", FollowTrack::new("aim").of("cart").of(post).damping(1.5))
        .track("", CameraTrack::new().attach("aim").at([0.0, 0.0, 6.0]));
    // It lags by a third of the damping, and the cart has a quarter of the weight.
    assert_near(camera_at(&draft, 4.5)?.position, [1.0, 3.0, 6.0]);

    let mut player = playing(draft)?;
    let mut game = Recorder::new();
    player.update(1.0, &mut game);
    assert!(player.sequence().virtual_roles().eq(["aim"]) && game.entity("aim").is_none());
    Ok(())
}

#[test]
fn an_upright_aim_turns_about_y_and_a_free_path_loops() -> Outcome {
    let points = [[0.0, 0.0, 0.0], [0.0, 4.0, -4.0], [0.0, 8.0, 0.0], [0.0, 4.0, 4.0], [0.0, 0.0, 0.0]];
    let pose = Draft::new("fair")
        .track("", stand("kite", [3.0, 9.0, 0.0]))
        .track("", stand("hero", [0.0; 3]).look_at(Aim::new("kite").upright()))
        .track("", TransformTrack::new("plane").path(Path::new(points, [(0.0, 0.0), (2.0, 1.0)]).orient_freely()))
        .build()?
        .sample(1.0);
    let rotation = |role| pose.role(role).and_then(|role| role.transform.rotation).ok_or("no rotation");
    assert_near(ahead(rotation("hero")?), [1.0, 0.0, 0.0]);
    assert_near(Rotation::from_array(rotation("plane")?).rotate([0.0, 1.0, 0.0]), [0.0, -1.0, 0.0]);
    Ok(())
}

#[test]
fn shots_orbit_and_hand_the_view_to_the_game() -> Outcome {
    let orbit = Shot::new(1.0, "Side").blend(2.0, Easing::LINEAR).orbit();
    assert_eq!((orbit.path, orbit.gameplay), (ShotPath::Orbit, false));
    let draft = Draft::new("round")
        .duration(6.0)
        .track("Front", CameraTrack::new().at([0.0, 0.0, 4.0]).look_at(LookAt::point([0.0; 3])))
        .track("Side", CameraTrack::new().at([4.0, 0.0, 0.0]).look_at(LookAt::point([0.0; 3])))
        .track("", ShotsTrack::new().cut(0.0, "Front").shot(orbit).shot(Shot::gameplay(4.0)));
    assert_near(camera_at(&draft, 2.0)?.position, [8.0_f32.sqrt(), 0.0, 8.0_f32.sqrt()]);

    let mut player = playing(draft)?;
    let mut game = Recorder::new();
    game.set_gameplay_camera(Some(gameplay()));
    player.update(3.5, &mut game);
    player.take_camera_jump();
    player.update(1.0, &mut game);
    player.update(0.1, &mut game);
    assert_near(player.camera().map(|camera| camera.position), gameplay().position);
    assert!(player.take_camera_jump());
    assert!(!player.take_camera_jump());
    Ok(())
}

#[test]
fn a_shake_is_bounded_and_fades_with_distance() -> Outcome {
    let shaken = |shake: ShakeTrack| -> Outcome<[f32; 3]> {
        let draft = Draft::new("blast").duration(1.0).track("", stand("barrel", [50.0, 0.0, 0.0]));
        Ok(camera_at(&draft.track("", CameraTrack::new().at([0.0; 3])).track("", shake), 0.37)?.position)
    };
    let shake = ShakeTrack::new().position(0.5).rotation(2.0).frequency(12.0).seed(7);
    let full = shaken(shake.clone())?;
    assert!(full != [0.0; 3] && full.iter().all(|offset| offset.abs() <= 0.5));
    // smoothstep(0.5) is a half.
    assert_near(shaken(shake.clone().at([0.0, 5.0, 0.0], 10.0))?, full.map(|offset| offset / 2.0));
    let distant = shake.at_role("barrel", 10.0);
    assert_eq!(distant.at, Some(ShakeCenter::Role("barrel".into())));
    assert_near(shaken(distant)?, [0.0; 3]);
    Ok(())
}

#[test]
fn preset_shots_keep_to_one_side_of_the_line() -> Outcome {
    let staged = |shot: Draft| {
        camera_at(&shot.track("", stand("ash", [-1.0, 0.0, 0.0])).track("", stand("mara", [1.0, 0.0, 0.0])), 1.0)
    };
    // From +Z, the first role is on the left.
    let over = staged(presets::over_the_shoulder("ash", "mara", 2.0))?;
    assert!(over.position[0] < -1.0 && over.position[2] > 0.0);
    let reverse = staged(presets::reverse_shot("ash", "mara", 2.0))?;
    assert!(reverse.position[0] > 1.0 && reverse.position[2] > 0.0);
    assert_near(ahead(staged(presets::two_shot("ash", "mara", 2.0))?.rotation), [0.0, 0.0, -1.0]);

    // A role faces -Z.
    let close = staged(presets::close_up("ash", 2.0))?;
    assert!(close.position[2] < 0.0 && close.f_stop == Some(2.0));
    assert!(staged(presets::follow("ash", 2.0))?.position[2] > 0.0);

    let mut impact = playing(presets::impact(3.0, 1.0))?;
    let mut game = Recorder::new();
    game.set_gameplay_camera(Some(gameplay()));
    impact.update(0.13, &mut game);
    let camera = game.live_camera().ok_or("no camera")?;
    assert_near(camera.position, gameplay().position);
    assert!(camera.rotation != gameplay().rotation && !impact.sequence().is_cutscene());
    Ok(())
}
