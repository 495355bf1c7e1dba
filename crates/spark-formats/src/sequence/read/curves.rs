//! Keys and curves.

use spark_sequencer::{Extend, Handle, Interp, Key, Keys, Time, VectorKeys};

use super::super::shapes::{AXES, CURVE, KEY};
use super::reader::Reader;
use crate::json::{Fields, Kind, Node};
use crate::values;

/// Reads one value of a curve.
pub(super) trait Read<T>: Fn(Node<'_>) -> Option<T> + Copy {}
impl<T, F: Fn(Node<'_>) -> Option<T> + Copy> Read<T> for F {}

pub(super) fn number(node: Node<'_>) -> Option<f32> {
    node.number()
}

pub(super) fn numbers<const N: usize>(node: Node<'_>) -> Option<[f32; N]> {
    node.numbers()
}

/// A list of keys rather than the numbers of a constant.
pub(super) fn is_key_list(node: Node<'_>) -> bool {
    node.kind() == Kind::List && (node.items().next().is_none() || node.items().any(|key| key.kind() == Kind::Object))
}

impl Reader<'_> {
    pub(super) fn curve<T>(&self, node: Node<'_>, value: impl Read<T>) -> Option<Keys<T>> {
        if is_key_list(node) {
            return Some(self.keys(node, |node| self.key(node, value)).into());
        } else if node.kind() != Kind::Object {
            return value(node).map(Keys::constant);
        } else if node.get("time").is_some() {
            return node.fail_with("expected a curve, found a single key", "put it in a list: [{ ... }]");
        }
        let fields = CURVE.read(node)?;
        let mut curve = Keys::from(self.keys(fields.get("keys")?, |node| self.key(node, value)));
        ends(&fields, &mut curve);
        Some(curve)
    }

    pub(super) fn vector_curve(&self, node: Node<'_>, value: impl Read<[f32; 3]>) -> Option<VectorKeys> {
        let is_axis = |(name, _): (Node<'_>, _)| name.as_text().is_some_and(|name| name.len() == 1);
        if node.kind() != Kind::Object || (node.members().next().is_some() && !node.members().any(is_axis)) {
            return self.curve(node, value).map(VectorKeys::Whole);
        }
        let fields = AXES.read(node)?;
        let [x, y, z] =
            ["x", "y", "z"].map(|axis| fields.read(axis, |node| self.curve(node, number)).unwrap_or_default());
        Some(VectorKeys::axes(x, y, z))
    }

    pub(super) fn keys<'d, T>(&self, list: Node<'d>, mut read: impl FnMut(Node<'d>) -> Option<Key<T>>) -> Vec<Key<T>> {
        let mut last = LastKey::default();
        self.previous_interp.set(Interp::Linear);
        let keys = list.list(|node| read(node).inspect(|key| last.note(node, key)));
        last.warn(list);
        keys
    }

    fn key<T>(&self, node: Node<'_>, value: impl Read<T>) -> Option<Key<T>> {
        let fields = KEY.read(node)?;
        self.shaped(&fields, fields.read("value", value), value)
    }

    /// A key from its value and its other fields, which are checked even if there is no value.
    pub(super) fn shaped<T>(&self, fields: &Fields<'_>, value: Option<T>, tangent: impl Read<T>) -> Option<Key<T>> {
        let pace = self.pace(fields, Interp::Linear);
        let own = pace.as_ref().map_or(Interp::Linear, |pace| pace.interp);
        let near = [self.previous_interp.replace(own), own];
        let tangents = ["inTangent", "outTangent"]
            .map(|name| fields.read(name, |node| node.ignorable(!near.contains(&Interp::Hermite), tangent)));
        let handles = ["inHandle", "outHandle"].map(|name| {
            fields.read(name, |node| node.ignorable(!near.contains(&Interp::Bezier), |node| self.handle(node)))
        });
        let pace = pace?;
        let mut key = Key::new(pace.time, value?).interp(pace.interp).easing(pace.easing);
        if tangents.iter().any(Option::is_some) {
            let [incoming, outgoing] = tangents;
            key.set_in_tangent(incoming);
            key.set_out_tangent(outgoing);
        }
        if handles != [None; 2] {
            key.set_in_handle(handles[0]);
            key.set_out_handle(handles[1]);
        }
        Some(key)
    }

    /// The time, interpolation and easing of a key.
    pub(super) fn pace(&self, fields: &Fields<'_>, interp: Interp) -> Option<Key<()>> {
        let interp = fields.read("interp", |node| values::named(node, "interpolation", Interp::ALL)).unwrap_or(interp);
        let easing = fields.read("easing", |node| self.easings.read(node)).unwrap_or_default();
        Some(Key::new(fields.read("time", self.time())?, ()).interp(interp).easing(easing))
    }

    fn handle(&self, node: Node<'_>) -> Option<Handle> {
        let mut items = node.items();
        let (Some(time), Some(value), None) = (items.next(), items.next(), items.next()) else {
            return node.expected("a handle, as [time, value]");
        };
        self.time()(time).zip(value.number()).map(|(time, value)| Handle::new(time, value))
    }
}

/// `before`, `after` and `count`.
pub(super) fn ends<T>(fields: &Fields<'_>, curve: &mut Keys<T>) {
    let mode = |node| values::named(node, "mode", Extend::ALL);
    fields.set(&mut curve.before, "before", mode);
    fields.set(&mut curve.after, "after", mode);
    fields.set(&mut curve.count, "count", Node::whole);
    let repeats =
        !matches!(curve.after, Extend::Hold | Extend::Linear) || fields.get("after").is_some_and(Node::is_faulty);
    if let Some(count) = fields.get("count").filter(|_| curve.count > 1 && !repeats) {
        count.warn("this count has no effect, as the curve does not repeat", "set \"after\" to \"repeat\"");
    }
}

/// Watches for an easing that has no segment to govern.
#[derive(Default)]
struct LastKey<'d>(Option<(Time, Option<Node<'d>>)>);

impl<'d> LastKey<'d> {
    fn note<T>(&mut self, node: Node<'d>, key: &Key<T>) {
        if self.0.is_none_or(|(latest, _)| key.time >= latest) {
            self.0 = Some((key.time, (!key.easing.is_linear()).then_some(node)));
        }
    }

    fn warn(self, list: Node<'_>) {
        if let Some(easing) = self.0.and_then(|(_, key)| key?.get("easing"))
            && list.kept_items().count() == list.items().count()
        {
            let help = "an easing governs the segment that starts at its key, so move it to the key before";
            easing.warn("an easing on the last key has no effect", help);
        }
    }
}
