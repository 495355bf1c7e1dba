//! What a file sizes may not fit in memory. That is an error, not an abort.

use std::fs::File;
use std::process::Command;

use serde_json::json;

use crate::support::{Folder, Run};

/// Runs the command with 128 MiB of address space.
fn cramped(folder: &Folder, line: &str) -> Run {
    let script = format!(r#"ulimit -v 131072 && exec "$0" {line}"#);
    Run::of(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_sparkcine")]).current_dir(folder.path("")))
}

/// One channel of `keys` keys, whose values are zeros that the file need not hold.
fn gltf(keys: usize, path: &str, width: usize) -> Folder {
    let (kind, count) = if width == 3 { ("VEC3", keys) } else { ("SCALAR", keys * width) };
    let scene = json!({
        "asset": { "version": "2.0" },
        "nodes": [{}],
        "buffers": [{ "uri": "s.bin", "byteLength": keys }],
        "bufferViews": [{ "buffer": 0, "byteLength": keys }],
        "accessors": [
            { "bufferView": 0, "componentType": 5121, "count": keys, "type": "SCALAR" },
            { "componentType": 5126, "count": count, "type": kind },
        ],
        "animations": [{
            "samplers": [{ "input": 0, "output": 1 }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }],
        }],
    });
    Folder::new().with("s.gltf", scene.to_string()).with("s.bin", vec![0; keys])
}

#[test]
fn the_numbers_and_keys_of_a_gltf_file() {
    for folder in [gltf(9000, "weights", 4096), gltf(2_000_000, "scale", 3)] {
        cramped(&folder, "check s.gltf").fails(1, "not enough memory");
    }
}

#[test]
fn a_file_itself_and_its_json() {
    let folder = Folder::new().with("s.json", format!("[{}]", "0,".repeat(12_000_000)));
    cramped(&folder, "check s.json").fails(1, "not enough memory");
    File::create(folder.path("s.json")).unwrap().set_len(200 << 20).unwrap();
    cramped(&folder, "check s.json").fails(1, "out of memory");
}

#[test]
fn the_pixels_of_a_tall_plot() {
    let scene = json!({ "tracks": vec![json!({ "type": "event" }); 1000] });
    let folder = Folder::new().with("s.json", scene.to_string());
    cramped(&folder, "plot s.json --scale 2 -o s.png").fails(1, "not enough memory");
}

#[test]
fn a_console_line_with_no_end() {
    let folder = Folder::new();
    File::create(folder.path("lines")).unwrap().set_len(200 << 20).unwrap();
    cramped(&folder, "console intro.json < lines").fails(1, "longer than 16 MiB");
}
