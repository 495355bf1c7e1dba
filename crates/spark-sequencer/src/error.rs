//! The crate's one error type.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// Why a draft, a file, a snapshot or a command was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    problems: Vec<Problem>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A draft has [`problems`](Error::problems).
    Draft,
    /// No sequence, marker, track, role or language has that name.
    UnknownName,
    /// A console line that cannot be understood.
    Command,
    /// Bytes that are not a whole, undamaged `.spark` file or snapshot.
    Damaged,
    /// Bytes written by a later version, using something that this one lacks.
    Unsupported,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), problems: Vec::new() }
    }

    pub(crate) fn unknown(what: &str, name: &str) -> Self {
        Self::new(ErrorKind::UnknownName, format_args!("there is no {what} named {name:?}"))
    }

    pub(crate) fn draft(name: &str, problems: Vec<Problem>) -> Self {
        Self { problems, ..Self::new(ErrorKind::Draft, format_args!("the sequence {name:?} cannot be built")) }
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Everything that is wrong with a draft. Empty for the other kinds.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.problems.iter().try_for_each(|problem| write!(f, "\n  {problem}"))
    }
}

impl core::error::Error for Error {}

/// One thing that is wrong with a [`Draft`](crate::Draft), and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) path: Vec<PathStep>,
    pub(crate) message: String,
}

/// One step of the way from a draft to a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathStep {
    /// A field, named as in sequence files.
    Field(&'static str),
    /// A place in a list, counting from 0, as written.
    Index(usize),
}

impl Problem {
    /// The way to the fault, such as `tracks`, 2, `position`, `y`, 0 for the first key of one axis.
    /// It leads into a child through `clips`, an index and `sequence`.
    pub fn path(&self) -> &[PathStep] {
        &self.path
    }

    /// The index of the draft's own track that holds the fault.
    pub fn track(&self) -> Option<usize> {
        if let [PathStep::Field("tracks"), PathStep::Index(track), ..] = *self.path { Some(track) } else { None }
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, step) in self.path.iter().enumerate() {
            match step {
                PathStep::Field(name) if depth == 0 => f.write_str(name)?,
                PathStep::Field(name) => write!(f, ".{name}")?,
                PathStep::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.message)
    }
}
