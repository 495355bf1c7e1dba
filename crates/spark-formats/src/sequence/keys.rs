//! Keys. Those of curves, fades and cameras hold different values, and share their pace and their slopes.
//!
//! A key's type depends on its curve, so these tables only describe. The functions below them read and write.

use std::sync::LazyLock;

use spark_sequencer::{Easing, Handle, Interp, Key, Time};

use super::codecs::{EASING, INSTANT, named, write_time};
use super::table::{Codec, Input, Mark, Reader, Rows, Table, Writing};
use crate::json::{Fields, Node, Writer};

pub(super) const INTERP: Codec<Interp> = named!(Interp, "interp", "interpolation");

/// Reads one value of a curve.
pub(super) trait ReadValue<T>: Fn(Node<'_>) -> Option<T> + Copy {}
impl<T, F: Fn(Node<'_>) -> Option<T> + Copy> ReadValue<T> for F {}

pub(super) static KEY: LazyLock<Table<()>> = LazyLock::new(|| {
    let mut rows = Rows::new(());
    time_row(&mut rows, "When the curve has this value.");
    rows.irregular("value", "*", "The value.").required().shown("Value", Input::Value).starts_as("0");
    pace_rows(&mut rows, Interp::Linear, INTERP.input, "segment that starts");
    slope_rows(&mut rows, "*", "the slope", "value");
    rows.into_table("key", "a key")
});

pub(super) fn time_row(rows: &mut Rows<()>, about: &str) {
    rows.irregular("time", INSTANT.holds, about)
        .required()
        .shown("Time", INSTANT.input)
        .starts_as("0")
        .marked(Mark::Start);
}

/// `segment` completes "the … here".
pub(super) fn pace_rows(rows: &mut Rows<()>, usual: Interp, interps: Input, segment: &str) {
    rows.irregular("interp", INTERP.holds, &format!("The path of the {segment} here. Default {usual}."))
        .shown("Interpolation", interps)
        .defaults_to(format!("\"{usual}\""));
    rows.irregular("easing", EASING.holds, &format!("How time is reshaped in the {segment} here."))
        .shown("Easing", EASING.input)
        .defaults_to(format!("\"{}\"", Easing::LINEAR));
}

/// A tangent is of the type `holds`. Descriptions call it `slope`, and the key's value `value`.
pub(super) fn slope_rows(rows: &mut Rows<()>, holds: &str, slope: &str, value: &str) {
    rows.irregular("inTangent", holds, &format!("For hermite: {slope} on arriving, per second."));
    rows.irregular("outTangent", holds, &format!("For hermite: {slope} on leaving, per second."));
    for (name, side) in [("inHandle", "before"), ("outHandle", "after")] {
        let about = format!("For bezier: the handle {side} the key, as an absolute [time, {value}].");
        rows.irregular(name, "handle", &about);
    }
}

/// Reads a list of keys, leaving out those that fail.
pub(super) fn read_keys<'d, T>(
    reader: &Reader<'_>,
    list: Node<'d>,
    mut read: impl FnMut(Node<'d>) -> Option<Key<T>>,
) -> Vec<Key<T>> {
    let mut last = LastKey::default();
    reader.previous_interp.set(Interp::Linear);
    let keys = list.list(|node| read(node).inspect(|key| last.note(node, key)));
    last.warn(list);
    keys
}

pub(super) fn read_key<T>(reader: &Reader<'_>, node: Node<'_>, value: impl ReadValue<T>) -> Option<Key<T>> {
    let fields = KEY.description.check(node)?;
    read_around(reader, &fields, fields.read("value", value), value)
}

/// A key from its value and its other fields, which are checked even if there is no value.
pub(super) fn read_around<T>(
    reader: &Reader<'_>,
    fields: &Fields<'_>,
    value: Option<T>,
    tangent: impl ReadValue<T>,
) -> Option<Key<T>> {
    let pace = read_pace(reader, fields, Interp::Linear);
    let own = pace.as_ref().map_or(Interp::Linear, |pace| pace.interp);
    let near = [reader.previous_interp.replace(own), own];
    let tangents = ["inTangent", "outTangent"]
        .map(|name| fields.read(name, |node| node.ignorable(!near.contains(&Interp::Hermite), tangent)));
    let handles = ["inHandle", "outHandle"].map(|name| {
        fields.read(name, |node| node.ignorable(!near.contains(&Interp::Bezier), |node| read_handle(reader, node)))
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
pub(super) fn read_pace(reader: &Reader<'_>, fields: &Fields<'_>, usual: Interp) -> Option<Key<()>> {
    let interp = fields.read("interp", |node| (INTERP.read)(reader, node)).unwrap_or(usual);
    let easing = fields.read("easing", |node| reader.easings.read(node)).unwrap_or_default();
    let time = fields.read("time", |node| (INSTANT.read)(reader, node))?;
    Some(Key::new(time, ()).interp(interp).easing(easing))
}

fn read_handle(reader: &Reader<'_>, node: Node<'_>) -> Option<Handle> {
    let mut items = node.items();
    let (Some(time), Some(value), None) = (items.next(), items.next(), items.next()) else {
        return node.expected("a handle, as [time, value]");
    };
    (INSTANT.read)(reader, time).zip(value.number()).map(|(time, value)| Handle::new(time, value))
}

/// Watches for an easing that has no segment to govern.
#[derive(Default)]
struct LastKey<'d> {
    time: Option<Time>,
    /// The key at that time, if it has an easing.
    eased: Option<Node<'d>>,
}

impl<'d> LastKey<'d> {
    fn note<T>(&mut self, node: Node<'d>, key: &Key<T>) {
        if self.time.is_none_or(|latest| key.time >= latest) {
            self.time = Some(key.time);
            self.eased = (!key.easing.is_linear()).then_some(node);
        }
    }

    fn warn(self, list: Node<'_>) {
        if let Some(easing) = self.eased.and_then(|key| key.get("easing"))
            && list.kept_items().count() == list.items().count()
        {
            let help = "an easing governs the segment that starts at its key, so move it to the key before";
            easing.warn("an easing on the last key has no effect", help);
        }
    }
}

/// Writes keys one a line. `value` writes the fields of a key's value, and `tangent` the value of a tangent.
pub(super) fn write_keys<T>(
    writing: Writing,
    out: &mut Writer,
    keys: &[Key<T>],
    value: impl Fn(&mut Writer, &T),
    tangent: impl Fn(&mut Writer, &T),
) {
    out.rows(keys, |out, key| {
        write_time(writing, out.field("time"), key.time);
        value(out, &key.value);
        write_pace(out, key.interp, Interp::Linear, &key.easing);
        for (name, slope) in [("inTangent", key.in_tangent()), ("outTangent", key.out_tangent())] {
            if let Some(slope) = slope {
                tangent(out.field(name), slope);
            }
        }
        for (name, handle) in [("inHandle", key.in_handle()), ("outHandle", key.out_handle())] {
            if let Some(handle) = handle {
                out.field(name).row_list(|out| {
                    write_time(writing, out, handle.time);
                    out.number(handle.value);
                });
            }
        }
    });
}

pub(super) fn write_pace(out: &mut Writer, interp: Interp, usual: Interp, easing: &Easing) {
    if interp != usual {
        out.field("interp").name(interp);
    }
    if *easing != Easing::LINEAR {
        out.field("easing").name(easing);
    }
}
