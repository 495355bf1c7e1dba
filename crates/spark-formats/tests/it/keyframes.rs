//! Keyframe JSON.

use serde_json::{Value as Json, json};
use spark_formats::{Format, Loader};
use spark_sequencer::*;

use crate::support::{check, check_outcome, content, draft, load, load_with, position};

fn animation(property: &str, keys: Json) -> Json {
    let keys = keys.as_array().unwrap().iter().map(|key| json!({ "frame": key[0], "value": key[1], "easing": key[2] }));
    json!({ "property": property, "keyframes": keys.collect::<Vec<_>>() })
}

#[test]
fn a_mesh_is_a_role_with_angles_in_radians_and_colours() {
    let spin = animation("rotation.y", json!([[60, std::f32::consts::TAU], [0, 0]]));
    let paint = animation("material.color", json!([[0, "#ff0000"], [30, 0x0000ff]]));
    let mesh =
        json!({ "id": "box", "geometry": { "type": "box" }, "position": [1, 2, 3], "animations": [spin, paint] });
    let loaded = load(json!({ "meshes": [mesh], "background": "black" }).to_string()).unwrap();
    let turned = TransformTrack::new("box").order(EulerOrder::Xyz).rotation(VectorKeys::y([(0.0, 0.0), (2.0, 360.0)]));
    let painted = PropertyTrack::new("box", "material.color")
        .key(0.0, Color::srgb(1.0, 0.0, 0.0))
        .key(1.0, Color::srgb(0.0, 0.0, 1.0));
    let role = Role::new("box").rest(Transform::at([1.0, 2.0, 3.0]));
    assert_eq!(*loaded.draft(), Draft::new("test").role(role).track("", turned).track("", painted));
    assert_eq!((loaded.format(), loaded.warnings()), (Format::Keyframes, &[][..]));
}

#[test]
fn a_loop_runs_from_frame_zero_and_is_endless_without_a_count() {
    let mut pulse = animation("glow", json!([[30, 1], [60, 2]]));
    pulse["loop"] = "repeat".into();
    let endless = draft(json!({ "animations": [pulse] }).to_string());
    let keys = Keys::from([(0.0, 1.0f32), (1.0, 1.0), (2.0, 2.0)]).after(Extend::Repeat);
    assert_eq!(endless, Draft::new("test").endless().track("", PropertyTrack::new("target", "glow").keys::<f32>(keys)));

    pulse["loopCount"] = 3.into();
    assert_eq!(
        load(json!({ "animations": [pulse] }).to_string()).unwrap().sequence().duration(),
        Some(Time::from_secs(6))
    );
}

#[test]
fn options_set_the_frame_rate_and_which_segment_an_easing_governs() {
    let text = json!({ "animations": [animation("p", json!([[0, 0], [25, 1, "easeIn"], [50, 0, "easeOutBounce"]]))] })
        .to_string();
    check(&text, &[(1, "warning...last key")]);
    let loaded =
        load_with(Loader::new().frame_rate(FrameRate::FPS_25).easing_ends_at_key(true), &[("a", text)]).unwrap();
    let keys = [
        Key::new(0.0, 0.0f32).easing(Easing::IN_QUAD),
        Key::new(1.0, 1.0).easing(Easing::OUT_BOUNCE),
        Key::new(2.0, 0.0),
    ];
    assert_eq!(content!(loaded.draft(), 0, Property), PropertyTrack::new("target", "p").keys::<f32>(keys));
    assert_eq!(loaded.warnings(), []);
}

#[test]
fn a_bezier_overrides_a_named_easing() {
    let mut rise = animation("p", json!([[0, 0, "easeIn"], [30, 1]]));
    rise["keyframes"][0]["bezier"] = json!({ "cp1": [0.4, 0], "cp2": [0.6, 1] });
    let read = draft(json!({ "animations": [rise] }).to_string());
    assert_eq!(content!(read, 0, Property).keys.keys[0].easing, Easing::cubic_bezier(0.4, 0.0, 0.6, 1.0).unwrap());
}

#[test]
fn a_camera_with_no_orientation_looks_at_the_origin() {
    let camera = json!({ "fov": 75, "position": [0, 2, 5], "animations": [animation("position.x", json!([[30, 4]]))] });
    let position = VectorKeys::axes([(1.0, 4.0)], Keys::constant(2.0), Keys::constant(5.0));
    let expected = CameraTrack::new().position(position).look_at(LookAt::point([0.0; 3])).fov(Keys::constant(75.0));
    assert_eq!(draft(json!({ "camera": camera }).to_string()), Draft::new("test").track("camera", expected));
}

#[test]
fn a_camera_with_angles_rides_a_role() {
    let camera = json!({ "position": [0, 2, 5], "animations": [animation("rotation", json!([[0, [0, 0, 0]]]))] });
    let read = draft(json!({ "camera": camera }).to_string());
    assert_eq!(content!(read, 0, Transform).position, Keys::constant([0.0, 2.0, 5.0]).into());
    assert_eq!(*content!(read, 1, Camera), CameraTrack::new().attach("camera"));
}

#[test]
fn animations_are_checked_strictly() {
    let text = r#"{ "meshes": [{ "id": "a", "animatons": [] },
        { "id": "b", "animations": [{ "property": "position.w", "keyframes": [] },
            { "property": "position", "keyframes": [
                { "frame": -1, "value": [0, 0, 0] },
                { "frame": 1, "value": 3 },
                { "frame": 2, "value": [0, 0, 0], "ease": "linear" }] }] },
        { "id": "a" }] }"#;
    let expected = [
        (1, "warning...\"animations\""),
        (2, "x, y and z"),
        (4, "negative"),
        (5, "list of 3"),
        (6, "\"easing\""),
        (7, "used twice"),
    ];
    check(text, &expected);
}

#[test]
fn a_standing_quaternion_turns_a_mesh_or_a_camera() {
    let turn = [0.0, 0.6, 0.0, 0.8];
    let read =
        draft(json!({ "meshes": [{ "id": "m", "quaternion": turn }], "camera": { "quaternion": turn } }).to_string());
    assert_eq!(read.roles[0].rest.rotation, turn);
    assert_eq!(content!(read, 0, Transform).quaternion, Keys::constant(turn));
    assert_eq!(*content!(read, 1, Camera), CameraTrack::new().attach("camera"));
}

#[test]
fn animation_that_is_passed_over_is_pointed_out() {
    let text = r#"{ "fps": 60, "frameRate": 30,
        "duration": 5,
        "camera": { "keys": [{ "time": 0, "position": [0, 1, 5] }] },
        "meshes": [{ "children": [{ "children": [{ "animations": [{}] }] }], "animations": [
            { "property": "position.x", "keyframes": [] },
            { "property": "position.x", "keyframes": [] },
            { "property": "position", "keyframes": [] },
            { "property": "position.y", "keyframes": [], "loopCount": 3 }] }] }"#;
    let expected = [
        (1, "warning...read at 30 a second...--frame-rate"),
        (2, "warning...\"duration\" is passed over"),
        (3, "warning...keys are passed over...\"tracks\""),
        (4, "warning...\"animations\" is passed over"),
        (5, "warning...drives \"position.x\" too"),
        (6, "warning...drives \"position\" too"),
        (8, "warning...does not loop"),
    ];
    check(text, &expected);
}

fn slide(more: Json) -> Json {
    let mut slide = animation("position.x", json!([[0, 0], [30, 8]]));
    slide.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({ "meshes": [{ "id": "a", "animations": [slide] }] })
}

fn template(scenes: Json) -> String {
    json!({ "name": "Demo", "output": { "fps": 60 }, "composition": { "scenes": scenes } }).to_string()
}

#[test]
fn a_loop_may_be_a_boolean_and_an_easing_may_be_the_animations() {
    let x_at = |more, time| position(&load(slide(more).to_string()).unwrap(), "a", time)[0];
    assert_eq!(x_at(json!({ "loop": true }), 1.25), 2.0);
    assert_eq!(x_at(json!({ "loop": false }), 1.25), 8.0);
    assert_eq!(x_at(json!({ "loop": false, "pingPong": true }), 1.25), 6.0);
    assert_eq!(x_at(json!({ "loop": true, "pingPong": false }), 1.25), 2.0);
    assert_eq!(x_at(json!({ "easing": "easeOutCubic" }), 0.5), 7.0);
    check(slide(json!({ "easing": "easeOutCubic" })).to_string(), &[]);
    let own = animation("position.x", json!([[0, 0, "linear"], [30, 8]]));
    assert_eq!(x_at(json!({ "easing": "easeOutCubic", "keyframes": own["keyframes"] }), 0.5), 4.0);
}

#[test]
fn auto_rotate_adds_radians_in_every_frame_to_the_standing_angles() {
    let mesh = json!({ "id": "a", "rotation": [0.5, 0.25, 0], "autoRotate": [0, 0.02, -0.01] });
    let text = json!({ "meshes": [mesh] }).to_string();
    let loaded = load_with(Loader::new().frame_rate(FrameRate::FPS_25), &[("a", text)]).unwrap();
    assert_eq!((loaded.sequence().duration(), loaded.warnings()), (None, &[][..]));
    let turned = loaded.sequence().sample(4.0).role("a").unwrap().transform.rotation.unwrap();
    let expected = Rotation::from_euler([0.5f32, 2.25, -1.0].map(f32::to_degrees), EulerOrder::Xyz);
    assert!(expected.angle_to(turned.into()) < 1e-3);

    let keyed = json!({ "autoRotate": [0.1, 0.1, 0], "animations": [animation("rotation.y", json!([[0, 1]]))] });
    let others = json!({ "meshes": [keyed, { "autoRotate": true }, { "autoRotate": [0, 0, 0] }] });
    check(others.to_string(), &[(1, "warning...about Y is passed over"), (1, "warning...radians a frame")]);
}

#[test]
fn a_template_has_its_scene_in_a_layer_and_its_own_rate_and_length() {
    let layers = json!([{ "props": { "text": "Hi" } }, { "children": [{ "props": slide(json!({ "loop": true })) }] }]);
    let text = template(json!([{ "startFrame": 0, "endFrame": 120, "layers": layers }]));
    let loaded = load(&text).unwrap();
    assert_eq!((loaded.format(), loaded.warnings()), (Format::Keyframes, &[][..]));
    assert_eq!((loaded.draft().fps, loaded.sequence().duration()), (FrameRate::FPS_60, Some(Time::from_secs(2))));
    assert_eq!(position(&loaded, "a", 0.25)[0], 4.0);
    let asked = load_with(Loader::new().frame_rate(FrameRate::FPS_24), &[("a", text)]);
    check_outcome(&asked, &[(1, "warning...states its own rate")]);
}

#[test]
fn a_templates_scenes_play_in_turn_each_from_its_own_frame_zero() {
    let mut first = slide(json!({}));
    first["camera"] = json!({ "position": [0, 0, 5] });
    let mut second = slide(json!({}));
    second["camera"] = json!({ "position": [0, 0, 9] });
    second["meshes"][0]["position"] = json!([0, 3, 0]);
    let loaded = load(template(json!([
        { "startFrame": 0, "endFrame": 60, "layers": [{ "props": first }] },
        { "startFrame": 60, "endFrame": 180, "layers": [{ "from": 30, "duration": -1, "props": second }] },
    ])))
    .unwrap();
    assert_eq!([0.25, 1.75].map(|time| position(&loaded, "a", time)), [[4.0, 0.0, 0.0], [4.0, 3.0, 0.0]]);
    assert_eq!([0.25, 1.75].map(|time| loaded.sequence().sample(time).camera.unwrap().position[2]), [5.0, 9.0]);
    assert_eq!((loaded.sequence().duration(), loaded.warnings()), (Some(Time::from_secs(3)), &[][..]));
}

#[test]
fn a_templates_other_motion_is_pointed_out() {
    let text = r#"{ "inputs": [{ "animationSpeed": 1 }], "composition": { "scenes": [{
        "transition": { "type": "fade" }, "layers": [
        { "props": { "text": "Hi" }, "animations": [{ "type": "entrance" }] },
        { "animations": [], "props": { "particles": [{}], "physics": { "enabled": false },
            "camera": { "autoRotate": [0, 1, 0] },
            "meshes": [{ "behaviors": [{ "type": "orbit" }], "animations": [
                { "effect": "bounce" },
                { "property": "p", "keyframes": [], "delay": 3 }] }] } }] }] } }"#;
    let expected = [
        (2, "warning...\"transition\""),
        (3, "warning...\"animations\""),
        (4, "warning...\"particles\""),
        (5, "warning...\"autoRotate\""),
        (6, "warning...\"behaviors\""),
        (7, "warning...no keyframes"),
        (8, "warning...\"delay\"...passed over"),
    ];
    check(text, &expected);
    check(template(json!([{ "layers": [] }])), &[(1, "warning...no 3D scene")]);
}
