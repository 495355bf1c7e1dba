//! JSON for output. It keeps the order of fields, and writes an `f32` and a time with no more digits than they have.

use std::fmt::{self, Write};

use spark_sequencer::{Color, Time};

use crate::text::{Shortest, is_obeyed};

#[derive(Clone, Debug)]
pub(crate) enum Json {
    /// A number, a boolean or `null`, as it is written.
    Literal(String),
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

    pub(crate) fn null() -> Self {
        Self::Literal("null".into())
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
    bool: flag => Self::Literal(flag.to_string()),
    u64: number => Self::Literal(number.to_string()),
    usize: number => Self::Literal(number.to_string()),
    f32: number => if number.is_finite() { Self::Literal(Shortest(number).to_string()) } else { Self::null() },
    f64: number => if number.is_finite() { Self::Literal(number.to_string()) } else { Self::null() },
    Time: time => Self::Literal(time.to_string().trim_end_matches('s').into()),
    Color: color => color.to_srgb().into(),
    &str: text => Self::Text(text.into()),
    String: text => Self::Text(text),
    &std::path::Path: path => Self::Text(path.to_string_lossy().into()),
    Object: object => Self::Object(object),
}

impl<const N: usize> From<[f32; N]> for Json {
    fn from(numbers: [f32; N]) -> Self {
        Self::list(numbers)
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::null, Into::into)
    }
}

/// The alternate form has a space after each comma.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(literal) => f.write_str(literal),
            Self::Text(text) => write_text(text, f),
            Self::List(items) => write_all(['[', ']'], items, f, Self::fmt),
            Self::Object(object) => object.fmt(f),
        }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_all(['{', '}'], &self.0, f, |(name, value), f| {
            write_text(name, f)?;
            f.write_char(':')?;
            value.fmt(f)
        })
    }
}

fn write_all<T>(
    [open, close]: [char; 2],
    items: &[T],
    f: &mut fmt::Formatter<'_>,
    write: impl Fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    f.write_char(open)?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_str(if f.alternate() { ", " } else { "," })?;
        }
        write(item, f)?;
    }
    f.write_char(close)
}

fn write_text(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_char('"')?;
    for letter in text.chars() {
        match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", letter.escape_default())?,
            _ if is_obeyed(letter) => write!(f, "\\u{:04x}", u32::from(letter))?,
            _ => f.write_char(letter)?,
        }
    }
    f.write_char('"')
}
