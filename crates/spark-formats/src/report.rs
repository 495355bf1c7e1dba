//! What all the readers of one load share: the diagnostics so far, and how much of the limits is used.

use std::cell::{Cell, RefCell};
use std::collections::TryReserveError;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;
use crate::text::Source;

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    diagnostics: RefCell<Vec<Diagnostic>>,
    errors: Cell<usize>,
    warnings: Cell<usize>,
    hints: Cell<usize>,
    /// The least severe kind that is listed.
    threshold: Cell<Threshold>,
    keys: Cell<usize>,
    stopped: Cell<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Threshold {
    Errors,
    #[default]
    Warnings,
    Hints,
}

impl Report {
    pub(crate) fn new(wants_hints: bool) -> Self {
        let threshold = if wants_hints { Threshold::Hints } else { Threshold::Warnings };
        Self { threshold: Cell::new(threshold), ..Self::default() }
    }

    /// `make` runs only if there is room for another, since finding a place has a cost.
    pub(crate) fn add(&self, severity: Severity, make: impl FnOnce() -> Diagnostic) {
        let (count, has_room) = match severity {
            Severity::Error => (&self.errors, self.errors.get() <= limits::DIAGNOSTICS),
            Severity::Warning => (&self.warnings, self.has_room_for_warnings()),
            Severity::Hint => (&self.hints, self.has_room_for_hints()),
        };
        if self.is_stopped() || !has_room {
            return;
        }
        count.set(count.get() + 1);
        let mut diagnostic = make();
        if count.get() > limits::DIAGNOSTICS {
            let message = format_args!("there are too many {severity}s, and the rest are not listed");
            diagnostic = Diagnostic::new(severity, &diagnostic.file, message);
            self.stopped.set(severity == Severity::Error);
        }
        let mut all = self.diagnostics.borrow_mut();
        if !all.contains(&diagnostic) {
            all.push(diagnostic);
        }
    }

    pub(crate) fn in_file(&self, severity: Severity, file: &Path, message: impl fmt::Display, help: Option<String>) {
        self.add(severity, || Diagnostic::new(severity, file, message).with_help(help));
    }

    pub(crate) fn in_text(
        &self,
        severity: Severity,
        (source, span): (&Source, Range<usize>),
        message: impl fmt::Display,
        help: Option<String>,
    ) {
        self.add(severity, || Diagnostic {
            excerpt: source.excerpt(span),
            ..Diagnostic::new(severity, &source.path, message).with_help(help)
        });
    }

    /// Counts keys before room is made for them. Past the limit, `refuse` is given the reason and the load stops.
    pub(crate) fn spend_keys(&self, keys: usize, refuse: impl FnOnce(String)) -> Option<()> {
        self.keys.set(self.keys.get().saturating_add(keys));
        if self.keys.get() > limits::KEYS {
            refuse(format!("this brings the number of keys and cues past the limit of {}", limits::KEYS));
            self.stop();
        }
        (!self.is_stopped()).then_some(())
    }

    pub(crate) fn keys(&self) -> usize {
        self.keys.get()
    }

    /// Takes the outcome of making room for what a file holds. If it failed, `refuse` is given the reason and the load
    /// stops.
    pub(crate) fn need_room(&self, room: Result<(), TryReserveError>, refuse: impl FnOnce(String)) -> Option<()> {
        if room.is_err() {
            refuse("there is not enough memory to load this".into());
            self.stop();
        }
        room.ok()
    }

    /// Forgets all that has happened since `earlier` was cloned from it.
    pub(crate) fn rewind(&self, earlier: Self) {
        let Self { diagnostics, errors, warnings, hints, threshold: _, keys, stopped } = earlier;
        self.diagnostics.swap(&diagnostics);
        self.errors.swap(&errors);
        self.warnings.swap(&warnings);
        self.hints.swap(&hints);
        self.keys.swap(&keys);
        self.stopped.swap(&stopped);
    }

    pub(crate) fn drop_warnings(&self) {
        self.diagnostics.borrow_mut().retain(|diagnostic| diagnostic.severity() == Severity::Error);
    }

    /// Gives up on the load, after an error that makes going on pointless.
    pub(crate) fn stop(&self) {
        self.stopped.set(true);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.get()
    }

    pub(crate) fn has_room_for_warnings(&self) -> bool {
        self.threshold.get() != Threshold::Errors && self.warnings.get() <= limits::DIAGNOSTICS
    }

    /// Never, unless hints are wanted.
    pub(crate) fn has_room_for_hints(&self) -> bool {
        self.threshold.get() == Threshold::Hints && self.hints.get() <= limits::DIAGNOSTICS
    }

    /// Lists only the errors of `work`.
    pub(crate) fn without_warnings<T>(&self, work: impl FnOnce() -> T) -> T {
        let usual = self.threshold.replace(Threshold::Errors);
        let outcome = work();
        self.threshold.set(usual);
        outcome
    }

    pub(crate) fn errors(&self) -> usize {
        self.errors.get()
    }

    /// File by file in the order of `files`, and within a file from the top.
    pub(crate) fn take(&self, files: &[impl AsRef<Path>]) -> Vec<Diagnostic> {
        let mut all = self.diagnostics.take();
        all.sort_by_cached_key(|one| {
            let file = files.iter().position(|file| file.as_ref() == one.file);
            (file, one.line().unwrap_or(usize::MAX), one.column())
        });
        all
    }
}
