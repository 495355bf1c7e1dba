//! SRT and WebVTT, in any encoding.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spark_fuzz::open(bytes, spark_formats::Loader::new()));
