//! Finding the lanes of a track.

use super::forms::{Form, Input};
use super::kinds::{ItemKind, TrackType};
use super::lane::{Item, Lane, is_key_list};
use super::reference;
use super::shape::Shape;
use super::time_base::TimeBase;
use crate::json::{Id, Json, Step};

/// A track with any of these has a range to show.
pub const LAYER_RANGE_FIELDS: [&str; 4] = ["start", "end", "blendIn", "blendOut"];

/// In the order of the track's form, with the details last. `id` is that of the track's entry, if it has one.
pub(super) fn lanes_of(kind: TrackType, id: Option<Id>, track: &Json, base: &TimeBase) -> Vec<Lane> {
    let mut finder = Finder { kind, track, base, lanes: Vec::new() };
    match kind {
        TrackType::Markers => finder.list("markers", ItemKind::Marker),
        TrackType::Spawns => finder.spawns(),
        _ => {
            finder.items();
            finder.curves(kind.form(), &[]);
            finder.curves_of_items();
            id.into_iter().for_each(|id| finder.layer(id));
        }
    }
    finder.lanes
}

struct Finder<'a> {
    kind: TrackType,
    track: &'a Json,
    base: &'a TimeBase,
    lanes: Vec<Lane>,
}

impl Finder<'_> {
    fn has(&self, name: &str) -> bool {
        self.track.get(name).is_some()
    }

    fn list(&mut self, name: &str, kind: ItemKind) {
        self.lanes.push(Lane::new("Keys", kind, self.track, vec![name.into()], self.base));
    }

    fn items(&mut self) {
        // A camera that is placed in another way has no use for an empty row of keys.
        let is_placed = self.kind == TrackType::Camera && ["position", "path", "attach"].iter().any(|by| self.has(by));
        if let Some(items) = self.kind.form().items.filter(|items| self.has(items.name) || !is_placed)
            && let Some(item_kind) = ItemKind::named(items.item)
        {
            self.list(items.name, item_kind);
        }
    }

    /// These have a row even before they have keys, unless something else does their job.
    fn is_usual(&self, name: &str) -> bool {
        match (self.kind, name) {
            (TrackType::Transform, "position") => !self.has("path"),
            (TrackType::Transform, "rotation") => !self.has("quaternion") && !self.has("lookAt"),
            (TrackType::Transform, "scale") | (TrackType::Property | TrackType::TimeScale, "keys") => true,
            (TrackType::Shake, "rotation" | "position") => true,
            _ => false,
        }
    }

    fn curves(&mut self, form: &Form, within: &[Step]) {
        for field in &form.controls {
            let path = [within, &[field.name.into()]].concat();
            match (field.input, self.track.follow(&path)) {
                (Input::Group(form), Some(_)) => self.curves(form(), &path),
                (Input::Curve(Some(_)), Some(role)) if reference::name_in(role).is_some() => {}
                (Input::Curve(Some(value_type)), Some(axes))
                    if axes.is_object()
                        && axes.get("keys").is_none()
                        && Shape::of_curve(field, value_type).has_axes() =>
                {
                    let whole = Json::literal(&field.default);
                    for (axis, default) in ["x", "y", "z"].into_iter().zip(whole.items()) {
                        let label = format!("{} {}", field.label, axis.to_uppercase());
                        let lane = self.curve(&label, Shape::Number, [&path[..], &[axis.into()]].concat());
                        self.lanes.push(Lane { default: Some(default.value.clone()), ..lane });
                    }
                }
                (Input::Curve(value_type), curve) if curve.is_some() || self.is_usual(field.name) => {
                    let shape = match value_type {
                        Some(value_type) => Shape::of_curve(field, value_type),
                        None => Shape::of_property(self.track, values_of(curve)),
                    };
                    let lane = self.curve(field.label, shape, path);
                    let default = lane.items.is_empty().then(|| Json::literal(&field.default));
                    self.lanes.push(Lane { default: default.filter(|default| shape.admits(default)), ..lane });
                }
                _ => {}
            }
        }
    }

    fn curve(&self, label: &str, shape: Shape, mut path: Vec<Step>) -> Lane {
        if self.track.follow(&path).is_some_and(Json::is_object) {
            path.push("keys".into());
        }
        Lane::new(label, ItemKind::Key(shape), self.track, path, self.base)
    }

    /// The values of spans, the rates of children and the volumes of sounds. They go by their owners' places in the
    /// file, so that no row jumps while one owner is dragged past another.
    fn curves_of_items(&mut self) {
        let has_curves = |list: &&Lane| matches!(list.kind, ItemKind::Span | ItemKind::Child | ItemKind::Audio);
        let Some(list) = self.lanes.first().filter(has_curves) else { return };
        let factor = if list.kind == ItemKind::Audio { "volume" } else { "rate" };
        let mut owners = list.items.clone();
        owners.sort_by_key(|owner| owner.index);
        let mut found = Vec::new();
        for owner in &owners {
            let object = list.object(owner);
            let path = |rest: &[Step]| [&list.path[..], &[Step::Index(owner.index)], rest].concat();
            if list.kind == ItemKind::Span {
                let span = object.text_of("name").unwrap_or_default();
                for value in object.fields_of("values") {
                    let label = format!("{span}: {}", value.name());
                    let shape = shape_of_span_value(value.name(), &value.value);
                    found
                        .push(self.curve(&label, shape, path(&["values".into(), value.name().into()])).owned_by(owner));
                }
            } else if object.get(factor).is_some_and(|curve| !curve.is_scalar()) {
                let label = match list.kind {
                    ItemKind::Audio => format!("Volume of {}", object.text_of("sound").unwrap_or_default()),
                    _ => format!("Rate of clip {}", owner.index + 1),
                };
                let lane = self.curve(&label, Shape::Number, path(&[factor.into()]));
                found.push(Lane { default: Some(Json::number(1.0)), ..lane.owned_by(owner) });
            }
        }
        self.lanes.extend(found);
    }

    fn layer(&mut self, id: Id) {
        let is_layer = matches!(self.kind, TrackType::Transform | TrackType::Property);
        if is_layer && LAYER_RANGE_FIELDS.iter().any(|name| self.has(name)) {
            let range = Item::new(ItemKind::Layer, id, 0, self.track, self.base);
            self.lanes.push(Lane::with_items("Layer", ItemKind::Layer, self.track, Vec::new(), vec![range]));
        }
    }

    /// A lane for each spawned role, whose one item is the role's field `spawn`.
    fn spawns(&mut self) {
        for role in self.track.fields_of("roles") {
            let mut fields = role.value.entries().iter().enumerate();
            if let Some((index, spawn)) = fields.find(|(_, field)| field.name() == "spawn" && field.value.is_object()) {
                let range = Item::new(ItemKind::Spawn, spawn.id, index, &spawn.value, self.base);
                let path = vec!["roles".into(), role.name().into()];
                self.lanes.push(Lane::with_items(role.name(), ItemKind::Spawn, self.track, path, vec![range]));
            }
        }
    }
}

/// That of the value called `name`, which is written as `curve`.
pub fn shape_of_span_value(name: &str, curve: &Json) -> Shape {
    Shape::of_values(name, curve, values_of(Some(curve)))
}

/// The values of a curve's keys, or its constant.
fn values_of(curve: Option<&Json>) -> impl Iterator<Item = &Json> + Clone {
    let bare = curve.and_then(|curve| if curve.is_object() { curve.get("keys") } else { Some(curve) });
    let keys = bare.filter(|bare| is_key_list(bare)).map_or(&[][..], Json::items);
    keys.iter().filter_map(|key| key.value.get("value")).chain(bare.filter(|bare| !is_key_list(bare)))
}
