//! The models that a file names for its set, roles and prefabs, and what stands in for those that cannot be read.

use std::fs;

use serde_json::{Value, json};
use spark_formats::Loader;
use spark_preview::{Canvas, Drawing, Labels, Library, Rgba, Stamp};

use crate::gltf::Gltf;
use crate::pixels::{BLUE, GREEN, RED, assert_bounds_near, bounds, bounds_of, pixel, words};
use crate::props::{textured, unlit, with};
use crate::scene::{Scene, camera};

/// A square of two units, which stands on the origin.
fn figure(color: Rgba) -> Gltf {
    let mut model = Gltf::new();
    model.card("Body", [-1.0, 0.0, 1.0, 2.0], 0.0, unlit(color));
    model
}

fn role_bounds(drawing: &Drawing, role: &str) -> Option<[usize; 4]> {
    bounds_of(drawing, |place| drawing.role_at(place.map(|part| part as f32 + 0.5)) == Some(role))
}

/// A hero at x = 3, whose model is `file`.
fn hero(file: Vec<u8>, tracks: &[Value]) -> Scene {
    let sequence = json!({
        "duration": 9,
        "preview": { "models": { "hero": "hero.glb" } },
        "roles": { "hero": { "position": [3, 0, 0] } },
        "tracks": ([&[camera()], tracks].concat()),
    });
    Scene::new(sequence, &[("hero.glb", file)])
}

#[track_caller]
fn assert_warns(scene: &Scene, words: &[&str]) {
    let [warning] = &scene.warnings[..] else { panic!("expected one warning: {:#?}", scene.warnings) };
    assert!(warning.starts_with("warning") && words.iter().all(|word| warning.contains(word)), "{warning}");
}

#[test]
fn a_set_is_drawn_and_its_nodes_follow_the_roles_of_their_names() {
    let mut set = figure(GREEN);
    let door = set.card("Door", [0.0, 0.0, 1.0, 2.0], 0.0, unlit(RED));
    set.json["nodes"][door]["translation"] = json!([4, 0, 0]);
    let rise = json!([{ "time": 0, "value": [4, 0, 0] }, { "time": 1, "value": [4, 3, 0] }]);
    let lift = json!({ "type": "transform", "target": "Door", "position": rise });
    let scene =
        Scene::new(json!({ "preview": { "set": "set.glb" }, "tracks": [camera(), lift] }), &[("set.glb", set.glb())]);
    let drawing = scene.draw(1.0);
    assert_eq!([GREEN, RED].map(|color| bounds(&drawing, color)), [Some([90, 80, 110, 100]), Some([140, 50, 150, 70])]);
    assert_eq!(words(&drawing.shapes), [""; 0]);
}

#[test]
fn a_set_shows_its_default_scene_or_the_one_that_is_picked() {
    let mut set = figure(RED);
    set.card("Moon", [3.0, 3.0, 4.0, 4.0], 0.0, unlit(BLUE));
    set.json["scenes"] = json!([{ "name": "Day", "nodes": [0] }, { "name": "Night", "nodes": [1] }]);
    set.json["scene"] = 1.into();
    for (pick, is_day) in [(json!({}), false), (json!({ "scene": "Day" }), true), (json!({ "scene": 0 }), true)] {
        let sequence = json!({ "preview": with(pick.clone(), json!({ "set": "set.glb" })), "tracks": [camera()] });
        let drawing = Scene::new(sequence, &[("set.glb", set.glb())]).draw(0.0);
        assert_eq!([RED, BLUE].map(|color| bounds(&drawing, color).is_some()), [is_day, !is_day], "{pick}");
    }
}

#[test]
fn a_model_takes_the_place_of_its_roles_stand_in() {
    let drawing = hero(figure(RED).glb(), &[]).draw(0.0);
    assert_eq!(bounds(&drawing, RED), Some([120, 80, 140, 100]));
    assert_eq!(role_bounds(&drawing, "hero"), Some([120, 80, 140, 100]));
    assert_eq!(words(&drawing.shapes), [""; 0]);
}

#[test]
fn a_prefabs_model_is_on_each_of_its_roles_while_that_exists() {
    let spawned = |x: i32, prefab, start: u8| {
        let spawn = json!({ "prefab": prefab, "start": start, "end": 3 });
        json!({ "position": [x, 0, 0], "spawn": spawn })
    };
    let sequence = json!({
        "duration": 4,
        "preview": { "prefabs": { "npc/guard": "guard.glb" } },
        "roles": {
            "left": spawned(-4, "npc/guard", 1),
            "right": spawned(4, "npc/guard", 2),
            "cat": spawned(0, "cat.glb", 2),
        },
        "tracks": [camera()],
    });
    let scene = Scene::new(sequence, &[("guard.glb", figure(RED).glb()), ("cat.glb", figure(BLUE).glb())]);
    let guards = [0.5, 1.5, 2.5, 3.5].map(|time| bounds(&scene.draw(time), RED));
    assert_eq!(guards, [None, Some([50, 80, 70, 100]), Some([50, 80, 150, 100]), None]);
    assert_eq!(bounds(&scene.draw(2.5), BLUE), Some([90, 80, 110, 100]), "a prefab that is named after its file");
}

/// Its clip `Jump` lifts it by 4 units in a second, and `Slide` takes it as far to the left.
fn acrobat() -> Vec<u8> {
    let mut model = figure(RED);
    model.animate("Jump", &[(0, "translation", [[0.0; 3], [0.0, 4.0, 0.0]])]);
    model.animate("Slide", &[(0, "translation", [[0.0; 3], [-4.0, 0.0, 0.0]])]);
    model.glb()
}

fn playing(clips: Value) -> Scene {
    hero(acrobat(), &[json!({ "type": "clip", "target": "hero", "clips": clips })])
}

#[test]
fn a_clip_track_plays_its_models_animation_at_its_offset_and_rate_and_repeats_it() {
    let scene = playing(json!([{ "start": 1, "end": 5, "clip": "Jump", "offset": 0.25, "rate": 0.5 }]));
    // The clip's own time is 0.25 + (t - 1) / 2, less whole seconds.
    for (time, lift) in [(0.5, 0), (1.0, 10), (2.0, 30), (3.5, 20), (6.0, 0)] {
        assert_eq!(bounds(&scene.draw(time), RED), Some([120, 80 - lift, 140, 100 - lift]), "at {time}");
    }
}

#[test]
fn clips_that_overlap_are_mixed_by_their_weights() {
    let scene = playing(json!([
        { "start": 0, "end": 3, "clip": "Jump", "blendOut": 1 },
        { "start": 2, "end": 5, "clip": "Slide", "blendIn": 1 },
    ]));
    // Each is half-way through, and has half the weight.
    assert_eq!(bounds(&scene.draw(2.5), RED), Some([110, 70, 130, 90]));
}

#[test]
fn a_clip_that_the_model_lacks_is_a_warning_that_lists_its_animations() {
    let scene = playing(json!([{ "start": 0, "end": 2, "clip": "Fly" }]));
    assert_warns(&scene, &["\"Fly\"", "\"Jump\"", "hero.glb"]);
    assert_eq!(bounds(&scene.draw(0.5), RED), Some([120, 80, 140, 100]));
}

#[test]
fn a_model_for_no_role_is_a_warning() {
    let sequence = json!({ "preview": { "models": { "heor": "hero.glb" } }, "tracks": [camera()] });
    assert_warns(&Scene::new(sequence, &[("hero.glb", acrobat())]), &["\"heor\"", "no such role"]);
}

#[test]
fn a_model_that_cannot_be_read_is_a_warning_and_its_role_keeps_its_stand_in() {
    let bare = json!({ "roles": { "hero": { "position": [3, 0, 0] } }, "tracks": [camera()] });
    let stand_in = Scene::new(bare.clone(), &[]).draw(0.0);
    assert_eq!(words(&stand_in.shapes), ["hero"]);

    let missing = Scene::new(with(bare, json!({ "preview": { "models": { "hero": "hero.glb" } } })), &[]);
    for scene in [missing, hero(b"not a model".into(), &[]), hero(acrobat()[..100].into(), &[])] {
        assert_warns(&scene, &["hero.glb"]);
        assert!(scene.draw(0.0).shapes == stand_in.shapes);
    }
}

#[test]
fn a_mesh_that_cannot_be_read_is_a_warning_and_a_box_of_its_stated_size() {
    let damages: [fn(&mut Gltf); 3] = [
        |model| model.primitive(0)["indices"] = model.indices(&[0, 1, 4]).into(),
        |model| model.json["bufferViews"][0]["byteLength"] = 8.into(),
        |model| model.json["accessors"][0]["type"] = "VEC2".into(),
    ];
    for damage in damages {
        let mut model = figure(RED);
        model.card("Sound", [3.0, 0.0, 4.0, 1.0], 0.0, unlit(GREEN));
        damage(&mut model);
        let scene = Scene::with_tracks(&model, &[camera()]);
        assert_warns(&scene, &["model.glb"]);
        let drawing = scene.draw(0.0);
        assert_eq!(role_bounds(&drawing, "Body"), Some([90, 80, 110, 100]));
        assert_eq!([RED, GREEN].map(|color| bounds(&drawing, color)), [None, Some([130, 90, 140, 100])]);
    }
}

#[test]
fn a_texture_that_cannot_be_read_is_a_warning_and_leaves_the_plain_colour() {
    let damages: [fn(&mut Gltf) -> Value; 2] = [
        |model| json!({ "bufferView": model.view(b"\x89PNG\r\n\x1a\nrubbish"), "mimeType": "image/png" }),
        |_| json!({ "uri": "lost.png" }),
    ];
    for damage in damages {
        let mut model = figure(RED);
        model.json["materials"][0] = textured(model.texture(&[BLUE], json!({})));
        model.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 1, 0, 1]);
        model.json["images"][0] = damage(&mut model);
        let scene = Scene::with_tracks(&model, &[camera()]);
        assert_warns(&scene, &["model.glb"]);
        assert_eq!(bounds(&scene.draw(0.0), GREEN), Some([90, 80, 110, 100]));
    }
}

/// A figure two metres tall, in centimetres under an armature scaled by 0.01, as Mixamo's are.
fn rig_in_centimetres() -> Gltf {
    let mut model = Gltf::new();
    let body = model.card("Body", [-50.0, 0.0, 50.0, 200.0], 0.0, unlit(RED));
    let head = model.add("nodes", json!({ "name": "Head", "translation": [0, 70, 0] }));
    let hips = model.add("nodes", json!({ "name": "Hips", "translation": [0, 100, 0], "children": [head] }));
    model.add("nodes", json!({ "name": "Armature", "scale": [0.01, 0.01, 0.01], "children": [hips, body] }));
    model.skin(body, [(hips, [0.0, 100.0, 0.0]), (head, [0.0, 170.0, 0.0])], [0.0, 0.0, 1.0, 1.0]);
    model.animate("Stretch", &[(head, "translation", [[0.0, 70.0, 0.0], [0.0, 170.0, 0.0]])]);
    model
}

#[test]
fn bones_are_named_only_when_all_labels_are_asked_for() {
    let mut scene = Scene::of(&rig_in_centimetres());
    assert_eq!(words(&scene.draw(0.0).shapes), [""; 0]);
    assert_eq!(["Head", "Armature"].map(|role| scene.stagehand.skeleton_of(role)), [Some("Armature"), None]);
    scene.stagehand = scene.stagehand.labels(Labels::All);
    // Large enough that every label has room.
    let drawing = scene.draw_on(0.0, Canvas::new([800.0; 2]));
    assert!(["Hips", "Head"].iter().all(|bone| words(&drawing.shapes).contains(bone)), "{:?}", words(&drawing.shapes));
}

#[test]
fn a_rig_scaled_to_a_hundredth_is_its_own_size_beside_a_stand_in() {
    let prop = json!({ "type": "transform", "target": "crate", "position": [5, 0, 0] });
    let scene = Scene::with_tracks(&rig_in_centimetres(), &[camera(), prop]);
    assert_eq!(
        [0.0, 1.0].map(|time| bounds(&scene.draw(time), RED)),
        [Some([95, 80, 105, 100]), Some([95, 70, 105, 100])]
    );
    // A cube of one unit: its left side starts at 4.5 / 10.5, and its front ends at 5.5 / 9.5.
    assert_bounds_near(role_bounds(&scene.draw(0.0), "crate"), [143, 95, 158, 105], 1);
}

#[test]
fn such_a_rig_with_no_mesh_does_not_fill_the_picture_with_stand_ins() {
    let mut model = rig_in_centimetres();
    model.json["nodes"][0] = json!({ "name": "Body" });
    let drawing = Scene::of(&model).draw(0.0);
    let is_covered = |place: [usize; 2]| drawing.role_at(place.map(|part| part as f32 + 0.5)).is_some();
    // They reach from the feet to the head, give or take half a stand-in.
    assert_bounds_near(bounds_of(&drawing, is_covered), [100, 83, 100, 100], 6);
    assert_ne!(pixel(&drawing, [100, 98]), pixel(&drawing, [10, 10]));
    assert!(!words(&drawing.shapes).contains(&"Head"));
}

#[test]
fn a_library_reads_a_model_again_once_it_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let [sequence, set] = ["scene.json", "set.glb"].map(|name| folder.path().join(name));
    fs::write(&sequence, json!({ "preview": { "set": "set.glb" }, "tracks": [] }).to_string()).unwrap();
    let loader = Loader::new();
    let loaded = loader.load(&sequence).unwrap();
    let mut library = Library::default();
    let before = library.scenery(&loader, &loaded);
    assert_eq!((before.warnings.len(), &before.files[..]), (1, &[(set.clone(), Stamp::of(&set))][..]));

    fs::write(&set, acrobat()).unwrap();
    let after = library.scenery(&loader, &loaded);
    assert_eq!((after.warnings.len(), Vec::from_iter(after.animations())), (0, vec!["Jump", "Slide"]));
}
