//! Setting the translations that a sequence holds itself beside their source lines.

use std::collections::{BTreeMap, HashMap};

use spark_sequencer::{SubtitleCue, Time};

use super::lines::{Line, Origin, is_in, written_tracks};
use crate::family::Member;
use crate::language::{language_key, same_language};
use crate::places::Place;
use crate::string_table::tidy;

/// A line with what the sequence has for it in other languages.
pub(super) struct Entry {
    pub(super) line: Line,
    pub(super) versions: Vec<Version>,
}

pub(super) struct Version {
    pub(super) language: String,
    pub(super) text: String,
    /// Only if it is not the source's.
    pub(super) speaker: Option<String>,
}

struct Subtitle<'a> {
    language: &'a str,
    cue: &'a SubtitleCue,
    origin: Origin,
    place: &'a Place,
}

/// `lines` are those of `member` in the language `from`. A subtitle that pairs with none gets an entry with no source.
pub(super) fn pair(member: Member<'_>, from: Option<&str>, lines: Vec<Line>) -> Vec<Entry> {
    let mut entries: Vec<_> = lines.into_iter().map(|line| Entry { line, versions: Vec::new() }).collect();
    let mut sources = Vec::new();
    for (index, Entry { line, versions }) in entries.iter_mut().enumerate() {
        match line.origin {
            Origin::Cue { track, .. } => sources.extend(is_in(&member.draft.tracks[track], from).then_some(index)),
            Origin::Choice { marker, choice } => {
                let all = member.draft.markers[marker].choices[choice].translations.iter();
                let others = all.filter(|(language, _)| from.is_none_or(|from| !same_language(from, language)));
                versions.extend(others.map(|(language, text)| Version {
                    language: language.clone(),
                    text: tidy(text),
                    speaker: None,
                }));
            }
        }
    }

    let mut by_language: BTreeMap<String, Vec<Subtitle<'_>>> = BTreeMap::new();
    for (track, content, cues, place) in written_tracks(member).filter(|(_, track, ..)| !is_in(track, from)) {
        let Some(language) = content.language.as_deref() else { continue };
        let subtitle = |(index, cue)| Subtitle { language, cue, origin: Origin::Cue { track, cue: index }, place };
        by_language.entry(language_key(language)).or_default().extend(cues.iter().enumerate().map(subtitle));
    }
    for mut subtitles in by_language.into_values() {
        subtitles.sort_by_key(|subtitle| subtitle.cue.start);
        let partners = partners(&subtitles, &sources, &entries);
        for (subtitle, partner) in subtitles.iter().zip(partners) {
            let index = partner.unwrap_or_else(|| {
                entries.push(Entry { line: without_source(subtitle), versions: Vec::new() });
                entries.len() - 1
            });
            let Entry { line, versions } = &mut entries[index];
            let speaker = subtitle.cue.speaker.as_deref().map(tidy).filter(|speaker| *speaker != line.speaker);
            versions.push(Version { language: subtitle.language.into(), text: tidy(&subtitle.cue.text), speaker });
        }
    }
    entries.sort_by_key(|entry| entry.line.start);
    entries
}

/// For each subtitle, the index of its source among `entries`: by id, or else the first free one that shows at its middle.
fn partners(subtitles: &[Subtitle<'_>], sources: &[usize], entries: &[Entry]) -> Vec<Option<usize>> {
    /// How many sources are tried for each, which keeps the work linear.
    const MOST_OVERLAPPING: usize = 16;

    let line = |index: usize| &entries[index].line;
    let mut with_ids: HashMap<&str, usize> =
        sources.iter().filter(|index| line(**index).has_own_id).map(|index| (&*line(*index).id, *index)).collect();
    let mut partners: Vec<_> = subtitles.iter().map(|subtitle| with_ids.remove(subtitle.cue.id.as_deref()?)).collect();

    let mut free: BTreeMap<(Time, usize), Time> =
        sources.iter().filter_map(|index| Some(((line(*index).start, *index), line(*index).end?))).collect();
    for index in partners.iter().flatten() {
        free.remove(&(line(*index).start, *index));
    }
    for (subtitle, partner) in subtitles.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
        let SubtitleCue { start, end, .. } = *subtitle.cue;
        let middle = start + Time::from_ticks((end - start).ticks() / 2);
        let begun = free.range(..=(middle, usize::MAX)).rev().take(MOST_OVERLAPPING);
        let showing = begun.filter(|(_, end)| **end > middle).map(|(key, _)| *key);
        if let Some(key @ (_, index)) = showing.min_by_key(|(own_start, index)| ((*own_start - start).abs(), *index)) {
            free.remove(&key);
            *partner = Some(index);
        }
    }
    partners
}

fn without_source(subtitle: &Subtitle<'_>) -> Line {
    let line = Line::of_cue(subtitle.cue, subtitle.origin, subtitle.place);
    // Only its id can find it again.
    Line { id: format!("{}.{}", line.id, subtitle.language), has_own_id: true, text: String::new(), ..line }
}
