//! Spark beside its peers, in one run. `cargo xtask bench` starts it, and `docs/performance.md` explains it.

mod bevy_player;
mod bevy_scene;
mod bevy_tweens;
mod crowds;
mod cues;
mod curves;
mod docs;
mod easings;
mod everyday;
mod glow;
mod growth;
mod memory;
mod race;
mod row;
mod table;
mod whole_frame;

use std::process::ExitCode;

use table::{Style, Table};

/// Why a comparison would mean nothing.
type Outcome = Result<(), String>;
type Group = (&'static str, fn(&mut Table) -> Outcome);

const GROUPS: [Group; 12] = [
    ("crowd", crowds::plain),
    ("variants", crowds::variants),
    ("everyday", everyday::beside_linear),
    ("bevy", everyday::beside_bevy),
    ("players", crowds::players),
    ("plugin", crowds::plugin),
    ("scale", crowds::scale),
    ("cues", cues::run),
    ("curve", curves::run),
    ("easing", easings::run),
    ("memory", memory::run),
    ("growth", growth::run),
];

fn main() -> ExitCode {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg.starts_with("--"));
    let names = GROUPS.map(|(name, _)| name);
    let usage = || {
        eprintln!("expected at most one of --check, --docs and --json, and any of {}", names.join(", "));
        ExitCode::from(2)
    };
    if wanted.iter().any(|name| !names.contains(&name.as_str())) {
        return usage();
    }
    let flag = flags.concat();
    let mut table = match flag.as_str() {
        "" | "--check" => Table::start(Style::Markdown),
        "--json" => Table::start(Style::Json),
        "--docs" => return docs::print(&wanted).map_or_else(fail, |()| ExitCode::SUCCESS),
        _ => return usage(),
    };
    for (_, run) in GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name)) {
        if let Err(problem) = run(&mut table) {
            return fail(problem);
        }
    }
    let all_met = table.finish();
    if all_met || flag != "--check" { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn fail(problem: impl std::fmt::Display) -> ExitCode {
    eprintln!("error: {problem}");
    ExitCode::FAILURE
}
