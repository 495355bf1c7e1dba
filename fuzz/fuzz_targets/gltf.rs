//! glTF and GLB.

#![no_main]

use spark_formats::Loader;
use spark_fuzz::packed;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = match bytes.len() % 5 {
        0 => Loader::new().animation("0"),
        1 => Loader::new().animations(["1", "0"]),
        2 => Loader::new().scene("0"),
        _ => Loader::new(),
    };
    spark_fuzz::open(packed(bytes).as_deref().unwrap_or(bytes), loader);
});
