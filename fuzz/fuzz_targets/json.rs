//! Sequence JSON and keyframe JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spark_fuzz::open(bytes, spark_formats::Loader::new().easing_ends_at_key(bytes.len().is_multiple_of(2)));
});
