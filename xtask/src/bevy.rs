//! The Bevy plugin, which is a workspace of its own.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};

use crate::{api, shell};

pub(crate) const FOLDER: &str = "integrations/bevy";
const CRATE: &str = "spark-bevy";
const FEATURES: [&str; 5] = ["animation", "audio", "gltf", "render", "ui"];

pub(crate) fn run(args: &[String]) -> Result<()> {
    match args.split_first() {
        None => check(),
        Some((flag, rest)) if flag == "--example" => shell::run(cargo("run", "--example harbour").args(rest)),
        Some((flag, rest)) if flag == "--frames" => shell::run(cargo("run", "--example frames --").args(rest)),
        Some((flag, [])) if flag == "--api" => api::record_listings(&[CRATE], &document()?),
        _ => bail!("usage: cargo xtask bevy [--api | --example [--release] | --frames FOLDER FRAME...]"),
    }
}

fn check() -> Result<()> {
    shell::run(shell::cargo("fmt --check --manifest-path").arg(format!("{FOLDER}/Cargo.toml")))?;
    shell::run(&mut cargo("clippy", "--all-targets -- -D warnings"))?;
    // With the tests' Bevy features, or each line would check half of Bevy again.
    for feature in FEATURES.into_iter().chain([""]) {
        shell::run(&mut cargo(
            "clippy",
            &format!("--lib --profile test --no-default-features --features={feature} -- -D warnings"),
        ))?;
    }
    api::compare_listings(&[CRATE], &document()?)?;
    shell::run(&mut cargo("test", ""))
}

/// Gives the folder of the pages.
fn document() -> Result<PathBuf> {
    shell::run(cargo("doc", "--no-deps --lib --examples").env("RUSTDOCFLAGS", "-D warnings"))?;
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(PathBuf::from(FOLDER).join("target"), PathBuf::from);
    Ok(shell::root().join(target).join("doc"))
}

/// Bevy's shader compiler asks for a newer Rust than it needs.
fn cargo(task: &str, args: &str) -> Command {
    shell::cargo(&format!("{task} --manifest-path {FOLDER}/Cargo.toml --locked --ignore-rust-version {args}"))
}
