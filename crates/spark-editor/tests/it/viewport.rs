//! Arranging actors and cameras in the picture.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use glam::{Quat, Vec3};
use spark_sequencer::PartialTransform;

use crate::driver::Driver;

const NONE: Modifiers = Modifiers::NONE;

/// The live camera looks along -Z at a crate, and sees ten units from top to bottom.
const SCENE: &str = r#"{
  "duration": 4,
  "tracks": [
    { "type": "camera", "name": "Front", "position": [0, 0, 10], "orthoHeight": 10 },
    { "type": "camera", "name": "Side", "position": [10, 0, 0], "lookAt": [0, 0, 0] },
    { "type": "shots", "shots": [{ "time": 0, "camera": "Front" }] },
    { "type": "transform", "name": "Slide", "target": "crate", "position": [
      { "time": 0, "value": [0, 0, 0] }, { "time": 4, "value": [4, 0, 0] }
    ] }
  ]
}"#;

fn with_the_crate_picked(text: &str) -> Driver {
    let mut editor = Driver::open(text);
    editor.click("Picture");
    assert_eq!(editor.session().selected_role().as_deref(), Some("crate"));
    editor
}

fn crate_at(editor: &mut Driver, time: f64) -> PartialTransform {
    editor.sample(time).role("crate").unwrap().transform
}

fn camera_at(editor: &mut Driver, name: &str) -> [f32; 3] {
    editor.session().scene().unwrap().sequence.sampler().camera(name).unwrap().sample(0.0).camera.unwrap().position
}

#[test]
fn a_quarter_of_the_way_round_a_ring_keys_a_quarter_turn() {
    let mut editor = with_the_crate_picked(SCENE);
    editor.press(NONE, Key::E);
    let middle = editor.find("Picture").rect().center();
    let arm = editor.find("Turn about Z").rect().center() - middle;
    editor.drag(middle + arm, middle + vec2(arm.y, -arm.x));
    // Anticlockwise on the screen, so the crate's right side now faces up.
    let right = Quat::from_array(crate_at(&mut editor, 0.0).rotation.unwrap()) * Vec3::X;
    assert!(right.abs_diff_eq(Vec3::Y, 1e-4), "{right}");
    editor.undo_all();
}

#[test]
fn a_scale_handle_pulled_twice_as_far_doubles_that_axis() {
    let mut editor = with_the_crate_picked(SCENE);
    editor.press(NONE, Key::R);
    let middle = editor.find("Picture").rect().center();
    let tip = editor.find("Scale along Y").rect().center();
    editor.drag(tip, tip + (tip - middle));
    assert_eq!(crate_at(&mut editor, 0.0).scale, Some([1.0, 2.0, 1.0]));
    editor.undo_all();
}

#[test]
fn the_inspector_keys_present_values_and_takes_sums() {
    let mut editor = with_the_crate_picked(SCENE);
    editor.seek(1.0);
    editor.click("Key position");
    assert!(editor.squeezed().contains(r#"{"time":1,"value":[1,0,0]}"#), "{}", editor.text());
    editor.seek(2.0);
    editor.fill("Present position Y", "(1+2)*0.5");
    assert_eq!(crate_at(&mut editor, 2.0).position, Some([2.0, 1.5, 0.0]));
    assert_eq!(crate_at(&mut editor, 1.0).position, Some([1.0, 0.0, 0.0]));
    editor.undo_all();
}

#[test]
fn escape_takes_back_what_was_typed() {
    let mut editor = with_the_crate_picked(SCENE);
    for (field, typed) in [("Present position Y", "7"), ("Name", "Glide")] {
        editor.click(field);
        editor.write(typed);
        editor.press(NONE, Key::Escape);
        assert_eq!(editor.text(), SCENE, "{field}");
    }
    assert_eq!(editor.session().document().undo_label(), None);
}

#[test]
fn escape_takes_back_a_number_however_soon_the_scene_is_built_again() {
    let mut editor = with_the_crate_picked(SCENE);
    editor.click("Present position Y");
    editor.write("7");
    assert_ne!(editor.text(), SCENE);
    editor.harness.key_down(Key::Escape);
    editor.harness.step();
    editor.session().poll(true);
    editor.harness.step();
    assert_eq!(editor.text(), SCENE);
}

#[test]
fn c_keys_the_camera_that_is_looked_through_whichever_is_selected() {
    let mut editor = Driver::open(SCENE);
    editor.click("track Front");
    editor.click("Look through");
    editor.click("Side");
    let middle = editor.find("Picture").rect().center();
    // At 0.3 degrees a pixel, this is a quarter of the way round.
    editor.drag(middle + vec2(150.0, 100.0), middle + vec2(-150.0, 100.0));
    editor.press(NONE, Key::C);
    assert_eq!(camera_at(&mut editor, "Front"), [0.0, 0.0, 10.0]);
    let moved = Vec3::from(camera_at(&mut editor, "Side"));
    assert!(moved.abs_diff_eq(Vec3::new(0.0, 0.0, -10.0), 0.01), "{moved}");
    editor.undo_all();
}

#[test]
fn w_flies_a_camera_forwards_while_the_right_button_is_down() {
    let mut editor = Driver::open(&SCENE.replace(r#""camera": "Front""#, r#""camera": "Side""#));
    let pos = editor.find("Picture").rect().center();
    editor.harness.hover_at(pos);
    for pressed in [true, false] {
        editor.send(Event::PointerButton { pos, button: PointerButton::Secondary, pressed, modifiers: NONE });
        editor.send(Event::Key { key: Key::W, physical_key: None, pressed, repeat: false, modifiers: NONE });
    }
    editor.press(NONE, Key::C);
    let [x, y, z] = camera_at(&mut editor, "Side");
    assert!((5.0..9.9).contains(&x) && y == 0.0 && z == 0.0, "{x} {y} {z}");
    editor.undo_all();
}

#[test]
fn the_films_aspect_shapes_the_picture() {
    let mut editor = Driver::open(SCENE);
    editor.click("Guides");
    editor.click("2.39:1");
    assert!((editor.find("Picture").rect().aspect_ratio() - 2.39).abs() < 0.01);
    assert_eq!(editor.sample(0.0).camera.unwrap().aspect, Some(2.39));
    editor.undo_all();
}

#[test]
fn an_error_elsewhere_does_not_freeze_the_picture() {
    let broken = r#""tracks": [ { "type": "event", "cues": [{ "time": "soon", "name": "bang" }] },"#;
    let mut editor = with_the_crate_picked(&SCENE.replace(r#""tracks": ["#, broken));
    editor.fill("Present position Y", "3");
    assert!(editor.session().has_errors());
    let shown = editor.session().transport.poses().unwrap();
    assert_eq!(shown.world.role("crate").unwrap().transform.position, Some([0.0, 3.0, 0.0]));
}

#[test]
fn words_that_run_from_the_right_are_put_in_that_order() {
    use spark_editor::ui::in_visual_order;
    assert_eq!(in_visual_order("שלום עולם!"), "!עולם שלום");
    assert_eq!(in_visual_order("مرحبا (Ann) بك."), ".بك (Ann) مرحبا");
    assert_eq!(in_visual_order("Ann: שלום עולם"), "Ann: עולם שלום");
    assert_eq!(in_visual_order("Hello, world!"), "Hello, world!");
}

#[test]
fn a_layer_that_is_not_playing_takes_no_keys() {
    let layer = r#"] }, { "type": "transform", "target": "crate", "start": 3, "end": 4, "position": [9, 9, 9] }
  ]"#;
    let mut editor = with_the_crate_picked(&SCENE.replace("] }\n  ]", layer));
    editor.fill("Present position Y", "2");
    assert_eq!(crate_at(&mut editor, 0.0).position, Some([0.0, 2.0, 0.0]));
    assert_eq!(crate_at(&mut editor, 3.5).position, Some([9.0; 3]));
}

#[test]
fn the_track_that_a_drag_makes_is_selected() {
    let mut editor = with_the_crate_picked(
        r#"{ "roles": { "crate": {} }, "tracks": [{ "type": "camera", "position": [0, 0, 10], "orthoHeight": 10 }] }"#,
    );
    let tip = editor.find("Move along Y").rect().center();
    editor.drag(tip, tip - vec2(0.0, 40.0));
    let session = editor.session();
    assert_eq!(session.selection.track, Some(crate::support::track(session, "crate")));
    editor.undo_all();
}
