//! Adding, removing and ordering tracks.

use super::place::{track_index, unused};
use crate::json::{Json, Tree};
use crate::model::{Need, Outline, TrackId, TrackType};

/// Adds a track after the others. It is empty, except that shots begin as a copy of those that they replace.
pub fn add_track(tree: &mut Tree, outline: &Outline, kind: TrackType) -> Option<TrackId> {
    let mut fields = vec![("type", Json::text(kind.type_name()))];
    if kind == TrackType::Camera {
        fields.push(("name", Json::text(&unused("Camera", outline.camera_names()))));
    }
    for field in kind.form().controls.iter().filter(|field| field.need == Need::Required) {
        let mut value = Json::literal(&field.default);
        if field.name == "target" {
            let alike = outline.tracks.iter().filter(|track| track.kind == kind);
            value = Json::text(&unused(&value.as_text()?, alike.filter_map(|track| track.json.text_of("target"))));
        } else if field.name == "of" {
            value = Json::list([Json::text(outline.moving_role(None).as_deref().unwrap_or("actor"))]);
        }
        fields.push((field.name, value));
    }
    let replaced =
        outline.tracks.iter().filter(|track| kind == TrackType::Shots && track.kind == kind && track.enabled);
    // The file's own tracks play after those that it includes.
    if let Some(shots) = replaced.max_by_key(|track| track.is_editable()).and_then(|track| track.json.get("shots")) {
        fields.retain(|(name, _)| *name != "shots");
        fields.push(("shots", shots.with_fresh_ids()));
    }
    tree.cursor().field_or("tracks", Json::list([]))?.insert(usize::MAX, Json::object(fields)).map(TrackId::Own)
}

pub fn remove_track(tree: &mut Tree, track: TrackId) -> Option<()> {
    let index = track_index(tree.root(), track)?;
    tree.cursor().field("tracks")?.retain(|at, _| at != index);
    Some(())
}

/// The copy follows the original, under a name of its own.
pub fn duplicate_track(tree: &mut Tree, outline: &Outline, track: TrackId) -> Option<TrackId> {
    let (index, json) = (track_index(tree.root(), track)?, &outline.track(track)?.json);
    let mut tracks = tree.cursor().field("tracks")?;
    let id = tracks.insert(index + 1, json.clone())?;
    if let Some(name) = json.text_of("name") {
        let name = unused(&name, outline.tracks.iter().map(|track| &track.title));
        tracks.index(index + 1)?.set("name", Json::text(&name));
    }
    Some(TrackId::Own(id))
}

/// With `None`, it is taken out of its folder.
pub fn put_in_folder(tree: &mut Tree, track: TrackId, folder: Option<&str>) -> Option<()> {
    let index = track_index(tree.root(), track)?;
    let mut track = tree.cursor().field("tracks")?.index(index)?;
    match folder {
        Some(folder) => track.set("folder", Json::text(folder)),
        None => track.unset("folder"),
    }
    Some(())
}

/// Puts a track in the place that `other` has now.
pub fn move_track(tree: &mut Tree, track: TrackId, other: TrackId) -> Option<()> {
    let (from, to) = (track_index(tree.root(), track)?, track_index(tree.root(), other)?);
    tree.cursor().field("tracks")?.reorder(from, to);
    Some(())
}
