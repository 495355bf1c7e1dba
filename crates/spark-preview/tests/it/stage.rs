use std::collections::HashSet;
use std::f32::consts::PI;

use spark_preview::{Canvas, Drawing, Orbit, PairSampler, Rgba, Shape, Stagehand, View, project};
use spark_sequencer::{
    AfterAttach, AttachTrack, Attachment, Camera, CameraTrack, Color, Draft, FadeTrack, Keys, LookAt, Projection,
    PropertyTrack, Role, SpanCue, SpanTrack, Spawn, SubtitleCue, SubtitleTrack, TimeScaleTrack, Transform,
    TransformTrack,
};

use crate::pixels::{bitmap, linear, pixel, words};

const SIZE: [f32; 2] = [800.0, 400.0];
const UNTURNED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

fn drawing(draft: &Draft, time: f64, view: Option<View>) -> Drawing {
    let sequence = draft.build().unwrap();
    let stagehand = Stagehand::new(&sequence);
    let view = view.unwrap_or(View::Orbit(stagehand.overview()));
    stagehand.draw(&PairSampler::new(sequence.sampler()).sample(time), None, &view, Canvas::new(SIZE)).unwrap()
}

fn draw(draft: &Draft, time: f64, view: Option<View>) -> Vec<Shape> {
    drawing(draft, time, view).shapes
}

/// A scene seen from `eye`, looking at the origin with a field of view of 90 degrees.
fn scene(eye: [f32; 3]) -> Draft {
    Draft::new("s").track("Eye", CameraTrack::new().at(eye).look_at(LookAt::point([0.0; 3])).fov(Keys::constant(90.0)))
}

fn with_box(draft: Draft, name: &str, position: [f32; 3], scale: [f32; 3], color: Color) -> Draft {
    let role = Role::new(name).rest(Transform::at(position).with_scale(scale));
    draft.role(role).track("", PropertyTrack::new(name, "material.color").key(0.0, color))
}

/// The colour of the last opaque polygon that covers a place, or else of the image's pixel there.
fn color_at(shapes: &[Shape], [x, y]: [f32; 2]) -> Rgba {
    let covering = shapes.iter().rev().find_map(|shape| {
        let Shape::Polygon { points, color: color @ [.., 255] } = shape else { return None };
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let sides: Vec<_> = edges.map(|(a, b)| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])).collect();
        (sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0)).then_some(*color)
    });
    covering.unwrap_or_else(|| bitmap(shapes).pixels[y as usize * SIZE[0] as usize + x as usize])
}

fn is_red(color: Rgba) -> bool {
    matches!(color, [100..=255, 0, 0, 255])
}

#[track_caller]
fn assert_near(got: Option<[f32; 2]>, want: [f32; 2]) {
    assert!(got.is_some_and(|got| (got[0] - want[0]).abs() + (got[1] - want[1]).abs() < 0.01), "{got:?} != {want:?}");
}

#[test]
fn a_known_point_lands_on_the_right_pixel() {
    // At 90 degrees and a depth of 10 the view is 20 units high, so a unit is 20 pixels.
    let camera = Camera::new([0.0, 0.0, 10.0], UNTURNED, Projection::Perspective { fov: 90.0 });
    assert_near(project(&camera, [5.0, 2.0, 0.0], SIZE), [500.0, 160.0]);
    assert_near(project(&camera, [5.0, 2.0, 5.0], SIZE), [600.0, 120.0]);
    assert_eq!([project(&camera, [0.0, 0.0, 11.0], SIZE), project(&camera, [21.0, 0.0, 0.0], SIZE)], [None; 2]);

    let flat = Camera::new([1.0, 0.0, 0.0], UNTURNED, Projection::Orthographic { height: 8.0 });
    assert_near(project(&flat, [-1.0, -3.0, -70.0], SIZE), [300.0, 350.0]);

    // From +X the right of the picture is -Z, and at 40 degrees the top is at tan(20) times the distance.
    let side = Orbit { target: [0.0; 3], yaw: 90.0, pitch: 0.0, distance: 10.0 }.camera();
    assert_near(project(&side, [0.0, 1.819_851, -3.639_702], SIZE), [600.0, 100.0]);
}

#[test]
fn a_stand_in_covers_exactly_its_pixels_in_its_own_colour() {
    // Its front face spans x 4 to 6 and y 1 to 3 at a depth of 10.
    let draft = with_box(scene([0.0, 0.0, 10.0]), "e", [5.0, 2.0, 0.0], [2.0, 2.0, 0.0], Color::srgb(1.0, 0.0, 0.0));
    let shapes = draw(&draft, 0.0, Some(View::Live));
    assert!([[480.5, 140.5], [519.5, 179.5]].iter().all(|inside| is_red(color_at(&shapes, *inside))));
    let outside = [[479.5, 160.0], [520.5, 160.0], [500.0, 139.5], [500.0, 180.5]];
    assert!(!outside.iter().any(|outside| is_red(color_at(&shapes, *outside))));
}

#[test]
fn a_small_box_on_the_far_end_of_a_slab_is_not_painted_over() {
    let slab = with_box(scene([0.0, 6.0, 6.0]), "slab", [0.0, -1.0, 3.0], [9.0, 1.0, 12.0], Color::WHITE);
    let draft = with_box(slab, "cup", [0.0; 3], [1.0; 3], Color::srgb(1.0, 0.0, 0.0));
    let drawing = drawing(&draft, 0.0, Some(View::Live));
    assert!(is_red(pixel(&drawing, [400, 200])));
    assert_eq!([[400.0, 200.0], [400.0, 300.0]].map(|place| drawing.role_at(place)), [Some("cup"), Some("slab")]);
}

#[test]
fn a_fade_covers_the_live_view_but_not_its_subtitles_or_an_overview() {
    let draft = with_box(scene([0.0, 0.0, 5.0]), "hero", [0.0; 3], [1.0; 3], Color::WHITE)
        .track("", FadeTrack::new().key(0.0, 1.0))
        .track("", SubtitleTrack::new().cue(SubtitleCue::new(0.0, 9.0, "Hi\u{1b}").speaker("Ann")));
    let live = draw(&draft, 1.5, Some(View::Live));
    let fade = live.iter().position(|shape| matches!(shape, Shape::Polygon { color: [0, 0, 0, 255], .. })).unwrap();
    assert_eq!(words(&live[..fade]), ["hero"]);
    assert_eq!(words(&live[fade..]), ["Ann: Hi\u{fffd}", "00:00:01:15", "Eye"]);
    assert_ne!(color_at(&draw(&draft, 1.5, None), [400.0, 200.0]), [0, 0, 0, 255]);
}

#[test]
fn the_overview_holds_every_place_that_roles_and_cameras_reach() {
    let places = [[-30.0, 0.0, 4.0], [12.0, 9.0, -20.0], [3.0, 25.0, 40.0]];
    let walk = TransformTrack::new("e").position([(0.0, places[0]), (1.0, places[1])]);
    let camera = Stagehand::new(&scene(places[2]).track("", walk).build().unwrap()).overview().camera();
    let pixels = places.map(|place| project(&camera, place, [400.0, 300.0]).unwrap());
    assert!(pixels.iter().any(|[x, y]| *x < 60.0 || *y < 45.0), "it is needlessly far: {pixels:?}");
}

#[test]
fn an_invisible_role_is_not_drawn() {
    let draft = scene([0.0, 0.0, 5.0]).track("", PropertyTrack::new("ghost", "visible").key(0.0, true).key(1.0, false));
    assert!(words(&draw(&draft, 0.0, Some(View::Live))).contains(&"ghost"));
    assert!(!words(&draw(&draft, 1.0, Some(View::Live))).contains(&"ghost"));
}

#[test]
fn a_spawned_role_is_drawn_only_while_it_exists() {
    let spawned = |name: &str, x: f32, start: f64, end: f64| {
        Role::new(name).rest(Transform::at([x, 0.0, 0.0])).spawn(Spawn::new("npc").start(start).end(end))
    };
    // The spark lives between two of the samples that frame the overview.
    let draft = scene([0.0, 0.0, 5.0]).role(spawned("guard", -2.0, 1.0, 2.0)).role(spawned("spark", 0.0, 2.001, 2.002));
    let draft = with_box(draft.duration(9.0), "hero", [2.0, 0.0, 0.0], [1.0; 3], Color::WHITE);
    for view in [Some(View::Live), None] {
        for (time, expected) in [(0.5, [false, false]), (1.0, [true, false]), (2.0015, [false, true])] {
            let shapes = draw(&draft, time, view);
            assert_eq!(["guard", "spark"].map(|role| words(&shapes).contains(&role)), expected, "{time}");
            assert!(words(&shapes).contains(&"hero"));
        }
    }
}

#[test]
fn a_label_names_the_carrier_that_wins() {
    let held = |start: f64, to: &str| Attachment::new(start, to).offset([0.0, 2.0, 0.0], UNTURNED);
    let spans = AttachTrack::new("cup")
        .span(held(1.0, "Ada"))
        .span(held(2.0, "Bo").end(3.0).then(AfterAttach::Return))
        .span(held(4.0, "Bo").end(5.0));
    let draft = scene([0.0, 0.0, 9.0]).duration(6.0).track("", spans);
    let draft = [("Ada", -3.0), ("Bo", 3.0), ("cup", 0.0)]
        .into_iter()
        .fold(draft, |draft, (name, x)| draft.role(Role::new(name).rest(Transform::at([x, 0.0, 0.0]))));
    for (time, label) in [(0.5, "cup"), (1.5, "cup: on Ada"), (2.5, "cup: on Bo"), (3.5, "cup: on Ada"), (5.5, "cup")] {
        let shapes = draw(&draft, time, Some(View::Live));
        assert!(words(&shapes).contains(&label), "{time}: {:?}", words(&shapes));
    }
}

#[test]
fn running_spans_and_the_time_scale_are_named() {
    let draft = scene([0.0, 0.0, 5.0])
        .track("", SpanTrack::new().span(SpanCue::new(1.0, 2.0, "title").params("Act\u{1b}I")))
        .track("", TimeScaleTrack::new([(0.0, 1.0), (2.0, 0.0)]));
    assert_eq!(words(&draw(&draft, 0.0, Some(View::Live)))[2..], [""; 0]);
    assert_eq!(words(&draw(&draft, 1.5, Some(View::Live)))[2..], ["game time ×0.25", "title: Act\u{fffd}I"]);
}

#[test]
fn extreme_scenes_stay_inside_the_picture() {
    let sizes = [0.0, 1e-30, 0.5, 1e4, 1e30, 3e38];
    for (far, scale) in sizes.into_iter().flat_map(|far| sizes.map(|scale| (far, scale))) {
        let draft = with_box(scene([0.0, far, 0.1]), &"long".repeat(99), [far, 0.0, -far], [scale; 3], Color::WHITE)
            .track("", PropertyTrack::new("lamp", "light.intensity").key(0.0, far))
            .track("", SubtitleTrack::new().cue(SubtitleCue::new(0.0, 1.0, "語".repeat(999))));
        for shape in [draw(&draft, 0.0, Some(View::Live)), draw(&draft, 0.0, None)].concat() {
            let points = match shape {
                Shape::Line { points, .. } | Shape::Polygon { points, .. } => points,
                Shape::Text { position, .. } => vec![position],
                Shape::Image { rect, .. } => rect.as_chunks().0.into(),
            };
            let inside = |[x, y]: &[f32; 2]| (-0.01..800.01).contains(x) && (-0.01..400.01).contains(y);
            assert!(points.iter().all(inside), "{far} {scale}: {points:?}");
        }
    }
}

#[test]
fn a_crowd_is_all_drawn_for_about_a_shape_a_role() {
    let walk = |number: u16| {
        let (x, z) = (f32::from(number % 40) * 2.0, f32::from(number / 40) * 2.0);
        TransformTrack::new(format!("extra {number}")).position([(0.0, [x, 0.0, z]), (1.0, [x, 1.0, z])])
    };
    let crowd = (0..1000).fold(Draft::new("crowd"), |draft, number| draft.track("", walk(number)));
    let drawing = drawing(&crowd, 0.5, None);
    let places = (0..400_u16).flat_map(|y| (0..800_u16).map(move |x| [x, y].map(f32::from)));
    assert_eq!(places.filter_map(|place| drawing.role_at(place)).collect::<HashSet<_>>().len(), 1000);
    // The image, a path for each role at most, and a line, a plate and a text for each label and the timecode.
    assert!(drawing.shapes.len() <= 1 + 1000 + 3 * 33, "{}", drawing.shapes.len());
    assert!(words(&drawing.shapes).len() <= 33);
}

#[test]
fn a_hidden_role_has_no_label_to_mislead() {
    let wall = with_box(scene([0.0, 0.0, 6.0]), "wall", [0.0; 3], [6.0, 6.0, 0.2], Color::WHITE);
    let shapes = draw(&with_box(wall, "spy", [0.0, 0.0, -3.0], [1.0; 3], Color::WHITE), 0.0, Some(View::Live));
    assert_eq!(words(&shapes), ["wall", "00:00:00:00", "Eye"]);
}

#[test]
fn a_joint_deep_in_a_hierarchy_is_tied_to_its_parent() {
    let joints = [("hip", "root"), ("knee", "hip"), ("foot", "knee")];
    let joint = |(name, parent)| Role::new(name).parent(parent).rest(Transform::at([2.0, 1.0, 0.0]));
    let draft = joints.map(joint).into_iter().fold(scene([0.0, 0.0, 10.0]).role(Role::new("root")), Draft::role);
    let bones = draw(&draft, 0.0, Some(View::Live)).into_iter().filter_map(|shape| match shape {
        Shape::Line { points, width: 2.0, .. } => Some(points),
        _ => None,
    });
    let [bone] = &bones.collect::<Vec<_>>()[..] else { panic!("only the foot is deep enough") };
    assert_near(Some(bone[0]), [480.0, 160.0]);
    assert_near(Some(bone[1]), [520.0, 140.0]);
}

#[test]
fn a_camera_that_states_its_aspect_is_fitted_between_bars() {
    // At 4:1 its picture is 800 by 200, so at a depth of 10 a unit is 10 pixels.
    let draft =
        with_box(scene([0.0, 0.0, 10.0]).aspect(4.0), "red", [30.0, 0.0, -1.0], [2.0; 3], Color::srgb(1.0, 0.0, 0.0));
    let shapes = draw(&draft, 0.0, Some(View::Live));
    assert!(is_red(color_at(&shapes, [709.0, 209.0])) && !is_red(color_at(&shapes, [711.0, 200.0])));
    let is_black = |y| color_at(&shapes, [400.0, y]) == [0, 0, 0, 255];
    assert_eq!([99.0, 101.0, 299.0, 301.0].map(is_black), [true, false, false, true]);
}

#[test]
fn a_virtual_role_has_no_body_even_in_a_child() {
    let ghost = Draft::new("child").duration(1.0).role(Role::new("ghost").virtual_only());
    let haunted = scene([0.0, 0.0, 10.0]).child(0.0, ghost);
    assert_eq!(draw(&haunted, 0.0, Some(View::Live)), draw(&scene([0.0, 0.0, 10.0]), 0.0, Some(View::Live)));
    assert!(words(&draw(&haunted, 0.0, None)).contains(&"ghost"));
}

#[test]
fn a_box_out_of_focus_is_blurred_by_its_circle_of_confusion() {
    // The share of the box's light in each of the columns from 500 to 523.
    let right_edge = |focus: f32| {
        let camera = CameraTrack::new().focal_length(Keys::constant(100.0)).f_stop(Keys::constant(2.0));
        let draft = Draft::new("s").aspect(2.0).track("", camera.focus(Keys::constant(focus)));
        let draft = with_box(draft, "red", [0.0, 0.0, -10.5], [1.0; 3], Color::srgb(1.0, 0.0, 0.0));
        let drawing = drawing(&draft, 0.0, Some(View::Live));
        let red = |x| linear(pixel(&drawing, [x, 170]))[0];
        (500..524).map(|x| (x as f32 + 0.5, (red(x) - red(600)) / (red(450) - red(600)))).collect::<Vec<_>>()
    };
    // The sensor's 36 mm are 800 pixels. The edge is 5 mm from its middle, and the circle is
    // 100² / (2 · 4900) / 2 mm across.
    const EDGE: f32 = 511.11;
    const RADIUS: f32 = 5.67;
    for (x, share) in right_edge(10.0) {
        assert!((share - (EDGE + 0.5 - x).clamp(0.0, 1.0)).abs() < 0.15, "in focus, {share} at {x}");
    }
    let blurred = right_edge(5.0);
    for &(x, share) in &blurred {
        // The part of a disc that lies beyond a chord.
        let chord = ((x - EDGE) / RADIUS).clamp(-1.0, 1.0);
        let want = (chord.acos() - chord * (1.0 - chord * chord).sqrt()) / PI;
        assert!((share - want).abs() < 0.1, "{share} != {want} at {x}: {blurred:?}");
    }
}
