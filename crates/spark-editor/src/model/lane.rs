//! A lane is one list of timed items within a track, and one row of the timeline.

use std::borrow::Cow;

use spark_formats::__internal::ValueType;
use spark_sequencer::{FrameRate, Time};

use super::forms::{Form, Input};
use super::kinds::{ItemKind, TrackType};
use super::shape::Shape;
use super::time;
use crate::json::{Entry, Id, Json};

#[derive(Clone, Debug)]
pub struct Lane {
    pub label: String,
    pub kind: ItemKind,
    /// The way from the track to the list, which need not be there yet.
    pub path: Vec<&'static str>,
    /// What is at the end of `path`: the list, or a constant.
    pub json: Option<Json>,
    /// The value of a curve that has neither keys nor a constant.
    pub default: Option<Json>,
    /// By start.
    pub items: Vec<Item>,
    /// No item lasts longer, which bounds the search for those in view.
    pub longest: Time,
}

/// A key, cue, shot, clip or marker.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub id: Id,
    /// Its place in the list as written.
    pub index: usize,
    pub start: Time,
    /// The same as `start` if it has no length.
    pub end: Time,
}

/// A list of keys rather than the numbers of a constant.
fn is_key_list(json: &Json) -> bool {
    json.is_list() && (json.items().is_empty() || json.items().iter().any(|key| key.value.is_object()))
}

impl Lane {
    pub fn new(label: &str, kind: ItemKind, track: &Json, path: Vec<&'static str>, fps: FrameRate) -> Self {
        let json = track.at(&path).cloned();
        let start_field = kind.start_field();
        let length_field = kind.length_field();
        let end_field = kind.end_field();
        let item = |(index, entry): (usize, &Entry)| {
            // A time that cannot be read is shown at 0, where it can be picked and mended.
            let start = time::field(&entry.value, start_field, fps).unwrap_or_default();
            let end = match length_field {
                Some(name) => time::field(&entry.value, name, fps).map(|length| start + length),
                None => end_field.and_then(|name| time::field(&entry.value, name, fps)),
            };
            Item { id: entry.id, index, start, end: end.unwrap_or(start).max(start) }
        };
        let list = json.as_ref().filter(|json| is_key_list(json)).map_or(&[][..], Json::items);
        let mut items: Vec<_> = list.iter().enumerate().map(item).collect();
        items.sort_by_key(|item| item.start);
        let longest = items.iter().map(|item| item.end - item.start).max().unwrap_or_default();
        Self { label: label.into(), kind, path, json, default: None, items, longest }
    }

    /// The lanes of a track, in the order of its form.
    pub(super) fn all(kind: TrackType, track: &Json, fps: FrameRate) -> Vec<Self> {
        let list = |name, kind| Self::new("Keys", kind, track, vec![name], fps);
        if kind == TrackType::Markers {
            return vec![list("markers", ItemKind::Marker)];
        }
        let form = kind.form();
        let has = |name| track.get(name).is_some();
        // A camera that is placed in another way has no use for an empty row of keys.
        let is_placed = kind == TrackType::Camera && (has("position") || has("path") || has("attach"));
        let mut lanes = Vec::new();
        if let Some(items) = form.items.filter(|items| has(items.name) || !is_placed)
            && let Some(item_kind) = ItemKind::named(items.item)
        {
            lanes.push(list(items.name, item_kind));
        }
        // These have a row even before they have keys, unless something else does their job.
        let is_usual = |name: &str| match (kind, name) {
            (TrackType::Transform, "position") => !has("path"),
            (TrackType::Transform, "rotation") => !has("quaternion") && !has("lookAt"),
            (TrackType::Transform, "scale") | (TrackType::Property, "keys") => true,
            _ => false,
        };
        Self::curves(form, track, &[], &is_usual, fps, &mut lanes);
        lanes
    }

    fn curves(
        form: &Form,
        track: &Json,
        within: &[&'static str],
        is_usual: &dyn Fn(&str) -> bool,
        fps: FrameRate,
        lanes: &mut Vec<Self>,
    ) {
        for field in &form.controls {
            let path = [within, &[field.name]].concat();
            match (field.input, track.at(&path)) {
                (Input::Group(form), Some(_)) => Self::curves(form(), track, &path, is_usual, fps, lanes),
                (Input::Curve(Some(_)), Some(role)) if role.as_text().is_some() => {}
                (Input::Curve(Some(ValueType::Vector)), Some(axes))
                    if axes.is_object() && axes.get("keys").is_none() =>
                {
                    let whole = Json::literal(&field.default);
                    for (axis, default) in ["x", "y", "z"].into_iter().zip(whole.items()) {
                        let label = format!("{} {}", field.label, axis.to_uppercase());
                        let lane = Self::curve(&label, Some(Shape::Number), track, [&path[..], &[axis]].concat(), fps);
                        lanes.push(Self { default: Some(default.value.clone()), ..lane });
                    }
                }
                (Input::Curve(value_type), curve) if curve.is_some() || is_usual(field.name) => {
                    let shape = value_type.map(|value_type| Shape::new(value_type, None));
                    let lane = Self::curve(field.label, shape, track, path, fps);
                    let fits = |default: &Json| matches!(lane.kind, ItemKind::Key(shape) if shape.admits(default));
                    let default = lane.items.is_empty().then(|| Json::literal(&field.default)).filter(fits);
                    lanes.push(Self { default, ..lane });
                }
                _ => {}
            }
        }
    }

    fn curve(label: &str, shape: Option<Shape>, track: &Json, mut path: Vec<&'static str>, fps: FrameRate) -> Self {
        if track.at(&path).is_some_and(Json::is_object) {
            path.push("keys");
        }
        let shape = shape.unwrap_or_else(|| match track.at(&path) {
            Some(keys) if is_key_list(keys) => {
                Shape::of_property(track, keys.items().iter().filter_map(|key| key.value.get("value")))
            }
            constant => Shape::of_property(track, constant.into_iter()),
        });
        Self::new(label, ItemKind::Key(shape), track, path, fps)
    }

    /// The value of a curve that is written as one.
    pub fn constant(&self) -> Option<&Json> {
        self.json.as_ref().filter(|json| matches!(self.kind, ItemKind::Key(_)) && !is_key_list(json))
    }

    /// Which one it holds, if it is part of a curve by axes.
    pub fn axis(&self) -> Option<usize> {
        ["x", "y", "z"].iter().position(|axis| self.path.get(1) == Some(axis))
    }

    /// The object that an item of this lane stands for.
    pub fn object(&self, item: &Item) -> &Json {
        &self.json.as_ref().map_or(&[][..], Json::items)[item.index].value
    }

    pub fn caption(&self, item: &Item) -> Option<Cow<'_, str>> {
        let json = self.object(item).get(self.kind.caption_field()?)?;
        json.spelling().or_else(|| json.text_of("name"))
    }

    /// Every item that touches the range, and perhaps a few before it.
    pub fn between(&self, from: Time, to: Time) -> &[Item] {
        let rest = &self.items[self.items.partition_point(|item| item.start < from - self.longest)..];
        &rest[..rest.partition_point(|item| item.start <= to)]
    }

    /// The last item that starts at or before `time`, or else the first.
    pub fn governing(&self, time: Time) -> Option<&Item> {
        self.items.get(self.items.partition_point(|item| item.start <= time).saturating_sub(1))
    }
}
