//! The project's own tasks. Run them with `cargo xtask TASK`.

mod api;
mod bench;
mod bevy;
mod blender;
mod ci;
mod cycles;
mod determinism;
mod pictures;
mod shell;
mod soak;
mod tidy;
mod web;

use std::process::ExitCode;

use anyhow::{Result, bail};

const USAGE: &str = "\
usage: cargo xtask TASK

  ci [--all]         formatting, clippy, rustdoc, tests and the layout rules; --all adds the editor, demo and device
  soak [CASES]       the playback guarantees over many more random cases (default 1000000 in all)
  pictures           draw the pictures in docs/images again
  bevy               the Bevy plugin's formatting, clippy, rustdoc and tests
  bevy --example     play the harbour in Bevy; --frames FOLDER FRAME... renders it with no window
  blender [TEST]     the add-on's tests, in Blender; a leading --bpy PYTHON uses PyPI's bpy instead
  blender --lint     ruff and mypy, on the add-on and the showcase
  blender --showcase build and export the harbour again; --pictures renders its picture
  web                build the npm package, check its types, lint it, and test it in Node and Chromium
  web --demo         build it, and serve its demo page
  web --pack         build it, and write the tarball that npm installs to target/; --bench races it against three.js
  api                record new public items in compat/api; bevy --api does so for the plugin
  bench [--check]    Spark beside its peers; --check fails if a target is missed, and names pick groups of rows
  bench --docs       the table of docs/performance.md, each row from the least favourable of three runs
  determinism        the output's hash on several platforms; names pick some, and --bless records a new hash
  tidy               only the layout rules";

fn main() -> ExitCode {
    dispatch().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn dispatch() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Some((task, args)) = args.split_first() else { bail!(USAGE) };
    match task.as_str() {
        "ci" => ci::run(args),
        "soak" => soak::run(args),
        "pictures" => pictures::run(),
        "bevy" => bevy::run(args),
        "blender" => blender::run(args),
        "web" => web::run(args),
        "api" => api::record(),
        "bench" => bench::run(args),
        "determinism" => determinism::run(args),
        "tidy" => tidy::run(),
        _ => bail!(USAGE),
    }
}
