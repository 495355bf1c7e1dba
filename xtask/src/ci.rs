//! Everything that must pass before a change lands.

use anyhow::{Result, bail};

use crate::shell::{self, cargo};
use crate::{api, tidy};

const CORE: [&str; 3] = ["spark-curves", "spark-timeline", "spark-sequencer"];

pub(crate) fn run(args: &[String]) -> Result<()> {
    // The editor and the demo take minutes to build, and the demo needs system libraries.
    let packages = match args {
        [] => "--workspace --exclude spark-editor --exclude spark-demo",
        [all] if all == "--all" => "--workspace",
        _ => bail!("usage: cargo xtask ci [--all]"),
    };
    shell::run(&mut cargo("fmt --all --check"))?;
    tidy::run()?;
    shell::run(&mut cargo(&format!("clippy {packages} --locked --all-targets --all-features -- -D warnings")))?;
    for package in CORE {
        for features in ["", "--no-default-features"] {
            shell::run(&mut cargo(&format!("clippy --package {package} --locked {features} -- -D warnings")))?;
        }
    }
    api::document(packages)?;
    api::compare()?;
    shell::run(&mut cargo(&format!("test {packages} --locked --all-features")))
}
