//! glTF keys that are out of order, or before 0.

use serde_json::{Value as Json, json};
use spark_formats::{Error, Loaded};
use spark_sequencer::Rotation;

use crate::gltf_builder::{Gltf, node};
use crate::support::{check, check_outcome, load, load_all, position};

fn along_x(interpolation: &str, times: &[f32], xs: &[f32]) -> Gltf {
    let mut gltf = Gltf::new(json!([{ "name": "cart" }]));
    let values: Vec<_> = xs.iter().flat_map(|x| [*x, 0.0, 0.0]).collect();
    gltf.animate(node(0, "translation"), interpolation, times, "VEC3", &values);
    gltf.json["animations"][0]["name"] = "Roll".into();
    gltf
}

fn opened_by(sequence: Json, gltf: &Gltf) -> Result<Loaded, Error> {
    load_all(&[("main", sequence.to_string().into_bytes()), ("take", gltf.glb())])
}

fn xs<const N: usize>(loaded: Result<Loaded, Error>, times: [f64; N]) -> [f32; N] {
    let loaded = loaded.unwrap();
    times.map(|time| position(&loaded, "cart", time)[0])
}

#[test]
fn keys_are_sorted_with_their_values_and_tangents() {
    let linear = along_x("LINEAR", &[0.0, 1.0, 0.5], &[0.0, 5.0, 1.0]);
    check(linear.glb(), &[(0, "warning...\"Roll\"...\"cart\"...out of order")]);
    assert_eq!(xs(load(linear.glb()), [0.25, 0.75]), [0.5, 3.0]);
    let square = along_x("CUBICSPLINE", &[2.0, 0.0], &[4.0, 4.0, 4.0, 0.0, 0.0, 0.0]);
    assert_eq!(xs(load(square.glb()), [0.5, 1.0]), [0.25, 1.0]);
}

#[test]
fn cropping_keeps_the_curve_from_zero_on() {
    let line = along_x("LINEAR", &[-1.0, 3.0], &[0.0, 8.0]);
    check(line.glb(), &[(0, "warning...\"Roll\"...\"cart\"...before 0")]);
    assert_eq!(xs(load(line.glb()), [0.0, 1.0]), [2.0, 4.0]);
    assert_eq!(xs(load(along_x("STEP", &[-2.0, -1.0, 1.0], &[1.0, 2.0, 3.0]).glb()), [0.0, 1.0]), [2.0, 3.0]);
    assert_eq!(xs(load(along_x("LINEAR", &[-2.0, -1.0], &[1.0, 2.0]).glb()), [0.0]), [2.0]);
    assert_eq!(xs(load(along_x("LINEAR", &[-1.0, 0.0, 1.0], &[1.0, 2.0, 4.0]).glb()), [0.0, 0.5]), [2.0, 3.0]);
    // The cube of the time plus 1.
    let cube = along_x("CUBICSPLINE", &[-2.0, 2.0], &[3.0, -1.0, 3.0, 27.0, 27.0, 27.0]);
    assert_eq!(xs(load(cube.glb()), [0.0, 1.0]), [1.0, 8.0]);
}

#[test]
fn a_cropped_rotation_turns_as_the_whole_one_does() {
    let (from, to) = ([0.0, 0.0, 0.0, 1.0], [0.0, 0.8, 0.0, -0.6]);
    let tangent = [0.3, 0.1, -0.2, 0.0];
    for (interpolation, values) in
        [("LINEAR", [from, to].concat()), ("CUBICSPLINE", [tangent, from, tangent, tangent, to, tangent].concat())]
    {
        let [cropped, whole] = [[-1.0, 2.0], [0.0, 3.0]].map(|times| {
            let mut gltf = Gltf::new(json!([{ "name": "a" }]));
            gltf.animate(node(0, "rotation"), interpolation, &times, "VEC4", &values);
            load(gltf.glb()).unwrap().into_sequence()
        });
        for time in (0..40).map(|step| f64::from(step) * 0.05) {
            let [cropped, whole] = [cropped.sample(time), whole.sample(time + 1.0)]
                .map(|pose| Rotation::from(pose.role("a").unwrap().transform.rotation.unwrap()));
            assert!(cropped.angle_to(whole) < 0.01, "{interpolation} at {time}: {cropped:?}, {whole:?}");
        }
    }
}

#[test]
fn keys_are_cropped_after_an_includes_shift_but_not_after_a_clips() {
    let gltf = along_x("LINEAR", &[-1.0, 3.0], &[0.0, 8.0]);
    let included = |start| opened_by(json!({ "include": [{ "file": "take", "start": start }] }), &gltf);
    check_outcome(&included(1.0), &[]);
    assert_eq!(xs(included(1.0), [0.0, 1.0]), [0.0, 2.0]);
    check_outcome(&included(0.5), &[(0, "warning...-0.500s")]);
    assert_eq!(xs(included(0.5), [0.0]), [1.0]);
    assert_eq!(xs(included(-1.0), [0.0, 2.0]), [4.0, 8.0]);
    let clip = json!({ "tracks": [{ "type": "sequence", "clips": [{ "start": 1, "sequence": "take" }] }] });
    assert_eq!(xs(opened_by(clip, &gltf), [1.0]), [2.0]);
}

#[test]
fn what_stands_still_survives_an_early_start() {
    let mut gltf = Gltf::new(json!([{ "camera": 0, "extensions": { "KHR_node_visibility": { "visible": false } } }]));
    gltf.json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 1 } }]);
    check_outcome(&opened_by(json!({ "include": [{ "file": "take", "start": -2 }] }), &gltf), &[]);
}

#[test]
fn an_animation_has_one_warning_for_all_its_nodes() {
    let mut gltf = Gltf::new(json!([{ "name": "a" }, { "name": "b" }]));
    for (index, path) in [(0, "scale"), (0, "translation"), (1, "scale")] {
        gltf.animate(node(index, path), "LINEAR", &[-1.0], "VEC3", &[1.0; 3]);
    }
    gltf.join_animations();
    check(gltf.glb(), &[(0, "keys of \"a\", \"b\" before 0")]);
}
