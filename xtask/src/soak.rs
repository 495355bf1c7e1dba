//! The guarantees' property tests, for much longer, and the story example's in every frame.

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo};

const TESTS: &str = "test --profile soak --package spark-sequencer --test it guarantees::";
const STORY_TESTS: &str = "test --profile soak --package spark-examples --example story";

pub(crate) fn run(args: &[String]) -> Result<()> {
    let cases: u64 = args.first().map_or(Ok(1_000_000), |cases| cases.parse()).context("CASES must be a number")?;
    let list = shell::output(cargo(TESTS).args(["--", "--list"]))?;
    let tests = list.lines().filter(|line| line.ends_with(": test")).count() as u64;
    ensure!(tests > 0, "`cargo {TESTS}` names no test");
    shell::run(cargo(TESTS).env("SPARK_CASES", cases.div_ceil(tests).to_string()))?;
    shell::run(cargo(STORY_TESTS).env("SPARK_CASES", cases.to_string()))
}
