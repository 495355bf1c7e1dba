//! Gathering the lines of many sequences for one table.

use std::collections::HashMap;
use std::rc::Rc;

use spark_sequencer::TrackKind;

use super::homes::is_same_file;
use super::lines::{Line, first_language, is_in, lines_of, written_tracks};
use super::pairing::{Entry, pair};
use crate::diagnostic::Severity;
use crate::family::{Family, Member};
use crate::language::same_language;
use crate::report::Report;
use crate::string_table::StringTable;
use crate::text::quote;

#[derive(Default)]
pub(crate) struct Listing {
    /// The language to take as the source, in sequences that have it and do not say otherwise.
    pub(crate) source_language: Option<String>,
    /// Those that need a column, in the order in which they were met.
    pub(super) languages: Vec<String>,
    pub(super) entries: Vec<Entry>,
    /// Those that the sequences' tracks read.
    pub(super) tables: Vec<Rc<StringTable>>,
    /// The places in `entries` of the lines that were given each id.
    by_id: HashMap<String, Vec<usize>>,
}

impl Listing {
    pub(crate) fn add_language(&mut self, language: &str) {
        if !self.languages.iter().any(|known| same_language(known, language)) {
            self.languages.push(language.into());
        }
    }

    pub(crate) fn add(&mut self, family: &Family<'_>, report: &Report) {
        for member in &family.members {
            let from = self.source_language_of(*member);
            let tabled = self.note_tables(*member);
            for mut entry in pair(*member, from.as_deref(), lines_of(*member, from.as_deref())) {
                // A choice that its table has no text for has been given its source.
                let is_stand_in = |language: &str, text: &str| text == entry.line.text && tabled.contains(&language);
                entry.versions.retain(|version| !is_stand_in(&version.language, &version.text));
                entry.versions.iter().for_each(|version| self.add_language(&version.language));
                self.add_entry(entry, report);
            }
        }
    }

    fn source_language_of(&self, member: Member<'_>) -> Option<String> {
        let entries = member.places.into_iter().flat_map(|places| &places.tracks);
        let stated = entries.filter_map(|entry| entry.translation.as_ref()).next_back();
        let is_there = |wanted: &&str| written_tracks(member).any(|(_, track, ..)| is_in(track, Some(wanted)));
        let wanted = self.source_language.as_deref().filter(is_there);
        stated.map(|translation| &*translation.from).or(wanted).or_else(|| first_language(member)).map(String::from)
    }

    /// Gives the languages that `member` reads from tables.
    fn note_tables<'a>(&mut self, member: Member<'a>) -> Vec<&'a str> {
        let mut languages = Vec::new();
        for (track, entry) in
            member.draft.tracks.iter().zip(member.places.into_iter().flat_map(|places| &places.tracks))
        {
            let (TrackKind::Subtitle(_), Some(language), Some(translation)) =
                (&track.kind, &track.language, &entry.translation)
            else {
                continue;
            };
            self.add_language(language);
            languages.push(&**language);
            let is_new =
                |table: &&Rc<StringTable>| self.tables.iter().all(|known| known.source.path != table.source.path);
            let table = translation.table.as_ref().filter(is_new).cloned();
            self.tables.extend(table);
        }
        languages
    }

    /// A line that is met again, in a child or an include that several files share, is listed once.
    fn add_entry(&mut self, entry: Entry, report: &Report) {
        let namesakes = self.by_id.entry(entry.line.id.clone()).or_default();
        let is_same = |known: &Line| {
            known.text == entry.line.text
                && (known.has_own_id || is_same_file(known.place.file(), entry.line.place.file()))
        };
        if let Some(&known) = namesakes.iter().find(|known| is_same(&self.entries[**known].line)) {
            let versions = &mut self.entries[known].versions;
            for version in entry.versions {
                if !versions.iter().any(|known| same_language(&known.language, &version.language)) {
                    versions.push(version);
                }
            }
        } else if let Some(&first) = namesakes.first().filter(|_| entry.line.has_own_id) {
            let (line, first) = (&entry.line, &self.entries[first].line);
            let message = format!(
                "the id {} is also that of {}, in {}",
                quote(&line.id),
                quote(&first.text),
                first.place.file().display()
            );
            line.place.report(
                report,
                Severity::Error,
                &line.path(),
                &message,
                Some("give each line an id of its own".into()),
            );
        } else {
            namesakes.push(self.entries.len());
            self.entries.push(entry);
        }
    }
}
