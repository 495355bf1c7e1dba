//! Everything that must pass before a change lands.

use anyhow::{Result, bail};

use crate::shell::{self, cargo};
use crate::{api, tidy};

const CORE: [&str; 3] = ["spark-curves", "spark-timeline", "spark-sequencer"];

/// These take minutes to build, and need system libraries.
const WINDOWED: [&str; 2] = ["spark-editor", "spark-demo"];

pub(crate) fn run(args: &[String]) -> Result<()> {
    let selection = match args {
        [] => {
            let excluded = WINDOWED.map(|name| format!("--exclude {name}")).join(" ");
            format!("--workspace {excluded} {}", shell::portable_features(|name| !WINDOWED.contains(&name))?)
        }
        [all] if all == "--all" => "--workspace --all-features".to_owned(),
        _ => bail!("usage: cargo xtask ci [--all]"),
    };
    shell::run(&mut cargo("fmt --all --check"))?;
    tidy::run()?;
    shell::run(&mut cargo(&format!("clippy {selection} --locked --all-targets -- -D warnings")))?;
    for package in CORE {
        for features in ["", "--no-default-features"] {
            shell::run(&mut cargo(&format!("clippy --package {package} --locked {features} -- -D warnings")))?;
        }
    }
    shell::run(&mut cargo("clippy --package spark-kira --locked --no-default-features -- -D warnings"))?;
    api::document(&selection)?;
    api::compare()?;
    shell::run(&mut cargo(&format!("test {selection} --locked")))?;
    if args.is_empty() {
        return Ok(());
    }
    // It needs ffmpeg.
    shell::run(&mut cargo(&format!("test {selection} --locked --test it -- --ignored a_flash_and_a_beep")))
}
