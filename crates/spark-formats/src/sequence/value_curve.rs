//! Curves of any type, as properties and spans have. Their values say what type they are, unless `valueType` does.

use spark_sequencer::{Interp, Key, Keys, Value};

use super::codecs::{worded, write_color};
use super::curves::{is_key_list, read_curve};
use super::table::{Codec, Input, Reader, Rows};
use super::value_type::{Inference, Spelling, TypeHints, VALUE_TYPES, ValueType};
use crate::json::{Fields, Kind, Node, Writer};
use crate::{limits, values};

pub(super) const VALUE_TYPE: Codec<ValueType> = worded!(VALUE_TYPES, "valueType", "value type");

/// `to_state` gives the type that must be written, if any. [`read_typed_keys`] reads it.
pub(super) fn value_type_row<T: Clone + 'static>(rows: &mut Rows<T>, to_state: fn(&T) -> Option<ValueType>) {
    // In the editor, "auto" stands for leaving it out.
    let types = || ["auto"].into_iter().chain(VALUE_TYPES.iter().map(|(word, _)| *word)).map(String::from).collect();
    rows.irregular("valueType", VALUE_TYPE.holds, "What the values are, where they leave doubt.")
        .written_if(move |_, object| to_state(object).is_some())
        .write_with(move |writing, out, object| {
            to_state(object).iter().for_each(|value_type| (VALUE_TYPE.write)(writing, out, value_type));
        })
        .shown("Value type", Input::Choice(types))
        .defaults_to(r#""auto""#);
}

/// Reads `keys`, with their `valueType`. `name` is what they are the keys of, which may tell that they are colours.
pub(super) fn read_typed_keys(
    reader: &Reader<'_>,
    fields: &Fields<'_>,
    name: &str,
    has_color_space: bool,
) -> Keys<Value> {
    // This reports a word that is not known. The inference below looks it up for itself.
    fields.read("valueType", |node| (VALUE_TYPE.read)(reader, node));
    let stated = fields.get("valueType").map(|node| node.as_text().unwrap_or_default());
    let hints = TypeHints { property: name, value_type: stated.as_deref(), has_color_space };
    fields.read("keys", |curve| read_values(reader, curve, hints)).unwrap_or_default()
}

pub(super) fn read_values(reader: &Reader<'_>, node: Node<'_>, hints: TypeHints<'_>) -> Option<Keys<Value>> {
    let value_type = infer_type(node, hints);
    let mut curve = read_curve(reader, node, move |node: Node<'_>| read_value(node, value_type))?;
    if curve.keys.iter().all(|key| key.interp != Interp::Hermite) {
        curve.keys.iter_mut().for_each(drop_unlike_tangents);
    }
    Some(curve)
}

/// The type of all the values, if they have one apart from how each is spelt. Doubtful cases get a warning.
fn infer_type(curve: Node<'_>, hints: TypeHints<'_>) -> Option<ValueType> {
    let list = curve.get("keys").unwrap_or(curve);
    let constant = (!is_key_list(list)).then_some(list);
    let mut values = list.items().filter_map(|key| key.get("value")).chain(constant);
    let value_type = match hints.infer(values.clone().map(spelling)) {
        Inference::AsSpelt => return None,
        Inference::Certain(value_type) => return Some(value_type),
        Inference::Doubtful(value_type) => value_type,
    };
    let first = values.find(|value| value.kind() == Kind::Text)?;
    let unquote = "remove the quotes, or add \"valueType\": \"text\" if they are meant as text";
    match value_type {
        ValueType::Number => first.warn("these values in quotes are read as numbers", unquote),
        ValueType::Bool => first.warn("these values in quotes are read as booleans", unquote),
        _ => first
            .warn("these words are read as colours", "say which is meant with \"valueType\": \"color\" or \"text\""),
    }
    Some(value_type)
}

fn spelling(node: Node<'_>) -> Spelling<'_> {
    match node.kind() {
        Kind::Number => Spelling::Number,
        Kind::Bool => Spelling::Bool,
        Kind::Text => Spelling::Text(node.as_text().unwrap_or_default()),
        Kind::List => Spelling::List(node.items().count()),
        Kind::Null | Kind::Object | Kind::Malformed => Spelling::Other,
    }
}

fn read_value(node: Node<'_>, value_type: Option<ValueType>) -> Option<Value> {
    let Some(value_type) = value_type.or_else(|| spelling(node).value_type()) else {
        return node.expected("a number, a list of numbers, text, true or false");
    };
    let count = node.items().count();
    match (value_type, count) {
        (ValueType::Number, _) => node.number().map(Value::Number),
        (ValueType::Vector, 2) => node.numbers().map(Value::Vec2),
        (ValueType::Vector, 3) => node.numbers().map(Value::Vec3),
        (ValueType::Vector, 4) => node.numbers().map(Value::Vec4),
        (ValueType::Vector, _) => node.expected("a list of 2, 3 or 4 numbers"),
        (ValueType::Quaternion, _) => node.numbers().map(Value::Quaternion),
        (ValueType::Color, _) => values::color(node).map(Value::Color),
        (ValueType::Bool, _) => node.flag().map(Value::Bool),
        (ValueType::Text, _) => node.text().map(|text| Value::Text(text.into())),
        (ValueType::Weights, _) if node.kind() != Kind::List => node.expected("a list of numbers"),
        (ValueType::Weights, _) => {
            node.spend_keys(count / limits::NUMBERS_PER_KEY)?;
            node.items().map(Node::number).collect::<Option<_>>().map(Value::Weights)
        }
    }
}

/// Unused tangents are ignored, so one of another type than its key must not reach the build.
fn drop_unlike_tangents(key: &mut Key<Value>) {
    let shape = |value: &Value| (value.kind(), value.numbers().len());
    if key.in_tangent().is_some_and(|tangent| shape(tangent) != shape(&key.value)) {
        key.set_in_tangent(None);
    }
    if key.out_tangent().is_some_and(|tangent| shape(tangent) != shape(&key.value)) {
        key.set_out_tangent(None);
    }
}

/// The type of the values, if they could be read back as another.
pub(super) fn type_to_state(curve: &Keys<Value>) -> Option<ValueType> {
    let value_type = ValueType::of(&curve.keys.first()?.value);
    let is_plain = matches!(value_type, ValueType::Number | ValueType::Vector | ValueType::Bool);
    (!is_plain).then_some(value_type)
}

pub(super) fn write_value(out: &mut Writer, value: &Value) {
    match value {
        Value::Number(number) => out.number(*number),
        Value::Color(color) => write_color(out, *color),
        Value::Bool(flag) => out.raw(flag),
        Value::Text(text) => out.text(text),
        _ => out.numbers(value.numbers()),
    }
}
