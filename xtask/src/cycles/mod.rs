//! Finds import cycles among the files of a crate.
//!
//! A file imports another if it names an item that the other defines, directly or through re-exports. Declaring a
//! module or re-exporting from it is not an import, so a `mod.rs` that does nothing else is in no cycle.

mod modules;
mod resolve;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::{fmt, fs};

use anyhow::Result;

use crate::shell;

/// For each file, the files that it imports, each with one path that shows it.
type Imports<'a> = BTreeMap<&'a str, BTreeMap<&'a str, String>>;

/// Files that each import the next, as the last does the first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cycle(Vec<Import>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Import {
    file: String,
    /// What it takes from the next file.
    path: String,
}

impl Cycle {
    /// Relative to the crate's `src`.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|import| import.file.as_str())
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Import { file, path } in &self.0 {
            write!(f, "{file} ({path}) -> ")?;
        }
        f.write_str(self.files().next().unwrap_or_default())
    }
}

/// The shortest cycle through each file beneath `src` that is in one.
pub(crate) fn in_crate(src: &Path) -> Result<BTreeSet<Cycle>> {
    let mut sources = Vec::new();
    for path in shell::files(src, "rs")? {
        let file = path.strip_prefix(src)?.to_string_lossy().replace('\\', "/");
        // Beside a library, the program is a crate of its own.
        if file != "main.rs" || !src.join("lib.rs").exists() {
            sources.push((file, fs::read_to_string(&path)?));
        }
    }
    in_sources(&sources)
}

fn in_sources(sources: &[(String, String)]) -> Result<BTreeSet<Cycle>> {
    let modules = modules::parse(sources)?;
    let mut imports = Imports::new();
    for (name, module) in &modules {
        for path in &module.mentioned {
            if let Some(other) = resolve::defining_file(&modules, name, path).filter(|other| *other != module.file) {
                imports.entry(&module.file).or_default().entry(other).or_insert_with(|| path.join("::"));
            }
        }
    }
    Ok(imports.keys().filter_map(|file| shortest_cycle(&imports, file)).collect())
}

/// A breadth-first search from `start` back to itself.
fn shortest_cycle(imports: &Imports<'_>, start: &str) -> Option<Cycle> {
    let mut reached_from = BTreeMap::new();
    let mut queue = VecDeque::from([start]);
    while !reached_from.contains_key(start) {
        let file = queue.pop_front()?;
        for &next in imports.get(file).into_iter().flat_map(BTreeMap::keys) {
            reached_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                file
            });
        }
    }
    let mut cycle = Vec::new();
    let mut next = start;
    while cycle.is_empty() || next != start {
        let file = reached_from[next];
        cycle.push(Import { file: file.into(), path: imports[file][next].clone() });
        next = file;
    }
    cycle.reverse();
    // Start at the first file by name, so that a cycle is the same from whichever of its files it was found.
    let first = (0..cycle.len()).min_by_key(|&index| &cycle[index].file)?;
    cycle.rotate_left(first);
    Some(Cycle(cycle))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycles(sources: &[(&str, &str)]) -> Vec<String> {
        let sources: Vec<_> = sources.iter().map(|&(file, text)| (file.to_owned(), text.to_owned())).collect();
        in_sources(&sources).unwrap().iter().map(Cycle::to_string).collect()
    }

    /// `b.rs` imports `a.rs`, so there is a cycle exactly if this text of `a.rs` imports `b.rs`.
    fn imports_b(text: &str) -> bool {
        let a = format!("pub struct A; {text}");
        let b = "use crate::a::A; pub struct B; pub fn b() {} make!(Made);";
        !cycles(&[("lib.rs", "mod a; mod b; pub use b::{b, B as Renamed};"), ("a.rs", &a), ("b.rs", b)]).is_empty()
    }

    #[test]
    fn a_cycle_through_re_exports_names_the_defining_files_once() {
        let found = cycles(&[
            ("lib.rs", "mod eval; mod pose;"),
            ("eval/mod.rs", "mod frame; mod rig; pub use frame::Frame; pub use rig::Rig;"),
            ("eval/frame.rs", "use super::Rig; pub struct Frame;"),
            ("eval/rig.rs", "use crate::pose::Pose; pub struct Rig;"),
            ("pose.rs", "use crate::eval::Frame; pub struct Pose;"),
        ]);
        let cycle = "eval/frame.rs (super::Rig) -> eval/rig.rs (crate::pose::Pose) -> pose.rs (crate::eval::Frame)";
        assert_eq!(found, [format!("{cycle} -> eval/frame.rs")]);
    }

    #[test]
    fn a_mod_file_imports_what_its_own_items_use_and_not_what_it_re_exports() {
        let with = |items: &str| {
            let top = format!("mod layer; pub use layer::Layer; {items}");
            let layer = "use super::Mixer; pub struct Layer;";
            cycles(&[("lib.rs", "mod mixer;"), ("mixer/mod.rs", &top), ("mixer/layer.rs", layer)])
        };
        assert!(with("pub struct Mixer;").is_empty());
        let cycle = "mixer/layer.rs (super::Mixer) -> mixer/mod.rs (Layer) -> mixer/layer.rs";
        assert_eq!(with("pub struct Mixer(Layer);"), [cycle]);
    }

    #[test]
    fn every_way_to_name_an_item_is_an_import() {
        for text in [
            "use crate::{b::{self, B}};",
            "use crate::Renamed as Again;",
            "use crate::b::Made;",
            "use crate::b::*; fn f(_: B) {}",
            "use crate::b; fn f() { b::b() }",
            "fn f() { crate::b() }",
            "fn f() { use super::b::B; }",
            "fn f() { println!(\"{:?}\", crate::b::B); }",
            "mod inner { use super::super::b::B; }",
        ] {
            assert!(imports_b(text), "{text}");
        }
    }

    #[test]
    fn tests_comments_and_other_crates_are_not_imports() {
        for text in
            ["#[cfg(test)] mod tests { use crate::b::B; }", "/// [`crate::b::B`]\nfn f() {}", "use other::b::B;"]
        {
            assert!(!imports_b(text), "{text}");
        }
    }
}
