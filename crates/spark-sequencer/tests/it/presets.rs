use spark_sequencer::{
    Camera, Color, Director, Draft, Fade, Projection, Recorder, Rotation, Sequence, Transform, Value, presets,
};

/// 101 times from 0 to `end`.
fn times(end: f32) -> impl Iterator<Item = f32> {
    (0..=100).map(move |step| end * step as f32 / 100.0)
}

fn camera(sequence: &Sequence, time: f32) -> Camera {
    sequence.sample(time).camera.unwrap()
}

fn number(sequence: &Sequence, time: f32) -> f32 {
    sequence.sample(time).roles[0].properties[0].1.as_number().unwrap()
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

fn started(draft: Draft) -> Director {
    let (mut director, name) = (Director::new(), draft.name.clone());
    director.add(draft.build().unwrap());
    director.start(name).unwrap();
    director
}

#[test]
fn fades_run_from_and_to_their_colour() {
    let fade = |draft: Draft| draft.build().unwrap().sample(0.5).fade;
    assert_eq!(fade(presets::fade_in(Color::WHITE, 2.0)), Some(Fade::new(0.75, Color::WHITE)));
    assert_eq!(fade(presets::fade_out(Color::BLACK, 2.0)), Some(Fade::black(0.25)));
}

#[test]
fn a_letterbox_slides_in_stays_and_slides_out() {
    let bars = presets::letterbox("screen", 0.125, 1.0, 5.0).build().unwrap();
    assert_eq!(
        [0.0, 0.5, 1.0, 2.5, 4.5, 5.0].map(|time| number(&bars, time)),
        [0.0, 0.0625, 0.125, 0.125, 0.0625, 0.0]
    );
    let brief = presets::letterbox("screen", 0.125, 9.0, 1.0).build().unwrap();
    assert_eq!([0.0, 0.5, 1.0].map(|time| number(&brief, time)), [0.0, 0.125, 0.0]);
}

#[test]
fn an_orbit_keeps_to_its_circle_either_way() {
    for degrees in [360.0_f32, -100.0, 1000.0, 0.0] {
        let orbit = presets::orbit([1.0, 5.0, 13.0], [1.0, 2.0, 3.0], degrees, 7.0).build().unwrap();
        for time in times(7.0) {
            let ((sin, cos), camera) = ((degrees * time / 7.0).to_radians().sin_cos(), camera(&orbit, time));
            assert!(distance(camera.position, [1.0 + 10.0 * sin, 5.0, 3.0 + 10.0 * cos]) < 2e-4, "{degrees} {time}");
            assert_eq!(camera.look_at, [1.0, 2.0, 3.0]);
        }
    }
}

#[test]
fn a_dolly_zoom_keeps_its_subject_the_same_size() {
    for (from, to) in [(30.0_f32, 80.0), (150.0, 5.0), (5.0, 150.0)] {
        let zoom = presets::dolly_zoom([3.0, 1.0, 4.0], [0.0, 1.0, 0.0], from, to, 3.0).build().unwrap();
        let height = |distance: f32, fov: f32| distance * (fov / 2.0).to_radians().tan();
        for camera in (0..=1000).map(|step| camera(&zoom, step as f32 * 0.003)) {
            let seen = height(distance(camera.position, [0.0, 1.0, 0.0]), camera.projection.fov().unwrap());
            assert!((seen / height(5.0, from) - 1.0).abs() < 3e-3, "{camera:?}");
        }
        assert_eq!([0.0, 3.0].map(|time| camera(&zoom, time).projection.fov()), [Some(from), Some(to)]);
    }
}

#[test]
fn a_shake_rides_on_the_games_camera_and_dies_away() {
    let lens = Projection::Perspective { fov: 75.0 };
    let (mut director, mut game) = (started(presets::shake("eye", lens, 3.0, 1.0)), Recorder::new());
    let angles = Vec::from_iter((1..100).map(|step| {
        game.entity_mut("eye").transform = Transform::at([step as f32, 0.0, 0.0]).into();
        director.update(0.01, &mut game);
        let camera = director.camera().unwrap();
        assert_eq!((camera.position[0], camera.projection, director.is_cutscene_active()), (step as f32, lens, false));
        let [x, y, z, _] = camera.rotation;
        2.0 * distance([x, y, z], [0.0; 3]).asin().to_degrees()
    }));
    let most = |angles: &[f32]| angles.iter().copied().fold(0.0, f32::max);
    assert!((1.0..5.2).contains(&most(&angles)) && most(&angles[90..]) < 0.06, "{angles:?}");
}

#[test]
fn a_pulse_swings_between_its_values_for_ever() {
    let pulse = presets::pulse("lamp", "light.intensity", 1.0, 5.0, 2.0).build().unwrap();
    assert_eq!([0.0, 0.5, 1.0, 2.0, 101.0].map(|time| number(&pulse, time)), [1.0, 3.0, 5.0, 1.0, 5.0]);
    let glow = presets::pulse("lamp", "light.color", Color::BLACK, Color::WHITE, 2.0).build().unwrap();
    assert_eq!(glow.sample(3.0).roles[0].property("light.color"), Some(&Value::Color(Color::WHITE)));
}

#[test]
fn a_spin_turns_steadily_about_its_axis() {
    let spin = presets::spin("coin", [0.0, 0.0, 5.0], 2.0).build().unwrap();
    for time in times(5.0) {
        let turned = Rotation::from(spin.sample(time).roles[0].transform.rotation.unwrap()).rotate([1.0, 0.0, 0.0]);
        let (sin, cos) = (180.0 * time).to_radians().sin_cos();
        assert!(distance(turned, [cos, sin, 0.0]) < 1e-4, "{time}");
    }
}

#[test]
fn a_bounce_is_a_row_of_parabolas() {
    let bounce = presets::bounce("ball", 1.0, 2.0, 1.0).build().unwrap();
    for time in times(3.0) {
        let [_, y, _] = bounce.sample(time).roles[0].transform.position.unwrap();
        assert!((y - (1.0 + 8.0 * time.fract() * (1.0 - time.fract()))).abs() < 1e-4, "{time}");
    }
}

#[test]
fn endless_motions_never_jump_and_give_back_what_they_found() {
    for draft in [presets::spin("it", [1.0; 3], 0.7), presets::bounce("it", 0.0, 1.0, 0.7)] {
        let (mut director, mut game) = (started(draft), Recorder::new());
        let found = Transform::at([7.0, 8.0, 9.0]).into();
        game.entity_mut("it").transform = found;
        for frame in 0..30 {
            director.update(0.1, &mut game);
            assert_eq!(game.entity_mut("it").jump, frame == 0);
            assert!(game.entity_mut("it").transform != found || frame % 7 == 6);
        }
        director.stop_all();
        director.update(0.0, &mut game);
        assert_eq!(game.entity_mut("it").transform, found);
    }
}

#[test]
fn a_title_card_slides_in_rests_and_slides_on() {
    let card = presets::title_card("Act I", 1.0, 5.0).build().unwrap();
    let seen = |time: f32| {
        let pose = card.sample(time);
        assert_eq!((pose.spans[0].name(), pose.spans[0].params()), ("title_card", "Act I"));
        [pose.spans[0].weight(), pose.spans[0].number("slide").unwrap()]
    };
    assert_eq!([0.0, 0.5, 1.0, 4.0, 4.5].map(seen), [[0.0, -1.0], [0.5, -0.125], [1.0, 0.0], [1.0, 0.0], [0.5, 0.125]]);
    assert!(card.sample(5.0).spans.is_empty());
    let brief = presets::title_card("Act I", 9.0, 1.0).build().unwrap().sample(0.5);
    assert_eq!((brief.spans[0].weight(), brief.spans[0].number("slide")), (1.0, Some(0.0)));
}

fn entrances(duration: f32) -> [Draft; 3] {
    let slide = presets::slide_in("menu", [-80.0, 0.0, 0.0], duration);
    [slide, presets::pop_in("menu", duration), presets::wipe_in("menu", duration)]
}

fn exits(duration: f32) -> [Draft; 3] {
    let slide = presets::slide_out("menu", [80.0, 0.0, 0.0], duration);
    [slide, presets::pop_out("menu", duration), presets::wipe_out("menu", duration)]
}

/// A game whose menu is at X = 100 and twice its usual size.
fn game_with_menu() -> Recorder {
    let mut game = Recorder::new();
    let menu = game.entity_mut("menu");
    menu.transform = Transform::at([100.0, 20.0, 0.0]).with_scale([2.0; 3]).into();
    menu.properties.extend([("visible".into(), false.into()), ("wipe".into(), 1.0.into())]);
    game
}

/// The menu's X, its scale, its wipe, and whether it is visible.
fn menu(game: &Recorder) -> ([f32; 3], bool) {
    let menu = game.entity("menu").unwrap();
    let transform = menu.transform.unwrap_or(Transform::IDENTITY);
    let numbers = [transform.position[0], transform.scale[0], menu.properties["wipe"].as_number().unwrap()];
    (numbers, menu.properties["visible"] == Value::Bool(true))
}

#[test]
fn transitions_move_an_element_from_and_to_its_own_layout() {
    // A quarter of the way, by Penner's formulas: outCubic is 37/64, outBack 0.81741, inOutCubic 1/16, inCubic 1/64,
    // and inBack -0.06414.
    let entering = [[66.25, 2.0, 1.0], [100.0, 1.63482, 1.0], [100.0, 2.0, 0.0625]];
    let leaving = [[101.25, 2.0, 1.0], [100.0, 2.12827, 1.0], [100.0, 2.0, 0.9375]];
    for (draft, expected) in entrances(2.0).into_iter().zip(entering).chain(exits(2.0).into_iter().zip(leaving)) {
        let mut game = game_with_menu();
        let mut director = started(draft);
        director.update(0.5, &mut game);
        let (numbers, is_visible) = menu(&game);
        assert!(distance(numbers, expected) < 1e-4 && is_visible, "{numbers:?} is not {expected:?}");
        assert!(!director.is_cutscene_active());
    }
}

#[test]
fn a_transition_leaves_only_visible_changed_so_any_can_follow_any_other() {
    for duration in [0.0, 1.0] {
        let mut game = game_with_menu();
        for (entrance, exit) in entrances(duration).iter().flat_map(|it| exits(duration).map(|exit| (it, exit))) {
            for (draft, ends_visible) in [(entrance.clone(), true), (exit, false)] {
                let mut director = started(draft);
                (0..4).for_each(|_| director.update(0.3, &mut game));
                assert_eq!(menu(&game), ([100.0, 2.0, 1.0], ends_visible));
            }
        }
    }
}

#[test]
fn arguments_out_of_range_are_errors_and_no_time_at_all_is_not() {
    let all = |time: f32, size: f32| {
        [
            presets::letterbox("it", size, 0.5, time),
            presets::orbit([1.0; 3], [0.0; 3], size, time),
            presets::dolly_zoom([1.0; 3], [0.0; 3], 30.0, size, time),
            presets::shake("it", Projection::default(), size, time),
            presets::pulse("it", "glow", 0.0, size, time),
            presets::spin("it", [size; 3], time),
            presets::bounce("it", 0.0, size, time),
            presets::slide_in("it", [size; 3], time),
            presets::slide_out("it", [size; 3], time),
        ]
    };
    for (time, size, is_fine) in [(-1.0, 1.0, false), (f32::NAN, 1.0, false), (1.0, f32::NAN, false), (0.0, 1.0, true)]
    {
        for draft in all(time, size) {
            assert_eq!(draft.clone().build().is_ok(), is_fine, "{} {time} {size}", draft.name);
        }
    }
    assert!(presets::spin("it", [0.0; 3], 1.0).build().is_err());
    for time in [-1.0, f32::NAN] {
        let drafts = [presets::title_card("", time, 1.0), presets::title_card("", 0.5, time)];
        for draft in drafts.into_iter().chain(entrances(time)).chain(exits(time)) {
            assert!(draft.build().is_err(), "{} {time}", draft.name);
        }
    }
}
