//! What a camera learns from the game: walls, windows, parents, and roles that the game moves or removes.

use spark_sequencer::*;

use crate::support::{assert_near, forward, s, slide, sound};

const HERO: EntityId = EntityId(1);

/// A game with one entity, the hero.
#[derive(Clone, Default)]
struct Game {
    /// In his parent's space. `None` once he is despawned.
    hero: Option<Transform>,
    parent: Option<Transform>,
    /// All beyond this Z is solid.
    wall: Option<f32>,
    camera: Camera,
    recorder: Recorder,
}

impl Game {
    fn with_hero_at(position: [f32; 3]) -> Self {
        Self { hero: Some(Transform::at(position)), ..Self::default() }
    }
}

impl Stage for Game {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(self)
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }

    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        self.recorder.audio()
    }
}

impl CameraSink for Game {
    fn set_camera(&mut self, camera: &Camera) {
        self.camera = camera.clone();
    }

    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        let limit = self.wall? - radius;
        (to[2] > limit).then(|| (limit - from[2]) / (to[2] - from[2]))
    }
}

impl EntitySink for Game {
    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            match &mut self.hero {
                Some(hero) => *hero = item.transform().unwrap_or(*hero),
                None => item.report_gone(),
            }
        }
    }

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        (role == "hero" && self.hero.is_some()).then_some(HERO)
    }

    fn read_transform(&mut self, _: EntityId) -> PartialTransform {
        self.hero.into()
    }

    fn read_parent_transform(&mut self, _: EntityId) -> Option<Transform> {
        self.parent
    }
}

fn playing(draft: Draft) -> Director {
    let mut director = Director::new();
    director.add(draft.duration(10.0).build().unwrap());
    director.start("s").unwrap();
    director
}

fn reloaded(director: &Director) -> Director {
    let mut loaded = Director::new();
    loaded.add(director.sequence("s").unwrap().clone());
    let snapshot = Snapshot::from_bytes(&director.snapshot().to_bytes()).unwrap();
    assert!(loaded.restore(&snapshot, |_| {}).unwrap().is_exact());
    loaded
}

fn avoiding() -> Director {
    playing(s().track("A", CameraTrack::new().at([0.0, 5.0, 10.0]).look_at(LookAt::point([0.0; 3])).avoid(0.5)))
}

#[test]
fn a_wall_pulls_the_camera_in_at_once_and_it_eases_out_in_half_a_second() {
    let mut director = avoiding();
    let mut game = Game::default();
    director.update(0.1, &mut game);
    let rotation = game.camera.rotation;
    assert_near(game.camera.position, [0.0, 5.0, 10.0]);

    game.wall = Some(4.5);
    director.update(0.01, &mut game);
    assert_near(game.camera.position, [0.0, 2.0, 4.0]);
    assert_eq!(game.camera.rotation, rotation);
    director.update(1.0, &mut game);
    assert_near(game.camera.position, [0.0, 2.0, 4.0]);

    game.wall = None;
    let mut depth = 4.0;
    for _ in 0..9 {
        director.update(0.05, &mut game);
        assert!(depth < game.camera.position[2] && game.camera.position[2] < 10.0);
        assert!(!game.camera.jump);
        depth = game.camera.position[2];
    }
    director.update(0.05, &mut game);
    assert_eq!(game.camera.position, [0.0, 5.0, 10.0]);
}

#[test]
fn easing_out_stops_at_a_farther_wall() {
    let mut director = avoiding();
    let mut game = Game { wall: Some(2.5), ..Game::default() };
    director.update(0.1, &mut game);
    game.wall = Some(6.5);
    for _ in 0..20 {
        director.update(0.05, &mut game);
        assert!(game.camera.position[2] < 6.0001);
    }
    assert_near(game.camera.position, [0.0, 3.0, 6.0]);
}

#[test]
fn a_snapshot_keeps_how_far_the_camera_has_eased_out() {
    let mut director = avoiding();
    let mut game = Game { wall: Some(2.5), ..Game::default() };
    director.update(0.1, &mut game);
    game.wall = None;
    director.update(0.1, &mut game);

    let mut loaded_game = game.clone();
    reloaded(&director).update(0.1, &mut loaded_game);
    director.update(0.1, &mut game);
    assert!(game.camera.position[2] < 9.0);
    assert_eq!(loaded_game.camera.position, game.camera.position);
}

#[test]
fn a_picture_of_16_by_9_is_fitted_to_4_by_3_and_to_21_by_9() {
    // With 90 degrees, the picture is 2 high and 32/9 wide at a distance of 1.
    let camera = Camera::new([0.0; 3], Transform::IDENTITY.rotation, Projection::Perspective { fov: 90.0 });
    let seen = |window: [f32; 2], fit| {
        let fitted = camera.fit(window, fit);
        let Projection::Perspective { fov } = fitted.projection else { panic!("{fitted:?}") };
        let height = 2.0 * (fov / 2.0).to_radians().tan();
        ([height * fitted.viewport[2] / fitted.viewport[3], height], fitted.viewport)
    };
    let check = |window, fit, size, viewport| {
        assert_near(seen(window, fit).0, size);
        assert_eq!(seen(window, fit).1, viewport);
    };
    check([1600.0, 1200.0], Fit::Contain, [32.0 / 9.0, 8.0 / 3.0], [0.0, 0.0, 1600.0, 1200.0]);
    check([1600.0, 1200.0], Fit::Cover, [8.0 / 3.0, 2.0], [0.0, 0.0, 1600.0, 1200.0]);
    check([1600.0, 1200.0], Fit::Bars, [32.0 / 9.0, 2.0], [0.0, 150.0, 1600.0, 900.0]);
    check([2100.0, 900.0], Fit::Contain, [14.0 / 3.0, 2.0], [0.0, 0.0, 2100.0, 900.0]);
    check([2100.0, 900.0], Fit::Cover, [32.0 / 9.0, 32.0 / 21.0], [0.0, 0.0, 2100.0, 900.0]);
    check([2100.0, 900.0], Fit::Bars, [32.0 / 9.0, 2.0], [250.0, 0.0, 1600.0, 900.0]);
}

#[test]
fn an_orthographic_picture_is_fitted_and_an_empty_window_changes_nothing() {
    let camera = Camera::new([0.0; 3], Transform::IDENTITY.rotation, Projection::Orthographic { height: 9.0 });
    let Projection::Orthographic { height } = camera.fit([4.0, 3.0], Fit::Contain).projection else { panic!() };
    assert_near([height], [12.0]);
    assert_eq!(camera.fit([0.0, 0.0], Fit::Cover).projection, camera.projection);
}

fn watching_the_hero() -> Draft {
    s().track("A", CameraTrack::new().at([5.0, 0.0, 0.0]).look_at("hero"))
}

#[test]
fn a_gone_target_is_looked_at_where_it_last_was() {
    let mut director = playing(watching_the_hero());
    let mut game = Game::with_hero_at([5.0, 0.0, -3.0]);
    director.update(0.1, &mut game);
    game.hero = Some(Transform::at([5.0, 0.0, 7.0]));
    director.update(0.1, &mut game);

    game.hero = None;
    for _ in 0..3 {
        director.update(0.1, &mut game);
        assert_eq!(game.camera.look_at, [5.0, 0.0, 7.0]);
        assert_near(forward(game.camera.rotation), [0.0, 0.0, 1.0]);
        assert!(!game.camera.jump);
    }
    game.camera = Camera::default();
    reloaded(&director).update(0.1, &mut game);
    assert_eq!(game.camera.look_at, [5.0, 0.0, 7.0]);
}

#[test]
fn cameras_and_sounds_find_a_keyed_role_under_a_parent_that_only_the_game_knows() {
    let on_lift = |draft: Draft| {
        let mut director = playing(draft.track("", slide("hero", &[(0.0, 0.0), (4.0, 4.0)])));
        let mut game = Game::with_hero_at([0.0; 3]);
        // A quarter turn to the left, which takes +X to -Z.
        let turn = [0.0, 0.5_f32.sqrt(), 0.0, 0.5_f32.sqrt()];
        game.parent = Some(Transform::at([100.0, 30.0, 0.0]).with_rotation(turn));
        director.update(2.0, &mut game);
        assert_eq!(game.hero.unwrap().position, [2.0, 0.0, 0.0]);
        game
    };
    assert_near(on_lift(watching_the_hero()).camera.look_at, [100.0, 30.0, -2.0]);

    let riding = on_lift(s().track("A", CameraTrack::new().at([0.0, 1.0, 3.0]).attach("hero")));
    assert_near(riding.camera.position, [103.0, 31.0, -2.0]);
    assert_near(forward(riding.camera.rotation), [-1.0, 0.0, 0.0]);

    let speaking = on_lift(s().track("", sound(AudioCue::new(2.0, "step").at_role("hero"))));
    let [Delivery::VoiceStart(voice), ..] = speaking.recorder.log() else { panic!("{:?}", speaking.recorder.log()) };
    assert_near(voice.position().unwrap(), [100.0, 30.0, -2.0]);
}

fn following() -> Director {
    playing(
        s().role(Role::new("aim").virtual_only())
            .track("", FollowTrack::new("aim").of("hero").damping(0.5))
            .track("A", CameraTrack::new().at([0.0, 2.0, 9.0]).look_at("aim")),
    )
}

/// The game walks the hero along X for one frame.
fn walk(director: &mut Director, game: &mut Game, speed: f32, milliseconds: i64) -> [f32; 3] {
    game.hero.as_mut().unwrap().position[0] += speed * milliseconds as f32 / 1000.0;
    director.update(Time::from_millis(milliseconds), game);
    game.camera.look_at
}

#[test]
fn a_role_that_the_game_moves_is_followed_with_the_filters_lag_at_any_frame_rate() {
    // The mean delay of the weights, and the two samples by which a live filter is late.
    let weights = (0..30).map(|k| k as f32 / 30.0).map(|share| share * (1.0 - share).powi(3));
    let delay = weights.clone().enumerate().map(|(k, weight)| k as f32 * weight).sum::<f32>() / weights.sum::<f32>();
    let lag = 3.0 * (delay + 2.0) / 60.0;
    for milliseconds in [8, 40, 125] {
        let mut director = following();
        let mut game = Game::with_hero_at([0.0; 3]);
        director.update(0.0, &mut game);
        for _ in 0..1000 / milliseconds {
            walk(&mut director, &mut game, 3.0, milliseconds);
        }
        assert_near(game.camera.look_at, [3.0 - lag, 0.0, 0.0]);
    }
}

#[test]
fn a_snapshot_taken_while_following_a_role_that_the_game_moves_has_the_same_future() {
    let mut director = following();
    let mut game = Game::with_hero_at([1.0, 0.0, 0.0]);
    for frame in 0..25 {
        walk(&mut director, &mut game, frame as f32, 17);
    }
    assert!(game.camera.look_at[0] < game.hero.unwrap().position[0] - 1.0);

    // The second save is taken before any update.
    let mut loaded = reloaded(&reloaded(&director));
    let mut loaded_game = game.clone();
    for frame in 0..60 {
        let speed = if frame < 10 { -4.0 } else { 0.0 };
        assert_eq!(walk(&mut loaded, &mut loaded_game, speed, 23), walk(&mut director, &mut game, speed, 23));
    }
    assert_eq!(game.camera.look_at, game.hero.unwrap().position);
}

#[test]
fn a_cut_in_the_first_of_two_fixed_steps_can_be_taken_once() {
    let mut director = playing(
        s().track("A", CameraTrack::new().at([0.0; 3]))
            .track("B", CameraTrack::new().at([9.0, 0.0, 0.0]))
            .track("", ShotsTrack::new().cut(0.0, "A").cut(1.0, "B")),
    );
    let mut game = Game::default();
    director.update(0.9, &mut game);
    assert!(director.take_camera_jump());
    director.update(0.05, &mut game);
    assert!(!director.take_camera_jump());

    director.update(0.1, &mut game);
    director.update(0.1, &mut game);
    assert!(!game.camera.jump);
    assert!(director.take_camera_jump());
    assert!(!director.take_camera_jump());

    director.stop_all();
    director.update(0.1, &mut game);
    assert!(director.take_camera_jump());
}
