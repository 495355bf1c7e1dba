//! The guarantees' property tests, for much longer.

use anyhow::{Context, Result};

use crate::shell::{self, cargo};

/// How many tests share the cases.
const GUARANTEES: u64 = 6;

pub(crate) fn run(args: &[String]) -> Result<()> {
    let cases: u64 = args.first().map_or(Ok(1_000_000), |cases| cases.parse()).context("CASES must be a number")?;
    let mut test = cargo("test --profile soak --package spark-sequencer --test it guarantees::guarantee_");
    shell::run(test.env("SPARK_CASES", cases.div_ceil(GUARANTEES).to_string()))
}
