//! A table that has been read.

use std::collections::HashMap;
use std::fmt;
use std::ops::{Index, Range};

use super::cells::{is_formula_error, text_of};
use super::columns::{Column, Heading};
use crate::diagnostic::Severity;
use crate::report::Report;
use crate::text::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RowId(pub(super) usize);

pub(crate) struct Row {
    /// As they are written. There may be fewer than there are columns.
    pub(crate) cells: Vec<String>,
    pub(super) spans: Vec<Range<usize>>,
    /// These are the texts of its own columns, or empty.
    pub(crate) id: String,
    pub(crate) scene: String,
    pub(crate) speaker: String,
    pub(crate) start: String,
    pub(crate) source: String,
    pub(crate) was: String,
    pub(crate) file: String,
}

pub(crate) struct StringTable {
    pub(crate) source: Source,
    pub(crate) separator: u8,
    /// The rows above the header, such as a title.
    pub(crate) preamble: Vec<Vec<String>>,
    /// As it is written.
    pub(crate) header: Vec<String>,
    /// The places that each heading has in the header. There is at least one.
    pub(super) columns: HashMap<Heading, Vec<usize>>,
    pub(super) header_spans: Vec<Range<usize>>,
    pub(super) rows: Vec<Row>,
    pub(super) by_id: HashMap<String, RowId>,
    pub(super) by_source: HashMap<String, Vec<RowId>>,
    pub(super) by_scene: HashMap<String, Vec<RowId>>,
}

impl StringTable {
    pub(crate) fn rows(&self) -> impl Iterator<Item = (RowId, &Row)> {
        self.rows.iter().enumerate().map(|(index, row)| (RowId(index), row))
    }

    pub(crate) fn with_id(&self, id: &str) -> Option<RowId> {
        self.by_id.get(id).copied()
    }

    pub(crate) fn with_source(&self, source: &str) -> &[RowId] {
        self.by_source.get(source).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn of_scene(&self, scene: &str) -> &[RowId] {
        self.by_scene.get(scene).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn column(&self, heading: &Heading) -> Option<usize> {
        self.columns.get(heading).map(|places| places[0])
    }

    pub(crate) fn has(&self, column: Column) -> bool {
        self.columns.contains_key(&Heading::Own(column))
    }

    /// `None` if the cell is empty.
    pub(crate) fn text(&self, row: RowId, column: usize) -> Option<String> {
        Some(text_of(self[row].cells.get(column)?)).filter(|text| !text.is_empty())
    }

    /// What people have written in a row, by column.
    pub(crate) fn work(&self, row: RowId) -> impl Iterator<Item = (usize, &str)> {
        let own = Column::ALL.map(|column| self.column(&Heading::Own(column)));
        let cells = self[row].cells.iter().map(|cell| cell.trim()).enumerate();
        cells.filter(move |(column, cell)| !cell.is_empty() && !own.contains(&Some(*column)))
    }

    /// Whether the row's translated names are those of someone other than `speaker`.
    pub(crate) fn has_other_speaker(&self, row: RowId, speaker: &str) -> bool {
        self.has(Column::Speaker) && self[row].speaker != speaker
    }

    /// Whether a spreadsheet took the cell's text for a formula, and saved the error in its place.
    pub(crate) fn is_spoilt(&self, row: RowId, column: usize) -> bool {
        self[row].cells.get(column).is_some_and(|cell| is_formula_error(cell.trim()))
    }

    /// Points at a cell, or at the end of a row that is too short to have it.
    pub(crate) fn warn(&self, report: &Report, row: RowId, column: usize, message: impl fmt::Display, help: &str) {
        let spans = &self[row].spans;
        let span = spans.get(column).cloned().or_else(|| spans.last().map(|last| last.end..last.end));
        report.in_text(Severity::Warning, (&self.source, span.unwrap_or(0..0)), message, Some(help.into()));
    }

    /// An error at the start of a row.
    pub(crate) fn refuse(&self, report: &Report, row: RowId, message: impl fmt::Display, help: &str) {
        let span = self[row].spans.first().cloned().unwrap_or(0..0);
        report.in_text(Severity::Error, (&self.source, span), message, Some(help.into()));
    }

    /// Reports a heading that the header has twice. `None` if it does.
    pub(crate) fn require_unique(&self, heading: &Heading, report: &Report) -> Option<()> {
        let Some(&[_, second, ..]) = self.columns.get(heading).map(Vec::as_slice) else { return Some(()) };
        let site = (&self.source, self.header_spans[second].clone());
        report.in_text(Severity::Error, site, "an earlier column has this name too", Some("rename one of them".into()));
        None
    }
}

impl Index<RowId> for StringTable {
    type Output = Row;

    fn index(&self, row: RowId) -> &Row {
        &self.rows[row.0]
    }
}
