//! CSV records with their places in the text.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

pub(super) struct Record {
    /// Without empty ones at the end, of which spreadsheets write any number.
    pub(super) cells: Vec<String>,
    /// Where each is written.
    pub(super) spans: Vec<Range<usize>>,
}

/// The `csv` crate reads on through these, and would lose quotes or swallow the following rows.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// A quote that opens a cell and does not end it.
    Quote(usize),
    SpaceBeforeQuote(usize),
    /// The place is that of the record.
    TooManyCells(usize),
}

pub(super) const MOST_COLUMNS: usize = 1024;

/// Empty rows are left out.
pub(super) fn records(text: &str, separator: u8) -> impl Iterator<Item = Result<Record, Fault>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // Reading cannot fail, as the text is in memory and valid, and rows may have any length.
    let all = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    all.map(|record| locate(text, &record))
        .filter(|record| !record.as_ref().is_ok_and(|record| record.cells.is_empty()))
}

/// Finds each cell by spelling it again, which also proves that it was read as it is written.
fn locate(text: &str, record: &StringRecord) -> Result<Record, Fault> {
    let rest_from = |at: usize| text.get(at..).unwrap_or_default();
    let after_previous = record.position().map_or(0, |position| position.byte() as usize);
    let start = text.len() - rest_from(after_previous).trim_start_matches(['\r', '\n']).len();
    let used = record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
    if used > MOST_COLUMNS {
        return Err(Fault::TooManyCells(start));
    }
    let mut located = Record { cells: Vec::with_capacity(used), spans: Vec::with_capacity(used) };
    let mut at = start;
    for cell in record.iter().take(used) {
        let length = if rest_from(at).starts_with('"') {
            let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
            rest_from(at).starts_with(&quoted).then_some(quoted.len()).ok_or(Fault::Quote(at))?
        } else if cell.trim_start().starts_with('"') {
            return Err(Fault::SpaceBeforeQuote(at));
        } else {
            cell.len()
        };
        located.cells.push(cell.into());
        located.spans.push(at..at + length);
        at += length + 1;
    }
    Ok(located)
}
