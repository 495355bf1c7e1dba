//! What glTF files become.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};

use serde_json::json;
use spark_formats::Loader;
use spark_sequencer::*;

use crate::gltf_builder::{Gltf, node, pointer};
use crate::support::{check, check_outcome, content, draft, fixture, load, load_all, load_with, position, property};

#[test]
fn nodes_become_roles_with_unique_names_parents_and_rest_poses() {
    let turned = [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 4, 5, 6, 1];
    let nodes = json!([{ "name": "twin", "children": [2] }, { "name": "twin", "matrix": turned }, { "scale": [1, 2, 3] }, { "name": "#2" }]);
    let roles = draft(Gltf::new(nodes).glb()).roles;
    assert_eq!(roles.iter().map(|role| &*role.name).collect::<Vec<_>>(), ["twin#0", "twin#1", "#2#2", "#2"]);
    assert_eq!(roles[1].rest, Transform::new([4.0, 5.0, 6.0], [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], [2.0; 3]));
    assert_eq!((roles[2].parent.as_deref(), roles[2].rest.scale), (Some("twin#0"), [1.0, 2.0, 3.0]));
}

#[test]
fn every_interpolation_becomes_keys_on_their_frames() {
    let mut gltf = Gltf::new(json!([{ "name": "a" }]));
    gltf.animate(node(0, "scale"), "STEP", &[1.0 / 24.0], "VEC3", &[1.0, 2.0, 3.0]);
    gltf.animate(node(0, "translation"), "CUBICSPLINE", &[1.0], "VEC3", &[1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 3.0, 3.0, 3.0]);
    gltf.animate(node(0, "weights"), "LINEAR", &[0.0, 1.0], "SCALAR", &[0.0, 0.25, 0.5, 1.0]);
    let read = draft(gltf.glb());
    let step = Key::new(Time::from_frames(1, FrameRate::FPS_24), [1.0, 2.0, 3.0]).interp(Interp::Step);
    let cubic = Key::new(1.0, [2.0; 3]).tangents([1.0; 3], [3.0; 3]).interp(Interp::Hermite);
    assert_eq!(*content!(read, 0, Transform), TransformTrack::new("a").scale([step]).position([cubic]));
    assert_eq!(
        content!(read, 1, Property),
        PropertyTrack::new("a", "weights").key(0.0, vec![0.0, 0.25]).key(1.0, vec![0.5, 1.0])
    );
    assert_eq!(read.fps, FrameRate::FPS_24);
}

#[test]
fn normalised_strided_and_sparse_accessors_are_decoded() {
    let mut gltf = Gltf::moving();
    gltf.animate(node(0, "rotation"), "LINEAR", &[0.0, 1.0], "VEC4", &[0.0; 8]);
    let bytes = gltf.view(&[0, 0, 0, 127, 9, 9, 9, 9, 0x80, 0, 0, 0]);
    gltf.json["bufferViews"][bytes]["byteStride"] = 8.into();
    gltf.json["accessors"][3] =
        json!({ "bufferView": bytes, "componentType": 5120, "normalized": true, "count": 2, "type": "VEC4" });
    let (indices, values) = (gltf.view(&[1, 0]), gltf.floats(&[7.0, 8.0, 9.0]));
    let sparse = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": 5123 }, "values": { "bufferView": values } });
    gltf.json["accessors"][1] = json!({ "componentType": 5126, "count": 2, "type": "VEC3", "sparse": sparse });

    let moved = TransformTrack::new("a").position([(0.0, [0.0; 3]), (1.0, [7.0, 8.0, 9.0])]);
    let expected = moved.quaternion([(0.0, [0.0, 0.0, 0.0, 1.0]), (1.0, [-1.0, 0.0, 0.0, 0.0])]);
    assert_eq!(*content!(draft(gltf.glb()), 0, Transform), expected);
}

#[test]
fn a_buffer_may_be_embedded_or_in_a_file_with_an_encoded_name() {
    let gltf = Gltf::moving();
    let percent: String = gltf.bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    for uri in ["data/b%C3%A5t%201.bin", "data/x/../båt 1.bin", &format!("data:,{percent}")] {
        let loaded = load_all(&[("dir/test.gltf", gltf.text(uri)), ("dir/data/båt 1.bin", gltf.bytes.clone())]);
        assert_eq!(*loaded.unwrap().draft(), draft(gltf.glb()));
    }
}

#[test]
fn cameras_ride_their_nodes_and_pointers_drive_their_lenses() {
    let mut gltf = Gltf::new(json!([{ "name": "eye", "camera": 0 }, { "name": "map", "camera": 1 }]));
    gltf.json["cameras"] = json!([
        { "type": "perspective", "perspective": { "yfov": FRAC_PI_2, "znear": 0.5, "aspectRatio": 1.7777777777777777 } },
        { "type": "orthographic", "orthographic": { "xmag": 9, "ymag": 3, "znear": 0, "zfar": 80 } },
    ]);
    gltf.animate(pointer("/cameras/0/perspective/yfov"), "LINEAR", &[0.0, 1.0], "SCALAR", &[FRAC_PI_2, FRAC_PI_4]);
    let mut eye = CameraTrack::new().attach("eye").fov([(0.0, 90.0), (1.0, 45.0)]);
    eye.near = Keys::constant(0.5);
    let mut map = CameraTrack::new().attach("map").ortho_height(Keys::constant(6.0)).planes(0.0, 80.0);
    map.aspect = Ratio::new(3, 1).ok();
    eye.aspect = Ratio::new(16, 9).ok();
    assert_eq!(draft(gltf.glb()).tracks, Draft::new("").track("eye", eye).track("map", map).tracks);
}

#[test]
fn pointers_become_properties() {
    let (red, light) = (Value::Color(Color::srgb(1.0, 0.0, 0.0)), "/extensions/KHR_lights_punctual/lights/0");
    let other = "/materials/0/normalTexture/extensions/KHR_texture_transform/offset";
    let cases: [(&str, _, &[f32], _, _, _); 9] = [
        (&format!("{light}/range"), "SCALAR", &[9.0], "lamp", "light.range", Value::Number(9.0)),
        (&format!("{light}/spot/innerConeAngle"), "SCALAR", &[0.5], "lamp", "light.innerConeAngle", Value::Number(0.5)),
        (&format!("{light}/spot/outerConeAngle"), "SCALAR", &[0.7], "lamp", "light.outerConeAngle", Value::Number(0.7)),
        (&format!("{light}/intensity"), "SCALAR", &[5.0], "lamp", "light.intensity", Value::Number(5.0)),
        (&format!("{light}/color"), "VEC3", &[1.0, 0.0, 0.0], "lamp", "light.color", red.clone()),
        ("/nodes/0/extensions/KHR_node_visibility/visible", "SCALAR", &[0.0], "lamp", "visible", Value::Bool(false)),
        (
            "/materials/0/pbrMetallicRoughness/baseColorFactor",
            "VEC4",
            &[1.0, 0.0, 0.0, 1.0],
            "material:Brass",
            "material.color",
            red,
        ),
        (other, "VEC2", &[1.0, 2.0], "material:Brass", other, Value::Vec2([1.0, 2.0])),
        ("/extras/wind", "SCALAR", &[3.0], "gltf", "/extras/wind", Value::Number(3.0)),
    ];
    for (path, kind, numbers, role, property, value) in cases {
        let mut gltf = Gltf::new(json!([{ "name": "lamp", "extensions": { "KHR_lights_punctual": { "light": 0 } } }]));
        gltf.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
        gltf.json["materials"] = json!([{ "name": "Brass" }]);
        gltf.animate(pointer(path), "STEP", &[0.0], kind, numbers);
        let track = content!(draft(gltf.glb()), 0, Property);
        assert_eq!((&*track.target, &*track.property, &track.keys.keys[0].value), (role, property, &value));
    }
}

#[test]
fn an_animation_is_picked_by_name_or_index() {
    let mut gltf = Gltf::moving();
    gltf.animate(pointer("/nodes/0/translation"), "LINEAR", &[5.0], "VEC3", &[0.0; 3]);
    (gltf.json["animations"][0]["name"], gltf.json["animations"][1]["name"]) = ("Walk".into(), "0".into());
    check(gltf.glb(), &[(0, "warning...1 (\"0\") is left out...0 (\"Walk\")...the position of \"a\"")]);

    let picked = |pick| load_with(Loader::new().animation(pick), &[("a", gltf.glb())]);
    let seconds = |loaded: spark_formats::Loaded| loaded.sequence().duration().unwrap().as_secs_f64();
    assert_eq!(["Walk", "0", "1"].map(|pick| seconds(picked(pick).unwrap())), [1.0, 1.0, 5.0]);
    check_outcome(&picked("walk"), &[(0, "no animation \"walk\"...did you mean \"Walk\"")]);

    let include = |pick| json!({ "include": [{ "file": "a", "animation": pick }] }).to_string().into_bytes();
    let included =
        [json!(0), json!("0")].map(|pick| seconds(load_all(&[("main", include(pick)), ("a", gltf.glb())]).unwrap()));
    assert_eq!(included, [1.0, 5.0]);
}

#[test]
fn what_does_not_concern_animation_is_never_touched() {
    let mut gltf = Gltf::moving();
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression", "KHR_texture_basisu"]);
    gltf.json["images"] = json!([{ "uri": "missing.png" }]);
    gltf.json["buffers"].as_array_mut().unwrap().push(json!({ "uri": "../missing.bin", "byteLength": 9 }));
    gltf.json["animations"][0]["channels"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "sampler": 0, "target": { "path": "scale" } }));
    check(gltf.glb(), &[]);
    assert_eq!(draft(gltf.glb()), draft(Gltf::moving().glb()));
}

#[test]
fn an_aspect_that_is_of_no_use_is_passed_over() {
    for aspect in [json!(0), json!("wide"), json!(1e30)] {
        let mut gltf = Gltf::new(json!([{ "camera": 0 }]));
        gltf.json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1, "aspectRatio": aspect } }]);
        check(gltf.glb(), &[(0, "warning...no usable aspect")]);
        assert_eq!(content!(draft(gltf.glb()), 0, Camera).aspect, None);
    }
}

#[test]
fn a_hidden_node_has_the_property_unless_a_channel_drives_it() {
    let visibility = |visible| json!({ "KHR_node_visibility": { "visible": visible } });
    let nodes = [("ghost", false), ("blink", false), ("plain", true)];
    let mut gltf =
        Gltf::new(nodes.map(|(name, shown)| json!({ "name": name, "extensions": visibility(shown) })).into());
    gltf.animate(pointer("/nodes/1/extensions/KHR_node_visibility/visible"), "STEP", &[0.0], "SCALAR", &[1.0]);
    let loaded = load(gltf.glb()).unwrap();
    assert_eq!(loaded.draft().tracks.len(), 2);
    assert_eq!(property(&loaded, "ghost", "visible", 0.0), Value::Bool(false));
    assert_eq!(property(&loaded, "blink", "visible", 0.0), Value::Bool(true));
}

#[test]
fn single_weights_with_their_own_times_and_interpolations_make_one_list() {
    let mut gltf = Gltf::new(json!([{ "name": "face", "mesh": 0 }]));
    gltf.json["meshes"] = json!([{ "weights": [0.25], "primitives": [{ "targets": [{}, {}, {}, {}, {}] }] }]);
    gltf.animate(pointer("/nodes/0/weights/1"), "LINEAR", &[0.0, 2.0], "SCALAR", &[0.0, 1.0]);
    gltf.animate(pointer("/nodes/0/weights/2"), "STEP", &[0.0, 1.0], "SCALAR", &[3.0, 5.0]);
    // The square of the time.
    gltf.animate(pointer("/nodes/0/weights/3"), "CUBICSPLINE", &[0.0, 4.0], "SCALAR", &[0.0, 0.0, 0.0, 8.0, 16.0, 8.0]);
    let loaded = load(gltf.glb()).unwrap();
    assert_eq!(loaded.warnings(), []);
    for (time, line, step) in [(0.5, 0.25, 3.0), (1.0, 0.5, 5.0), (1.5, 0.75, 5.0), (3.0, 1.0, 5.0)] {
        let square = (time * time) as f32;
        assert_eq!(property(&loaded, "face", "weights", time), Value::from(vec![0.25, line, step, square, 0.0]));
    }
}

#[test]
fn a_single_weight_overrides_the_list_in_its_own_animation_and_is_a_rival_of_it_in_another() {
    let mut gltf = Gltf::new(json!([{ "name": "face" }]));
    gltf.animate(node(0, "weights"), "LINEAR", &[0.0, 1.0], "SCALAR", &[0.0, 0.0, 1.0, 1.0]);
    gltf.animate(pointer("/nodes/0/weights/1"), "LINEAR", &[0.0], "SCALAR", &[7.0]);
    check(gltf.glb(), &[(0, "warning...left out...weight 1")]);
    gltf.join_animations();
    assert_eq!(property(&load(gltf.glb()).unwrap(), "face", "weights", 0.5), Value::from(vec![0.5, 7.0]));
}

#[test]
fn a_rate_is_recognised_from_rounded_times() {
    let rate_of = |times: Vec<f64>| {
        let times: Vec<_> = times.into_iter().map(|time| time as f32).collect();
        let mut gltf = Gltf::new(json!([{}]));
        gltf.animate(node(0, "weights"), "LINEAR", &times, "SCALAR", &times);
        draft(gltf.glb()).fps
    };
    for rate in ["24", "25", "30", "48", "50", "60", "24000/1001", "30000/1001", "60000/1001"] {
        let rate: FrameRate = rate.parse().unwrap();
        let times = || (0..200).map(|frame| f64::from(frame) / rate.as_f64());
        assert_eq!(rate_of(times().map(|time| (time * 1e6).round() / 1e6).collect()), rate);
        assert_eq!(rate_of(times().map(|time| (time * 1e3).round() / 1e3).collect()), rate);
        assert_eq!(rate_of(times().map(|time| (time * 1e3 + 1e-6).floor() / 1e3).collect()), rate);
    }
    assert_eq!(rate_of(vec![0.0, 0.007]), FrameRate::FPS_30);
}

/// gltfpack made both from a node that goes from the origin to (4, 2, -6) in 2 s, and turns a quarter about Y.
#[test]
fn meshopt_data_is_unpacked() {
    for name in ["meshopt-ext.glb", "meshopt-khr.glb"] {
        let loaded = Loader::new().load(fixture(name)).unwrap();
        assert_eq!(loaded.warnings(), []);
        let at = position(&loaded, "cart", 0.5);
        assert!(at.iter().zip([1.0, 0.5, -1.5]).all(|(read, true_value)| (read - true_value).abs() < 1e-3), "{at:?}");
        let turn = content!(loaded.draft(), 0, Transform).quaternion.keys.last().unwrap().value;
        assert!((turn[1] - FRAC_1_SQRT_2).abs() < 1e-3 && (turn[3] - FRAC_1_SQRT_2).abs() < 1e-3, "{turn:?}");
    }
}
