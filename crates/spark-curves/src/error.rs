//! The one error type of the crate.

use alloc::{borrow::Cow, format, string::String};
use core::fmt;

/// Why a value could not be made. Its text is a lower-case phrase meant for end users.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    key: Option<usize>,
    message: Cow<'static, str>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A time is not finite, or its text is malformed.
    Time,
    /// A ratio has a zero denominator, is out of range, or its text is malformed.
    Ratio,
    /// A frame rate is not positive, is out of range, or its text is malformed.
    FrameRate,
    /// An easing is unknown, or its arguments are wrong.
    Easing,
    /// Text is not the name of an interpolation, extend mode, colour space, Euler order or spline kind.
    Name,
    /// A curve would have no keys.
    NoKeys,
    /// An index names no key of the curve.
    NoSuchKey,
    /// A value, tangent or handle is not finite, or a rotation has no length.
    Value,
    /// An interpolation does not apply to the curve's type of value.
    Interp,
    /// A spline has too few points, or one that is not finite.
    Spline,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, key: None, message: message.into() }
    }

    pub(crate) fn at_key(self, key: usize) -> Self {
        Self { key: Some(key), ..self }
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The index of the key at fault, in the order that the keys were written. The message does not repeat it.
    pub fn key(&self) -> Option<usize> {
        self.key
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

/// A user's text for a message: quoted, with control characters escaped, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
