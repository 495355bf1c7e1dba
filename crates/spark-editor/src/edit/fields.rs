//! Changing one field of the sequence, a track or items, with whatever must follow from it.

use super::items::{Targets, carry_handles};
use super::markers::fit_marker;
use super::place;
use super::references::{keep_times, rename_camera, rename_marker};
use crate::json::{Cursor, Json, Step, Tree};
use crate::model::{ItemKind, Shape, Side, TrackId, TrackType, time};

/// What a field belongs to.
#[derive(Clone, Debug)]
pub enum Subject {
    Sequence,
    Track(TrackId),
    /// Those of the items that have such a field. `shown` is the kind of the one whose value is displayed.
    Items {
        targets: Targets,
        shown: ItemKind,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Set(Json),
    Remove,
    /// Makes a curve of vectors into one for each axis, which alone can have Bézier handles.
    SplitAxes,
}

/// Applies a change at the end of `path`. Objects and lists on the way are made as needed, and a list of keys that is given a
/// field becomes `{ "keys": ... }`.
pub fn change(tree: &mut Tree, subject: &Subject, path: &[Step], change: &Change) -> Option<()> {
    let name = if let [Step::Field(name)] = path { name.as_str() } else { "" };
    let new = if let Change::Set(json) = change { Some(json) } else { None };
    let new_text = new.and_then(Json::as_text);
    let fps = time::fps_of(tree.root());
    match subject {
        Subject::Sequence => {
            apply(tree.cursor(), path, change)?;
            let new_fps = time::fps_of(tree.root());
            keep_times(tree.cursor(), fps, new_fps);
        }
        Subject::Track(id) => {
            let mut track = place::track(tree, *id)?;
            let old = (*track).clone();
            apply(track.fork(), path, change)?;
            match (TrackType::of(&old), name, old.text_of("name"), new_text) {
                (TrackType::Camera, "name", Some(old), Some(new)) => rename_camera(tree, &old, &new),
                (TrackType::Property, "valueType", ..) if new.is_some() => fit_values(track),
                (TrackType::Subtitle, "file" | "table", ..) if old.items_of("cues").is_empty() => track.unset("cues"),
                (TrackType::Shake, "at", ..) => fit_radius(track),
                _ => {}
            }
        }
        Subject::Items { targets, shown } => {
            let mut renamed = None;
            targets.each(tree, |kind, mut item| {
                let is_pace = kind.is_key() && shown.is_key() && matches!(name, "interp" | "easing");
                if kind != *shown && !is_pace {
                    return;
                } else if kind == ItemKind::Marker && name == "name" {
                    renamed = item.text_of("name").map(String::from);
                }
                let number = |item: &Json| item.get(name)?.as_number().filter(|_| matches!(name, "value" | "opacity"));
                let old = number(&item);
                let before = (*item).clone();
                apply(item.fork(), path, change);
                if kind == ItemKind::Marker {
                    fit_marker(item.fork(), &before, path, new.is_some());
                }
                // A shot shows one or the other.
                match (kind, name, new) {
                    (ItemKind::Shot, "camera", Some(_)) => item.unset("gameplay"),
                    (ItemKind::Shot, "gameplay", Some(flag)) if flag.as_flag() == Some(true) => item.unset("camera"),
                    _ => {}
                }
                if let [value @ .., last] = path
                    && last.name() == Some("valueType")
                    && new.is_some()
                {
                    item.fork().follow(value).into_iter().for_each(fit_values);
                }
                if let Some((old, new)) = old.zip(number(&item)) {
                    carry_handles(&mut item, new - old);
                }
            })?;
            if let Some((old, new)) = renamed.zip(new_text) {
                rename_marker(tree, &old, &new);
            }
        }
    }
    Some(())
}

fn apply(mut owner: Cursor<'_>, path: &[Step], change: &Change) -> Option<()> {
    let (step, rest) = path.split_first()?;
    if owner.is_list() && matches!((step, change), (Step::Field(_), Change::Set(_))) {
        owner.replace(Json::object([("keys", (*owner).clone())]));
    }
    match (step, change) {
        (Step::Field(name), _) if !rest.is_empty() => {
            let empty = if matches!(rest[0], Step::Index(_)) { Json::list([]) } else { Json::object([]) };
            apply(owner.field_or(name, empty)?, rest, change)?
        }
        (_, _) if !rest.is_empty() => apply(owner.step(step)?, rest, change)?,
        (Step::Field(name), Change::Set(value)) => owner.set(name, value.clone()),
        (Step::Field(name), Change::Remove) => owner.unset(name),
        (Step::Index(index), Change::Set(value)) if *index == owner.entries().len() => {
            _ = owner.insert(*index, value.clone())
        }
        (Step::Index(index), Change::Set(value)) => owner.index(*index)?.replace(value.clone()),
        (Step::Index(index), Change::Remove) => owner.retain(|at, _| at != *index),
        (_, Change::SplitAxes) => split_axes(owner.step(step)?)?,
    }
    Some(())
}

/// A shake has both a centre and a radius, or neither.
fn fit_radius(mut shake: Cursor<'_>) {
    let radius = TrackType::Shake.form().controls.iter().find(|control| control.name == "radius");
    if shake.get("at").is_none() {
        shake.unset("radius");
    } else if let Some(radius) = radius.filter(|_| shake.get("radius").is_none()) {
        shake.set("radius", Json::literal(&radius.default));
    }
}

/// After a change of type, values that no longer fit start afresh. `track` may also be a span's value.
fn fit_values(mut track: Cursor<'_>) {
    let settings = (*track).clone();
    let fit = |mut value: Cursor<'_>| {
        let shape = Shape::of_property(&settings, [&*value].into_iter());
        if !shape.admits(&value) {
            value.replace(shape.zero());
        }
    };
    let path: &[&str] = if track.at(&["keys", "keys"]).is_some() { &["keys", "keys"] } else { &["keys"] };
    let Some(mut curve) = track.fork().path(path).filter(|curve| !curve.is_list() || !curve.items().is_empty()) else {
        return;
    };
    if !curve.items().iter().any(|key| key.value.is_object()) {
        return fit(curve);
    }
    for index in 0..curve.items().len() {
        curve.fork().index(index).and_then(|key| key.field("value")).into_iter().for_each(fit);
    }
}

fn split_axes(mut curve: Cursor<'_>) -> Option<()> {
    let whole = (*curve).clone();
    let axes = ["x", "y", "z"];
    curve.replace(Json::object(axes.map(|axis| (axis, whole.with_fresh_ids()))));
    for (index, axis) in axes.into_iter().enumerate() {
        let axis = curve.fork().field(axis)?;
        let mut keys = if axis.is_object() { axis.field("keys")? } else { axis };
        for key in 0..keys.items().len() {
            for name in ["value", Side::In.tangent_field(), Side::Out.tangent_field()] {
                if let Some(mut value) = keys.fork().index(key)?.field(name).filter(|value| value.is_list()) {
                    value.replace(value.items().get(index)?.value.clone());
                }
            }
        }
    }
    Some(())
}
