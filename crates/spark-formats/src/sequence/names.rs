//! The words for choices that have no text of their own.

use spark_sequencer::{Direction, OnEnd};

pub(super) const VERSION: u32 = 1;

pub(super) const ON_END: &[(&str, OnEnd)] = &[("keep", OnEnd::Keep), ("restore", OnEnd::Restore)];

pub(super) const DIRECTIONS: &[(&str, Direction)] =
    &[("both", Direction::Both), ("forward", Direction::Forward), ("backward", Direction::Backward)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueType {
    Number,
    Vector,
    Quaternion,
    Color,
    Bool,
    Text,
    Weights,
}

pub(super) const VALUE_TYPES: &[(&str, ValueType)] = &[
    ("number", ValueType::Number),
    ("vector", ValueType::Vector),
    ("quaternion", ValueType::Quaternion),
    ("color", ValueType::Color),
    ("bool", ValueType::Bool),
    ("text", ValueType::Text),
    ("weights", ValueType::Weights),
];

pub(super) fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|(_, known)| *known == value).map_or("unknown", |(name, _)| name)
}
