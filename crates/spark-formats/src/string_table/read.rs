//! Reading a table. Its header is the first row with `id` and `source`, and decides the separator.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use encoding_rs::Encoding;

use super::cells::text_of;
use super::columns::{Column, Heading};
use super::records::{Fault, MOST_COLUMNS, Record, records};
use super::table::{Row, RowId, StringTable};
use crate::decoding::decode_file;
use crate::diagnostic::Severity;
use crate::limits;
use crate::report::Report;
use crate::text::{Source, quote};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be, in rows that are not empty and in bytes.
const HEADER_ROWS: usize = 20;
const HEADER_BYTES: usize = 64 << 10;

/// `legacy` is the encoding of text that is not Unicode, if the user has named it.
pub(crate) fn open(
    path: &Path,
    bytes: Cow<'_, [u8]>,
    legacy: Option<&'static Encoding>,
    report: &Report,
) -> Option<StringTable> {
    if let Some((message, help)) = foreign(&bytes) {
        report.in_file(Severity::Error, path, message, Some(help.into()));
        return None;
    }
    let (source, doubt) = decode_file(path, bytes, legacy);
    let table = read(source, report)?;
    doubt.into_iter().for_each(|doubt| doubt.report(&table.source, report));
    Some(table)
}

/// The message and the help for bytes that cannot be a table.
fn foreign(bytes: &[u8]) -> Option<(String, &'static str)> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        Some(("this is a spreadsheet's own format, not CSV".into(), "save it as CSV in UTF-8"))
    } else if bytes.len() > limits::TABLE_BYTES {
        let limit = limits::mebibytes(limits::TABLE_BYTES as u64);
        Some((format!("the table is larger than the limit of {limit}"), "split it by scene or by language"))
    } else {
        None
    }
}

/// A fault in a row is reported, and the row left out.
fn read(source: Source, report: &Report) -> Option<StringTable> {
    let Some(separator) = SEPARATORS.into_iter().find(|separator| has_header(&source.text, *separator)) else {
        let (message, help) = explain_missing_header(&source.text);
        report.in_text(Severity::Error, (&source, 0..0), message, Some(help.into()));
        return None;
    };
    let mut reader = Reader { source: &source, report, preamble: Vec::new(), header: None, rows: Vec::new() };
    for record in records(&source.text, separator) {
        match record {
            Ok(record) => reader.take(record)?,
            Err(fault) => reader.refuse(fault),
        }
        if report.is_stopped() {
            return None;
        }
    }
    let by_id = reader.index_ids();
    let Reader { preamble, header, rows, .. } = reader;
    let Header { record, columns } = header?;

    let mut by_source: HashMap<_, Vec<_>> = HashMap::new();
    let mut by_scene: HashMap<_, Vec<_>> = HashMap::new();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.source.is_empty()) {
        by_source.entry(row.source.clone()).or_default().push(RowId(index));
        by_scene.entry(row.scene.clone()).or_default().push(RowId(index));
    }
    let Record { cells: header, spans: header_spans } = record;
    let table =
        StringTable { source, separator, preamble, header, columns, header_spans, rows, by_id, by_source, by_scene };
    Column::ALL.into_iter().try_for_each(|column| table.require_unique(&Heading::Own(column), report))?;
    Some(table)
}

fn has_header(text: &str, separator: u8) -> bool {
    let start = &text[..text.floor_char_boundary(HEADER_BYTES)];
    records(start, separator).take(HEADER_ROWS).flatten().any(|record| is_header(&record))
}

fn is_header(record: &Record) -> bool {
    let has = |column: Column| record.cells.iter().any(|cell| is_heading(cell, column));
    has(Column::Id) && has(Column::Source)
}

fn is_heading(cell: &str, column: Column) -> bool {
    // Every row is tested, and most cells are far too long.
    cell.trim().len() < 16 && Heading::of_cell(cell) == Heading::Own(column)
}

/// The message and the help.
fn explain_missing_header(text: &str) -> (&'static str, &'static str) {
    let first_line = text.lines().next().unwrap_or_default();
    if first_line.trim_start_matches('"').starts_with("\u{ef}\u{bb}\u{bf}") {
        (
            "a spreadsheet opened this table in the wrong encoding, and has garbled it",
            "open the earlier file again, as UTF-8",
        )
    } else if first_line.contains("\"\"source\"\"") {
        ("a spreadsheet has put each whole row in one cell", "open the earlier file again, with its own separator")
    } else {
        let help = "`sparkcine strings` writes one; keep those two columns and their names";
        ("this is no table of lines: it has no header with the columns \"id\" and \"source\"", help)
    }
}

struct Header {
    record: Record,
    columns: HashMap<Heading, Vec<usize>>,
}

impl Header {
    fn new(record: Record) -> Self {
        let mut columns: HashMap<_, Vec<_>> = HashMap::new();
        for (index, cell) in record.cells.iter().enumerate() {
            columns.entry(Heading::of_cell(cell)).or_default().push(index);
        }
        Self { record, columns }
    }

    fn row(&self, Record { cells, spans }: Record) -> Row {
        let text = |column| {
            let cell = self.columns.get(&Heading::Own(column)).and_then(|places| cells.get(places[0]));
            cell.map(|cell| text_of(cell)).unwrap_or_default()
        };
        let id = text(Column::Id);
        // An id that was made for a line begins with its scene, which helps if that column has been removed.
        let scene = Some(text(Column::Scene)).filter(|scene| !scene.is_empty());
        let scene = scene.unwrap_or_else(|| id.split('.').next().unwrap_or_default().into());
        Row {
            id,
            scene,
            speaker: text(Column::Speaker),
            start: text(Column::Start),
            source: text(Column::Source),
            was: text(Column::Was),
            file: text(Column::File),
            cells,
            spans,
        }
    }
}

struct Reader<'a> {
    source: &'a Source,
    report: &'a Report,
    preamble: Vec<Vec<String>>,
    header: Option<Header>,
    rows: Vec<Row>,
}

impl Reader<'_> {
    /// `None` if a limit has been passed.
    fn take(&mut self, record: Record) -> Option<()> {
        let cost = limits::KEYS_PER_TRACK + record.cells.len();
        self.report.spend_keys(cost, |reason| self.error(record.spans[0].clone(), reason, "split the table"))?;
        match &self.header {
            None if is_header(&record) => self.header = Some(Header::new(record)),
            // Excel's own way to name the separator.
            None if record.cells[0].starts_with("sep=") => {}
            None => self.preamble.push(record.cells),
            // Tables that were joined end to end repeat it.
            Some(header) if record.cells == header.record.cells => {}
            Some(_) if is_header(&record) => {
                let message = "this is a second header, and its columns are not those of the first";
                self.error(record.spans[0].clone(), message, "give all the rows the same columns");
            }
            Some(header) if record.cells.len() > header.record.cells.len() => {
                let columns = header.record.cells.len();
                let message = format_args!("this row has {} cells, but the header has {columns}", record.cells.len());
                let help = "put text that holds the separator in double quotes, and give every column a name";
                self.error(record.spans[columns].clone(), message, help);
            }
            Some(header) => self.rows.push(header.row(record)),
        }
        Some(())
    }

    fn refuse(&self, fault: Fault) {
        match fault {
            Fault::Quote(at) => {
                let help = "put the whole cell in double quotes, and double each one inside it";
                self.error(at..at + 1, "this quote opens a cell, but none closes it at its end", help);
            }
            Fault::SpaceBeforeQuote(at) => {
                self.error(at..at + 1, "there is space between a separator and a quote", "remove the space");
            }
            Fault::TooManyCells(at) => {
                let message = format_args!("this row has more cells than the limit of {MOST_COLUMNS}");
                self.error(at..at, message, "see that each row ends in a line break");
            }
        }
    }

    /// A row that is there twice over does no harm.
    fn index_ids(&self) -> HashMap<String, RowId> {
        let mut by_id = HashMap::new();
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.id.is_empty()) {
            let RowId(first) = *by_id.entry(row.id.clone()).or_insert(RowId(index));
            if self.rows[first].cells != row.cells && !self.report.is_stopped() {
                let (line, _) = self.source.position(self.rows[first].spans[0].start);
                let message = format_args!("the id {} is in line {line} too, with other cells", quote(&row.id));
                self.error(row.spans[0].clone(), message, "remove one of the two rows");
            }
        }
        by_id
    }

    fn error(&self, span: Range<usize>, message: impl fmt::Display, help: &str) {
        self.report.in_text(Severity::Error, (self.source, span), message, Some(help.into()));
    }
}
