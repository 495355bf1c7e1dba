//! What only loading a file can tell the timeline.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use spark_formats::__internal::MarkerTimes;
use spark_formats::{Loader, Provenance, Provenances, to_json};
use spark_sequencer::__internal::build_child;
use spark_sequencer::{Draft, Repeat, SequenceClip, SequenceTrack, Time, TrackKind, VariableValue};

use crate::files;
use crate::json::{Id, Json};
use crate::model::{Borrowed, TrackId, has_relative_times, source_file};

type Variables = BTreeMap<String, VariableValue>;

/// Remembers what other files gave, so that it is written out again only when they change.
#[derive(Debug, Default)]
pub(super) struct Lender {
    lent: Option<(Draft, Json)>,
    /// Those of the last build that worked. A child may need them to build alone.
    pub(super) variables: Variables,
}

impl Lender {
    /// What comes from other files is written as JSON, so that it is shown by the same code as the file's own.
    pub(super) fn borrow(
        &mut self,
        root: &Json,
        draft: &Draft,
        provenances: &Provenances,
        end: Time,
    ) -> Option<Borrowed> {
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
        Some(Borrowed { tracks, lengths, markers: marker_times, end, ..Borrowed::default() })
    }
}

/// Loads the includes alone, so that one mistake in the file does not take every relative time off its place.
pub(super) fn markers_of_includes(root: &Json, path: &Path) -> Option<MarkerTimes> {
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

/// That of each of a draft's tracks.
pub(super) fn track_ids(root: &Json, provenances: &Provenances, borrowed: &Borrowed) -> Vec<Option<TrackId>> {
    let mut included = borrowed.tracks.iter().map(|(id, ..)| *id).filter(|id| matches!(id, TrackId::Included(_)));
    let id = |provenance: &Provenance| match provenance {
        Provenance::Own { index, .. } => Some(TrackId::Own(root.items_of("tracks").get(*index)?.id)),
        _ => included.next(),
    };
    provenances.tracks().iter().map(id).collect()
}
