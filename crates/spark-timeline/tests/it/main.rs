//! Tests of the public API.

mod channels;
mod clocks;
mod generate;
mod playheads;
mod reference;
mod timelines;
mod windows;

fn fixture(name: &str) -> serde_json::Value {
    let path = format!("{}/tests/fixtures/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}
