//! Keying what was arranged in the viewport.

use spark_sequencer::{Camera, Time};

use super::create::index_for;
use super::place;
use crate::json::{Id, Json, Tree};
use crate::model::{ItemKind, Lane, Selection, TimeBase, Track, reference, time};

/// Makes a camera track see what `view` sees at a time, in whichever way the track is written. Gives the keys.
///
/// A camera that follows a role goes on doing so, and one with a focal length keeps its lens.
pub fn key_camera(
    tree: &mut Tree,
    base: &TimeBase,
    track: &Track,
    view: &Camera,
    at: Time,
) -> Result<Selection, &'static str> {
    const DAMAGED: &str = "That camera cannot be keyed until its problems are mended.";
    let has = |name| track.json.get(name).is_some();
    if !track.is_editable() {
        return Err("That camera is included from another file, so it cannot be keyed here.");
    } else if has("attach") || has("path") {
        return Err("That camera is carried by a role or a path, so it cannot be keyed from a view.");
    } else if has("frame") {
        return Err("That camera places itself to frame a group, so it cannot be keyed from a view.");
    }
    let mut values = vec![("position", Json::vector(&view.position))];
    match track.json.get("lookAt") {
        Some(role) if reference::name_in(role).is_some() => {}
        None if has("quaternion") => values.push(("quaternion", Json::vector(&view.rotation))),
        _ => values.push(("lookAt", Json::vector(&view.look_at))),
    }
    match (view.projection.fov(), view.projection.ortho_height(), has("orthoHeight")) {
        (Some(fov), _, false) if !has("focalLength") => values.push(("fov", Json::rounded(fov.into()))),
        (_, Some(height), true) => values.push(("orthoHeight", Json::rounded(height.into()))),
        _ => {}
    }

    let (mut keyed, mut keys) = (Selection::of_track(track.id, None), Vec::new());
    let (apart, together): (Vec<_>, Vec<_>) = values.into_iter().partition(|(name, _)| has(name));
    for (name, value) in apart {
        keys.extend(key_curve(tree, track, name, &value, at).ok_or(DAMAGED)?);
    }
    if !together.is_empty() {
        let lane = Lane::new("Keys", ItemKind::CameraKey, &track.json, vec!["keys".into()], base);
        keys.push(put(tree, track, &lane, together, at).ok_or(DAMAGED)?);
    }
    keys.into_iter().for_each(|key| keyed.add(track.id, key));
    Ok(keyed)
}

/// Gives a curve a value at a time, on each axis if it is written by axes.
pub fn key_curve(tree: &mut Tree, track: &Track, name: &str, value: &Json, at: Time) -> Option<Vec<Id>> {
    let lanes = track.lanes.iter().filter(|lane| lane.field() == Some(name));
    let keys = lanes.map(|lane| {
        let value = lane.axis().and_then(|axis| value.items().get(axis)).map_or(value, |item| &item.value);
        put(tree, track, lane, vec![("value", value.clone())], at)
    });
    keys.collect()
}

/// Changes the key at that time, or adds one.
fn put(tree: &mut Tree, track: &Track, lane: &Lane, fields: Vec<(&str, Json)>, at: Time) -> Option<Id> {
    let written = time::write(at, time::fps_of(tree.root()), None);
    let mut list = place::list(tree, track.id, lane)?;
    let governing = lane.governing(at);
    let Some(existing) = governing.filter(|item| item.start == at) else {
        let interp = governing.and_then(|item| Some(("interp", lane.object(item).get("interp")?.clone())));
        return list
            .insert(index_for(lane, at), Json::object([("time", written)].into_iter().chain(fields).chain(interp)));
    };
    let mut key = list.index(existing.index)?;
    fields.into_iter().for_each(|(name, value)| key.set(name, value));
    Some(existing.id)
}
