//! Loading a tree as a game would, away from the window's thread.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spark_formats::{Diagnostic, JsonStep, Loader, Provenance, Provenances, Severity, to_json};
use spark_preview::Stagehand;
use spark_sequencer::{Draft, Repeat, Sequence, Time, TrackKind};

use crate::files::{self, Stamp};
use crate::json::{Id, Json, Tree};
use crate::model::{Borrowed, TrackId};

#[derive(Debug)]
pub struct Built {
    /// `None` if there are errors.
    pub scene: Option<Scene>,
    pub problems: Vec<Problem>,
    pub borrowed: Arc<Borrowed>,
    /// The other files that were read or looked for, as they were just before.
    pub files: Vec<(PathBuf, Stamp)>,
}

#[derive(Debug)]
pub struct Scene {
    pub sequence: Sequence,
    pub stagehand: Stagehand,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub is_error: bool,
    pub message: String,
    pub help: Option<String>,
    /// The file's name and the line.
    pub place: String,
    pub track: Option<TrackId>,
    /// The entries on the way to the fault, one of which may be an item of `track`.
    pub entries: Vec<Id>,
}

/// Remembers what other files gave, so that it is written out again only when they change.
#[derive(Debug, Default)]
pub struct Builder {
    borrowed: Arc<Borrowed>,
    lent: Option<(Draft, Json)>,
}

impl Builder {
    pub fn build(&mut self, tree: &Tree, path: &Path) -> Built {
        let mut files = Vec::new();
        let outcome = Loader::new().load_bytes(path, tree.text().as_bytes(), |file| {
            files.push((file.to_owned(), Stamp::of(file)));
            files::read(file)
        });
        let (diagnostics, draft) = match &outcome {
            Ok(loaded) => (loaded.warnings(), Some((loaded.draft(), loaded.provenances()))),
            Err(error) => (error.diagnostics(), error.draft()),
        };
        let mut problems: Vec<_> =
            diagnostics.iter().map(|diagnostic| Problem::new(diagnostic, tree.root(), path)).collect();
        problems.sort_by_key(|problem| !problem.is_error);
        if let Some(borrowed) = draft.and_then(|(draft, provenances)| self.borrow(tree.root(), draft, provenances))
            && borrowed != *self.borrowed
        {
            self.borrowed = Arc::new(borrowed);
        }
        let scene = outcome
            .ok()
            .map(|loaded| loaded.into_sequence())
            .map(|sequence| Scene { stagehand: Stagehand::new(&sequence).timecode(false), sequence });
        Built { scene, problems, borrowed: self.borrowed.clone(), files }
    }

    /// What comes from other files is written as JSON, so that it is shown by the same code as the file's own.
    fn borrow(&mut self, root: &Json, draft: &Draft, provenances: &Provenances) -> Option<Borrowed> {
        let (mut lent, mut owners, mut lengths) = (Draft::new(""), Vec::new(), HashMap::new());
        lent.fps = draft.fps;
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        for (track, provenance) in draft.tracks.iter().zip(provenances.tracks()) {
            let owner = match provenance {
                Provenance::Included { file, .. } => (None, name(file)),
                Provenance::Own { index, .. } => {
                    let entry = root.items_of("tracks").get(*index)?;
                    lengths.extend(
                        child_lengths(&track.kind, &entry.value)
                            .map(|(item, length)| ((TrackId::Own(entry.id), item), length)),
                    );
                    let Some(file) = entry.value.text_of("file") else { continue };
                    (Some(TrackId::Own(entry.id)), file.into())
                }
                _ => continue,
            };
            lent.tracks.push(track.clone());
            owners.push(owner);
        }
        let mut marker_file = None;
        for (marker, provenance) in draft.markers.iter().zip(provenances.markers()) {
            if let Provenance::Included { file, .. } = provenance {
                lent.markers.push(marker.clone());
                marker_file.get_or_insert_with(|| name(file));
            }
        }
        if self.lent.as_ref().is_none_or(|(known, _)| *known != lent) {
            let mut json = Json::parse(&to_json(&lent)).ok()?;
            self.lent.iter().for_each(|(_, old)| json.adopt_ids(old));
            self.lent = Some((lent, json));
        }
        let json = &self.lent.as_ref()?.1;
        let markers = marker_file.map(|file| (TrackId::IncludedMarkers, json.clone(), file));
        let tracks = json.items_of("tracks").iter().zip(owners);
        let tracks =
            tracks.map(|(entry, (own, file))| (own.unwrap_or(TrackId::Included(entry.id)), entry.value.clone(), file));
        Some(Borrowed { tracks: markers.into_iter().chain(tracks).collect(), lengths })
    }
}

/// For the clips whose length the file does not state by itself.
fn child_lengths<'a>(kind: &'a TrackKind, json: &'a Json) -> impl Iterator<Item = (Id, Time)> + 'a {
    let clips = if let TrackKind::Sequence(track) = kind { &track.clips[..] } else { &[] };
    let mut known = HashMap::new();
    clips.iter().zip(json.items_of("clips")).filter_map(move |(clip, entry)| {
        let plays = if let Repeat::Times(times) = clip.repeat { times.as_f64() } else { 1.0 };
        let once = match clip.duration {
            Some(_) if plays == 1.0 => return None,
            Some(duration) => duration.as_secs_f64(),
            None => {
                let end = known
                    .entry(Arc::as_ptr(&clip.sequence))
                    .or_insert_with(|| clip.sequence.build().ok().map(|child| child.end()));
                (*end)?.as_secs_f64() / clip.rate.as_f64().abs()
            }
        };
        Some((entry.id, Time::from_secs_f64(once * plays).ok()?))
    })
}

impl Problem {
    fn new(diagnostic: &Diagnostic, root: &Json, path: &Path) -> Self {
        let steps = if diagnostic.file() == path { diagnostic.json_path() } else { &[] };
        let on_the_way = steps.iter().scan(root, |json, step| {
            let entry = match step {
                JsonStep::Field(name) => json.entries().iter().find(|entry| entry.name() == name)?,
                JsonStep::Index(index) => json.items().get(*index)?,
                _ => return None,
            };
            *json = &entry.value;
            Some(entry.id)
        });
        let entries: Vec<_> = on_the_way.collect();
        let track = match steps.first() {
            Some(JsonStep::Field(name)) if name == "markers" => Some(TrackId::Markers),
            Some(JsonStep::Field(name)) if name == "tracks" => entries.get(1).copied().map(TrackId::Own),
            _ => None,
        };
        let file = diagnostic.file().file_name().unwrap_or_default().to_string_lossy();
        Self {
            is_error: diagnostic.severity() == Severity::Error,
            message: diagnostic.message().into(),
            help: diagnostic.help().map(String::from),
            place: diagnostic.line().map_or_else(|| file.to_string(), |line| format!("{file}:{line}")),
            track,
            entries,
        }
    }
}
