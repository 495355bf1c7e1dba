//! glTF files that are wrong.

use serde_json::{Value, json};
use spark_formats::Loader;

use crate::gltf_builder::{Gltf, node};
use crate::support::{check, check_outcome, load, load_all, load_with};

fn meshopt(count: u64, bytes: usize) -> Value {
    let view = json!({ "buffer": 0, "byteLength": bytes, "byteStride": 12, "count": count, "mode": "ATTRIBUTES" });
    json!({ "EXT_meshopt_compression": view })
}

#[test]
fn each_fault_is_named() {
    let cases: [(&str, &str, Value, &str); 16] = [
        ("/asset", "version", "1.0".into(), "only glTF 2"),
        ("/accessors/0", "count", 4_000_000_000u32.into(), "needs 16000000000 bytes"),
        ("/accessors/0", "bufferView", Value::Null, "no data for the times"),
        ("/accessors/1", "count", 1.into(), "2 times but 1 values"),
        ("/accessors/1", "type", "VEC2".into(), "has 3 numbers"),
        ("/accessors/1", "byteOffset", u64::MAX.into(), "but the view has 24"),
        ("/accessors/1", "bufferView", 9.into(), "no buffer view 9"),
        ("/bufferViews/1", "byteLength", 999.into(), "buffer of only 32"),
        ("/bufferViews/1", "byteStride", 4.into(), "stride of 4"),
        (
            "/bufferViews/1",
            "extensions",
            json!({ "EXT_other_compression": {} }),
            "compressed with EXT_other_compression",
        ),
        ("/bufferViews/1", "extensions", meshopt(2, 24), "cannot be unpacked as 2 elements of 12 bytes"),
        ("/bufferViews/1", "extensions", meshopt(2, 99), "buffer of only 32"),
        ("/bufferViews/1", "extensions", meshopt(u64::MAX, 24), "past the limit"),
        ("/buffers/0", "byteLength", 999.into(), "should have 999 bytes"),
        ("/animations/0/samplers/0", "interpolation", "CUBIC".into(), "did you mean \"CUBICSPLINE\""),
        ("/nodes/0", "children", json!([0]), "error"),
    ];
    for (object, field, value, words) in cases {
        let mut gltf = Gltf::moving();
        gltf.json.pointer_mut(object).unwrap()[field] = value;
        check(gltf.glb(), &[(0, words)]);
    }
}

#[test]
fn bad_times_and_values_are_named() {
    let cases = [([-1e30, 0.0], 0.0, "414 years"), ([0.0, 1.0], f32::NAN, "is NaN"), ([0.0, 1e30], 0.0, "414 years")];
    for (times, value, words) in cases {
        let mut gltf = Gltf::new(json!([{}]));
        gltf.animate(node(0, "scale"), "LINEAR", &times, "VEC3", &[value; 6]);
        check(gltf.glb(), &[(0, words)]);
    }
}

#[test]
fn a_fault_in_a_glb_is_placed_by_its_path() {
    let mut gltf = Gltf::moving();
    gltf.json["animations"][0]["samplers"][0]["input"] = 7.into();
    let expected = "error: there is no accessor 7: the file has 2\n --> test, at animations[0].samplers[0].input";
    assert_eq!(load(gltf.glb()).unwrap_err().to_string(), expected);
}

#[test]
fn every_truncation_of_a_glb_is_an_error() {
    let whole = Gltf::moving().glb();
    assert!((0..whole.len()).all(|length| load(&whole[..length]).is_err()));
}

#[test]
fn a_buffer_cannot_leave_its_folder_unless_allowed() {
    let gltf = Gltf::moving();
    let files = |uri| [("dir/a.gltf", gltf.text(uri)), ("b.bin", gltf.bytes.clone())];
    for uri in ["../b.bin", "%2e%2e/b.bin", "..\\b.bin", "x/../../b.bin", "/b.bin", "C:\\b.bin"] {
        check_outcome(&load_all(&files(uri)), &[(1, "outside this file's folder")]);
    }
    let trusting = || Loader::new().allow_outside_buffers(true);
    check_outcome(&load_with(trusting(), &files("../b.bin")), &[]);
    for uri in ["https://example.invalid/b.bin", "file:///b.bin", "//example.invalid/b.bin"] {
        check_outcome(&load_with(trusting(), &files(uri)), &[(1, "nothing is ever fetched")]);
    }
}

#[test]
#[cfg(unix)]
fn a_buffer_cannot_leave_its_folder_through_a_link() {
    let (gltf, root) = (Gltf::moving(), tempfile::tempdir().unwrap());
    let folder = root.path().join("model");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(root.path().join("outside.bin"), &gltf.bytes).unwrap();
    std::os::unix::fs::symlink("../outside.bin", folder.join("b.bin")).unwrap();
    std::fs::write(folder.join("a.gltf"), gltf.text("b.bin")).unwrap();
    check_outcome(&Loader::new().load(folder.join("a.gltf")), &[(1, "outside this file's folder")]);
}
