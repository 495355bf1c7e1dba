use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs `test` on 400 seeded cases, or on `SPARK_CASES`. `SPARK_SHRINKS` limits the shrinking of a failure.
pub(crate) fn run<S: Strategy>(seed: u64, strategy: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let cases = std::env::var("SPARK_CASES").map_or(400, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: std::env::var("SPARK_SHRINKS").map_or(4000, |shrinks| shrinks.parse().unwrap()),
        max_global_rejects: cases / 5,
        ..Config::default()
    };
    if let Err(error) = TestRunner::new(config).run(&strategy, test) {
        panic!("{error}");
    }
}

/// A list that shrinks only by getting shorter.
pub(crate) fn seeds(count: Range<usize>) -> impl Strategy<Value = Vec<u64>> {
    vec(any::<u64>().no_shrink(), count)
}
