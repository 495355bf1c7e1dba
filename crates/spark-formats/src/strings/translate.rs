//! Filling the subtitle tracks that name a table, and the choices of their sequence.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::rc::Rc;

use spark_sequencer::{SubtitleCue, SubtitleTrack, Track, TrackKind};

use super::lines::{Line, Origin, first_language, is_in, lines_of, source_of, text_in, written_tracks};
use super::matching::{Match, is_guess, match_rows};
use crate::family::Member;
use crate::json::Node;
use crate::language::same_language;
use crate::limits;
use crate::places::{Part, Translation};
use crate::provenance::Provenance;
use crate::report::Report;
use crate::slips::placeholders;
use crate::string_table::{Heading, RowId, StringTable};
use crate::subtitles::too_fast;
use crate::text::{did_you_mean, nearest, quote};

const UPDATE: &str = "`sparkcine strings` brings the table up to date";

/// A subtitle track that names a table.
pub(crate) struct TableTrack<'d> {
    /// Its place in the draft.
    pub(crate) index: usize,
    pub(crate) node: Node<'d>,
    /// `None` if it is yet to be written.
    pub(crate) table: Option<Rc<StringTable>>,
}

pub(crate) fn translate(part: &mut Part, TableTrack { index, node, table }: TableTrack<'_>) -> Option<()> {
    let written = node.get("table")?;
    let Some(language) = part.draft.tracks[index].language.clone() else {
        written.warn(
            "this track has no language, so nothing is read from the table",
            "give it the \"language\" of a column",
        );
        return None;
    };
    let from = source_language(part, node)?;
    if same_language(&from, &language) {
        let message = format_args!("this track would translate {} into itself", quote(&language));
        return written.fail_with(message, "give it another \"language\", or say with \"from\" what it translates");
    }
    part.places.tracks[index].translation = Some(Translation { from: from.clone(), table: table.clone() });
    let table = table?;

    let member = Member::of(part);
    let lines = lines_of(member, Some(&from));
    let size = |line: &Line| limits::KEYS_PER_TRACK + line.text.len() / limits::BYTES_PER_KEY;
    written
        .spend_keys(member.draft.tracks.len() + member.draft.markers.len() + lines.iter().map(size).sum::<usize>())?;
    let sources = source_tracks(part, index, &from, &language);
    let report = &*node.document.report;
    let column = find_column(&table, &language, written);
    let translator = Translator { table: &table, language: &language, column, report };

    let mut cues = Vec::new();
    for (line, found) in lines.iter().zip(match_rows(&lines, &table)) {
        match line.origin {
            Origin::Cue { track, cue } if sources.contains(&track) => {
                let cue = translator.cue(&part.draft.tracks[track], cue, line, found)?;
                let copied =
                    cue.text.len() + [&cue.speaker, &cue.when].into_iter().flatten().map(String::len).sum::<usize>();
                written.spend_keys(copied / limits::BYTES_PER_KEY)?;
                cues.push(cue);
            }
            Origin::Cue { track, .. } if part.draft.tracks[track].language.is_none() => {
                translator.warn_if_unused(found)
            }
            Origin::Cue { .. } => {}
            Origin::Choice { marker, choice } => {
                let choice = &mut part.draft.markers[marker].choices[choice];
                if text_in(choice, &language).is_some() {
                    continue;
                }
                let text = translator.text(line, found).unwrap_or_else(|| line.text.clone());
                written.spend_keys(text.len() / limits::BYTES_PER_KEY)?;
                // Otherwise a player who asks for the source language could be given this one, as the first.
                if text_in(choice, &from).is_none() {
                    choice.translations.insert(0, (from.clone(), source_of(choice, None).into()));
                }
                choice.translations.push((language.clone(), text));
            }
        }
    }
    part.draft.tracks[index].kind =
        TrackKind::Subtitle(cues.into_iter().fold(SubtitleTrack::new(), SubtitleTrack::cue));
    Some(())
}

/// If no track has the language that `from` states, those without one are given it, since an included export or subtitle
/// file cannot say so itself.
fn source_language(part: &mut Part, track: Node<'_>) -> Option<String> {
    let member = Member::of(part);
    let table = track.get("table")?;
    let has_lines =
        written_tracks(member).next().is_some() || member.draft.markers.iter().any(|hold| !hold.choices.is_empty());
    if !has_lines {
        if !part.places.incomplete {
            let help =
                "a table translates the sequence that names it, with its includes; a child needs a track of its own";
            table.warn("this sequence has no subtitle or choice to translate", help);
        }
        return None;
    }
    let Some(stated) = track.get("from") else {
        let help = "say what it is with \"from\", such as \"from\": \"en\"";
        let first = first_language(member).map(String::from);
        return first.or_else(|| table.fail_with("the lines that this track translates have no language", help));
    };
    let from = stated.string()?;
    if written_tracks(member).any(|(_, track, ..)| is_in(track, Some(&from))) {
        return Some(from);
    }
    let without = written_tracks(member).filter(|(_, track, ..)| track.language.is_none());
    let without: Vec<_> = without.map(|(index, ..)| index).collect();
    if let Some(known) = written_tracks(member).find_map(|(_, track, ..)| track.language.as_deref())
        && without.is_empty()
    {
        return stated
            .fail_with(format_args!("no subtitle track has the language {}", quote(&from)), did_you_mean(known));
    }
    without.into_iter().for_each(|index| part.draft.tracks[index].language = Some(from.clone()));
    Some(from)
}

/// The indexes of the tracks whose lines the track at `own` translates.
fn source_tracks(part: &Part, own: usize, from: &str, language: &str) -> BTreeSet<usize> {
    let all = part.draft.tracks.iter().zip(&part.places.tracks).enumerate();
    let subtitles = all.filter(|(_, (track, _))| matches!(track.kind, TrackKind::Subtitle(_)));
    let rivals = subtitles.filter(|(index, (track, _))| *index != own && is_in(track, Some(language)));
    // An include that has this language brings its own translation, and another table track takes those of its name.
    let mut translated_files: HashSet<&Path> = HashSet::new();
    let mut taken_names = HashSet::new();
    for (_, (track, entry)) in rivals {
        if matches!(entry.provenance, Provenance::Included { .. }) {
            translated_files.insert(entry.place.file());
        } else if entry.place.names_a_table() && !track.name.is_empty() {
            taken_names.insert(&*track.name);
        }
    }
    let is_open = |track: &Track, file: &Path| is_in(track, Some(from)) && !translated_files.contains(file);
    let open = written_tracks(Member::of(part)).filter(|(_, track, _, place)| is_open(track, place.file()));
    let open: Vec<_> = open.map(|(index, track, ..)| (index, track)).collect();

    let name = &part.draft.tracks[own].name;
    let has_namesake = !name.is_empty() && open.iter().any(|(_, track)| track.name == *name);
    let is_wanted = |track: &Track| {
        if has_namesake { track.name == *name } else { track.enabled && !taken_names.contains(&*track.name) }
    };
    open.into_iter().filter(|(_, track)| is_wanted(track)).map(|(index, _)| index).collect()
}

fn find_column(table: &StringTable, language: &str, written: Node<'_>) -> Option<usize> {
    let heading = Heading::text(language);
    table.require_unique(&heading, &written.document.report)?;
    table.require_unique(&Heading::speaker(language), &written.document.report)?;
    let column = table.column(&heading);
    if column.is_none() {
        let message =
            format!("the table has no column {}, so no line is translated", quote(&Heading::spell_text(language)));
        let help = nearest(language, &table.header)
            .map_or_else(|| UPDATE.into(), |near| format!("is it {}? {UPDATE}", quote(near)));
        written.warn(message, help);
    }
    column
}

struct Translator<'a> {
    table: &'a StringTable,
    language: &'a str,
    column: Option<usize>,
    report: &'a Report,
}

impl Translator<'_> {
    /// A line with no translation keeps its source, which is better than silence.
    fn cue(&self, source: &Track, index: usize, line: &Line, found: Option<Match>) -> Option<SubtitleCue> {
        let TrackKind::Subtitle(subtitles) = &source.kind else { return None };
        let mut cue = subtitles.cues[index].clone();
        cue.when = match (&source.when, cue.when) {
            (Some(outer), Some(own)) => Some(format!("({outer}) and ({own})")),
            (outer, own) => own.or_else(|| outer.clone()),
        };
        if let Some(text) = self.text(line, found)
            && let Some((row, column)) = found.map(Match::row).zip(self.column)
        {
            cue.text = text;
            cue.speaker = self.speaker(line, row).or(cue.speaker);
            if let Some((message, help)) = too_fast(&cue) {
                self.table.warn(self.report, row, column, message, &help);
            }
        }
        Some(cue)
    }

    /// The translated name, unless it is that of someone who no longer says the line.
    fn speaker(&self, line: &Line, row: RowId) -> Option<String> {
        let column = self.table.column(&Heading::speaker(self.language))?;
        let name = self.table.text(row, column)?;
        if self.table.has_other_speaker(row, &line.speaker) {
            let (old, new) = (quote(&self.table[row].speaker), quote(&line.speaker));
            let message = format_args!("the speaker has changed from {old} to {new}, so this name is not shown");
            self.table.warn(self.report, row, column, message, UPDATE);
            return None;
        }
        Some(name)
    }

    /// `None`, with a warning, if there is none to show.
    fn text(&self, line: &Line, found: Option<Match>) -> Option<String> {
        let column = self.column?;
        let language = quote(self.language);
        let warn_at_line = |message: String| {
            // Finding the place takes a walk along its list.
            if self.report.has_room_for_warnings() {
                line.place.warn(self.report, &line.path(), &message, UPDATE);
            }
        };
        let file = self.table.source.path.display();
        let Some(found) = found else {
            warn_at_line(format!("the line {} is missing from {file}, so it is not translated", quote(&line.text)));
            return None;
        };
        let row = found.row();
        if let Match::Contested(_) = found {
            let (id, other) = (quote(&line.id), quote(&self.table[row].source));
            warn_at_line(format!(
                "in {file} the id {id} is that of {other}, in another file, so this line is not translated"
            ));
            return None;
        }
        let Some(text) = self.table.text(row, column) else {
            let message = format_args!("the {language} text of {} is missing", quote(&line.text));
            self.table.warn(self.report, row, column, message, "until it is filled in, the source is shown");
            return None;
        };
        let old = &self.table[row].source;
        if *old != line.text {
            warn_at_line(format!(
                "the source of this line has changed since it was translated in {file}: it was {}",
                quote(old)
            ));
        } else if !self.table[row].was.is_empty() {
            let message = format_args!(
                "the source has changed since this was translated: it was {}",
                quote(&self.table[row].was)
            );
            self.table.warn(
                self.report,
                row,
                column,
                message,
                "revise the row's translations, and then empty its \"was\"",
            );
        }
        let is_sure = matches!(found, Match::Own(_) | Match::Borrowed(_)) && !is_guess(line, &self.table[row]);
        if !(is_sure && self.is_intact(row, column, &text, line)) {
            return None;
        }
        self.compare_placeholders(row, column, &text, line);
        Some(text)
    }

    /// Their order and number are the translator's to choose.
    fn compare_placeholders(&self, row: RowId, column: usize, text: &str, line: &Line) {
        let own: BTreeSet<_> = placeholders(text).collect();
        let wanted: BTreeSet<_> = placeholders(&line.text).collect();
        let braced = |name: &&str| quote(&format!("{{{name}}}")).to_string();
        let message = match (own.difference(&wanted).next().map(braced), wanted.difference(&own).next().map(braced)) {
            (Some(extra), Some(missing)) => format!("this translation has {extra} where its source has {missing}"),
            (Some(extra), None) => format!("this translation has {extra}, which its source has not"),
            (None, Some(missing)) => format!("this translation lacks the {missing} of its source"),
            (None, None) => return,
        };
        self.table.warn(self.report, row, column, message, "keep what is in braces as it is, for the game fills it in");
    }

    /// Warns of what a spreadsheet has done to a translation. False if nothing is left of it.
    fn is_intact(&self, row: RowId, column: usize, text: &str, line: &Line) -> bool {
        if self.table.is_spoilt(row, column) {
            let message =
                format_args!("a spreadsheet took this text for a formula, and left {} in its place", quote(text));
            self.table.warn(self.report, row, column, message, "type it again, with an apostrophe before it");
            return false;
        }
        if has_lost_letters(text) && !has_lost_letters(&line.text) {
            let message = "these question marks may stand for letters that the table's encoding could not hold";
            self.table.warn(self.report, row, column, message, "save it from the spreadsheet again, as CSV in UTF-8");
        }
        true
    }

    fn warn_if_unused(&self, found: Option<Match>) {
        if let Some((Match::Own(row), column)) = found.zip(self.column)
            && self.table.text(row, column).is_some()
        {
            let message = "this translation is not used, as its line has no language and so plays in all";
            self.table.warn(self.report, row, column, message, "give the line's track a \"language\"");
        }
    }
}

/// Question marks that open a word, or stand inside one. Languages that use no spaces have question marks of their own.
fn has_lost_letters(text: &str) -> bool {
    let letters: Vec<_> = text.chars().collect();
    let is_inside = letters.windows(2).any(|pair| pair[0] == '?' && pair[1].is_lowercase());
    is_inside || text.split_whitespace().any(|word| word.starts_with("???"))
}
