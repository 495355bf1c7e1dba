//! A parsed file, and what went wrong while it was read.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use super::parse::{Entry, parse};
use crate::report::Report;
use crate::text::Source;

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) source: Source,
    pub(crate) report: Rc<Report>,
    pub(super) entries: Vec<Entry>,
    pub(super) malformed: Vec<u32>,
    /// The values that have had an error.
    pub(super) faulty: RefCell<BTreeSet<u32>>,
    /// While it is set, errors are only warnings.
    pub(super) lenient: Cell<bool>,
    /// The list items that could not be read, and so have no counterpart in the draft.
    pub(super) dropped: RefCell<BTreeSet<u32>>,
}

impl Document {
    /// The text must be shorter than 4 GiB, which the limits see to.
    pub(crate) fn parse(source: Source, report: &Rc<Report>) -> Option<Rc<Self>> {
        let parsed = parse(&source, report)?;
        Some(Rc::new(Self {
            source,
            report: report.clone(),
            entries: parsed.entries,
            faulty: RefCell::new(parsed.malformed.iter().copied().collect()),
            malformed: parsed.malformed,
            lenient: Cell::new(false),
            dropped: RefCell::default(),
        }))
    }
}
