//! The tracks of a file, kept in step with its tree at the cost of those that changed.

use std::collections::HashMap;
use std::sync::Arc;

use spark_sequencer::{FrameRate, Time};

use super::kinds::{ItemKind, TrackType};
use super::lane::Lane;
use super::time;
use crate::json::{Id, Json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TrackId {
    Markers,
    IncludedMarkers,
    Included(Id),
    Own(Id),
}

#[derive(Clone, Debug)]
pub struct Track {
    pub id: TrackId,
    pub kind: TrackType,
    /// The track's object. For markers, the sequence's.
    pub json: Json,
    pub title: String,
    pub enabled: bool,
    pub lanes: Vec<Lane>,
    /// The file that its items come from, if that is another. They are then read-only.
    pub source: Option<String>,
}

impl Track {
    pub fn new(id: TrackId, json: &Json, fps: FrameRate) -> Self {
        let is_markers = matches!(id, TrackId::Markers | TrackId::IncludedMarkers);
        let kind = if is_markers { TrackType::Markers } else { TrackType::of(json) };
        let text = |name| json.text_of(name).filter(|text| !text.is_empty() && !is_markers);
        let title = match (text("name"), text("target"), text("property")) {
            (Some(name), ..) => name.into(),
            (None, Some(target), Some(property)) => format!("{target} · {property}"),
            (None, Some(target), None) => target.into(),
            (None, None, _) => kind.label().into(),
        };
        let enabled = is_markers || json.get("enabled").and_then(Json::as_flag) != Some(false);
        let source = text("file").map(String::from);
        Self { id, kind, json: json.clone(), title, enabled, lanes: Lane::all(kind, json, fps), source }
    }

    /// Whether its items can be changed.
    pub fn is_editable(&self) -> bool {
        self.source.is_none()
    }

    pub fn end(&self) -> Time {
        let ends = self.lanes.iter().filter_map(|lane| match lane.longest {
            Time::ZERO => lane.items.last().map(|item| item.end),
            _ => lane.items.iter().map(|item| item.end).max(),
        });
        ends.max().unwrap_or_default()
    }
}

/// What only loading the file can tell, as it comes from other files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Borrowed {
    /// Included tracks and markers, and subtitle tracks that name a file: who each is, its object and its file.
    pub tracks: Vec<(TrackId, Json, String)>,
    /// How long each child sequence plays in all.
    pub lengths: HashMap<(TrackId, Id), Time>,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub fps: FrameRate,
    /// Markers, the file's own tracks, then the included ones, which play first but would bury them.
    pub tracks: Vec<Arc<Track>>,
    /// Differs after every update, so that views know when to work things out again.
    pub generation: u64,
    places: HashMap<TrackId, usize>,
    borrowed: Arc<Borrowed>,
}

impl Outline {
    pub fn update(&mut self, root: &Json, borrowed: &Arc<Borrowed>) {
        let fps = time::fps_of(root);
        let is_comparable = fps == self.fps && self.borrowed == *borrowed;
        let known = |id| self.track(id).filter(|_| is_comparable);
        let lend = |id, json, file: &String| Track { source: Some(file.clone()), ..Track::new(id, json, fps) };

        let markers = known(TrackId::Markers).filter(|old| is_same(old.json.get("markers"), root.get("markers")));
        let mut tracks = vec![markers.cloned().unwrap_or_else(|| Track::new(TrackId::Markers, root, fps).into())];

        for entry in root.items_of("tracks") {
            let id = TrackId::Own(entry.id);
            let old = known(id).filter(|old| is_same(Some(&old.json), Some(&entry.value)));
            tracks.push(old.cloned().unwrap_or_else(|| {
                let mut track = Track::new(id, &entry.value, fps);
                if let Some((_, json, file)) =
                    track.source.as_ref().and_then(|_| borrowed.tracks.iter().find(|lent| lent.0 == id))
                {
                    track.lanes = lend(id, json, file).lanes;
                }
                for lane in track.lanes.iter_mut().filter(|lane| lane.kind == ItemKind::Child) {
                    for item in &mut lane.items {
                        item.end = borrowed.lengths.get(&(id, item.id)).map_or(item.end, |length| item.start + *length);
                        lane.longest = lane.longest.max(item.end - item.start);
                    }
                }
                track.into()
            }));
        }
        for (id, json, file) in borrowed.tracks.iter().filter(|(id, ..)| !matches!(id, TrackId::Own(_))) {
            tracks.push(known(*id).cloned().unwrap_or_else(|| lend(*id, json, file).into()));
        }
        if !tracks.iter().map(|track| track.id).eq(self.tracks.iter().map(|track| track.id)) {
            self.places = tracks.iter().enumerate().map(|(place, track)| (track.id, place)).collect();
        }
        self.generation += 1;
        (self.fps, self.tracks, self.borrowed) = (fps, tracks, borrowed.clone());
    }

    pub fn track(&self, id: TrackId) -> Option<&Arc<Track>> {
        self.tracks.get(*self.places.get(&id)?)
    }

    /// When the last item ends.
    pub fn end(&self) -> Time {
        self.tracks.iter().map(|track| track.end()).max().unwrap_or_default()
    }

    pub fn camera_names(&self) -> impl Iterator<Item = String> {
        let cameras = self.tracks.iter().filter(|track| track.kind == TrackType::Camera);
        cameras.filter_map(|track| Some(track.json.text_of("name")?.into()))
    }

    pub fn marker_names(&self) -> impl Iterator<Item = String> {
        let lanes = self.tracks.iter().filter(|track| track.kind == TrackType::Markers).flat_map(|track| &track.lanes);
        lanes.flat_map(|lane| lane.items.iter().filter_map(|item| Some(lane.caption(item)?.into())))
    }
}

/// By identity: equal text is not enough, as its entries may have other ids.
fn is_same(old: Option<&Json>, new: Option<&Json>) -> bool {
    match (old, new) {
        (Some(Json::Object(old)), Some(Json::Object(new))) | (Some(Json::List(old)), Some(Json::List(new))) => {
            Arc::ptr_eq(old, new)
        }
        _ => old == new,
    }
}
