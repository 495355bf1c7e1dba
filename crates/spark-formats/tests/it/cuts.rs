//! An include's `cuts`.

use serde_json::{Value as Json, json};
use spark_formats::{Error, Loaded};
use spark_sequencer::Value;

use crate::gltf_builder::{Gltf, node};
use crate::support::{check_outcome, load_all, position, property};

/// `include` names a file whose property `p` has these keys.
fn including(mut include: Json, keys: &[(f64, f32)]) -> Result<Loaded, Error> {
    let keys: Vec<_> = keys.iter().map(|(time, value)| json!({ "time": time, "value": value })).collect();
    let take = json!({ "tracks": [{ "type": "property", "target": "a", "property": "p", "keys": keys }] });
    include["file"] = "take".into();
    load_all(&[("main", json!({ "fps": 24, "include": [include] }).to_string()), ("take", take.to_string())])
}

#[track_caller]
fn check_values(loaded: &Loaded, expected: &[(f64, f32)]) {
    for (time, value) in expected {
        assert_eq!(property(loaded, "a", "p", *time), Value::Number(*value), "at {time}");
    }
}

#[test]
fn a_cut_is_in_the_included_files_time_and_steps_only_the_segment_that_ends_there() {
    let keys = [(2.0, 9.0), (0.0, 0.0), (3.0, 10.0), (1.0, 1.0)];
    let loaded = including(json!({ "start": 10, "cuts": ["48f"] }), &keys).unwrap();
    check_values(&loaded, &[(10.5, 0.5), (11.9, 1.0), (12.0, 9.0), (12.5, 9.5)]);
    assert_eq!(loaded.warnings(), []);
}

#[test]
fn a_cut_finds_the_nearest_key_within_a_millisecond() {
    let loaded = including(json!({ "cuts": ["25f"] }), &[(1.0, 1.0), (1.042, 20.0)]).unwrap();
    check_values(&loaded, &[(1.04, 1.0), (1.042, 20.0)]);
    let dense = including(json!({ "cuts": [1.0008] }), &[(0.0, 0.0), (1.0, 2.0), (1.0008, 9.0)]).unwrap();
    check_values(&dense, &[(0.5, 1.0), (1.0004, 2.0)]);
}

#[test]
fn a_cut_that_meets_no_key_is_pointed_out() {
    let outcome = including(json!({ "cuts": [0.5, 1] }), &[(0.0, 0.0), (1.0, 1.0)]);
    check_outcome(&outcome, &[(1, "warning...no key at 0.5s")]);
    check_outcome(&including(json!({ "cuts": 1 }), &[(0.0, 0.0)]), &[(1, "error...a list")]);
}

#[test]
fn a_cropped_segment_that_ends_at_a_cut_holds_its_first_value() {
    let mut gltf = Gltf::new(json!([{ "name": "a" }]));
    gltf.animate(node(0, "translation"), "LINEAR", &[-2.0, 2.0], "VEC3", &[1.0, 0.0, 0.0, 9.0, 0.0, 0.0]);
    let outer = json!({ "include": [{ "file": "inner", "cuts": [3] }] }).to_string().into_bytes();
    let inner = json!({ "include": [{ "file": "take", "start": 1 }] }).to_string().into_bytes();
    let loaded = load_all(&[("outer", outer), ("inner", inner), ("take", gltf.glb())]).unwrap();
    assert_eq!([0.0, 2.9, 3.0].map(|time| position(&loaded, "a", time)[0]), [1.0, 1.0, 9.0]);
}
