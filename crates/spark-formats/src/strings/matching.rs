//! Finding each line's row in a table.
//!
//! Most lines have no id of their own, and the one that is made for them changes with their words and their order. So
//! the lines of each file claim rows in rounds, from the surest evidence to the weakest. Where the same words are said
//! more than once and nothing tells which is which, a line gets no row rather than another's.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::homes::{Home, homes_of};
use super::lines::{Line, spell_time};
use crate::string_table::{Column, Row, RowId, StringTable};

/// How many rows one line is compared with in each round, which keeps the work linear.
const MOST_CANDIDATES: usize = 256;
/// How many rows of a scene, or with the same words, are searched for unclaimed ones.
const MOST_SEARCHED: usize = 20_000;
/// The share of pairs of letters that a reworded line has in common with its old source.
const LEAST_LIKENESS: f64 = 0.6;
/// How many bytes of each are compared.
const COMPARED_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Match {
    /// The row is this line's, though its source may have changed.
    Own(RowId),
    /// The row has other words, and no line has it. This one is like it or stands in its place.
    Reworded(RowId),
    /// The row has the same words in another file, as after a rename.
    Borrowed(RowId),
    /// The row has the id that the line states, but other words and another file.
    Contested(RowId),
}

impl Match {
    pub(super) fn row(self) -> RowId {
        match self {
            Self::Own(row) | Self::Reworded(row) | Self::Borrowed(row) | Self::Contested(row) => row,
        }
    }
}

/// One for each of `lines`.
pub(super) fn match_rows(lines: &[Line], table: &StringTable) -> Vec<Option<Match>> {
    let mut matches = vec![None; lines.len()];
    for home in homes_of(lines, &table.source.path) {
        let lines = home.lines.iter().map(|index| &lines[*index]).collect();
        let mut matcher =
            Matcher { table, home: &home, lines, matches: vec![None; home.lines.len()], owners: HashMap::new() };
        matcher.by_stated_id();
        matcher.by_choice_id(|line, row| row.source == line.text);
        matcher.by_words(Search::SameSpeaker);
        if table.has(Column::Speaker) {
            matcher.by_words(Search::AnySpeaker);
        }
        matcher.by_former_words();
        matcher.by_choice_id(|_, _| true);
        matcher.by_likeness();
        matcher.by_words(Search::OtherFiles);
        matcher.by_time();
        for (index, found) in home.lines.iter().zip(matcher.matches) {
            matches[*index] = found;
        }
    }
    matches
}

/// Whether only its time ties a line to the words that its row was translated from.
pub(super) fn is_guess(line: &Line, row: &Row) -> bool {
    let has_lasting_id = line.has_own_id || line.is_of_named_hold;
    !has_lasting_id && !row.was.is_empty() && likeness(&line.text, &row.was) < LEAST_LIKENESS
}

/// Where rows with a line's words are looked for.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    SameSpeaker,
    AnySpeaker,
    OtherFiles,
}

/// Lines that say the same, and the rows that do. Both are in order of time.
struct Repeats {
    lines: Vec<usize>,
    rows: Vec<RowId>,
}

/// For the lines of one file.
struct Matcher<'a> {
    table: &'a StringTable,
    home: &'a Home,
    lines: Vec<&'a Line>,
    matches: Vec<Option<Match>>,
    /// The line that has claimed each row.
    owners: HashMap<RowId, usize>,
}

impl<'a> Matcher<'a> {
    fn by_stated_id(&mut self) {
        self.round(|this, line| {
            let id = this.table.with_id(&line.id).filter(|_| line.has_own_id)?;
            let row = &this.table[id];
            let names_no_file = row.file.is_empty() && !this.table.has(Column::Scene);
            let is_own = row.source == line.text || names_no_file || this.home.has(row);
            Some(if is_own { Match::Own(id) } else { Match::Contested(id) })
        });
    }

    fn by_choice_id(&mut self, fits: fn(&Line, &Row) -> bool) {
        self.round(|this, line| {
            let row = this.table.with_id(&line.id).filter(|row| line.is_of_named_hold && this.is_free(*row))?;
            (this.home.has(&this.table[row]) && fits(line, &this.table[row])).then_some(Match::Own(row))
        });
    }

    /// Words that are said once come first, as they show how far the lines round them have been retimed.
    fn by_words(&mut self, search: Search) {
        let kind = if search == Search::OtherFiles { Match::Borrowed } else { Match::Own };
        let mut repeated = Vec::new();
        for repeats in self.repeats(search) {
            match (&repeats.lines[..], &repeats.rows[..]) {
                ([line], [row]) => self.claim(*line, kind(*row)),
                _ => repeated.push(repeats),
            }
        }
        let shifts = self.shifts();
        for Repeats { lines, rows } in repeated {
            let is_as_many = lines.len() == rows.len();
            // With nothing else to go by, as many as before have been retimed.
            if !(is_as_many && shifts.is_empty()) {
                self.repeats_by_time(&lines, &rows, &shifts, kind);
            }
            let are_alike = || rows.iter().all(|row| self.table.work(*row).eq(self.table.work(rows[0])));
            if is_as_many {
                self.repeats_by_order(&lines, &rows, kind);
            } else if rows.len() > lines.len() && are_alike() {
                let lines: Vec<_> = lines.into_iter().filter(|line| self.matches[*line].is_none()).collect();
                let rows: Vec<_> = rows.into_iter().filter(|row| self.is_free(*row)).collect();
                self.repeats_by_order(&lines, &rows, kind);
            }
        }
    }

    /// A repeat has stayed where it was, as seen from the line before it or the one after.
    fn repeats_by_time(
        &mut self,
        lines: &[usize],
        rows: &[RowId],
        shifts: &BTreeMap<usize, i64>,
        kind: fn(RowId) -> Match,
    ) {
        let starts: Vec<_> = rows.iter().map(|row| millis(&self.table[*row].start)).collect();
        for &line in lines {
            let Some(start) = millis(&spell_time(self.lines[line].start)) else { continue };
            let row_for = |shift: i64| {
                // Each of the times has been rounded.
                let old = start.saturating_sub(shift);
                let first = starts.partition_point(|own| *own < Some(old.saturating_sub(1)));
                let near = (first..rows.len()).take_while(|index| starts[*index] <= Some(old.saturating_add(1)));
                near.take(MOST_CANDIDATES).map(|index| rows[index]).find(|row| self.is_free(*row))
            };
            let neighbours = [shifts.range(..line).next_back(), shifts.range(line..).next()];
            let found = match neighbours.map(|neighbour| row_for(*neighbour?.1)) {
                _ if shifts.is_empty() => row_for(0),
                [Some(one), Some(other)] if one != other => None,
                [one, other] => one.or(other),
            };
            found.into_iter().for_each(|row| self.claim(line, kind(row)));
        }
    }

    fn repeats_by_order(&mut self, lines: &[usize], rows: &[RowId], kind: fn(RowId) -> Match) {
        for (&line, &row) in lines.iter().zip(rows) {
            if self.matches[line].is_none() && self.is_free(row) {
                self.claim(line, kind(row));
            }
        }
    }

    /// A row's translations are of its `was`, so a line with those words takes it even from the line that has it now.
    fn by_former_words(&mut self) {
        let mut marked: HashMap<&str, Vec<RowId>> = HashMap::new();
        for row in self.rows_of_home().filter(|row| !self.table[*row].was.is_empty()) {
            let is_tied = |owner: &usize| self.lines[*owner].has_own_id || self.lines[*owner].is_of_named_hold;
            if !self.owners.get(&row).is_some_and(is_tied) {
                marked.entry(&self.table[row].was).or_default().push(row);
            }
        }
        for index in 0..self.lines.len() {
            if self.matches[index].is_none()
                && let Some(&[row]) = marked.remove(&*self.lines[index].text).as_deref()
            {
                if let Some(owner) = self.owners.remove(&row) {
                    self.matches[owner] = None;
                }
                self.claim(index, Match::Reworded(row));
            }
        }
    }

    fn by_likeness(&mut self) {
        self.round(|this, line| {
            let scored = this.open_to(line).map(|row| (likeness(&line.text, &this.table[row].source), row));
            let alike = scored.filter(|(score, _)| *score >= LEAST_LIKENESS);
            alike.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, row)| Match::Reworded(row))
        });
    }

    fn by_time(&mut self) {
        self.round(|this, line| {
            let start = spell_time(line.start);
            let is_in_place = |row: &Row| row.start == start && this.has_speaker(line, row);
            // All the choices of a hold have one time, so it tells nothing.
            line.end?;
            this.open_to(line).find(|row| is_in_place(&this.table[*row])).map(Match::Reworded)
        });
    }

    fn round(&mut self, find: impl Fn(&Self, &'a Line) -> Option<Match>) {
        for index in 0..self.lines.len() {
            if self.matches[index].is_none()
                && let Some(found) = find(self, self.lines[index])
            {
                self.claim(index, found);
            }
        }
    }

    fn claim(&mut self, line: usize, found: Match) {
        self.matches[line] = Some(found);
        self.owners.insert(found.row(), line);
    }

    fn is_free(&self, row: RowId) -> bool {
        !self.owners.contains_key(&row)
    }

    fn has_speaker(&self, line: &Line, row: &Row) -> bool {
        row.speaker == line.speaker || !self.table.has(Column::Speaker)
    }

    /// The lines that have no row yet, by their words.
    fn repeats(&self, search: Search) -> Vec<Repeats> {
        let table = self.table;
        let heeds_speaker = search != Search::AnySpeaker && table.has(Column::Speaker);
        let mut by_words: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, line) in self.lines.iter().enumerate().filter(|(index, _)| self.matches[*index].is_none()) {
            by_words.entry((&*line.text, heeds_speaker.then_some(&*line.speaker))).or_default().push(index);
        }
        let mut all = Vec::new();
        for ((text, speaker), lines) in by_words {
            let same = table.with_source(text).iter().copied().take(MOST_SEARCHED);
            let speakers: HashSet<_> = lines.iter().map(|line| &*self.lines[*line].speaker).collect();
            // What an earlier search has left in doubt stays so.
            let was_searched = |row: RowId| match search {
                Search::SameSpeaker => false,
                Search::AnySpeaker => self.is_free(row) && speakers.contains(&*table[row].speaker),
                Search::OtherFiles => true,
            };
            if same.clone().any(|row| self.home.has(&table[row]) && was_searched(row)) {
                continue;
            }
            let fits = |row: &Row| {
                self.home.has(row) != (search == Search::OtherFiles) && speaker.is_none_or(|own| row.speaker == own)
            };
            let mut rows: Vec<_> = same.filter(|row| self.is_free(*row) && fits(&table[*row])).collect();
            // The row of a line that is gone has no time.
            if rows.iter().any(|row| !table[*row].start.is_empty()) {
                rows.retain(|row| !table[*row].start.is_empty());
            }
            rows.sort_by_key(|row| (millis(&table[*row].start), table[*row].id.len(), &table[*row].id));
            // Tables that were joined may have a row twice.
            rows.dedup_by(|one, other| table[*one].cells == table[*other].cells);
            all.push(Repeats { lines, rows });
        }
        if search == Search::OtherFiles {
            keep_likeliest_file(&mut all, table);
        }
        all
    }

    /// How many milliseconds later than its row each line that has one is.
    fn shifts(&self) -> BTreeMap<usize, i64> {
        let shift = |(index, found): (usize, &Option<Match>)| {
            let old = millis(&self.table[(*found)?.row()].start)?;
            Some((index, millis(&spell_time(self.lines[index].start))?.saturating_sub(old)))
        };
        self.matches.iter().enumerate().filter_map(shift).collect()
    }

    fn rows_of_home(&self) -> impl Iterator<Item = RowId> {
        let rows = self.table.of_scene(&self.home.scene).iter().copied().take(MOST_SEARCHED);
        rows.filter(|row| self.home.has(&self.table[*row]))
    }

    /// The rows that it may be a rewording of. There are none if it has an id of its own, since a new id is a new line.
    fn open_to(&self, line: &Line) -> impl Iterator<Item = RowId> {
        let is_open = move |row: &RowId| self.is_free(*row) && self.table[*row].source != line.text;
        let rows = (!line.has_own_id).then(|| self.rows_of_home());
        rows.into_iter().flatten().filter(is_open).take(MOST_CANDIDATES)
    }
}

/// Of the files that have some words, the one that has most of the lines is likeliest to be this one by its old name.
fn keep_likeliest_file(all: &mut [Repeats], table: &StringTable) {
    let file_of = |row: &RowId| (&table[*row].scene, &table[*row].file);
    let mut votes: HashMap<_, usize> = HashMap::new();
    for row in all.iter().flat_map(|repeats| &repeats.rows) {
        *votes.entry(file_of(row)).or_default() += 1;
    }
    for Repeats { rows, .. } in all {
        let likeliest = rows.iter().rev().map(file_of).max_by_key(|file| votes[file]);
        rows.retain(|row| Some(file_of(row)) == likeliest);
    }
}

/// Of a time as a table spells it.
fn millis(time: &str) -> Option<i64> {
    let seconds: f64 = time.trim_end_matches('s').parse().ok()?;
    Some((seconds * 1000.0).round() as i64)
}

fn likeness(one: &str, other: &str) -> f64 {
    let start = |text: &str| text[..text.floor_char_boundary(COMPARED_BYTES)].to_lowercase();
    strsim::sorensen_dice(&start(one), &start(other))
}
