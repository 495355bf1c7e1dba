//! Composing, lenses, aiming, following, shake and gameplay shots in the editor.

use spark_editor::edit::{self, Change, Subject};
use spark_editor::json::Json;
use spark_editor::model::{ItemKind, Selection, Shape};
use spark_editor::session::Viewer;
use spark_sequencer::{Camera, Time};

use crate::driver::Driver;
use crate::support::{check, open, seconds, select, text, track};

const SCENE: &str = r#"{
  "duration": 10,
  "roles": { "rig": { "virtual": true } },
  "tracks": [
    { "type": "camera", "name": "Close", "position": [0, 1, 5], "lookAt": "hero", "focalLength": 50 },
    { "type": "camera", "name": "Group", "aspect": "4/3", "frame": { "roles": { "hero": 1 } } },
    { "type": "shots", "shots": [
      { "time": 0, "camera": "Close" }, { "time": 4, "camera": "Group" }, { "time": 8, "gameplay": true }] },
    { "type": "follow", "target": "rig", "of": ["hero"] },
    { "type": "transform", "target": "hero", "position": [1, 0, 0] },
    { "type": "transform", "target": "mara", "position": [-1, 0, 0] }
  ]
}"#;

fn inspect(scene: &str, title: &str) -> Driver {
    let mut editor = Driver::open(scene);
    let id = track(editor.session(), title);
    editor.session().selection = Selection::of_track(id, None);
    editor.wait(0.1);
    editor
}

#[test]
fn a_look_at_gains_options_and_keeps_them_under_another_name() {
    let mut editor = inspect(SCENE, "Close");
    editor.scroll_to("Yaw only");
    editor.fill("Aim offset Y", "1.5");
    editor.click("Yaw only");
    editor.fill("Look at role", "mara");
    let aim = r#""lookAt": { "role": "mara", "offset": [0, 1.5, 0], "upright": true }"#;
    check(editor.session(), SCENE, &[(r#""lookAt": "hero""#, aim)]);

    editor.click("Remove Look at role");
    check(editor.session(), SCENE, &[(r#" "lookAt": "hero","#, "")]);
}

#[test]
fn a_cameras_curves_have_lanes_and_its_roles_have_none() {
    let lanes = |fields: &str| {
        let (session, _folder) = open(&format!(r#"{{ "tracks": [{{ "type": "camera", "attach": "b", {fields} }}] }}"#));
        let camera = session.outline().track(track(&session, "Camera")).unwrap();
        camera.lanes.iter().map(|lane| (lane.label.clone(), lane.kind)).collect::<Vec<_>>()
    };
    let number = |label: &str| (label.to_owned(), ItemKind::Key(Shape::Number));
    let screen = ("On screen".to_owned(), ItemKind::Key(Shape::Vector(2)));
    assert_eq!(
        lanes(r#""lookAt": { "role": "a" }, "screen": [0, 0], "focus": 2, "fStop": 2, "focalLength": 50"#),
        [screen, number("Focus"), number("F-stop"), number("Focal length")]
    );
    assert_eq!(lanes(r#""focus": "a""#), []);
    assert_eq!(lanes(r#""focus": { "role": "7" }"#), []);
}

#[test]
fn a_screen_position_is_keyed_with_two_numbers_and_is_not_split() {
    let mut editor = inspect(SCENE, "Close");
    editor.scroll_to("Add On screen");
    editor.click("Add On screen");
    editor.fill("On screen X", "0.25");
    let close = track(editor.session(), "Close");
    editor.session().add_item(close, Some(1), seconds(2.0));
    assert!(editor.text().contains(r#"{ "time": 2, "value": [0.25, 0] }"#), "{}", editor.text());
    editor.session().selection = Selection::of_track(close, None);
    editor.wait(0.1);
    assert!(!editor.shows("Split axes") && !editor.session().has_errors());
}

#[test]
fn roles_are_added_to_a_frame_resized_and_removed() {
    let mut editor = inspect(SCENE, "Group");
    editor.scroll_to("Fill");
    editor.click("Add a role");
    editor.click("mara");
    editor.fill("Framed roles", "ghost");
    editor.click("Add a role");
    editor.scroll_to("Fill");
    editor.fill("ghost", "2");
    editor.click("Remove hero");
    check(editor.session(), SCENE, &[(r#"{ "hero": 1 }"#, r#"{ "mara": 1, "ghost": 2 }"#)]);
}

#[test]
fn a_new_frame_starts_with_a_role_that_moves() {
    let mut editor = inspect(SCENE, "Close");
    editor.scroll_to("Add Frame group");
    editor.click("Add Frame group");
    check(editor.session(), SCENE, &[("50 }", r#"50, "frame": { "roles": { "hero": 1 } } }"#)]);
}

#[test]
fn a_follows_sources_are_added_weighed_and_removed() {
    let mut editor = inspect(SCENE, "rig follows hero");
    editor.click("Add a role");
    editor.click("mara");
    editor.scroll_to("Damping");
    editor.fill("Weight", "2");
    editor.fill("Damping", "0.5");
    assert!(editor.shows("track rig follows hero, mara"));
    editor.click("Remove Source 1");
    let edited = r#""damping": 0.5, "of": [{ "role": "mara", "weight": 2 }]"#;
    check(editor.session(), SCENE, &[(r#""of": ["hero"]"#, edited)]);
}

#[test]
fn a_shakes_centre_and_radius_come_and_go_together() {
    let scene = r#"{ "tracks": [{ "type": "shake", "rotation": 1 }] }"#;
    let (mut session, _folder) = open(scene);
    let shake = Subject::Track(track(&session, "Shake"));
    session.edit("Change", |tree, _| edit::change(tree, &shake, &["at".into()], &Change::Set(Json::text("bomb"))));
    check(&mut session, scene, &[("1 }", r#"1, "at": "bomb", "radius": 20 }"#)]);
    session.edit("Change", |tree, _| edit::change(tree, &shake, &["at".into()], &Change::Remove));
    check(&mut session, scene, &[]);
}

#[test]
fn a_shot_shows_either_a_camera_or_the_games() {
    let mut editor = Driver::open(SCENE);
    select(editor.session(), "Shots", 0, &[1]);
    editor.wait(0.1);
    editor.click("Gameplay");
    check(editor.session(), SCENE, &[(r#""camera": "Group""#, r#""gameplay": true"#)]);
    editor.click("Gameplay");
    check(editor.session(), SCENE, &[(r#""camera": "Group""#, r#""camera": "Close""#)]);
}

#[test]
fn a_gameplay_shot_is_captioned_and_known_for_its_length() {
    let (mut session, _folder) = open(SCENE);
    let shots = &session.outline().track(track(&session, "Shots")).unwrap().lanes[0];
    assert_eq!(shots.caption(&shots.items[2]).as_deref(), Some("the game's camera"));
    let is_gameplay = |time| {
        session.transport.seek(seconds(time));
        session.transport.is_in_gameplay_shot()
    };
    assert_eq!([7.9, 8.0, 10.0].map(is_gameplay), [false, true, true]);
}

#[test]
fn a_gameplay_shot_in_a_child_is_not_taken_for_a_missing_camera() {
    let (mut session, _folder) = open(
        r#"{ "duration": 9, "blendIn": 5, "tracks": [{ "type": "sequence", "clips": [{ "start": 2, "rate": 2, "sequence": {
            "duration": 4, "tracks": [{ "type": "shots", "shots": [{ "time": 0, "gameplay": true }] }] } }] }] }"#,
    );
    let is_gameplay = |time| {
        session.transport.seek(seconds(time));
        session.transport.is_in_gameplay_shot()
    };
    assert_eq!([1.9, 2.0, 3.9, 4.1, 3.0, 0.0].map(is_gameplay), [false, true, true, false, true, false]);
}

#[test]
fn the_picture_has_the_live_cameras_aspect_or_else_the_files() {
    let wide = SCENE.replace(r#""duration": 10"#, r#""duration": 10, "aspect": 2.5"#);
    for (scene, time, aspect) in
        [(SCENE, 0.0, 16.0 / 9.0), (&wide, 0.0, 2.5), (&wide, 4.0, 4.0 / 3.0), (&wide, 8.0, 2.5)]
    {
        let mut editor = Driver::open(scene);
        editor.session().transport.seek(seconds(time));
        editor.wait(0.1);
        let shown = editor.find("Picture").rect().aspect_ratio();
        assert!((shown - aspect).abs() < 1e-3, "{shown} at {time}");
    }
}

#[test]
fn keying_a_view_keeps_an_aim_and_a_lens_and_leaves_a_frame_alone() {
    let scene = SCENE.replace(r#""lookAt": "hero""#, r#""lookAt": { "role": "hero" }"#);
    let (mut session, _folder) = open(&scene);
    select(&mut session, "Group", 0, &[]);
    session.key_camera(&Camera::default(), Viewer::Free);
    assert!(session.notice.take().unwrap().contains("frame a group"));

    select(&mut session, "Close", 0, &[]);
    session.key_camera(&Camera::default(), Viewer::Free);
    check(&mut session, &scene, &[("[0, 1, 5]", "[\n      { \"time\": 0, \"value\": [0, 0, 0] }\n    ]")]);
}

#[test]
fn the_first_key_of_a_camera_with_a_focal_length_has_no_field_of_view() {
    let (mut session, _folder) = open(r#"{ "tracks": [{ "type": "camera", "focalLength": 50 }] }"#);
    session.add_item(track(&session, "Camera"), Some(0), Time::ZERO);
    assert!(text(&session).contains("position") && !text(&session).contains("fov"), "{}", text(&session));
}

#[test]
fn a_focus_on_a_role_that_is_renamed_to_a_number_does_not_become_a_distance() {
    let scene = r#"{ "tracks": [{ "type": "camera", "focus": "plane", "fStop": 2 }] }"#;
    let (mut session, _folder) = open(scene);
    session.rename_role("plane", "747");
    check(&mut session, scene, &[(r#""plane""#, r#"{ "role": "747" }"#)]);
}

#[test]
fn a_virtual_role_is_listed_as_one() {
    let mut editor = Driver::open(SCENE);
    editor.scroll_to("Parents, rest poses");
    editor.click("Parents, rest poses");
    assert!(editor.shows("rig (virtual)"));
}
