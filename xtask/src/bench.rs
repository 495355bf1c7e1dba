//! Spark beside its peers. They live in a package outside the workspace, which does the work.

use anyhow::Result;

use crate::shell;

pub(crate) fn run(args: &[String]) -> Result<()> {
    shell::run(shell::cargo("run --release --manifest-path benches/peers/Cargo.toml --").args(args))
}
