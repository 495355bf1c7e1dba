//! Measures how the time and memory of loading grow from 100,000 to 1,000,000 keys.
//!
//! `cargo run --release -p spark-formats --example load_scaling`

use std::hint::black_box;
use std::io::ErrorKind;
use std::sync::LazyLock;
use std::time::Instant;

use serde_json::json;
use spark_formats::{Loaded, Loader, to_json};

const SIZES: [usize; 2] = [100_000, 1_000_000];
const ROUNDS: usize = 5;

/// A baked export of `keys` keys in all: each node has a position, a rotation and a scale at 30 frames a second.
fn glb(keys: usize, nodes: usize) -> Vec<u8> {
    let frames = keys / (3 * nodes);
    let (mut data, mut accessors, mut samplers, mut channels) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut accessor = |kind: &str, element: &dyn Fn(f32) -> Vec<f32>| {
        accessors.push(
            json!({ "bufferView": 0, "byteOffset": data.len(), "componentType": 5126, "count": frames, "type": kind }),
        );
        data.extend((0..frames).flat_map(|frame| element(frame as f32 / 30.0)).flat_map(f32::to_le_bytes));
        accessors.len() - 1
    };
    let times = accessor("SCALAR", &|time| vec![time]);
    for node in 0..nodes {
        let angle = |time: f32| time + node as f32;
        let outputs = [
            ("translation", accessor("VEC3", &|time| vec![angle(time).sin(), time, angle(time).cos()])),
            ("rotation", accessor("VEC4", &|time| vec![0.0, angle(time).sin(), 0.0, angle(time).cos()])),
            ("scale", accessor("VEC3", &|time| vec![2.0 + angle(time).sin(); 3])),
        ];
        for (path, output) in outputs {
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
            samplers.push(json!({ "input": times, "output": output }));
        }
    }
    let document = json!({
        "asset": { "version": "2.0" },
        "nodes": vec![json!({}); nodes],
        "animations": [{ "channels": channels, "samplers": samplers }],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": data.len() }],
        "buffers": [{ "byteLength": data.len() }],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |length: usize| (length as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + data.len()), word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(data.len()), b"BIN\0", &data].concat()
}

fn load(bytes: &[u8]) -> Loaded {
    Loader::new().load_bytes("crowd", bytes, |_| Err(ErrorKind::NotFound.into())).expect("a file that we made")
}

/// This thread's processor time where Linux tells it, else the time on the clock.
fn milliseconds() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let stats = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = stats.split(' ').next().and_then(|field| field.parse::<f64>().ok()).filter(|time| *time > 0.0);
    nanoseconds.map_or_else(|| START.elapsed().as_secs_f64() * 1e3, |time| time / 1e6)
}

fn measure(shape: &str, format: &str, files: [&[u8]; 2]) {
    // The sizes take turns, and each turn loads as many keys in all, so that a busy machine slows both alike.
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        for (size, bytes) in files.iter().enumerate() {
            let (loads, start) = (SIZES[1] / SIZES[size], milliseconds());
            // Kept until the clock is read, so that small loads cannot reuse memory that is already mapped.
            let loaded: Vec<_> = (0..loads).map(|_| black_box(load(bytes))).collect();
            best[size] = best[size].min((milliseconds() - start) / loads as f64);
            drop(loaded);
        }
    }
    let peak = files.map(|bytes| allocation_counter::measure(|| drop(load(bytes))).bytes_max as f64 / 1e6);
    let pair = |[small, large]: [f64; 2]| format!("{small:.1} | {large:.0} | {:.1}", large / small);
    println!("| {shape} | {format} | {:.0} | {} | {} |", files[1].len() as f64 / 1e6, pair(best), pair(peak));
}

fn main() {
    println!("| Growing | Format | File MB, 1M | ms, 100k | ms, 1M | Ratio | Peak MB, 100k | Peak MB, 1M | Ratio |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for (shape, nodes) in [("keys (1 role)", [1, 1]), ("roles (333 to 3,333)", [333, 3333])] {
        let glbs = [0, 1].map(|size| glb(SIZES[size], nodes[size]));
        let loaded = glbs.each_ref().map(|bytes| load(bytes));
        let jsons = loaded.each_ref().map(|loaded| to_json(loaded.draft()).into_bytes());
        let binaries = loaded.map(|loaded| loaded.sequence().to_bytes());
        for (format, files) in [("JSON", jsons), ("GLB", glbs), ("binary", binaries)] {
            measure(shape, format, [&files[0], &files[1]]);
        }
    }
}
