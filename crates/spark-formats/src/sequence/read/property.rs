//! Property tracks, whose values say what type they are unless `valueType` does.

use spark_sequencer::{ColorSpace, Interp, Key, PropertyTrack, Value};

use super::super::names::{VALUE_TYPES, ValueType};
use super::curves::{ends, is_key_list};
use super::reader::Reader;
use crate::json::{Fields, Kind, Node};
use crate::{css, limits, values};

impl Reader<'_> {
    pub(super) fn property(&self, fields: &Fields<'_>) -> Option<PropertyTrack> {
        let (target, property) = (fields.read("target", Node::string), fields.read("property", Node::string));
        let color_space = fields.read("colorSpace", |node| values::named(node, "colour space", ColorSpace::ALL));
        let value_type = match fields.get("valueType") {
            Some(stated) => stated.choice("value type", VALUE_TYPES),
            None if color_space.is_some() => Some(ValueType::Color),
            None => fields.read("keys", |keys| type_of_texts(keys, property.as_deref().unwrap_or_default())),
        };
        let keys = fields.read("keys", |node| self.curve(node, move |node: Node<'_>| value(node, value_type)));
        let mut keys = keys.unwrap_or_default();
        ends(fields, &mut keys);
        if keys.keys.iter().all(|key| key.interp != Interp::Hermite) {
            keys.keys.iter_mut().for_each(drop_unlike_tangents);
        }
        let mut track = PropertyTrack::new(target?, property?).color_space(color_space.unwrap_or_default());
        track.keys = keys;
        Some(track)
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

/// What the values in quotes stand for, if not for text. Doubtful cases get a warning.
fn type_of_texts(curve: Node<'_>, property: &str) -> Option<ValueType> {
    let list = curve.get("keys").unwrap_or(curve);
    let constant = (!is_key_list(list)).then_some(list);
    let values = list.items().filter_map(|key| key.get("value")).chain(constant);
    let texts = values.clone().filter_map(Node::as_text);
    let first = values.clone().find(|value| value.kind() == Kind::Text)?;

    let name = property.to_ascii_lowercase();
    let is_code = |text: &str| text.contains(['#', '(']) && css::color(text).is_some();
    if name.ends_with("color") || name.ends_with("colour") || texts.clone().any(|text| is_code(&text)) {
        return Some(ValueType::Color);
    }
    if texts.clone().all(|text| css::color(&text).is_some()) {
        first.warn("these words are read as colours", "say which is meant with \"valueType\": \"color\" or \"text\"");
        return Some(ValueType::Color);
    }
    let is_number = |value: Node<'_>| value.parsed::<f32>().is_some_and(f32::is_finite) || value.comma_help().is_some();
    let (meant, noun) = match () {
        () if values.clone().all(is_number) => (ValueType::Number, "numbers"),
        () if values.clone().all(|value| value.parsed::<bool>().is_some()) => (ValueType::Bool, "booleans"),
        () => return None,
    };
    let help = "remove the quotes, or add \"valueType\": \"text\" if they are meant as text";
    first.warn(format_args!("these values in quotes are read as {noun}"), help);
    Some(meant)
}

fn value(node: Node<'_>, stated: Option<ValueType>) -> Option<Value> {
    let count = node.items().count();
    let value_type = match (stated, node.kind()) {
        (Some(stated), _) => stated,
        (None, Kind::Number) => ValueType::Number,
        (None, Kind::Bool) => ValueType::Bool,
        (None, Kind::Text) => ValueType::Text,
        (None, Kind::List) if (2..=4).contains(&count) => ValueType::Vector,
        (None, Kind::List) => ValueType::Weights,
        (None, _) => return node.expected("a number, a list of numbers, text, true or false"),
    };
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
