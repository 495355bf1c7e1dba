use hecs::{Entity, World};
use spark_hecs_adapter::{Adapter, GameCamera, Parent};
use spark_sequencer::{
    Audio, AudioCue, AudioSink, AudioTrack, Camera, CameraTrack, Draft, Easing, Keys, LookAt, Projection, Rotation,
    ShakeTrack, Shot, ShotsTrack, StopReason, Transform, Voice,
};

use crate::game::{Game, assert_near, slide};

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

/// Where the last sound was heard.
#[derive(Default)]
struct Ear(Option<[f32; 3]>);

impl AudioSink for Ear {
    fn start(&mut self, voice: &Voice) {
        self.0 = voice.position();
    }

    fn stop(&mut self, _: &Voice, _: StopReason) {}

    fn set_position(&mut self, voice: &Voice) {
        self.0 = voice.position();
    }
}

#[test]
fn a_keyed_hero_is_found_on_the_lift_that_only_the_game_knows_of() {
    let mut game = Game::default();
    let shaft = game.world.spawn((Transform::at([100.0, 0.0, 0.0]),));
    let lift = game.world.spawn((Transform::at([0.0, 30.0, 0.0]), Parent(shaft)));
    let hero = game.spawn("hero", (Transform::IDENTITY, Parent(lift)));
    let draft = Draft::new("s")
        .track("", slide("hero"))
        .track("Riding", CameraTrack::new().attach("hero").at([0.0, 2.0, 5.0]))
        .track("Watching", CameraTrack::new().at([0.0, 0.0, 9.0]).look_at("hero"))
        .track("", ShotsTrack::new().cut(0.0, "Riding").cut(2.0, "Watching"))
        .track("", AudioTrack::new().cue(AudioCue::new(0.0, "steps").at_role("hero")));
    game.play(draft);
    let mut ear = Ear::default();

    game.director.update(1.0, &mut (game.adapter.stage(&mut game.world), Audio(&mut ear)));
    assert_eq!(game.position(hero), [1.0, 0.0, 0.0]);
    assert_near(game.adapter.camera(&game.world).unwrap().position, [101.0, 32.0, 5.0]);
    assert_near(ear.0.unwrap(), [101.0, 30.0, 0.0]);

    game.put(lift, [0.0, 40.0, 0.0]);
    game.director.update(2.0, &mut (game.adapter.stage(&mut game.world), Audio(&mut ear)));
    assert_near(game.adapter.camera(&game.world).unwrap().look_at, [103.0, 40.0, 0.0]);
    assert_near(ear.0.unwrap(), [103.0, 40.0, 0.0]);
}

#[test]
fn a_despawned_target_is_looked_at_where_it_last_was() {
    let mut game = Game::default();
    let bird = game.spawn("bird", (Transform::at([5.0, 1.0, 0.0]),));
    game.play(Draft::new("s").endless().track("", CameraTrack::new().at([0.0, 0.0, 9.0]).look_at("bird")));
    game.frame(0.1);
    game.put(bird, [7.0, 3.0, 0.0]);
    let last = view_after(&mut game, 0.1);
    assert_eq!((last.look_at, last.jump), ([7.0, 3.0, 0.0], false));

    game.world.despawn(bird).unwrap();
    for _ in 0..3 {
        assert_eq!(view_after(&mut game, 0.1), last);
    }
}

/// The plane at this Z.
struct Wall(f32);

fn sweep_walls(world: &World, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
    let touch = |wall: &Wall| (wall.0 - radius - from[2]) / (to[2] - from[2]);
    world.query::<&Wall>().iter().map(touch).filter(|share| (0.0..1.0).contains(share)).reduce(f32::min)
}

#[test]
fn a_wall_pulls_the_camera_in_at_once_and_it_eases_back_out() {
    let mut game = Game::default();
    let camera = CameraTrack::new().at([0.0, 1.0, 10.0]).look_at(LookAt::point([0.0, 1.0, 0.0])).avoid(0.5);
    game.play(Draft::new("s").endless().track("", camera));
    let distance_after = |game: &mut Game, seconds: f64| {
        let stage = game.adapter.stage(&mut game.world).on_span(|_, _, _| {});
        game.director.update(seconds, &mut stage.on_sweep(&sweep_walls));
        game.adapter.camera(&game.world).unwrap().position[2]
    };
    assert_eq!(distance_after(&mut game, 0.1), 10.0);

    let wall = game.world.spawn((Wall(4.0),));
    assert_near([distance_after(&mut game, 0.01)], [3.5]);

    game.world.despawn(wall).unwrap();
    let way_out = [0.125; 4].map(|seconds| distance_after(&mut game, seconds));
    assert!(3.5 < way_out[0] && way_out.is_sorted_by(|a, b| a < b), "{way_out:?}");
    assert_near([way_out[3]], [10.0]);
}

fn with_own_camera(lens: GameCamera) -> (Game, Entity) {
    let mut game = Game::default();
    let own = game.world.spawn((Transform::at([0.0, 0.0, 10.0]), lens));
    (game, own)
}

#[test]
fn an_orbit_to_the_games_camera_circles_its_subject_and_takes_on_its_lens() {
    let mut lens = GameCamera::default();
    lens.look_at = Some([0.0; 3]);
    lens.focus = Some(10.0);
    lens.f_stop = Some(4.0);
    lens.aspect = Some(1.0);
    let (mut game, _) = with_own_camera(lens);
    let side = CameraTrack::new().at([10.0, 0.0, 0.0]).look_at(LookAt::point([0.0; 3]));
    let shots = ShotsTrack::new().cut(0.0, "Side").shot(Shot::gameplay(1.0).blend(2.0, Easing::LINEAR).orbit());
    game.play(Draft::new("s").duration(4.0).aspect(2.0).track("Side", side).track("", shots));

    let view = view_after(&mut game, 2.0);
    assert_near(view.position, [50_f32.sqrt(), 0.0, 50_f32.sqrt()]);
    assert_near([view.focus, view.f_stop, view.aspect].map(Option::unwrap), [10.0, 8.0, 1.5]);
}

#[test]
fn a_shake_lies_over_the_games_camera_and_leaves_it_alone() {
    let (mut game, own) = with_own_camera(GameCamera::perspective(75.0));
    game.play(Draft::new("s").duration(1.0).cutscene(false).track("", ShakeTrack::new().rotation(Keys::constant(2.0))));
    let mut widest = 0.0_f32;
    for frame in 1..=120_u8 {
        let position = [f32::from(frame), 0.0, 10.0];
        game.put(own, position);
        let view = view_after(&mut game, 0.01);
        assert_eq!((view.position, view.projection.fov(), view.far), (position, Some(75.0), Some(1000.0)));
        assert!(!view.jump && !game.adapter.take_camera_jump(), "frame {frame}");
        assert_eq!(game.get::<Transform>(own), Transform::at(position));
        widest = widest.max(Rotation::from_array(view.rotation).angle_to(Rotation::IDENTITY));
    }
    // At most 2 degrees about each of three axes.
    assert!((0.5..3.5).contains(&widest), "{widest}");
    assert_eq!(game.adapter.camera(&game.world).unwrap().rotation, Transform::IDENTITY.rotation);
}

#[test]
fn a_jump_waits_through_further_steps_until_it_is_taken() {
    let (mut game, _) = with_own_camera(GameCamera::default());
    let shots = ShotsTrack::new().cut(0.0, "A").cut(2.25, "B");
    game.play(
        Draft::new("s").duration(4.25).track("A", CameraTrack::new()).track("B", CameraTrack::new()).track("", shots),
    );
    // The cuts away from the game and to B each fall in the first of a frame's two steps.
    let taken = [(); 7].map(|()| {
        game.frame(0.5);
        game.frame(0.5);
        game.adapter.take_camera_jump()
    });
    assert_eq!(taken, [true, false, true, false, true, false, false]);
}
