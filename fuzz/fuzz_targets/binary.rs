//! `.spark` files, behind their checksum.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spark_fuzz::open(&spark_fuzz::sealed(b"\x89SPARK\r\n", bytes), spark_formats::Loader::new());
});
