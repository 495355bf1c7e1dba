//! The project's own tasks. Run them with `cargo xtask TASK`.

mod api;
mod ci;
mod pictures;
mod shell;
mod soak;
mod tidy;

use std::process::ExitCode;

use anyhow::{Result, bail};

const USAGE: &str = "\
usage: cargo xtask TASK

  ci [--all]         formatting, clippy, rustdoc, tests and the layout rules; --all adds the editor and the demo
  soak [CASES]       the playback guarantees over many more random cases (default 1000000 in all)
  pictures           draw the pictures in docs/images again

  api                record new public items in compat/api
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

        "api" => api::record(),
        "tidy" => tidy::run(),
        _ => bail!(USAGE),
    }
}
