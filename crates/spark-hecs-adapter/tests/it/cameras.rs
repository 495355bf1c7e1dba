use spark_hecs_adapter::{Adapter, GameCamera, Parent};
use spark_sequencer::{Camera, CameraTrack, Draft, Projection, Transform};

use crate::game::{Game, assert_near};

fn shot() -> Draft {
    Draft::new("s").duration(4.0).track("", CameraTrack::new().at([10.0, 0.0, 0.0]).fov([(0.0, 40.0)]))
}

fn view_after(game: &mut Game, seconds: f64) -> Camera {
    game.frame(seconds);
    game.adapter.camera(&game.world).unwrap()
}

#[test]
fn blends_start_from_and_return_to_the_live_gameplay_camera() {
    let mut game = Game::default();
    let hero = game.world.spawn((Transform::IDENTITY,));
    let mut spare = GameCamera::default();
    spare.active = false;
    game.world.spawn((Transform::at([99.0; 3]), spare));
    let own = game.world.spawn((Transform::at([0.0, 2.0, 0.0]), Parent(hero), GameCamera::perspective(80.0)));
    game.play(shot().blend(2.0, 2.0));

    let view = view_after(&mut game, 1.0);
    assert_eq!((view.position, view.projection.fov(), view.far), ([5.0, 1.0, 0.0], Some(60.0), Some(1000.0)));
    game.put(hero, [0.0, 0.0, 8.0]);
    assert_eq!(view_after(&mut game, 2.0).position, [10.0, 0.0, 0.0]);
    assert_eq!(view_after(&mut game, 2.0).position, [5.0, 1.0, 4.0]);
    let view = view_after(&mut game, 2.0);
    assert_eq!((view.position, view.jump), ([0.0, 2.0, 8.0], false));
    assert_eq!((game.position(own), game.get(own)), ([0.0, 2.0, 0.0], GameCamera::perspective(80.0)));
}

#[test]
fn cuts_away_from_the_game_and_back_are_jumps() {
    let mut game = Game::with(Adapter::default().gameplay_camera(|fov: &f32, placed| {
        Some(Camera::new(placed.position, placed.rotation, Projection::Perspective { fov: *fov }))
    }));
    assert_eq!(game.adapter.camera(&game.world), None);
    game.world.spawn((Transform::IDENTITY, 70.0_f32));
    game.play(shot());
    let seen = [1.0, 1.0, 0.0, 0.0].into_iter().enumerate().map(|(frame, seconds)| {
        if frame == 2 {
            game.director.stop_all();
        }
        let view = view_after(&mut game, seconds);
        (view.projection.fov().unwrap(), view.jump)
    });
    assert_eq!(Vec::from_iter(seen), [(40.0, true), (40.0, false), (70.0, true), (70.0, false)]);
}

#[test]
fn a_camera_looks_at_where_the_games_hierarchy_puts_a_role() {
    let mut game = Game::default();
    let horse = game.world.spawn((Transform::IDENTITY,));
    game.spawn("rider", (Transform::at([0.0, 2.0, 0.0]), Parent(horse)));
    game.play(Draft::new("s").endless().track("", CameraTrack::new().at([0.0, 0.0, 9.0]).look_at("rider")));
    for x in [1.0, -3.0] {
        game.put(horse, [x, 0.0, 0.0]);
        assert_near(view_after(&mut game, 0.1).look_at, [x, 2.0, 0.0]);
    }
}
