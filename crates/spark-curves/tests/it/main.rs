//! Tests of the public API.

#![allow(clippy::disallowed_methods, reason = "the standard library is an independent answer")]

mod curves;
mod cuts;
mod easings;
mod generate;
mod paths;
mod properties;
mod reference;
mod sets;
mod time;
mod values;

fn fixture(name: &str) -> serde_json::Value {
    let path = format!("{}/tests/fixtures/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[track_caller]
fn assert_near<const N: usize>(got: [f32; N], want: [f32; N], tolerance: f32) {
    let near = got.iter().zip(want).all(|(got, want)| (got - want).abs() <= tolerance * want.abs().max(1.0));
    assert!(near, "expected {want:?}, got {got:?}");
}
