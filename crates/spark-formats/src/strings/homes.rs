//! Which file a row is of. Scenes in different folders may have one name, so a row has the way from the table to its own.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::lines::Line;
use crate::string_table::{Row, tidy};

/// A file with lines, as one table calls it.
pub(super) struct Home {
    pub(super) scene: String,
    pub(super) file: String,
    /// The indexes of its lines, in order of time.
    pub(super) lines: Vec<usize>,
}

impl Home {
    /// The column of files may have been removed.
    pub(super) fn has(&self, row: &Row) -> bool {
        row.scene == self.scene && (row.file.is_empty() || row.file == self.file)
    }
}

pub(super) fn homes_of(lines: &[Line], table: &Path) -> Vec<Home> {
    let mut by_spelling: BTreeMap<&Path, Vec<usize>> = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        by_spelling.entry(line.place.file()).or_default().push(index);
    }
    let mut by_file: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (file, indexes) in by_spelling {
        by_file.entry(way_from(table, file)).or_default().extend(indexes);
    }
    let home = |(file, mut indexes): (String, Vec<usize>)| {
        indexes.sort_by_key(|index| (lines[*index].start, *index));
        Home { scene: lines[indexes[0]].scene.clone(), file, lines: indexes }
    };
    by_file.into_iter().map(home).collect()
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || in_full(one) == in_full(other)
}

/// Whether the row names a file that is no longer there, as after a rename.
pub(super) fn is_homeless(row: &Row, table: &Path) -> bool {
    !row.file.is_empty() && !table.with_file_name(&row.file).exists()
}

/// From the table's folder, with `/` on every system.
fn way_from(table: &Path, file: &Path) -> String {
    let (mut folder, file) = (in_full(table), in_full(file));
    folder.pop();
    let shared = folder.iter().zip(&file).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let down = file.iter().skip(shared).map(|name| name.to_string_lossy());
    tidy(&up.chain(down).collect::<Vec<_>>().join("/"))
}

/// By its spelling alone, since the file may not be on a disk.
fn in_full(path: &Path) -> PathBuf {
    let mut full = PathBuf::new();
    for step in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if full.file_name().is_some() => _ = full.pop(),
            _ => full.push(step),
        }
    }
    full
}
