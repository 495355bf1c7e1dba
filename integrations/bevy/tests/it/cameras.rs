//! Borrowing the game's camera.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::{RenderTargetInfo, ScalingMode};
use bevy::core_pipeline::prepass::PreviousViewData;
use bevy::pbr::PreviousGlobalTransform;
use bevy::post_process::dof::DepthOfField;
use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::sequencer::Fit;
use spark_bevy::{CameraSweep, CutsceneFit, Sweep};

use crate::game::{Game, assert_close, assert_near, logged, named};

/// At the origin, with 40 degrees, in a window of this size.
fn spawn_camera(game: &mut Game, width: u32, height: u32) -> Entity {
    let mut camera = Camera::default();
    camera.computed.target_info =
        Some(RenderTargetInfo { physical_size: UVec2::new(width, height), scale_factor: 1.0 });
    let lens = PerspectiveProjection { fov: 40_f32.to_radians(), near: 0.25, ..default() };
    game.spawn((CutsceneCamera, camera, Projection::Perspective(lens)))
}

fn lens(game: &Game, camera: Entity) -> PerspectiveProjection {
    let Projection::Perspective(lens) = game.get(camera) else { panic!("it is not a perspective") };
    lens
}

#[derive(Resource, Default)]
struct SeenByGame(Vec<Vec3>);

#[test]
fn it_blends_from_the_games_camera_and_back_and_the_game_never_sees_that() {
    let mut game = Game::new();
    let camera = spawn_camera(&mut game, 1600, 900);
    game.init_resource::<SeenByGame>().add_systems(
        Update,
        |own: Single<&Transform, With<Camera>>, mut seen: ResMut<SeenByGame>| {
            seen.0.push(own.translation);
        },
    );
    let scene = r#"{ "duration": 4, "tracks": [{ "type": "camera", "position": [8, 0, 0], "fov": 80, "far": 50 }] }"#;
    game.start(game.player("blend.json", scene).blend(2.0, 2.0));
    let path = [1.0, 1.0, 3.0, 2.0].map(|seconds| {
        game.step(seconds);
        game.position(camera).x
    });
    assert_eq!(path, [4.0, 8.0, 4.0, 0.0]);
    assert!(game.world().resource::<SeenByGame>().0.iter().all(|seen| *seen == Vec3::ZERO));
    assert_eq!((lens(&game, camera).fov, lens(&game, camera).far), (40_f32.to_radians(), 1000.0));
    assert!(!game.changes::<Projection>(camera, 1.0));
}

#[test]
fn a_camera_under_a_parent_shows_the_shot_of_a_placed_scene() {
    let mut game = Game::new();
    let rig = game.spawn(
        Transform::from_xyz(3.0, 1.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)).with_scale(Vec3::splat(2.0)),
    );
    let camera = game.spawn((CutsceneCamera, ChildOf(rig)));
    let scene = r#"{ "duration": 4, "tracks": [{ "type": "camera", "position": [0, 0, 5], "lookAt": "boat" },
        { "type": "transform", "target": "boat", "position": [5, 0, 5] }] }"#;
    game.start((game.player("placed.json", scene), Transform::from_xyz(0.0, 0.0, 100.0), children![named("boat")]));
    assert_near(game.position(camera), [0.0, 0.0, 105.0]);
    assert_near(game.get::<GlobalTransform>(camera).forward().into(), [1.0, 0.0, 0.0]);
}

#[test]
fn a_wide_shot_is_fitted_into_a_square_window() {
    let mut game = Game::new();
    let camera = spawn_camera(&mut game, 1000, 1000);
    let player = game.play("fit.json", r#"{ "type": "camera", "fov": 60, "aspect": 2 }"#);
    // The shot's whole width is seen, which is twice its height.
    assert_close((lens(&game, camera).fov / 2.0).tan(), 2.0 * 30_f32.to_radians().tan());
    assert_eq!(lens(&game, camera).near, 0.25);

    game.world_mut().entity_mut(camera).insert(CutsceneFit(Fit::Bars));
    game.step(0.1);
    game.step(0.1);
    assert_close(lens(&game, camera).fov.to_degrees(), 60.0);
    assert_eq!(game.get::<Camera>(camera).physical_viewport_rect(), Some(URect::new(0, 250, 1000, 750)));
    game.command(player, |player| player.stop());
    game.step(0.1);
    assert!(game.get::<Camera>(camera).viewport.is_none());
}

#[test]
fn a_shot_may_be_orthographic() {
    let mut game = Game::new();
    let camera = spawn_camera(&mut game, 1600, 900);
    game.play("ortho.json", r#"{ "type": "camera", "orthoHeight": 12 }"#);
    let Projection::Orthographic(lens) = game.get(camera) else { panic!("it is not orthographic") };
    assert!(matches!(lens.scaling_mode, ScalingMode::FixedVertical { viewport_height: 12.0 }));
}

#[test]
fn depth_of_field_comes_with_a_shot_and_the_games_own_comes_back() {
    let mut game = Game::new();
    let camera = spawn_camera(&mut game, 1600, 900);
    let player = game.play("focus.json", r#"{ "type": "camera", "focalLength": 50, "focus": 3, "fStop": 2 }"#);
    let focus = game.get::<DepthOfField>(camera);
    assert_eq!((focus.focal_distance, focus.aperture_f_stops), (3.0, 2.0));
    assert_close(
        1000.0 * bevy::post_process::dof::calculate_focal_length(focus.sensor_height, lens(&game, camera).fov),
        50.0,
    );
    game.command(player, |player| player.stop());
    game.step(0.1);
    assert!(game.world().get::<DepthOfField>(camera).is_none());

    game.world_mut().entity_mut(camera).insert(DepthOfField { focal_distance: 30.0, ..default() });
    game.command(player, |player| player.play());
    game.step(0.1);
    assert_eq!(game.get::<DepthOfField>(camera).focal_distance, 3.0);
    game.command(player, |player| player.stop());
    game.step(0.1);
    assert_eq!(game.get::<DepthOfField>(camera).focal_distance, 30.0);
}

#[test]
fn a_shake_moves_the_games_view_and_does_not_add_up() {
    let mut game = Game::new();
    let camera = spawn_camera(&mut game, 1600, 900);
    game.play("shake.json", r#"{ "type": "shake", "position": 0.5 }"#);
    let reach = (0..200).map(|_| {
        game.step(0.04);
        game.position(camera).abs().max_element()
    });
    let reach = reach.fold(0.0, f32::max);
    assert!(reach > 0.1 && reach <= 0.5, "{reach}");
    game.step(9.0);
    assert_eq!(game.position(camera), Vec3::ZERO);
}

#[test]
fn the_games_sweep_keeps_the_camera_out_of_a_wall() {
    let mut game = Game::new();
    let camera = spawn_camera(&mut game, 1600, 900);
    game.spawn((Name::new("wall"), Transform::from_xyz(0.0, 0.0, 4.0)));
    let sweep = game.world_mut().register_system(|In(sweep): In<Sweep>, wall: Single<&Transform, Without<Camera>>| {
        Some((wall.translation.z - sweep.radius - sweep.from.z) / (sweep.to.z - sweep.from.z))
    });
    game.insert_resource(CameraSweep(sweep));
    game.play("wall.json", r#"{ "type": "camera", "position": [0, 0, 10], "lookAt": [0, 0, 0], "avoid": 0.5 }"#);
    assert_near(game.position(camera), [0.0, 0.0, 3.5]);
}

#[test]
fn a_cut_leaves_nothing_for_motion_blur_and_taa_to_smear() {
    let mut game = Game::new();
    let camera = spawn_camera(&mut game, 1600, 900);
    let prop = game.spawn(named("prop"));
    let mesh = game.spawn((Transform::default(), PreviousGlobalTransform::default(), ChildOf(prop)));
    let tracks = r#"{ "type": "camera", "name": "A", "position": [{ "time": 0, "value": [0, 0, 0] }, { "time": 2, "value": [2, 0, 0] }] },
        { "type": "camera", "name": "B", "position": [50, 0, 0] },
        { "type": "shots", "shots": [{ "time": 0, "camera": "A" }, { "time": 2, "camera": "B" }] },
        { "type": "transform", "target": "prop", "position": [{ "time": 0, "value": [1, 0, 0] }, { "time": 10, "value": [11, 0, 0] }] }"#;
    let player = game.play("cut.json", tracks);
    game.step(0.5);
    let same = Mat4::IDENTITY;
    let previous = PreviousViewData {
        view_from_world: same,
        clip_from_world: same,
        unjittered_clip_from_world: same,
        clip_from_view: same,
        world_from_clip: same,
        view_from_clip: same,
    };
    game.world_mut().entity_mut(camera).insert((previous, TemporalAntiAliasing { reset: false }));
    let previous_x = |game: &Game| -game.get::<PreviousViewData>(camera).view_from_world.w_axis.x;
    game.step(0.5);
    assert!(previous_x(&game) == 0.0 && !game.get::<TemporalAntiAliasing>(camera).reset);
    game.step(1.5);
    assert!(previous_x(&game) == 50.0 && game.get::<TemporalAntiAliasing>(camera).reset);

    game.command(player, |player| player.seek(7.0));
    game.step(0.0);
    assert_eq!(game.world().get::<PreviousGlobalTransform>(mesh).unwrap().0.translation.x, 8.0);
    game.step(9.0);
    assert_eq!(previous_x(&game), 0.0);
}

#[test]
fn a_shot_with_no_camera_to_show_it_is_a_warning() {
    let mut game = Game::new();
    game.play("blind.json", r#"{ "type": "camera" }"#);
    game.step(1.0);
    assert_eq!(logged("blind.json").len(), 1);
    assert!(logged("blind.json")[0].contains("`CutsceneCamera`"));
}
