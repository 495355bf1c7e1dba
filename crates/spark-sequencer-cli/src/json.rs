//! JSON for output, which serde_json writes.
//!
//! `serde_json::Value` would not do for the tree: it sorts fields, widens an `f32`, and cannot hold a time exactly.

use std::{fmt, io};

use serde::ser::{Error, Serialize, Serializer};
use serde_json::ser::{CharEscape, CompactFormatter, Formatter};
use serde_json::value::RawValue;
use spark_sequencer::{Color, Time, VariableValue};

use crate::text::{Shortest, is_terminal_control};

#[derive(Clone, Debug)]
pub(crate) enum Json {
    Null,
    Bool(bool),
    Count(u64),
    F32(f32),
    F64(f64),
    /// In seconds, with the fewest digits that give the same tick.
    Time(Time),
    Text(String),
    List(Vec<Json>),
    Object(Object),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Object(pub(crate) Vec<(String, Json)>);

impl Object {
    /// The start of a line of output.
    pub(crate) fn of_kind(kind: &str) -> Self {
        Self::default().with("kind", kind)
    }

    pub(crate) fn with(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.0.push((name.into(), value.into()));
        self
    }

    pub(crate) fn of_fields(fields: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Json>)>) -> Self {
        Self(fields.into_iter().map(|(name, value)| (name.as_ref().into(), value.into())).collect())
    }

    /// Leaves the field out for `None`, where [`with`](Self::with) writes `null`.
    pub(crate) fn maybe(self, name: &str, value: Option<impl Into<Json>>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    pub(crate) fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// `name value, name value`, for people.
    pub(crate) fn to_words(&self) -> String {
        let fields = self.0.iter().map(|(name, value)| format!("{} {value:#}", crate::text::escape(name)));
        fields.collect::<Vec<_>>().join(", ")
    }
}

impl Json {
    pub(crate) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! json_from {
    ($($source:ty: $value:ident => $json:expr,)*) => {$(
        impl From<$source> for Json {
            fn from($value: $source) -> Self {
                $json
            }
        }
    )*};
}

json_from! {
    bool: flag => Self::Bool(flag),
    u64: number => Self::Count(number),
    usize: number => Self::Count(number as u64),
    f32: number => Self::F32(number),
    f64: number => Self::F64(number),
    Time: time => Self::Time(time),
    Color: color => color.to_srgb().into(),
    &str: text => Self::Text(text.into()),
    String: text => Self::Text(text),
    &std::path::Path: path => Self::Text(path.to_string_lossy().into()),
    Object: object => Self::Object(object),
}

impl From<&VariableValue> for Json {
    fn from(value: &VariableValue) -> Self {
        match value {
            VariableValue::Bool(flag) => Self::Bool(*flag),
            VariableValue::Number(number) => Self::F64(*number),
            text => Self::Text(text.to_string()),
        }
    }
}

impl<const N: usize> From<[f32; N]> for Json {
    fn from(numbers: [f32; N]) -> Self {
        Self::list(numbers)
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(flag) => flag.serialize(serializer),
            Self::Count(number) => number.serialize(serializer),
            Self::F32(number) => number.serialize(serializer),
            Self::F64(number) => number.serialize(serializer),
            Self::Time(time) => {
                let seconds = time.to_string().trim_end_matches('s').to_owned();
                RawValue::from_string(seconds).map_err(S::Error::custom)?.serialize(serializer)
            }
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(object) => object.serialize(serializer),
        }
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// The alternate form has a space after each comma.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

fn display(value: &impl Serialize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let style = Style { comma: if f.alternate() { ", " } else { "," } };
    let mut bytes = Vec::new();
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, style)).map_err(|_| fmt::Error)?;
    f.write_str(&String::from_utf8_lossy(&bytes))
}

/// Where the output differs from serde_json's own: whole numbers have no `.0`, and no text can command a terminal.
struct Style {
    comma: &'static str,
}

impl Formatter for Style {
    fn write_f32<W: io::Write + ?Sized>(&mut self, writer: &mut W, number: f32) -> io::Result<()> {
        write!(writer, "{}", Shortest(number))
    }

    fn write_f64<W: io::Write + ?Sized>(&mut self, writer: &mut W, number: f64) -> io::Result<()> {
        write!(writer, "{number}")
    }

    fn write_string_fragment<W: io::Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        fragment.chars().try_for_each(|letter| match is_terminal_control(letter) {
            true => write!(writer, "\\u{:04x}", u32::from(letter)),
            false => writer.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }

    fn write_char_escape<W: io::Write + ?Sized>(&mut self, writer: &mut W, escape: CharEscape) -> io::Result<()> {
        let escape = match escape {
            CharEscape::Backspace => CharEscape::AsciiControl(0x08),
            CharEscape::FormFeed => CharEscape::AsciiControl(0x0c),
            other => other,
        };
        CompactFormatter.write_char_escape(writer, escape)
    }

    fn begin_array_value<W: io::Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { writer.write_all(self.comma.as_bytes()) }
    }

    fn begin_object_key<W: io::Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(writer, first)
    }
}
