//! Loading what is right in a file that has errors, so that the preview goes on following the edits.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use spark_formats::{Error, Loaded, Loader, Severity};

use super::problem::entries_to;
use crate::files;
use crate::json::{Cursor, Id, Json, Tree};

/// Leaving out a field may fault its key, and that its track, so it takes a few rounds.
const MOST_ROUNDS: usize = 12;

/// Leaves out whatever an error points at, until the rest loads. The tree that is left keeps its ids.
pub(super) fn salvage(tree: &Tree, path: &Path, error: &Error) -> Option<(Tree, Loaded)> {
    let mut tree = tree.clone();
    let mut error = error.clone();
    // Another file is left out by refusing to read it. The error is then at the place that names it.
    let mut refused = HashSet::new();
    for _ in 0..MOST_ROUNDS {
        let before = (tree.clone(), refused.len());
        for fault in error.diagnostics().iter().filter(|diagnostic| diagnostic.severity() == Severity::Error) {
            if fault.file() == path {
                remove(tree.cursor(), &entries_to(before.0.root(), fault.json_path()));
            } else {
                refused.insert(fault.file().to_owned());
            }
        }
        if before == (tree.clone(), refused.len()) {
            return None;
        }
        let read = |file: &Path| {
            if refused.contains(file) { Err(io::Error::other("it has errors")) } else { files::read(file) }
        };
        match Loader::new().load_bytes(path, tree.text().as_bytes(), read) {
            Ok(loaded) => return Some((tree, loaded)),
            Err(next) => error = next,
        }
    }
    None
}

/// Removes the last of `entries`, which lead down from `owner`. One number of a vector takes the vector with it.
fn remove(mut owner: Cursor<'_>, entries: &[Id]) -> Option<()> {
    let (id, rest) = entries.split_first()?;
    let index = owner.entries().iter().position(|entry| entry.id == *id)?;
    let is_vector = |value: &Json| value.is_list() && value.items().iter().all(|item| item.value.is_scalar());
    if rest.is_empty() || is_vector(&owner.entries()[index].value) {
        owner.retain(|at, _| at != index);
        return Some(());
    }
    remove(owner.index(index)?, rest)
}
