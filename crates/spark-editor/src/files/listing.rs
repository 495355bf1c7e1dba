//! The files that a field may name.

use std::path::Path;

const DEEPEST: usize = 2;

/// So many entries are looked at, so that a menu opens at once even in a home folder.
const MOST_ENTRIES: usize = 2000;

/// The files in and under `folder` that have one of `endings`, as paths from it.
pub fn list(folder: &Path, endings: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    let mut waiting = std::collections::VecDeque::from([(String::new(), 0)]);
    let mut room = MOST_ENTRIES;
    while let Some((within, depth)) = waiting.pop_front() {
        for entry in folder.join(&within).read_dir().into_iter().flatten().flatten().take(room) {
            room -= 1;
            let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
                continue;
            };
            if entry.path().is_dir() {
                waiting.extend((depth < DEEPEST).then(|| (format!("{within}{name}/"), depth + 1)));
            } else if name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&&*ending.to_lowercase())) {
                found.push(format!("{within}{name}"));
            }
        }
    }
    found.sort();
    found
}
