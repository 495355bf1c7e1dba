//! One error, warning or hint, and how it is shown.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::text::{Excerpt, escape};

/// Something that is wrong with a file, and where.
///
/// Its [`Display`](fmt::Display) is for people: the message, the place, the source line and any suggestion, on several
/// lines with no line break at the end. Control characters from the file are spelled out, there and in
/// [`message`](Self::message) and [`help`](Self::help), so all three are safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) file: PathBuf,
    pub(crate) excerpt: Option<Excerpt>,
    pub(crate) json_path: Vec<JsonStep>,
}

/// Whether a [`Diagnostic`] stops a file from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file is legal, but probably not what was meant.
    Warning,
    /// The file plays just as it says, but that looks like a mistake. Only a [`Loader`](crate::Loader) that is asked for
    /// hints gives any.
    Hint,
}

/// One step of the way from the top of a JSON document to a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JsonStep {
    /// A field of an object.
    Field(String),
    /// A place in a list, counting from 0.
    Index(usize),
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, file: &Path, message: impl fmt::Display) -> Self {
        let message = escape(&message.to_string());
        Self { severity, message, help: None, file: file.into(), excerpt: None, json_path: Vec::new() }
    }

    pub(crate) fn with_help(self, help: Option<String>) -> Self {
        Self { help: help.as_deref().map(escape), ..self }
    }

    /// Whether it stops the file from loading.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The cause, on one line and without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to try, if anything suggests itself.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The file at fault, which may be one that the loaded file refers to.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, counting from 1. `None` in a binary file, and for a fault of the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// The column in characters, counting from 1. `None` whenever [`line`](Self::line) is.
    pub fn column(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.column)
    }

    /// The way to the fault within [`file`](Self::file) as it is written, such as `tracks`, 2, `keys`, 0, `easing`.
    /// Empty for the top level, for bad syntax and in files that are not JSON.
    pub fn json_path(&self) -> &[JsonStep] {
        &self.json_path
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gutter = " ".repeat(self.line().map_or(1, |line| line.to_string().len()));
        write!(f, "{}: {}\n{gutter}--> {}", self.severity, self.message, escape(&self.file.to_string_lossy()))?;
        if let Some(Excerpt { line, column, text, marked }) = &self.excerpt {
            let marks = " ".repeat(marked.start) + &"^".repeat(marked.len());
            write!(f, ":{line}:{column}\n{gutter} |\n{line} | {text}\n{gutter} | {marks}")?;
        } else {
            for (depth, step) in self.json_path.iter().enumerate() {
                match step {
                    JsonStep::Field(name) => write!(f, "{}{}", if depth == 0 { ", at " } else { "." }, escape(name))?,
                    JsonStep::Index(index) => write!(f, "[{index}]")?,
                }
            }
        }
        self.help.iter().try_for_each(|help| write!(f, "\n{gutter} = help: {help}"))
    }
}
