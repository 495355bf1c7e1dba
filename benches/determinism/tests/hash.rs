//! This platform gives the bits that all others do.

#[test]
fn the_output_has_the_expected_hash() {
    assert_eq!(
        format!("{:016x}", spark_determinism::hash()),
        include_str!("../expected.txt").trim(),
        "if the output was meant to change, run `cargo xtask determinism --bless`"
    );
}
