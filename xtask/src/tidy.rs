//! The layout rules of `ARCHITECTURE.md`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{bevy, cycles, shell};

const LONGEST_FILE: usize = 450;

/// Each published crate, and those of ours that it may depend on.
const CRATES: [(&str, &[&str]); 9] = [
    ("spark-curves", &[]),
    ("spark-timeline", &["spark-curves"]),
    ("spark-sequencer", &["spark-curves", "spark-timeline"]),
    ("spark-hecs-adapter", &["spark-curves", "spark-sequencer"]),
    ("spark-formats", &["spark-curves", "spark-timeline", "spark-sequencer"]),
    ("spark-kira", &["spark-sequencer"]),
    ("spark-preview", &["spark-curves", "spark-timeline", "spark-sequencer", "spark-formats", "spark-kira"]),
    ("spark-sequencer-cli", &["spark-curves", "spark-sequencer", "spark-formats", "spark-kira", "spark-preview"]),
    ("spark-editor", &["spark-curves", "spark-sequencer", "spark-formats", "spark-kira", "spark-preview"]),
];

/// All that the first three may depend on besides.
const CORE_DEPENDENCIES: [&str; 7] = ["crc32fast", "glam", "libm", "postcard", "serde", "smallvec", "wide"];

/// The modules of `spark-sequencer`. Each imports only from those before it.
const SEQUENCER_MODULES: [&str; 26] = [
    "value",
    "field",
    "standard",
    "camera",
    "ids",
    "index",
    "error",
    "draft",
    "wire",
    "pose",
    "presets",
    "sink",
    "sequence",
    "build",
    "eval",
    "cues",
    "query",
    "transport",
    "cast",
    "mixer",
    "playback",
    "engine",
    "snapshot",
    "player",
    "director",
    "console",
];

pub(crate) fn run() -> Result<()> {
    let mut faults = dependencies()?;
    let root = shell::root();
    for path in shell::files(&root, "rs")? {
        let (text, name) = (fs::read_to_string(&path)?, path.strip_prefix(&root)?);
        if text.lines().count() > LONGEST_FILE {
            faults.push(format!("{} has more than {LONGEST_FILE} lines", name.display()));
        }
        if let Ok(inside) = name.strip_prefix("crates/spark-sequencer/src") {
            faults.extend(upward_imports(inside, &text).map(|fault| format!("{}: {fault}", name.display())));
        }
    }
    faults.extend(import_cycles(&root)?);
    faults.extend(uncompiled_docs(&root)?);
    ensure!(faults.is_empty(), "the layout rules are broken:\n  {}", faults.join("\n  "));
    Ok(())
}

fn import_cycles(root: &Path) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    let folders = CRATES.map(|(name, _)| format!("crates/{name}"));
    for folder in folders.iter().map(String::as_str).chain([bevy::FOLDER]) {
        let src = format!("{folder}/src");
        for cycle in &cycles::in_crate(&root.join(&src))? {
            faults.push(format!("{src} has an import cycle: {cycle}"));
        }
    }
    Ok(faults)
}

/// The pages with Rust in them that no doctest includes.
fn uncompiled_docs(root: &Path) -> Result<Vec<String>> {
    let mut included = String::new();
    for file in ["compat/src/manual.rs", "crates/spark-kira/src/lib.rs", "integrations/bevy/src/lib.rs"] {
        included += &fs::read_to_string(root.join(file))?;
    }
    let mut faults = Vec::new();
    for path in shell::files(&root.join("docs"), "md")?.into_iter().chain([root.join("README.md")]) {
        let name = path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        if fs::read_to_string(&path)?.contains("```rust") && !included.contains(&format!("../../{name}\"")) {
            faults.push(format!("{name} has Rust examples, so compat/src/manual.rs must include it"));
        }
    }
    Ok(faults)
}

fn dependencies() -> Result<Vec<String>> {
    let (metadata, mut faults) = (shell::metadata()?, Vec::new());
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    for (place, (name, ours)) in CRATES.into_iter().enumerate() {
        let package =
            packages.iter().find(|package| package["name"] == name).with_context(|| format!("{name} is missing"))?;
        let needed =
            package["dependencies"].as_array().into_iter().flatten().filter(|dependency| dependency["kind"] != "dev");
        for dependency in needed.filter_map(|dependency| dependency["name"].as_str()) {
            if !may_depend(place, ours, dependency) {
                faults.push(format!("{name} must not depend on {dependency}"));
            }
        }
    }
    Ok(faults)
}

fn may_depend(place: usize, ours: &[&str], dependency: &str) -> bool {
    match dependency {
        _ if dependency.starts_with("spark-") => ours.contains(&dependency),
        _ if place < 3 => CORE_DEPENDENCIES.contains(&dependency),
        "hecs" => CRATES[place].0 == "spark-hecs-adapter",
        _ => !dependency.starts_with("bevy"),
    }
}

/// `file` is relative to the crate's `src`.
fn upward_imports<'a>(file: &Path, text: &'a str) -> impl Iterator<Item = String> + use<'a> {
    let place = |module: &str| SEQUENCER_MODULES.iter().position(|known| *known == module);
    let own = file.with_extension("").iter().next().and_then(|module| place(module.to_str()?));
    let unlisted =
        (own.is_none() && file != Path::new("lib.rs")).then(|| "its module is not in the code map".to_owned());
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let imports = code.flat_map(|line| line.split("crate::").skip(1)).filter_map(|path| path.split([':', ';']).next());
    let upward = imports.filter(move |module| place(module).is_none_or(|other| Some(other) > own));
    upward.map(|module| format!("it must not import crate::{module}")).chain(unlisted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_from_a_later_module_is_a_fault() {
        let faults = |text| upward_imports(Path::new("eval/rig.rs"), text).count();
        assert_eq!(faults("use crate::pose::Space;\nuse crate::eval::Frame;\n/// [`crate::Player`]"), 0);
        assert_eq!(faults("use crate::mixer::Mixer;"), 1);
        assert_eq!(faults("use crate::Player;"), 1);
        assert_eq!(faults("use crate::draft;"), 0);
    }

    #[test]
    fn only_the_adapter_knows_an_ecs_and_the_core_stays_small() {
        assert!(may_depend(3, CRATES[3].1, "hecs"));
        assert!(!may_depend(4, CRATES[4].1, "hecs"));
        assert!(!may_depend(2, CRATES[2].1, "serde_json"));
        assert!(!may_depend(1, CRATES[1].1, "spark-sequencer"));
    }
}
