//! Which animations and scenes of a glTF file play.

use serde_json::{Value as Json, json};
use spark_formats::{Error, Loaded, Loader};

use crate::gltf_builder::{Gltf, node, pointer};
use crate::support::{check, check_outcome, load, load_all, load_with, position};

/// Idle, Walk and Leap put the hero at x = 1, 2 and 4. Wave moves the flag.
fn actions() -> Gltf {
    let mut gltf = Gltf::new(json!([{ "name": "hero" }, { "name": "flag" }]));
    for (index, (name, target)) in [("Idle", 0), ("Walk", 0), ("Wave", 1), ("Leap", 0)].into_iter().enumerate() {
        gltf.animate(node(target, "translation"), "LINEAR", &[0.0], "VEC3", &[index as f32 + 1.0; 3]);
        gltf.json["animations"][index]["name"] = name.into();
    }
    gltf
}

/// Each scene has a camera, and a Hero with a material. The second is the default.
fn two_scenes() -> Gltf {
    let mut gltf = Gltf::new(json!([
        { "name": "TestCam", "camera": 0 }, { "name": "Hero", "mesh": 0 },
        { "name": "Hero", "mesh": 1, "children": [3] }, { "name": "FinalCam", "camera": 0 },
    ]));
    gltf.json["scene"] = 1.into();
    gltf.json["scenes"] = json!([{ "name": "Test", "nodes": [0, 1] }, { "name": "Final", "nodes": [2] }]);
    gltf.json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1 } }]);
    gltf.json["meshes"] = json!([{ "primitives": [{ "material": 0 }] }, { "primitives": [{ "material": 1 }] }]);
    gltf.json["materials"] = json!([{ "name": "Grey" }, { "name": "Gold" }]);
    for index in [0, 1] {
        gltf.animate(node(index + 1, "translation"), "LINEAR", &[0.0], "VEC3", &[index as f32 + 1.0; 3]);
        gltf.animate(pointer(&format!("/materials/{index}/alphaCutoff")), "LINEAR", &[0.0], "SCALAR", &[0.5]);
    }
    gltf
}

fn including(mut include: Json, gltf: &Gltf) -> Result<Loaded, Error> {
    include["file"] = "take".into();
    load_all(&[("main", json!({ "include": [include] }).to_string().into_bytes()), ("take", gltf.glb())])
}

fn roles(loaded: &Loaded) -> Vec<&str> {
    let mut roles: Vec<_> = loaded.sequence().roles().collect();
    roles.sort_unstable();
    roles
}

fn live_camera(loaded: &Loaded) -> String {
    loaded.sequence().sample(0.0).camera.unwrap().name.unwrap().to_string()
}

#[test]
fn the_first_of_rivals_plays_with_those_that_have_none() {
    check(actions().glb(), &[(0, "warning...1 (\"Walk\"), 3 (\"Leap\") are left out...0 (\"Idle\")")]);
    let loaded = load(actions().glb()).unwrap();
    assert_eq!([position(&loaded, "hero", 0.0), position(&loaded, "flag", 0.0)], [[1.0; 3], [3.0; 3]]);
    assert_eq!(loaded.animations(), ["Idle", "Walk", "Wave", "Leap"]);
}

#[test]
fn an_animation_that_loses_one_value_is_left_out_whole() {
    let mut gltf = actions();
    let channels = gltf.json["animations"][1]["channels"].as_array_mut().unwrap();
    channels.insert(0, json!({ "sampler": 0, "target": node(1, "translation") }));
    assert_eq!(position(&load(gltf.glb()).unwrap(), "flag", 0.0), [3.0; 3]);
}

#[test]
fn a_list_plays_in_its_own_order() {
    let listed = |list: Json| including(json!({ "animation": list }), &actions());
    let both = listed(json!(["Walk", 2, "Walk"])).unwrap();
    assert_eq!([position(&both, "hero", 0.0), position(&both, "flag", 0.0)], [[2.0; 3], [3.0; 3]]);
    assert_eq!(both.warnings(), []);

    let rivals = listed(json!(["Leap", "Idle"]));
    check_outcome(&rivals, &[(1, "warning...(\"Idle\") is left out")]);
    assert_eq!(position(&rivals.unwrap(), "hero", 0.0), [4.0; 3]);

    let none = listed(json!([])).unwrap();
    assert_eq!((none.draft().roles.len(), none.draft().tracks.len(), none.warnings()), (2, 0, &[][..]));
    check_outcome(&listed(json!(["Walk", "Wav", 9])), &[(1, "did you mean \"Wave\""), (1, "no animation \"9\"")]);
    check_outcome(&listed(json!([true])), &[(1, "name or index")]);

    let by_loader = load_with(Loader::new().animations(["Walk", "2"]), &[("take", actions().glb())]).unwrap();
    assert_eq!(by_loader.draft().tracks, both.draft().tracks);
}

#[test]
fn the_default_scenes_first_camera_is_live_and_every_node_is_a_role() {
    let loaded = load(two_scenes().glb()).unwrap();
    assert_eq!(live_camera(&loaded), "FinalCam");
    assert_eq!(roles(&loaded), ["FinalCam", "Hero#1", "Hero#2", "TestCam", "material:Gold", "material:Grey"]);
}

#[test]
fn a_default_scene_or_a_visibility_that_means_nothing_gets_a_warning() {
    let mut gltf = two_scenes();
    gltf.json["scene"] = 2.into();
    gltf.json["nodes"][1]["extensions"] = json!({ "KHR_node_visibility": { "visible": "no" } });
    let loaded = load(gltf.glb()).unwrap();
    assert_eq!(live_camera(&loaded), "TestCam");
    let warnings = format!("{:?}", loaded.warnings());
    assert!(warnings.contains("no such scene") && warnings.contains("neither true nor false"), "{warnings}");
}

#[test]
fn a_picked_scene_is_read_alone() {
    let last = including(json!({ "scene": "Final" }), &two_scenes()).unwrap();
    assert_eq!(roles(&last), ["FinalCam", "Hero", "material:Gold"]);
    assert_eq!(position(&last, "Hero", 0.0), [2.0; 3]);

    let first = load_with(Loader::new().scene("0"), &[("take", two_scenes().glb())]).unwrap();
    assert_eq!(roles(&first), ["Hero", "TestCam", "material:Grey"]);
    assert_eq!(live_camera(&first), "TestCam");
    check_outcome(&including(json!({ "scene": "Finl" }), &two_scenes()), &[(1, "no scene...did you mean \"Final\"")]);
}

#[test]
fn clips_of_one_file_may_pick_different_scenes_and_other_kinds_have_none() {
    let clips = json!([{ "sequence": "take", "scene": 0 }, { "sequence": "take", "scene": 1 }]);
    let main = json!({ "tracks": [{ "type": "sequence", "clips": clips }] }).to_string().into_bytes();
    let loaded = load_all(&[("main", main.clone()), ("take", two_scenes().glb())]).unwrap();
    assert_eq!(roles(&loaded), ["FinalCam", "Hero", "TestCam", "material:Gold", "material:Grey"]);
    let refusal = (1, "error...only glTF has scenes");
    check_outcome(&load_all(&[("main", main), ("take", b"{}".to_vec())]), &[refusal, refusal]);
}
