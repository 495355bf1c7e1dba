//! The lines of one sequence that there are to translate, and their ids.

use std::collections::HashMap;

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Choice, PathStep, SubtitleCue, Time, Track, TrackKind};

use crate::family::Member;
use crate::language::same_language;
use crate::places::Place;
use crate::string_table::tidy;

/// A subtitle or a choice, in the language that it was written in.
#[derive(Clone)]
pub(super) struct Line {
    pub(super) id: String,
    /// Whether the id is written in the file, rather than made from the line.
    pub(super) has_own_id: bool,
    /// Whether it is a choice whose id is made from names, which outlast its words and its place.
    pub(super) is_of_named_hold: bool,
    /// The stem of the file that it is written in.
    pub(super) scene: String,
    /// Empty if it has none.
    pub(super) speaker: String,
    pub(super) text: String,
    pub(super) start: Time,
    /// `None` for a choice.
    pub(super) end: Option<Time>,
    pub(super) origin: Origin,
    /// That of its track or marker.
    pub(super) place: Place,
}

/// Where a line is in its draft.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Cue { track: usize, cue: usize },
    Choice { marker: usize, choice: usize },
}

impl Line {
    pub(super) fn of_cue(cue: &SubtitleCue, origin: Origin, place: &Place) -> Self {
        let scene = scene_of(place);
        let speaker = tidy(cue.speaker.as_deref().unwrap_or_default());
        let text = tidy(&cue.text);
        let own_id = cue.id.as_deref().map(tidy).filter(|id| !id.is_empty());
        Self {
            has_own_id: own_id.is_some(),
            is_of_named_hold: false,
            id: own_id.unwrap_or_else(|| format!("{scene}.{:08x}", hash(&speaker, &text))),
            scene,
            speaker,
            text,
            start: cue.start,
            end: Some(cue.end),
            origin,
            place: place.clone(),
        }
    }

    /// From its place to its text.
    pub(super) fn path(&self) -> [PathStep; 3] {
        match self.origin {
            Origin::Cue { cue, .. } => [Field("cues"), Index(cue), Field("text")],
            Origin::Choice { choice, .. } => [Field("choices"), Index(choice), Field("text")],
        }
    }
}

/// With its unit, so that no spreadsheet takes it for a number in its own country's spelling, or for a date.
pub(super) fn spell_time(time: Time) -> String {
    format!("{:.3}s", time.as_secs_f64())
}

/// The subtitle tracks that have text of their own, each with its index.
pub(super) fn written_tracks<'a>(
    member: Member<'a>,
) -> impl Iterator<Item = (usize, &'a Track, &'a [SubtitleCue], &'a Place)> {
    member.tracks().enumerate().filter_map(|(index, (track, place))| match &track.kind {
        TrackKind::Subtitle(subtitles) if !place.names_a_table() => Some((index, track, &subtitles.cues[..], place)),
        _ => None,
    })
}

/// The language that a sequence is taken to be written in, unless it says otherwise.
pub(super) fn first_language(member: Member<'_>) -> Option<&str> {
    let of_choices = || {
        let choices = member.draft.markers.iter().flat_map(|marker| &marker.choices);
        let (language, _) =
            choices.filter(|choice| choice.text.is_empty()).find_map(|choice| choice.translations.first())?;
        Some(&**language)
    };
    written_tracks(member).find_map(|(_, track, ..)| track.language.as_deref()).or_else(of_choices)
}

pub(super) fn is_in(track: &Track, language: Option<&str>) -> bool {
    track.language.as_deref().zip(language).is_some_and(|(own, wanted)| same_language(own, wanted))
}

/// Its choices, and its subtitles that are in `language` or in none, in order of time.
pub(super) fn lines_of(member: Member<'_>, language: Option<&str>) -> Vec<Line> {
    let mut lines = Vec::new();
    for (track, content, cues, place) in written_tracks(member) {
        if content.language.is_none() || is_in(content, language) {
            let line = |(cue, content)| Line::of_cue(content, Origin::Cue { track, cue }, place);
            lines.extend(cues.iter().enumerate().map(line));
        }
    }
    for (marker, (hold, place)) in member.markers().enumerate() {
        for (choice, content) in hold.choices.iter().enumerate() {
            let scene = scene_of(place);
            let parts = [&*scene, &hold.name, &content.id].into_iter().filter(|part| !part.is_empty());
            let line = Line {
                id: tidy(&parts.collect::<Vec<_>>().join(".")),
                has_own_id: false,
                is_of_named_hold: !hold.name.is_empty(),
                scene,
                speaker: String::new(),
                text: tidy(source_of(content, language)),
                start: hold.time,
                end: None,
                origin: Origin::Choice { marker, choice },
                place: place.clone(),
            };
            lines.extend((!line.text.is_empty()).then_some(line));
        }
    }
    lines.sort_by_key(|line| line.start);
    number_repeats(&mut lines);
    lines
}

pub(super) fn text_in<'a>(choice: &'a Choice, language: &str) -> Option<&'a str> {
    choice.translations.iter().find(|(own, _)| same_language(own, language)).map(|(_, text)| &**text)
}

pub(super) fn source_of<'a>(choice: &'a Choice, language: Option<&str>) -> &'a str {
    let stand_in = choice.translations.first().filter(|_| choice.text.is_empty());
    let own = stand_in.map_or(&*choice.text, |(_, text)| text);
    language.and_then(|language| text_in(choice, language)).unwrap_or(own)
}

/// The same words may need another translation the second time.
fn number_repeats(lines: &mut [Line]) {
    let mut counts = HashMap::new();
    for line in lines.iter_mut().filter(|line| !line.has_own_id) {
        let count = counts.entry(line.id.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            line.id = format!("{}.{count}", line.id);
        }
    }
}

fn scene_of(place: &Place) -> String {
    tidy(&place.file().file_stem().unwrap_or_default().to_string_lossy())
}

/// 32-bit FNV-1a. Tables store it, so it must never change.
fn hash(speaker: &str, text: &str) -> u32 {
    let bytes = speaker.bytes().chain([0]).chain(text.bytes());
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
