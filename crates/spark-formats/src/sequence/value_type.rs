//! Telling the type of a property's values. The loader and the editor both ask here, so that they agree.

use std::borrow::Cow;

use spark_sequencer::Value;

use crate::css;
use crate::json::has_decimal_comma;
use crate::text::same_name;

/// What the values of a curve are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// One number.
    Number,
    /// Two, three or four.
    Vector,
    /// A rotation.
    Quaternion,
    /// A colour.
    Color,
    /// True or false.
    Bool,
    /// Text.
    Text,
    /// Any count of numbers.
    Weights,
}

/// The words for `valueType`.
pub(super) const VALUE_TYPES: &[(&str, ValueType)] = &[
    ("number", ValueType::Number),
    ("vector", ValueType::Vector),
    ("quaternion", ValueType::Quaternion),
    ("color", ValueType::Color),
    ("bool", ValueType::Bool),
    ("text", ValueType::Text),
    ("weights", ValueType::Weights),
];

/// A value as it is written, whichever parser read it.
#[derive(Clone, Debug)]
pub enum Spelling<'a> {
    /// A number without quotes.
    Number,
    /// `true` or `false` without quotes.
    Bool,
    /// What is inside the quotes.
    Text(Cow<'a, str>),
    /// A list of this length.
    List(usize),
    /// What no value can be.
    Other,
}

/// What a property track says about its type, apart from its values.
#[derive(Clone, Copy, Debug)]
pub struct TypeHints<'a> {
    /// Its `property`.
    pub property: &'a str,
    /// Its `valueType`.
    pub value_type: Option<&'a str>,
    /// Whether it has a `colorSpace`.
    pub has_color_space: bool,
}

/// The type of all of a track's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inference {
    Certain(ValueType),
    /// They are in quotes and may be meant as text, which deserves a warning.
    Doubtful(ValueType),
    /// Each value is what it looks like.
    AsSpelt,
}

impl TypeHints<'_> {
    /// The type that the loader gives the first of `values`. With no values, the likeliest for new ones.
    pub fn value_type<'v>(self, mut values: impl Iterator<Item = Spelling<'v>> + Clone) -> ValueType {
        match self.infer(values.clone()) {
            Inference::Certain(value_type) | Inference::Doubtful(value_type) => value_type,
            Inference::AsSpelt => match values.next() {
                Some(first) => first.value_type().unwrap_or(ValueType::Number),
                None if self.names_a_color() => ValueType::Color,
                None => ValueType::Number,
            },
        }
    }

    pub(super) fn infer<'v>(self, values: impl Iterator<Item = Spelling<'v>> + Clone) -> Inference {
        if let Some(stated) = self.value_type {
            let known = VALUE_TYPES.iter().find(|(name, _)| same_name(name, stated.trim()));
            return known.map_or(Inference::AsSpelt, |(_, value_type)| Inference::Certain(*value_type));
        }
        if self.has_color_space {
            return Inference::Certain(ValueType::Color);
        }
        let texts = values.clone().filter_map(|value| if let Spelling::Text(text) = value { Some(text) } else { None });
        let is_color_code = |text: &str| text.contains(['#', '(']) && css::color(text).is_some();
        if texts.clone().next().is_none() {
            Inference::AsSpelt
        } else if self.names_a_color() || texts.clone().any(|text| is_color_code(&text)) {
            Inference::Certain(ValueType::Color)
        } else if texts.clone().all(|text| css::color(&text).is_some()) {
            Inference::Doubtful(ValueType::Color)
        } else if values.clone().all(|value| value.could_be_a_number()) {
            Inference::Doubtful(ValueType::Number)
        } else if values.clone().all(|value| value.could_be_a_bool()) {
            Inference::Doubtful(ValueType::Bool)
        } else {
            Inference::AsSpelt
        }
    }

    fn names_a_color(self) -> bool {
        let property = self.property.to_ascii_lowercase();
        property.ends_with("color") || property.ends_with("colour")
    }
}

impl Spelling<'_> {
    /// What it looks like, taken alone.
    pub(super) fn value_type(&self) -> Option<ValueType> {
        match self {
            Self::Number => Some(ValueType::Number),
            Self::Bool => Some(ValueType::Bool),
            Self::Text(_) => Some(ValueType::Text),
            Self::List(2..=4) => Some(ValueType::Vector),
            Self::List(_) => Some(ValueType::Weights),
            Self::Other => None,
        }
    }

    pub(super) fn could_be_a_number(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().parse().is_ok_and(f32::is_finite) || has_decimal_comma(text),
            other => matches!(other, Self::Number),
        }
    }

    fn could_be_a_bool(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().parse::<bool>().is_ok(),
            other => matches!(other, Self::Bool),
        }
    }
}

impl ValueType {
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Quaternion(_) => Self::Quaternion,
            Value::Color(_) => Self::Color,
            Value::Bool(_) => Self::Bool,
            Value::Text(_) => Self::Text,
            Value::Weights(_) => Self::Weights,
            _ => Self::Vector,
        }
    }
}
