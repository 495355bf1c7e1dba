//! Property tracks, whose values say what type they are unless `valueType` does.

use spark_sequencer::{ColorSpace, Interp, Key, PropertyTrack, Value};

use super::track_type::{TrackType, content};
use crate::json::{Fields, Kind, Node, Writer};
use crate::sequence::codecs::{ROLE_NAME, TEXT, named, worded, write_color};
use crate::sequence::curves::{end_rows, is_key_list, read_curve, warn_of_idle_count, write_key_list};
use crate::sequence::table::{Codec, Input, Reader, Rows, field};
use crate::sequence::value_type::{Inference, Spelling, TypeHints, VALUE_TYPES, ValueType};
use crate::{limits, values};

pub(crate) const COLOR_SPACE: Codec<ColorSpace> = named!(ColorSpace, "colorSpace", "colour space");
pub(crate) const VALUE_TYPE: Codec<ValueType> = worded!(VALUE_TYPES, "valueType", "value type");

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(PropertyTrack::new("", ""));
    rows.required("target", "Role", field!(target), ROLE_NAME, "The role that has the property.")
        .starts_as(r#""light""#);
    let about = "A path that the game understands, such as light.intensity.";
    rows.required("property", "Property", field!(property), TEXT, about).starts_as(r#""light.intensity""#);
    // In the editor, "auto" stands for leaving it out.
    let types = || ["auto"].into_iter().chain(VALUE_TYPES.iter().map(|(word, _)| *word)).map(String::from).collect();
    rows.irregular("valueType", VALUE_TYPE.holds, "What the values are, where they leave doubt.")
        .written_if(|_, track| type_to_state(track).is_some())
        .write_with(|writing, out, track| {
            type_to_state(track).iter().for_each(|value_type| (VALUE_TYPE.write)(writing, out, value_type));
        })
        .shown("Value type", Input::Choice(types))
        .defaults_to(r#""auto""#);
    let about = "The space in which colours mix. Default {default}.";
    rows.defaulted("colorSpace", "Colour space", field!(color_space), COLOR_SPACE, about).starts_as(r#""linear""#);
    rows.irregular("keys", "valueCurve", "The keys, all of one type.")
        .read_with(read_values)
        .write_with(|writing, out, track| write_key_list(writing, out, &track.keys, write_value))
        .written_last()
        .shown("Value", Input::Curve(None))
        .starts_as("0");
    end_rows(&mut rows, field!(keys.before), field!(keys.after), field!(keys.count));
    rows.finish_with(|_, fields, track| warn_of_idle_count(fields, &track.keys));
    TrackType::new("a property track", "any value, such as a light's power", rows, content!(Property))
}

/// Reads `keys`, with their `valueType`.
fn read_values(reader: &Reader<'_>, fields: &Fields<'_>, track: &mut PropertyTrack) -> Option<()> {
    // This reports a word that is not known. The inference below looks it up for itself.
    fields.read("valueType", |node| (VALUE_TYPE.read)(reader, node));
    let stated = fields.get("valueType").map(|node| node.as_text().unwrap_or_default());
    let hints = TypeHints {
        property: &track.property,
        value_type: stated.as_deref(),
        has_color_space: fields.get("colorSpace").is_some_and(|node| !node.is_faulty()),
    };
    fields.set(&mut track.keys, "keys", |curve| {
        let value_type = infer_type(curve, hints);
        read_curve(reader, curve, move |node: Node<'_>| read_value(node, value_type))
    });
    if track.keys.keys.iter().all(|key| key.interp != Interp::Hermite) {
        track.keys.keys.iter_mut().for_each(drop_unlike_tangents);
    }
    Some(())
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
fn type_to_state(track: &PropertyTrack) -> Option<ValueType> {
    let value_type = ValueType::of(&track.keys.keys.first()?.value);
    let is_plain = matches!(value_type, ValueType::Number | ValueType::Vector | ValueType::Bool);
    (!is_plain || track.color_space != ColorSpace::default()).then_some(value_type)
}

fn write_value(out: &mut Writer, value: &Value) {
    match value {
        Value::Number(number) => out.number(*number),
        Value::Color(color) => write_color(out, *color),
        Value::Bool(flag) => out.raw(flag),
        Value::Text(text) => out.text(text),
        _ => out.numbers(value.numbers()),
    }
}
