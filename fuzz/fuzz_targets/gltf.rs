//! glTF and GLB.

#![no_main]

use spark_formats::Loader;

/// Text, and after a zero the binary chunk, as a GLB. Lengths that fit let a change of size get past the container.
fn packed(bytes: &[u8]) -> Option<Vec<u8>> {
    let (json, binary) = bytes.split_at(bytes.iter().position(|byte| *byte == 0).filter(|_| bytes[0] == b'{')?);
    let (binary, word) = (&binary[1..], |length: usize| (length as u32).to_le_bytes());
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    Some([header.as_flattened(), json, &word(binary.len()), b"BIN\0", binary].concat())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = match bytes.len() % 5 {
        0 => Loader::new().animation("0"),
        1 => Loader::new().animations(["1", "0"]),
        2 => Loader::new().scene("0"),
        _ => Loader::new(),
    };
    spark_fuzz::open(packed(bytes).as_deref().unwrap_or(bytes), loader);
});
