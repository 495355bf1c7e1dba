//! The tracks of a file, kept in step with its tree at the cost of those that changed.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use spark_formats::__internal::MarkerTimes;
use spark_sequencer::{FrameRate, Time};

use super::kinds::{ItemKind, TrackType};
use super::lane::Lane;
use super::lanes::lanes_of;
use super::time_base::{TimeBase, has_relative_times};
use super::{reference, time};
use crate::json::{Id, Json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TrackId {
    Markers,
    IncludedMarkers,
    Spawns,
    IncludedSpawns,
    Included(Id),
    Own(Id),
}

#[derive(Clone, Debug)]
pub struct Track {
    pub id: TrackId,
    pub kind: TrackType,
    /// The track's object. For markers and spawns, the sequence's.
    pub json: Json,
    pub title: String,
    pub enabled: bool,
    pub lanes: Vec<Lane>,
    /// The file that its items come from, if that is another. They are then read-only.
    pub source: Option<String>,
    /// The end of the sequence as far as which its open items are drawn.
    open_end: Option<Time>,
    /// Whether its items must be placed again when a marker moves.
    may_follow_markers: bool,
}

impl Track {
    pub fn new(id: TrackId, json: &Json, base: &TimeBase) -> Self {
        let (kind, entry) = match id {
            TrackId::Markers | TrackId::IncludedMarkers => (TrackType::Markers, None),
            TrackId::Spawns | TrackId::IncludedSpawns => (TrackType::Spawns, None),
            TrackId::Own(entry) | TrackId::Included(entry) => (TrackType::of(json), Some(entry)),
        };
        let text = |name| json.text_of(name).filter(|text| !text.is_empty() && !kind.is_of_the_sequence());
        let title = match (text("name"), text("target"), text("property")) {
            (Some(name), ..) => name.into(),
            (None, Some(target), Some(property)) => format!("{target} · {property}"),
            (None, Some(target), None) if kind == TrackType::Follow => format!("{target} follows {}", sources(json)),
            (None, Some(target), None) => target.into(),
            (None, None, _) => kind.label().into(),
        };
        let enabled = kind.is_of_the_sequence() || json.get("enabled").and_then(Json::as_flag) != Some(false);
        let source = source_file(json).filter(|_| !kind.is_of_the_sequence()).map(String::from);
        Self {
            id,
            kind,
            json: json.clone(),
            title,
            enabled,
            lanes: lanes_of(kind, entry, json, base),
            source,
            open_end: None,
            may_follow_markers: kind.is_of_the_sequence() || has_relative_times(json),
        }
    }

    /// Whether its items can be changed.
    pub fn is_editable(&self) -> bool {
        self.source.is_none()
    }

    /// Whether it is not muted, and `time` is within its range if it is a layer.
    pub fn plays_at(&self, time: Time) -> bool {
        let mut layers = self.lanes.iter().filter(|lane| lane.kind == ItemKind::Layer).flat_map(|lane| &lane.items);
        self.enabled && layers.all(|layer| layer.start <= time && (layer.is_open || time <= layer.end))
    }

    /// Whether it is a layer that adds to what lies under it.
    pub fn adds(&self) -> bool {
        self.json.text_of("blend").is_some_and(|blend| blend.trim().eq_ignore_ascii_case("add"))
    }

    /// Those that its own row shows.
    pub fn main_lanes(&self) -> &[Lane] {
        &self.lanes[..self.lanes.partition_point(|lane| !lane.is_detail())]
    }

    /// Gives children and sounds the lengths that only their files tell.
    fn measured(mut self, borrowed: &Borrowed, fps: FrameRate) -> Self {
        for lane in &mut self.lanes {
            for index in 0..lane.items.len() {
                let item = lane.items[index];
                let length = match lane.kind {
                    ItemKind::Child => borrowed.lengths.get(&(self.id, item.id)).copied(),
                    ItemKind::Audio if !item.is_open && item.end == item.start => {
                        sound_length(lane.object(&item), borrowed, fps)
                    }
                    ItemKind::Audio => None,
                    _ => break,
                };
                if let Some(length) = length {
                    lane.items[index].end = item.start + length;
                    lane.longest = lane.longest.max(length);
                }
            }
        }
        self
    }

    /// The folder that it is shown in.
    pub fn folder(&self) -> Option<Cow<'_, str>> {
        self.json.text_of("folder").filter(|folder| !folder.is_empty() && !self.kind.is_of_the_sequence())
    }

    fn has_open_items(&self) -> bool {
        self.lanes.iter().filter(|lane| lane.kind.may_be_open()).flat_map(|lane| &lane.items).any(|item| item.is_open)
    }

    pub fn end(&self) -> Time {
        let ends = self.lanes.iter().filter_map(|lane| match lane.longest {
            Time::ZERO => lane.items.last().map(|item| item.end),
            _ => lane.items.iter().map(|item| if item.is_open { item.start } else { item.end }).max(),
        });
        ends.max().unwrap_or_default()
    }
}

/// How long a cue that states no duration is heard.
fn sound_length(cue: &Json, borrowed: &Borrowed, fps: FrameRate) -> Option<Time> {
    let whole = *borrowed.sound_lengths.get(&*cue.text_of("sound")?)?;
    let left = (whole - time::field(cue, "offset", fps).unwrap_or_default()).max(Time::ZERO);
    Time::from_secs_f64(left.as_secs_f64() / cue.get("pitch").and_then(Json::as_number).unwrap_or(1.0)).ok()
}

/// The first few names of what a follow track follows.
fn sources(track: &Json) -> String {
    const MOST: usize = 4;
    let all = track.items_of("of");
    let names: Vec<_> =
        all.iter().take(MOST).filter_map(|source| reference::name_in(&source.value)?.as_text()).collect();
    match all.len() {
        0 => "nothing".into(),
        1..=MOST => names.join(", "),
        _ => format!("{}, …", names.join(", ")),
    }
}

/// What only loading the file can tell, as it comes from other files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Borrowed {
    /// Included tracks, markers and spawns, and subtitle tracks that name a file: who each is, its object and its file.
    pub tracks: Vec<(TrackId, Json, String)>,
    /// How long each child sequence plays in all.
    pub lengths: HashMap<(TrackId, Id), Time>,
    /// Where the included markers are. Unlike the rest, this is known even if the file cannot be read whole.
    pub markers: Arc<MarkerTimes>,
    /// Where the sequence ends.
    pub end: Time,
    /// How long each sound that has a file lasts.
    pub sound_lengths: HashMap<String, Time>,
    /// For each role that is a bone, the role that its skeleton hangs from.
    pub skeletons: HashMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub base: TimeBase,
    /// Markers, the file's own tracks and spawns, then the included ones, which play first but would bury them.
    pub tracks: Vec<Arc<Track>>,
    /// Differs after every update, so that views know when to work things out again.
    pub generation: u64,
    places: HashMap<TrackId, usize>,
    borrowed: Arc<Borrowed>,
}

impl Outline {
    pub fn update(&mut self, root: &Json, borrowed: &Arc<Borrowed>) {
        let base = TimeBase::of(root, &borrowed.markers);
        let fps = base.fps;
        let have_markers_moved = base != self.base;
        // The end moves with many an edit, and concerns only the tracks that have open items.
        let is_comparable = fps == self.base.fps
            && self.borrowed.tracks == borrowed.tracks
            && self.borrowed.lengths == borrowed.lengths
            && self.borrowed.sound_lengths == borrowed.sound_lengths;
        let known = |id| self.track(id).filter(|old| is_comparable && !(have_markers_moved && old.may_follow_markers));
        let lend = |id, json, file: &String| {
            Track { source: Some(file.clone()), ..Track::new(id, json, &base) }.measured(borrowed, fps)
        };

        let markers = known(TrackId::Markers).filter(|old| is_same(old.json.get("markers"), root.get("markers")));
        let mut tracks = vec![markers.cloned().unwrap_or_else(|| Track::new(TrackId::Markers, root, &base).into())];

        for entry in root.items_of("tracks") {
            let id = TrackId::Own(entry.id);
            let old = known(id).filter(|old| is_same(Some(&old.json), Some(&entry.value)));
            tracks.push(old.cloned().unwrap_or_else(|| {
                let mut track = Track::new(id, &entry.value, &base);
                if let Some((_, json, file)) =
                    track.source.as_ref().and_then(|_| borrowed.tracks.iter().find(|lent| lent.0 == id))
                {
                    track.lanes = lend(id, json, file).lanes;
                }
                track.measured(borrowed, fps).into()
            }));
        }
        let spawns = known(TrackId::Spawns).filter(|old| is_same(old.json.get("roles"), root.get("roles")));
        let spawns = spawns.cloned().unwrap_or_else(|| Track::new(TrackId::Spawns, root, &base).into());
        if !spawns.lanes.is_empty() {
            tracks.push(spawns);
        }
        for (id, json, file) in borrowed.tracks.iter().filter(|(id, ..)| !matches!(id, TrackId::Own(_))) {
            tracks.push(known(*id).cloned().unwrap_or_else(|| lend(*id, json, file).into()));
        }
        for track in tracks.iter_mut().filter(|track| track.open_end != Some(borrowed.end) && track.has_open_items()) {
            let track = Arc::make_mut(track);
            track.open_end = Some(borrowed.end);
            track.lanes.iter_mut().for_each(|lane| lane.extend_open_items(borrowed.end));
        }
        if !tracks.iter().map(|track| track.id).eq(self.tracks.iter().map(|track| track.id)) {
            self.places = tracks.iter().enumerate().map(|(place, track)| (track.id, place)).collect();
        }
        self.generation += 1;
        self.base = base;
        self.tracks = tracks;
        self.borrowed = borrowed.clone();
    }

    pub fn track(&self, id: TrackId) -> Option<&Arc<Track>> {
        self.tracks.get(*self.places.get(&id)?)
    }

    pub fn included_markers(&self) -> &Arc<MarkerTimes> {
        &self.borrowed.markers
    }

    /// The role whose skeleton a track moves a bone of.
    pub fn skeleton_of(&self, track: &Track) -> Option<&str> {
        let role = track.json.text_of("target").filter(|_| track.kind == TrackType::Transform)?;
        self.borrowed.skeletons.get(&*role).map(String::as_str)
    }

    /// As of the last build that worked.
    pub fn sequence_end(&self) -> Time {
        self.borrowed.end
    }

    /// When the last item ends.
    pub fn end(&self) -> Time {
        self.tracks.iter().map(|track| track.end()).max().unwrap_or_default()
    }

    pub fn camera_names(&self) -> impl Iterator<Item = String> {
        let cameras = self.tracks.iter().filter(|track| track.kind == TrackType::Camera);
        cameras.filter_map(|track| Some(track.json.text_of("name")?.into()))
    }

    /// The first role that moves, for a new field that needs one.
    pub fn moving_role(&self, other_than: Option<&str>) -> Option<String> {
        let movers = self.tracks.iter().filter(|track| track.kind == TrackType::Transform);
        let mut roles = movers.filter_map(|mover| mover.json.text_of("target"));
        roles.find(|role| Some(&**role) != other_than).map(String::from)
    }

    pub fn marker_names(&self) -> impl Iterator<Item = String> {
        let lanes = self.tracks.iter().filter(|track| track.kind == TrackType::Markers).flat_map(|track| &track.lanes);
        lanes.flat_map(|lane| lane.items.iter().filter_map(|item| Some(lane.object(item).text_of("name")?.into())))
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

/// The subtitle file or the table that a track's lines come from.
pub fn source_file(track: &Json) -> Option<Cow<'_, str>> {
    ["file", "table"].into_iter().filter_map(|field| track.text_of(field)).find(|file| !file.is_empty())
}
