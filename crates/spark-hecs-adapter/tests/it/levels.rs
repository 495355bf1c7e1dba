use hecs::World;
use spark_hecs_adapter::{Clips, GameCamera};
use spark_sequencer::{ActiveClip, CameraTrack, Clip, ClipTrack, Director, Draft, OnEnd, Track, Transform};

use crate::game::{Game, slide};

/// One second into a scene that moves and animates the hero, and has the camera.
fn mid_scene() -> (Game, hecs::Entity) {
    let mut game = Game::default();
    let hero = game.spawn("hero", (Transform::at([7.0; 3]), Clips::default()));
    let scene = Draft::new("outro")
        .track("", Track::new(slide("hero")).on_end(OnEnd::Restore))
        .track("", ClipTrack::new("hero").clip(Clip::new(0.0, 4.0, "walk")))
        .track("", CameraTrack::new().at([10.0, 0.0, 0.0]));
    game.play(scene);
    game.frame(1.0);
    (game, hero)
}

fn leave_world(game: &mut Game) {
    game.director.leave_world(&mut game.adapter.stage(&mut game.world));
}

#[test]
fn whatever_reuses_an_id_in_the_next_level_is_left_alone() {
    let changes: [fn(&mut World); 2] = [|world| *world = World::new(), World::clear];
    for change in changes {
        for leaves_first in [true, false] {
            let (mut game, hero) = mid_scene();
            let clips: Vec<ActiveClip> = game.get::<Clips>(hero).0;
            if leaves_first {
                leave_world(&mut game);
            }
            change(&mut game.world);
            let barrel = game.spawn("barrel", (Transform::at([50.0; 3]), Clips(clips)));
            assert_eq!(barrel, hero);
            if !leaves_first {
                leave_world(&mut game);
            }
            // Another entity's clips make the adapter write a new list.
            game.spawn("guard", (Clips::default(),));
            game.play(Draft::new("idle").track("", ClipTrack::new("guard").clip(Clip::new(0.0, 4.0, "stand"))));
            game.frame(1.0);
            assert_eq!(game.position(barrel), [50.0; 3]);
            assert_eq!(game.get::<Clips>(barrel).0.len(), 1);
        }
    }
}

#[test]
fn the_game_has_its_camera_back_under_a_new_director() {
    let (mut game, _) = mid_scene();
    leave_world(&mut game);
    game.director = Director::new();
    game.world = World::new();
    game.world.spawn((Transform::at([0.0, 2.0, 0.0]), GameCamera::default()));
    for is_first_frame in [true, false] {
        game.frame(1.0);
        let view = game.adapter.camera(&game.world).unwrap();
        assert_eq!((view.position, view.jump), ([0.0, 2.0, 0.0], is_first_frame));
    }
}
