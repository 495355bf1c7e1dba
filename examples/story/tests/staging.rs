//! The actors and cameras of the first minute.

use spark_sequencer::{Camera, Rotation};

use super::support::{HERO_STOOD, STORY, assert_at, at_frame, guards, left_by, play_out, started, steps};
use crate::game::{Game, yard};

#[test]
fn each_beat_happens_with_no_notice() {
    let mut game = started();
    let mut notices = Vec::new();
    let mut now = 0.0;
    let mut play_to = |game: &mut Game, time: f64| {
        let stage = game.adapter.stage(&mut game.world);
        game.director.update(time - now, &mut stage.on_notice(|_, notice| notices.push(notice.kind().to_string())));
        now = time;
    };

    play_to(&mut game, 1.5);
    assert_at(&mut game, "hero", HERO_STOOD);
    let titles: Vec<_> =
        game.director.spans().map(|card| (card.params(), card.weight(), card.number("slide"))).collect();
    assert_eq!(titles, [("The Sword in the Yard", 0.5, Some(-0.125))]);

    // Half-way from where he stood to [-4.65, 0.5, -2.4].
    play_to(&mut game, 6.0);
    assert_at(&mut game, "hero", [1.35, 0.5, 5.6]);
    assert_at(&mut game, "sword", [-4.0, 1.0, -3.2]);

    // The sword is 0.7 above a hand, which is 0.65 to the right, 0.1 up and 0.4 ahead.
    play_to(&mut game, 15.0);
    assert_at(&mut game, "sword", [-4.0, 1.3, -2.8]);
    assert_eq!(guards(&game), 0);
    play_to(&mut game, 29.0);
    assert_at(&mut game, "sword", [2.4, 1.3, 0.65]);
    assert_at(&mut game, "guard_3", [7.5, 0.5, 2.0]);
    assert_eq!(guards(&game), 3);
    play_to(&mut game, 33.0);
    assert_at(&mut game, "sword", [3.6, 1.3, -0.65]);

    // The blade is 70 degrees down when it lands.
    play_to(&mut game, 44.0);
    let (sin, cos) = 70_f32.to_radians().sin_cos();
    let blade = game.position("sword").unwrap();
    let expected = [4.65, 0.6 + 0.7 * cos, -3.4 - 0.7 * sin];
    // A warp is within 1 ms of its integral, in which the blade moves 4.3 mm.
    assert!(blade.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-3), "{blade:?}");
    assert_eq!(game.director.time_scale(), 0.25);

    play_to(&mut game, 56.5);
    assert_eq!(guards(&game), 1);
    play_to(&mut game, 60.0);
    assert_at(&mut game, "hero", [2.0, 0.5, 0.0]);
    assert_at(&mut game, "sword", [4.65, 1.3, -3.4]);
    assert_at(&mut game, "splinter", [2.8, 0.15, -4.6]);
    assert_eq!(notices, [""; 0]);
    play_out(&mut game, steps(1));
    assert_eq!(left_by(&game).len(), yard(HERO_STOOD).len() + 1);
}

/// The game at a whole eighth of a second, and its camera.
fn filmed_at(seconds: f64) -> (Game, Camera) {
    let game = at_frame((seconds * 8.0) as usize);
    let camera = game.adapter.camera(&game.world).unwrap();
    (game, camera)
}

/// Where an entity is at a time, in the camera's own axes: right, up and backwards.
fn in_view(seconds: f64, name: &str) -> [f32; 3] {
    let (mut game, camera) = filmed_at(seconds);
    let position = game.position(name).unwrap();
    Rotation::from_array(camera.rotation).inverse().rotate([0, 1, 2].map(|axis| position[axis] - camera.position[axis]))
}

#[test]
fn shot_and_reverse_shot_keep_the_hero_on_the_left_and_the_speaker_sharp() {
    for (seconds, speaker) in [(30.0, "hero"), (33.0, "mara")] {
        assert!(in_view(seconds, "hero")[0] < 0.0 && in_view(seconds, "mara")[0] > 0.0);
        assert!((filmed_at(seconds).1.focus.unwrap() + in_view(seconds, speaker)[2]).abs() < 1e-4);
    }
}

#[test]
fn the_focus_is_pulled_from_mara_to_the_keg() {
    for (seconds, sharp) in [(49.0, "mara"), (51.5, "keg")] {
        // Within the depth of the thing itself.
        assert!((filmed_at(seconds).1.focus.unwrap() + in_view(seconds, sharp)[2]).abs() < 0.3, "{sharp}");
    }
}

#[test]
fn the_camera_lags_the_cart_by_a_third_of_its_damping() {
    // The filter's weights have their mean a third of the way along, and the cart is at its steadiest at 22 s.
    let (_, camera) = filmed_at(22.5);
    let earlier = filmed_at(22.0).0.position("cart").unwrap();
    let now = filmed_at(22.5).0.position("cart").unwrap();
    let dolly = camera.position[0] - 2.0;
    assert!((dolly - earlier[0]).abs() < 0.3 && now[0] - dolly > 1.5, "{dolly}, {earlier:?}, {now:?}");
}

#[test]
fn the_explosion_shakes_whichever_camera_is_live() {
    let mut calm = STORY.sampler().track_enabled("Explosion", false).unwrap();
    let moments = [(51.5, "Rack", false), (52.25, "Rack", true), (53.0, "Yard", true), (55.5, "Yard", false)];
    for (seconds, name, is_shaken) in moments {
        let (_, camera) = filmed_at(seconds);
        let still = calm.sample(seconds).camera.unwrap();
        let angle = Rotation::from_array(camera.rotation).angle_to(Rotation::from_array(still.rotation));
        assert_eq!((camera.name.as_deref(), angle > 0.1), (Some(name), is_shaken), "{angle} degrees at {seconds} s");
    }
}
