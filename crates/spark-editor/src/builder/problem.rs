//! A diagnostic, with its place in the tree.

use std::path::Path;

use spark_formats::{Diagnostic, JsonStep, Severity};

use crate::json::{Id, Json};
use crate::model::TrackId;

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    /// The file's name and the line.
    pub place: String,
    pub track: Option<TrackId>,
    /// The entries on the way to the fault, one of which may be an item of `track`.
    pub entries: Vec<Id>,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn is_hint(&self) -> bool {
        self.severity == Severity::Hint
    }

    pub(super) fn new(diagnostic: &Diagnostic, root: &Json, path: &Path) -> Self {
        let steps = if diagnostic.file() == path { diagnostic.json_path() } else { &[] };
        let entries = entries_to(root, steps);
        let track = match steps.first() {
            Some(JsonStep::Field(name)) if name == "markers" => Some(TrackId::Markers),
            Some(JsonStep::Field(name))
                if name == "roles" && steps.get(2) == Some(&JsonStep::Field("spawn".into())) =>
            {
                Some(TrackId::Spawns)
            }
            Some(JsonStep::Field(name)) if name == "tracks" => entries.get(1).copied().map(TrackId::Own),
            _ => None,
        };
        let file = diagnostic.file().file_name().unwrap_or_default().to_string_lossy();
        Self {
            severity: diagnostic.severity(),
            message: diagnostic.message().into(),
            help: diagnostic.help().map(String::from),
            place: diagnostic.line().map_or_else(|| file.to_string(), |line| format!("{file}:{line}")),
            track,
            entries,
        }
    }
}

/// The entries along a path, as far as they are there.
pub(super) fn entries_to(root: &Json, steps: &[JsonStep]) -> Vec<Id> {
    let on_the_way = steps.iter().scan(root, |json, step| {
        let entry = match step {
            JsonStep::Field(name) => json.entries().iter().find(|entry| entry.name() == name)?,
            JsonStep::Index(index) => json.items().get(*index)?,
            _ => return None,
        };
        *json = &entry.value;
        Some(entry.id)
    });
    on_the_way.collect()
}
