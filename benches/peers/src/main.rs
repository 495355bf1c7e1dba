//! Spark beside its peers, in one run. `cargo xtask bench` starts it, and `docs/performance.md` explains it.

mod bevy_player;
mod bevy_scene;
mod crowds;
mod cues;
mod curves;
mod easings;
mod growth;
mod memory;
mod race;
mod table;

use std::process::ExitCode;

use table::Table;

/// Why a comparison would mean nothing.
type Outcome = Result<(), String>;
type Group = (&'static str, fn(&mut Table) -> Outcome);

const GROUPS: [Group; 9] = [
    ("crowd", crowds::plain),
    ("variants", crowds::variants),
    ("players", crowds::players),
    ("scale", crowds::scale),
    ("cues", cues::run),
    ("curve", curves::run),
    ("easing", easings::run),
    ("memory", memory::run),
    ("growth", growth::run),
];

fn main() -> ExitCode {
    let (checks, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg == "--check");
    let names = GROUPS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("unknown argument {unknown:?}; expected --check, or any of {}", names.join(", "));
        return ExitCode::from(2);
    }
    let mut table = Table::start();
    for (_, run) in GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name)) {
        if let Err(problem) = run(&mut table) {
            eprintln!("error: {problem}");
            return ExitCode::FAILURE;
        }
    }
    if table.finish() || checks.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
