//! Writing the table. All that translators have put in an earlier one is kept.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::homes::{Home, homes_of, is_homeless};
use super::lines::{Line, spell_time};
use super::listing::Listing;
use super::matching::{Match, match_rows};
use super::pairing::Entry;
use crate::limits;
use crate::report::Report;
use crate::string_table::{Column, Heading, Row, RowId, StringTable, as_cell, disarm};
use crate::text::quote;

/// Excel takes a file without it to be in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A table, and how it differs from the earlier one.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many lines the sequences have.
    pub lines: usize,
    /// How many of them had no row.
    pub added: usize,
    /// How many have translations of an older source.
    pub changed: usize,
    /// How many other rows were kept.
    pub kept: usize,
}

/// The cells of a row as they will be written, by the place of their column.
type Cells = HashMap<usize, String>;

/// `file` is where it will be. `None` if it would be too large to read again.
pub(crate) fn write_table(
    listing: &Listing,
    file: &Path,
    earlier: Option<&StringTable>,
    separator: u8,
    report: &Report,
) -> Option<Written> {
    let mut sheet = Sheet::new(earlier);
    listing.languages.iter().for_each(|language| _ = sheet.text_column(language));
    let lines: Vec<_> = listing.entries.iter().map(|entry| entry.line.clone()).collect();
    let matches = earlier.map_or_else(|| vec![None; lines.len()], |table| match_rows(&lines, table));
    let others: Vec<_> = listing.tables.iter().map(|table| (&**table, match_rows(&lines, table))).collect();

    let homes = homes_of(&lines, file);
    let mut files = vec![""; lines.len()];
    let mut by_scene: HashMap<&str, Vec<&Home>> = HashMap::new();
    for home in &homes {
        home.lines.iter().for_each(|line| files[*line] = &home.file);
        by_scene.entry(&home.scene).or_default().push(home);
    }
    let is_listed = |row: &Row| by_scene.get(&*row.scene).is_some_and(|homes| homes.iter().any(|home| home.has(row)));
    let mut claimed = HashSet::new();
    let mut ids = Ids::new(earlier, &lines);
    let mut written = Written { lines: lines.len(), ..Written::default() };
    let mut rows = Vec::new();
    for (index, (entry, found)) in listing.entries.iter().zip(&matches).enumerate() {
        let old = earlier.zip(*found).map(|(table, found)| &table[found.row()]);
        let mut cells = old.map(cells_of).unwrap_or_default();
        let mut was = None;
        let mut own_row = None;
        if let Some((table, found)) = earlier.zip(*found) {
            let (id, row) = (found.row(), &table[found.row()]);
            was = outdated_source(row, &entry.line).filter(|_| table.work(id).next().is_some());
            let is_own = match found {
                Match::Own(_) | Match::Reworded(_) => true,
                Match::Borrowed(_) => !claimed.contains(&id) && is_homeless(row, file),
                Match::Contested(_) if is_listed(row) || is_homeless(row, file) => true,
                Match::Contested(_) => {
                    refuse_shared_id(table, id, &entry.line, report);
                    false
                }
            };
            if is_own {
                claimed.insert(id);
                own_row = Some(row);
            }
            sheet.drop_old_speaker(table, id, &entry.line, &mut cells, report);
            warn_of_other_versions(table, id, entry, report);
        }
        for (table, matches) in &others {
            let Some(row) = matches[index].filter(|found| !matches!(found, Match::Contested(_))).map(Match::row) else {
                continue;
            };
            if sheet.copy_translations(table, row, &entry.line, &listing.languages, &mut cells) {
                was = was.or_else(|| outdated_source(&table[row], &entry.line));
            }
        }
        sheet.add_versions(entry, &mut cells);
        sheet.describe(&entry.line, &ids.pick(&entry.line, own_row), was, &mut cells);
        cells.insert(sheet.own_column(Column::File), as_cell(files[index]));
        written.added += usize::from(own_row.is_none());
        written.changed += usize::from(was.is_some());
        rows.push(cells);
    }

    let mut seen = HashSet::new();
    for (id, row) in earlier.into_iter().flat_map(StringTable::rows) {
        let is_repeat = !row.id.is_empty() && !seen.insert(&row.id);
        if is_repeat || claimed.contains(&id) {
            continue;
        }
        let is_gone = is_listed(row);
        if !is_gone || earlier.is_some_and(|table| table.work(id).next().is_some()) {
            let mut cells = cells_of(row);
            if is_gone {
                cells.remove(&sheet.own_column(Column::Start));
                cells.remove(&sheet.own_column(Column::End));
            }
            rows.push(cells);
            written.kept += 1;
        }
    }
    written.bytes = sheet.to_bytes(earlier.map_or(&[], |table| &table.preamble), &rows, separator)?;
    Some(written)
}

fn refuse_shared_id(table: &StringTable, id: RowId, line: &Line, report: &Report) {
    let row = &table[id];
    let other = if row.file.is_empty() { &row.scene } else { &row.file };
    let message = format!(
        "the id {} is that of {}, in {}, but {} gives it to {}",
        quote(&line.id),
        quote(&row.source),
        quote(other),
        line.place.file().display(),
        quote(&line.text)
    );
    table.refuse(report, id, message, "give each line an id of its own; if the line has moved, list both files");
}

/// Either may be the newer, so the cell is left as it is.
fn warn_of_other_versions(table: &StringTable, row: RowId, entry: &Entry, report: &Report) {
    for version in &entry.versions {
        if let Some(column) = table.column(&Heading::text(&version.language))
            && table.text(row, column).is_some_and(|text| text != version.text)
        {
            let (language, text) = (quote(&version.language), quote(&version.text));
            let message = format_args!("this is not the sequence's own {language} text, which is {text}");
            table.warn(
                report,
                row,
                column,
                message,
                "empty the cell to take that text, or put this one in the sequence",
            );
        }
    }
}

fn cells_of(row: &Row) -> Cells {
    let filled = row.cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
    filled.map(|(column, cell)| (column, disarm(cell))).collect()
}

/// The source that a row's translations were made from, unless the line still has it.
fn outdated_source<'a>(row: &'a Row, line: &Line) -> Option<&'a str> {
    let translated = if row.was.is_empty() { &row.source } else { &row.was };
    (*translated != line.text && !translated.is_empty()).then_some(translated)
}

/// Hands out ids, so that no two rows have the same.
struct Ids {
    /// Those of the earlier rows, those that lines state, and those that have been handed out.
    taken: HashSet<String>,
    /// Those of the earlier rows that have been handed on.
    inherited: HashSet<String>,
}

impl Ids {
    fn new(earlier: Option<&StringTable>, lines: &[Line]) -> Self {
        let stated: HashSet<_> = lines.iter().filter(|line| line.has_own_id).map(|line| line.id.clone()).collect();
        let old = earlier.into_iter().flat_map(StringTable::rows).map(|(_, row)| row.id.clone());
        Self { taken: old.chain(stated.iter().cloned()).collect(), inherited: stated }
    }

    /// A line keeps the id of its row, however its words change.
    fn pick(&mut self, line: &Line, row: Option<&Row>) -> String {
        if line.has_own_id {
            return line.id.clone();
        }
        if let Some(row) = row.filter(|row| !row.id.is_empty() && !self.inherited.contains(&row.id)) {
            self.inherited.insert(row.id.clone());
            return row.id.clone();
        }
        let mut id = line.id.clone();
        let mut number = 1;
        while !self.taken.insert(id.clone()) {
            number += 1;
            id = format!("{}.{number}", line.id);
        }
        id
    }
}

/// The columns: those of the earlier table, in its order, and then new ones as they are needed.
struct Sheet {
    header: Vec<String>,
    places: HashMap<Heading, usize>,
}

impl Sheet {
    fn new(earlier: Option<&StringTable>) -> Self {
        let mut sheet = Self { header: Vec::new(), places: HashMap::new() };
        for cell in earlier.into_iter().flat_map(|table| &table.header) {
            let heading = Heading::of_cell(cell);
            let name = if let Heading::Own(column) = heading { column.name().into() } else { disarm(cell) };
            sheet.places.entry(heading).or_insert(sheet.header.len());
            sheet.header.push(name);
        }
        for column in Column::ALL.into_iter().filter(|column| !matches!(column, Column::Was | Column::File)) {
            sheet.own_column(column);
        }
        sheet
    }

    fn column(&mut self, heading: Heading, name: &str) -> usize {
        *self.places.entry(heading).or_insert_with(|| {
            self.header.push(as_cell(name));
            self.header.len() - 1
        })
    }

    fn own_column(&mut self, column: Column) -> usize {
        self.column(Heading::Own(column), column.name())
    }

    fn text_column(&mut self, language: &str) -> usize {
        self.column(Heading::text(language), &Heading::spell_text(language))
    }

    fn speaker_column(&mut self, language: &str) -> usize {
        self.column(Heading::speaker(language), &format!("speaker {language}"))
    }

    /// Takes out the translated names of someone who no longer says the line.
    fn drop_old_speaker(&self, table: &StringTable, row: RowId, line: &Line, cells: &mut Cells, report: &Report) {
        if !table.has_other_speaker(row, &line.speaker) {
            return;
        }
        for (_, &column) in self.places.iter().filter(|(heading, _)| matches!(heading, Heading::Speaker(_))) {
            if let Some(name) = cells.remove(&column) {
                let (old, new, name) = (quote(&table[row].speaker), quote(&line.speaker), quote(&name));
                let message = format_args!("the speaker has changed from {old} to {new}, so {name} is taken out");
                table.warn(report, row, column, message, "fill in the new name, and see that the text suits it");
            }
        }
    }

    /// Fills empty cells from a row of another table. False if there was nothing to take.
    fn copy_translations(
        &mut self,
        table: &StringTable,
        row: RowId,
        line: &Line,
        languages: &[String],
        cells: &mut Cells,
    ) -> bool {
        let before = cells.len();
        let text_under = |heading| table.text(row, table.column(&heading)?);
        for language in languages {
            if let Some(text) = text_under(Heading::text(language)) {
                cells.entry(self.text_column(language)).or_insert_with(|| as_cell(&text));
            }
            if let Some(speaker) = text_under(Heading::speaker(language))
                && !table.has_other_speaker(row, &line.speaker)
            {
                cells.entry(self.speaker_column(language)).or_insert_with(|| as_cell(&speaker));
            }
        }
        cells.len() > before
    }

    /// Fills empty cells with the sequence's own translations.
    fn add_versions(&mut self, entry: &Entry, cells: &mut Cells) {
        for version in &entry.versions {
            cells.entry(self.text_column(&version.language)).or_insert_with(|| as_cell(&version.text));
            if let Some(speaker) = &version.speaker {
                cells.entry(self.speaker_column(&version.language)).or_insert_with(|| as_cell(speaker));
            }
        }
    }

    fn describe(&mut self, line: &Line, id: &str, was: Option<&str>, cells: &mut Cells) {
        let texts = [
            (Column::Id, id),
            (Column::Scene, &line.scene),
            (Column::Speaker, &line.speaker),
            (Column::Source, &line.text),
        ];
        for (column, text) in texts {
            cells.insert(self.own_column(column), as_cell(text));
        }
        cells.insert(self.own_column(Column::Start), disarm(&spell_time(line.start)));
        cells.insert(self.own_column(Column::End), line.end.map(|end| disarm(&spell_time(end))).unwrap_or_default());
        if was.is_some() || self.places.contains_key(&Heading::Own(Column::Was)) {
            cells.insert(self.own_column(Column::Was), was.map(as_cell).unwrap_or_default());
        }
    }

    /// Every cell is in quotes, since a spreadsheet may be set to split at other separators too.
    fn to_bytes(&self, preamble: &[Vec<String>], rows: &[Cells], separator: u8) -> Option<Vec<u8>> {
        let mut builder = WriterBuilder::new();
        builder.delimiter(separator).quote_style(QuoteStyle::Always).terminator(Terminator::CRLF).flexible(true);
        let mut out = builder.from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in preamble {
            out.write_record(row.iter().map(|cell| disarm(cell))).ok()?;
        }
        out.write_record(&self.header).ok()?;
        for cells in rows {
            out.write_record((0..self.header.len()).map(|column| cells.get(&column).map_or("", String::as_str)))
                .ok()?;
            if out.get_ref().len() > limits::TABLE_BYTES {
                return None;
            }
        }
        out.into_inner().ok().filter(|bytes| bytes.len() <= limits::TABLE_BYTES)
    }
}
