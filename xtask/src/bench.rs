//! Spark beside its peers. They live in a package outside the workspace, which does the work.

use anyhow::Result;

use crate::shell;

pub(crate) fn run(args: &[String]) -> Result<()> {
    // bevy_tweening needs the `bevy` crate, which asks for a newer Rust than the parts that are used need.
    shell::run(
        shell::cargo("run --release --ignore-rust-version --manifest-path benches/peers/Cargo.toml --").args(args),
    )
}
