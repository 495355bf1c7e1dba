//! Exports the hash, for `run-wasm.mjs` to print.

/// The hash.
#[expect(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn spark_hash() -> u64 {
    spark_determinism::hash()
}
