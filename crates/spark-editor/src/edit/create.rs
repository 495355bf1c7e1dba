//! New keys, cues and markers.

use spark_sequencer::Time;

use super::place::{self, unused};
use crate::json::{Id, Json, Tree};
use crate::model::{Channel, ItemKind, Lane, Need, Outline, Track, TrackId, time};

/// How long a new item lasts.
pub const USUAL_LENGTH: Time = Time::from_secs(2);

/// Adds what a lane holds. A key lies on the curve as it is, and one that is there already is given instead.
pub fn add_item(tree: &mut Tree, outline: &Outline, track: &Track, lane: &Lane, at: Time) -> Option<Id> {
    // The keys of a span or a clip cannot come before it.
    let at = at.max(lane.origin);
    let governing = lane.governing(at);
    let is_alone = lane.kind.is_key() || lane.kind == ItemKind::Shot;
    if !track.is_editable() {
        return None;
    } else if !lane.kind.is_listed() {
        return governing.map(|only| only.id);
    } else if let Some(existing) = governing.filter(|item| item.start == at && is_alone) {
        return Some(existing.id);
    }
    let before = governing.map(|item| lane.object(item));
    let inherited = |name| Some((name, before?.get(name)?.clone()));
    let channels = Channel::all(track, lane, &outline.base);
    let sampled = |name| Channel::sample_field(&channels, name, at);

    let mut fields = vec![(lane.kind.start_field(), time::write(at - lane.origin, outline.base.fps, None))];
    match lane.kind {
        ItemKind::Key(shape) => {
            let rest = || {
                // What is added starts from nothing, not from the rest pose.
                let role = track.json.text_of("target").filter(|_| !track.adds())?;
                let rest = tree.root().at(&["roles", &role, lane.field()?])?;
                match lane.axis() {
                    Some(axis) => Some(rest.items().get(axis).map_or(rest, |item| &item.value).clone()),
                    None => Some(rest.clone()),
                }
            };
            let value = sampled("value").or_else(|| before?.get("value").cloned());
            let value = value.or_else(|| lane.constant().cloned()).or_else(rest).or_else(|| lane.default.clone());
            fields.push(("value", value.unwrap_or_else(|| shape.zero())));
            fields.extend(inherited("interp"));
        }
        ItemKind::CameraKey => {
            let controls = &lane.kind.form().controls;
            fields.extend(controls.iter().filter_map(|control| Some((control.name, sampled(control.name)?))));
            if channels.is_empty() {
                // A first key has the usual values, but for those that the track gives in another way.
                let rivals: [(_, &[_]); 3] =
                    [("position", &["path"]), ("lookAt", &["quaternion"]), ("fov", &["orthoHeight", "focalLength"])];
                let lacks = |name| track.json.get(name).is_none();
                for (name, instead) in rivals {
                    if lacks(name) && instead.iter().copied().all(lacks) {
                        let control = controls.iter().find(|control| control.name == name)?;
                        fields.push((name, Json::literal(&control.default)));
                    }
                }
            }
            fields.extend(inherited("interp"));
        }
        ItemKind::FadeKey => {
            let opacity = sampled("opacity").and_then(|json| json.as_number()).unwrap_or(0.0);
            fields.push(("opacity", Json::number(opacity.clamp(0.0, 1.0))));
            fields.extend(["color", "interp"].into_iter().filter_map(inherited));
        }
        ItemKind::Shot => {
            // A cut is to another camera, so offer the next one.
            let (cameras, live): (Vec<_>, _) =
                (outline.camera_names().collect(), before.and_then(|shot| shot.text_of("camera")));
            let next = cameras.iter().position(|name| Some(&**name) == live.as_deref()).map_or(0, |index| index + 1);
            fields.push(("camera", Json::text(cameras.get(next).or(cameras.first()).map_or("Camera", |name| name))));
        }
        ItemKind::Marker => return add_marker(tree, outline, at, false),
        ItemKind::Spawn | ItemKind::Layer => return None,
        ItemKind::Attachment => {
            fields.push(("end", time::write(at + USUAL_LENGTH, outline.base.fps, None)));
            fields.push(("to", Json::text(&likely_carrier(outline, track))));
        }
        ItemKind::Clip | ItemKind::Audio | ItemKind::Event | ItemKind::Subtitle | ItemKind::Child | ItemKind::Span => {
            for control in lane.kind.form().controls.iter().filter(|control| control.need == Need::Required) {
                if Some(control.name) == lane.kind.end_field() {
                    fields.push((control.name, time::write(at + USUAL_LENGTH, outline.base.fps, None)));
                } else if control.name != lane.kind.start_field() {
                    fields.push((control.name, Json::literal(&control.default)));
                }
            }
            fields.extend(inherited("speaker"));
        }
    }
    place::list(tree, track.id, lane)?.insert(index_for(lane, at), Json::object(fields))
}

/// The first role that moves, other than the one that is carried.
fn likely_carrier(outline: &Outline, track: &Track) -> String {
    let carried = track.json.text_of("target");
    outline.moving_role(carried.as_deref()).unwrap_or_else(|| unused("actor", carried))
}

pub fn add_marker(tree: &mut Tree, outline: &Outline, at: Time, hold: bool) -> Option<Id> {
    let lane = outline.track(TrackId::Markers)?.lanes.first()?;
    let name = unused(if hold { "hold" } else { "marker" }, outline.marker_names());
    let fields = [("time", time::write(at, outline.base.fps, None)), ("name", Json::text(&name))];
    let marker = Json::object(fields.into_iter().chain(hold.then(|| ("hold", Json::flag(true)))));
    place::list(tree, TrackId::Markers, lane)?.insert(index_for(lane, at), marker)
}

/// Where an item goes so that a list in order stays so.
pub(super) fn index_for(lane: &Lane, at: Time) -> usize {
    lane.items.get(lane.items.partition_point(|item| item.start <= at)).map_or(lane.items.len(), |next| next.index)
}
