//! Loading a tree as a game would, away from the window's thread.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spark_formats::__internal::MarkerTimes;
use spark_formats::{Diagnostic, JsonStep, Loader, Provenance, Provenances, Severity, to_json};
use spark_preview::Stagehand;
use spark_sequencer::__internal::build_child;
use spark_sequencer::{Draft, Repeat, Sequence, SequenceClip, SequenceTrack, Time, TrackKind, VariableValue};

use crate::files::{self, Stamp};
use crate::json::{Id, Json, Tree};
use crate::model::{Borrowed, TrackId, has_relative_times, source_file};

type Variables = BTreeMap<String, VariableValue>;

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
    pub severity: Severity,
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
    /// Those of the last build that worked. A child may need them to build alone.
    variables: Variables,
}

impl Builder {
    pub fn build(&mut self, tree: &Tree, path: &Path) -> Built {
        let mut files = Vec::new();
        let outcome = Loader::new().hints(true).load_bytes(path, tree.text().as_bytes(), |file| {
            files.push((file.to_owned(), Stamp::of(file)));
            files::read(file)
        });
        let (diagnostics, draft) = match &outcome {
            Ok(loaded) => ([loaded.warnings(), loaded.hints()].concat(), Some((loaded.draft(), loaded.provenances()))),
            Err(error) => (error.diagnostics().to_vec(), error.draft()),
        };
        let mut problems: Vec<_> =
            diagnostics.iter().map(|diagnostic| Problem::new(diagnostic, tree.root(), path)).collect();
        problems.sort_by_key(|problem| (!problem.is_error(), problem.is_hint()));
        let end = outcome.as_ref().map_or(self.borrowed.end, |loaded| loaded.sequence().end());
        if let Ok(loaded) = &outcome {
            self.variables = loaded.sequence().variables().map(|(name, value)| (name.into(), value.clone())).collect();
        }
        if let Some(borrowed) = draft.and_then(|(draft, provenances)| self.borrow(tree.root(), draft, provenances, end))
            && borrowed != *self.borrowed
        {
            self.borrowed = Arc::new(borrowed);
        }
        if draft.is_none()
            && let Some(markers) = markers_of_includes(tree.root(), path)
            && markers != *self.borrowed.markers
        {
            self.borrowed = Arc::new(Borrowed { markers: markers.into(), ..Borrowed::clone(&self.borrowed) });
        }
        let scene = outcome
            .ok()
            .map(|loaded| loaded.into_sequence())
            .map(|sequence| Scene { stagehand: Stagehand::new(&sequence).timecode(false), sequence });
        Built { scene, problems, borrowed: self.borrowed.clone(), files }
    }

    /// What comes from other files is written as JSON, so that it is shown by the same code as the file's own.
    fn borrow(&mut self, root: &Json, draft: &Draft, provenances: &Provenances, end: Time) -> Option<Borrowed> {
        let (mut lent, mut owners, mut lengths) = (Draft::new(""), Vec::new(), HashMap::new());
        lent.fps = draft.fps;
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        for (track, provenance) in draft.tracks.iter().zip(provenances.tracks()) {
            let owner = match provenance {
                Provenance::Included { file, .. } => (None, name(file)),
                Provenance::Own { index, .. } => {
                    let entry = root.items_of("tracks").get(*index)?;
                    lengths.extend(
                        child_lengths(&track.kind, &entry.value, &self.variables)
                            .map(|(item, length)| ((TrackId::Own(entry.id), item), length)),
                    );
                    let Some(file) = source_file(&entry.value) else { continue };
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
        let mut spawn_file = None;
        let is_written_here = |role: &str| root.at(&["roles", role, "spawn"]).is_some_and(Json::is_object);
        for (role, provenance) in draft.roles.iter().zip(provenances.roles()) {
            if role.spawn.is_some() && !is_written_here(&role.name) {
                lent.roles.push(role.clone());
                spawn_file.get_or_insert_with(|| match provenance {
                    Provenance::Included { file, .. } => name(file),
                    // This file changes another part of the role.
                    _ => "an included file".into(),
                });
            }
        }
        let marker_times = Arc::new(lent.markers.iter().collect());
        if self.lent.as_ref().is_none_or(|(known, _)| *known != lent) {
            let mut json = Json::parse(&to_json(&lent)).ok()?;
            self.lent.iter().for_each(|(_, old)| json.adopt_ids(old));
            self.lent = Some((lent, json));
        }
        let json = &self.lent.as_ref()?.1;
        let markers = marker_file.map(|file| (TrackId::IncludedMarkers, json.clone(), file));
        let spawns = spawn_file.map(|file| (TrackId::IncludedSpawns, json.clone(), file));
        let tracks = json.items_of("tracks").iter().zip(owners);
        let tracks =
            tracks.map(|(entry, (own, file))| (own.unwrap_or(TrackId::Included(entry.id)), entry.value.clone(), file));
        let tracks = markers.into_iter().chain(spawns).chain(tracks).collect();
        Some(Borrowed { tracks, lengths, markers: marker_times, end })
    }
}

/// Loads the includes alone, so that one mistake in the file does not take every relative time off its place.
fn markers_of_includes(root: &Json, path: &Path) -> Option<MarkerTimes> {
    if !has_relative_times(root) {
        return None;
    }
    let fields = ["fps", "variables", "include"].into_iter().filter_map(|name| Some((name, root.get(name)?.clone())));
    let outcome = Loader::new().load_bytes(path, Json::object(fields).to_string().as_bytes(), files::read);
    let draft = match &outcome {
        Ok(loaded) => loaded.draft(),
        Err(error) => error.draft()?.0,
    };
    Some(draft.markers.iter().collect())
}

/// For the clips whose length the file does not state by itself.
fn child_lengths<'a>(
    kind: &'a TrackKind,
    json: &'a Json,
    variables: &'a Variables,
) -> impl Iterator<Item = (Id, Time)> + 'a {
    let clips = if let TrackKind::Sequence(track) = kind { &track.clips[..] } else { &[] };
    let mut known = HashMap::new();
    clips.iter().zip(json.items_of("clips")).filter_map(move |(clip, entry)| {
        let plays = if let Repeat::Times(times) = clip.repeat { times.as_f64() } else { 1.0 };
        let once = match clip.duration {
            Some(_) if plays == 1.0 => return None,
            Some(duration) => duration.as_secs_f64(),
            None if !clip.rate_curve.is_empty() => warped_length(clip, variables)?.as_secs_f64(),
            None => {
                let end = known
                    .entry(Arc::as_ptr(&clip.sequence))
                    .or_insert_with(|| build_child(&clip.sequence, variables).map(|child| child.end()));
                ((*end)? - clip.offset).max(Time::ZERO).as_secs_f64() / clip.rate.as_f64().abs()
            }
        };
        Some((entry.id, Time::from_secs_f64(once * plays).ok()?))
    })
}

/// Only building works out when a rate curve reaches the child's end.
fn warped_length(clip: &SequenceClip, variables: &Variables) -> Option<Time> {
    let alone = Draft::new("").track("", SequenceTrack::new().clip(clip.clone()));
    Some(build_child(&alone, variables)?.end() - clip.start)
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn is_hint(&self) -> bool {
        self.severity == Severity::Hint
    }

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
