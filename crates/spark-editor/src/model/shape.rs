//! The kinds of value that a curve can hold.

use spark_formats::__internal::{Spelling, TypeHints, ValueType, css_color};

use super::forms::Control;
use crate::json::Json;

/// What a curve's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Number,
    /// Also morph weights.
    Vector(usize),
    Quaternion,
    Color,
    Flag,
    Text,
}

impl Shape {
    /// `length` is that of a value, if one is at hand and is a list.
    pub fn new(value_type: ValueType, length: Option<usize>) -> Self {
        match value_type {
            ValueType::Number => Self::Number,
            ValueType::Vector => Self::Vector(length.unwrap_or(3)),
            ValueType::Weights => Self::Vector(length.unwrap_or(1)),
            ValueType::Quaternion => Self::Quaternion,
            ValueType::Color => Self::Color,
            ValueType::Bool => Self::Flag,
            ValueType::Text => Self::Text,
        }
    }

    /// That of the curve which `field` edits. Its default tells how long its vectors are.
    pub fn of_curve(field: &Control, value_type: ValueType) -> Self {
        Self::new(value_type, Json::literal(&field.default).as_numbers().map(|numbers| numbers.len()))
    }

    /// Whether a curve of these can be given one for each axis instead, unless it is a property's.
    pub fn has_axes(self) -> bool {
        self == Self::Vector(3)
    }

    /// That of a property track with these values, as the loader tells it.
    pub fn of_property<'a>(track: &Json, values: impl Iterator<Item = &'a Json> + Clone) -> Self {
        Self::of_values(&track.text_of("property").unwrap_or_default(), track, values)
    }

    /// `name` is what they are the values of, and `settings` the object that may state their type.
    pub(super) fn of_values<'a>(
        name: &str,
        settings: &Json,
        mut values: impl Iterator<Item = &'a Json> + Clone,
    ) -> Self {
        let stated = settings.text_of("valueType");
        let hints = TypeHints {
            property: name,
            value_type: stated.as_deref(),
            has_color_space: settings.text_of("colorSpace").is_some(),
        };
        let value_type = hints.value_type(values.clone().map(spelling));
        let length = values.next().map(|first| first.items().len()).filter(|length| *length > 0);
        Self::new(value_type, length)
    }

    pub fn zero(self) -> Json {
        match self {
            Self::Number => Json::number(0.0),
            Self::Vector(count) => Json::vector(&vec![0.0; count]),
            Self::Quaternion => Json::literal("[0, 0, 0, 1]"),
            Self::Color => Json::text("#ffffff"),
            Self::Flag => Json::flag(true),
            Self::Text => Json::text(""),
        }
    }

    pub fn admits(self, value: &Json) -> bool {
        let count = value.as_numbers().map(|numbers| numbers.len());
        match self {
            Self::Number => value.as_number().is_some(),
            Self::Vector(wanted) => count == Some(wanted),
            Self::Quaternion => count == Some(4),
            Self::Color => {
                matches!(count, Some(3 | 4)) || value.as_text().is_some_and(|text| css_color(&text).is_some())
            }
            Self::Flag => value.as_flag().is_some(),
            Self::Text => value.as_text().is_some(),
        }
    }
}

fn spelling(value: &Json) -> Spelling<'_> {
    if let Some(text) = value.as_text() {
        Spelling::Text(text)
    } else if value.is_list() {
        Spelling::List(value.items().len())
    } else if value.as_flag().is_some() {
        Spelling::Bool
    } else if value.as_number().is_some() {
        Spelling::Number
    } else {
        Spelling::Other
    }
}
