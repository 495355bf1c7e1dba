//! Curves: a constant, a list of keys, an object that says how the keys go on, or a curve for each axis.

use std::sync::LazyLock;

use spark_sequencer::{Extend, Keys, VectorKeys};

use super::codecs::{UNKNOWN, count, named};
use super::keys::{ReadValue, read_key, read_keys, write_keys};
use super::table::{Access, Codec, Input, Reader, Rows, Table, Writing, field};
use super::value_type::ValueType;
use crate::json::{Fields, Kind, Node, Writer};
use crate::values;

pub(super) const EXTEND: Codec<Extend> = named!(Extend, "extend", "mode");

pub(super) const NUMBER_CURVE: Codec<Keys<f32>> = Codec {
    holds: "numberCurve",
    input: Input::Curve(Some(ValueType::Number)),
    read: |reader, node| read_curve(reader, node, |node: Node<'_>| node.number()),
    write: |writing, out, curve| write_curve(writing, out, curve, |out, number| out.number(*number)),
};

pub(super) const PAIR_CURVE: Codec<Keys<[f32; 2]>> = Codec {
    holds: "pairCurve",
    input: Input::Curve(Some(ValueType::Vector)),
    read: |reader, node| read_curve(reader, node, |node: Node<'_>| node.numbers()),
    write: |writing, out, curve| write_curve(writing, out, curve, |out, numbers| out.numbers(numbers)),
};

pub(super) const QUATERNION_CURVE: Codec<Keys<[f32; 4]>> = Codec {
    holds: "quaternionCurve",
    input: Input::Curve(Some(ValueType::Quaternion)),
    read: |reader, node| read_curve(reader, node, |node: Node<'_>| node.numbers()),
    write: |writing, out, curve| write_curve(writing, out, curve, |out, numbers| out.numbers(numbers)),
};

pub(super) const VECTOR_CURVE: Codec<VectorKeys> = Codec {
    holds: "vectorCurve",
    input: Input::Curve(Some(ValueType::Vector)),
    read: |reader, node| read_vector_curve(reader, node, |node: Node<'_>| node.numbers()),
    write: write_vector_curve,
};

pub(super) const SCALE_CURVE: Codec<VectorKeys> =
    Codec { holds: "scaleCurve", read: |reader, node| read_vector_curve(reader, node, values::scale), ..VECTOR_CURVE };

/// The object form of a curve. The table handles all but the keys, whose type varies.
pub(super) static CURVE: LazyLock<Table<Keys<()>>> = LazyLock::new(|| {
    let mut rows = Rows::new(Keys::new());
    rows.irregular("keys", "[*Key]", "The keys, in any order.").required();
    end_rows(&mut rows, field!(before), field!(after), field!(count));
    rows.finish_with(|_, fields, curve| warn_of_idle_count(fields, curve));
    rows.into_table("curve", "a curve")
});

pub(super) static AXES: LazyLock<Table<[Keys<f32>; 3]>> = LazyLock::new(|| {
    fn axis<const AXIS: usize>() -> Access<[Keys<f32>; 3], Keys<f32>> {
        Access { get: |axes| &axes[AXIS], get_mut: |axes| &mut axes[AXIS] }
    }

    let mut rows = Rows::new(Default::default());
    for (name, label, access) in [("x", "X", axis::<0>()), ("y", "Y", axis::<1>()), ("z", "Z", axis::<2>())] {
        let about = format!("The {label} axis. One that is left out is not driven.");
        rows.defaulted(name, label, access, NUMBER_CURVE, &about);
    }
    rows.into_table("axes", "a curve by axes")
});

/// The fields that say how a curve goes on outside its keys.
pub(super) fn end_rows<T: Clone + 'static>(
    rows: &mut Rows<T>,
    before: Access<T, Extend>,
    after: Access<T, Extend>,
    plays: Access<T, u32>,
) {
    rows.defaulted("before", "Before keys", before, EXTEND, "How it goes on before its first key. Default {default}.");
    rows.defaulted("after", "After keys", after, EXTEND, "How it goes on after its last key. Default {default}.");
    let about = "The total number of plays, if it repeats after its keys. Default {default}, which is endless.";
    rows.defaulted("count", "Plays", plays, count(), about);
}

pub(super) fn warn_of_idle_count<T>(fields: &Fields<'_>, curve: &Keys<T>) {
    let may_repeat =
        !matches!(curve.after, Extend::Hold | Extend::Linear) || fields.get("after").is_some_and(Node::is_faulty);
    if let Some(count) = fields.get("count").filter(|_| curve.count > 1 && !may_repeat) {
        count.warn("this count has no effect, as the curve does not repeat", "set \"after\" to \"repeat\"");
    }
}

/// A list of keys rather than the numbers of a constant.
pub(super) fn is_key_list(node: Node<'_>) -> bool {
    node.kind() == Kind::List && (node.items().next().is_none() || node.items().any(|key| key.kind() == Kind::Object))
}

pub(super) fn read_curve<T>(reader: &Reader<'_>, node: Node<'_>, value: impl ReadValue<T>) -> Option<Keys<T>> {
    let keys = |list| Keys::from(read_keys(reader, list, |node| read_key(reader, node, value)));
    if is_key_list(node) {
        return Some(keys(node));
    } else if node.kind() != Kind::Object {
        return value(node).map(Keys::constant);
    } else if node.get("time").is_some() {
        return node.fail_with("expected a curve, found a single key", "put it in a list: [{ ... }]");
    }
    let fields = CURVE.description.check(node)?;
    let curve = keys(fields.get("keys")?);
    Some(with_ends_of(&CURVE.read_fields(reader, &fields)?, curve))
}

fn read_vector_curve(reader: &Reader<'_>, node: Node<'_>, value: impl ReadValue<[f32; 3]>) -> Option<VectorKeys> {
    let is_axis = |(name, _): (Node<'_>, _)| name.as_text().is_some_and(|name| name.len() == 1);
    if node.kind() != Kind::Object || (node.members().next().is_some() && !node.members().any(is_axis)) {
        return read_curve(reader, node, value).map(VectorKeys::Whole);
    }
    AXES.read(reader, node).map(|axes| VectorKeys::Axes(axes.into()))
}

fn with_ends_of<T, U>(model: &Keys<T>, curve: Keys<U>) -> Keys<U> {
    curve.before(model.before).after(model.after).count(model.count)
}

pub(super) fn has_ends<T>(curve: &Keys<T>) -> bool {
    with_ends_of(curve, Keys::<()>::new()) != Keys::new()
}

/// The value, if the curve is no more than that.
pub(super) fn constant<T: Clone + PartialEq>(curve: &Keys<T>) -> Option<&T> {
    let [key] = &curve.keys[..] else { return None };
    (*curve == Keys::constant(key.value.clone())).then_some(&key.value)
}

/// The keys alone, as a list.
pub(super) fn write_key_list<T>(writing: Writing, out: &mut Writer, curve: &Keys<T>, value: fn(&mut Writer, &T)) {
    write_keys(writing, out, &curve.keys, |out, own| value(out.field("value"), own), value);
}

fn write_curve<T: Clone + PartialEq>(writing: Writing, out: &mut Writer, curve: &Keys<T>, value: fn(&mut Writer, &T)) {
    match constant(curve) {
        Some(constant) => value(out, constant),
        None => write_keyed_curve(writing, out, curve, value),
    }
}

/// As keys, even if it is a constant.
pub(super) fn write_keyed_curve<T>(writing: Writing, out: &mut Writer, curve: &Keys<T>, value: fn(&mut Writer, &T)) {
    if has_ends(curve) {
        out.object(|out| {
            CURVE.write(writing, out, &with_ends_of(curve, Keys::new()));
            write_key_list(writing, out.field("keys"), curve, value);
        });
    } else {
        write_key_list(writing, out, curve, value);
    }
}

fn write_vector_curve(writing: Writing, out: &mut Writer, vector: &VectorKeys) {
    match vector {
        VectorKeys::Whole(curve) => write_curve(writing, out, curve, |out, numbers| out.numbers(numbers)),
        VectorKeys::Axes(axes) => out.object(|out| AXES.write(writing, out, axes)),
        _ => out.text(UNKNOWN),
    }
}
