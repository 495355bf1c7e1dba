//! Languages that lack lines which others have.

use std::collections::{BTreeMap, HashMap, HashSet};

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Track, TrackKind};

use crate::family::{Family, Member};
use crate::language::language_key;
use crate::places::Place;
use crate::report::Report;
use crate::text::quote;

struct Tally<'a> {
    language: &'a str,
    lines: usize,
    /// That of its first track.
    place: &'a Place,
}

/// By the keys of the languages.
type Tallies<'a> = BTreeMap<String, Tally<'a>>;

/// Lines are counted over the whole family, since a parent may hold the translation of a child. Then they are counted in
/// each member, since what one lacks may be hidden by what another has too many.
pub(super) fn hint_at_short_languages(family: &Family<'_>, report: &Report) {
    let whole = tally(family.tracks());
    let Some((_, most)) = fullest(&whole) else { return };
    for short in whole.values().filter(|tally| tally.lines < most.lines) {
        hint_at_shortfall(short, most, report);
    }

    let members: Vec<_> = family.members.iter().map(|member| tally(member.tracks())).collect();
    let mut elsewhere = HashMap::new();
    for member in &members {
        let Some((full_key, full)) = fullest(member) else { continue };
        for (key, short) in member.iter().filter(|(key, own)| own.lines < full.lines && whole[*key].lines == most.lines)
        {
            // The surplus may translate members that do not have the fuller language at all.
            let without = members.iter().filter(|other| !other.contains_key(full_key));
            let count = || without.filter_map(|other| other.get(key)).map(|tally| tally.lines).sum::<usize>();
            if short.lines + *elsewhere.entry((key, full_key)).or_insert_with(count) < full.lines {
                hint_at_shortfall(short, full, report);
            }
        }
    }
}

fn tally<'a>(tracks: impl Iterator<Item = (&'a Track, &'a Place)>) -> Tallies<'a> {
    let mut tallies = Tallies::new();
    for (track, place) in tracks.filter(|(track, _)| track.enabled) {
        if let (TrackKind::Subtitle(subtitles), Some(language)) = (&track.kind, &track.language) {
            let tally = tallies.entry(language_key(language)).or_insert(Tally { language, lines: 0, place });
            tally.lines += subtitles.cues.len();
        }
    }
    tallies
}

fn fullest<'t, 'a>(tallies: &'t Tallies<'a>) -> Option<(&'t String, &'t Tally<'a>)> {
    tallies.iter().rev().max_by_key(|(_, tally)| tally.lines)
}

fn hint_at_shortfall(Tally { language, lines, place }: &Tally<'_>, full: &Tally<'_>, report: &Report) {
    let noun = if *lines == 1 { "subtitle" } else { "subtitles" };
    let message =
        format!("the language {} has {lines} {noun}, and {} has {}", quote(language), quote(full.language), full.lines);
    let help = "a line that a language lacks is not shown at all; `sparkcine strings` lists them side by side";
    place.hint(report, &[Field("language")], &message, help);
}

/// A choice with a text for any language needs no translation.
pub(super) fn hint_at_untranslated_choices(root: Member<'_>, report: &Report) {
    let choices = root.draft.markers.iter().flat_map(|marker| &marker.choices);
    let languages = choices.flat_map(|choice| &choice.translations).map(|(language, _)| language);
    let languages: BTreeMap<_, _> = languages.map(|language| (language_key(language), language)).collect();
    for (marker, place) in root.markers() {
        for (index, choice) in marker.choices.iter().enumerate() {
            let own: HashSet<_> = choice.translations.iter().map(|(language, _)| language_key(language)).collect();
            if choice.text.is_empty()
                && !own.is_empty()
                && let Some((_, missing)) = languages.iter().find(|(key, _)| !own.contains(*key))
            {
                let message = format!("this choice has no text in {}, which other choices have", quote(missing));
                let path = [Field("choices"), Index(index), Field("text")];
                place.hint(report, &path, &message, "add that language, or a text for every other under \"*\"");
            }
        }
    }
}
