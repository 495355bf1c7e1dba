//! The crate's one error type.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use spark_sequencer::Draft;

use crate::diagnostic::{Diagnostic, Severity};
use crate::provenance::Provenances;

/// Why a file could not be loaded, saved or watched.
///
/// Its [`Display`](fmt::Display) is every diagnostic in full, with blank lines between, and is safe to print on a
/// terminal. So is its [`Debug`](fmt::Debug), so that `unwrap` and a failing `main` show the same.
#[derive(Clone)]
pub struct Error(Box<Inner>);

#[derive(Clone)]
struct Inner {
    diagnostics: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    io_kind: Option<io::ErrorKind>,
    draft: Option<(Draft, Provenances)>,
}

impl Error {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>, files: Vec<PathBuf>, draft: Option<(Draft, Provenances)>) -> Self {
        Self(Box::new(Inner { diagnostics, files, io_kind: None, draft }))
    }

    pub(crate) fn about(file: &Path, message: impl fmt::Display) -> Self {
        Self::new(vec![Diagnostic::new(Severity::Error, file, message)], vec![file.into()], None)
    }

    pub(crate) fn io(file: &Path, verb: &str, error: &io::Error) -> Self {
        let mut this = Self::about(file, format_args!("cannot {verb} the file: {error}"));
        this.0.io_kind = Some(error.kind());
        this
    }

    /// At least one error, and any warnings, and hints if those were asked for: file by file, and within a file from the top.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// The file that was asked for, then every other that was read or looked for. A change to any may mend the error.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// What the system said, if the file that was asked for could not be read or written at all.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// The draft, if all of it was read and only building it failed, so that an editor can show it for mending.
    pub fn draft(&self) -> Option<(&Draft, &Provenances)> {
        self.0.draft.as_ref().map(|(draft, provenances)| (draft, provenances))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut all = self.diagnostics().iter().enumerate();
        all.try_for_each(|(index, diagnostic)| write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" }))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
