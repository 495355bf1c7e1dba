//! Warnings about names that the sound and the story refer to in vain. A child may have the bus or the variable, so
//! they are looked for in the finished draft.

use std::collections::{HashMap, HashSet};

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{AudioTrack, PathStep, TrackKind, VoiceClock};

use crate::diagnostic::Severity;
use crate::family::Family;
use crate::json::Node;
use crate::places::Place;
use crate::report::Report;
use crate::text::{choices, did_you_mean, nearest_within, quote};

fn audio_tracks<'a>(family: &Family<'a>) -> impl Iterator<Item = (&'a AudioTrack, &'a Place)> {
    family.tracks().filter_map(|(track, place)| match &track.kind {
        TrackKind::Audio(audio) => Some((audio, place)),
        _ => None,
    })
}

pub(crate) fn warn_of_idle_buses(family: &Family<'_>, report: &Report) {
    let mut buses: Vec<_> = audio_tracks(family).filter_map(|(audio, _)| audio.bus.as_deref()).collect();
    buses.sort_unstable();
    buses.dedup();
    let is_known = |bus: &str| buses.binary_search(&bus).is_ok();
    let warn_of_unknown = |place: &Place, path: &[PathStep], bus: &str, outcome: &str| {
        if report.has_room_for_warnings() {
            let help = choices(bus, &buses).unwrap_or_else(|| "give an audio track this \"bus\"".into());
            place.warn(report, path, &format!("no audio track has the bus {}, so {outcome}", quote(bus)), &help);
        }
    };
    for (audio, place) in audio_tracks(family) {
        if let Some(duck) = audio.duck.as_ref().filter(|duck| !is_known(&duck.under)) {
            warn_of_unknown(place, &[Field("duck"), Field("under")], &duck.under, "this never ducks");
        }
    }

    let can_be_awaited =
        |audio: &&AudioTrack| audio.cues.iter().any(|cue| cue.clock == VoiceClock::Real && !cue.looping);
    let awaitable = audio_tracks(family).map(|(audio, _)| audio).filter(can_be_awaited);
    let awaitable: HashSet<_> = awaitable.filter_map(|audio| audio.bus.as_deref()).collect();
    // A child's holds are ignored.
    for (marker, place) in family.root().markers() {
        let Some(bus) = marker.until.as_deref().filter(|bus| !awaitable.contains(bus)) else { continue };
        if is_known(bus) {
            let message = format!("the bus {} has no real-clock sound that ends, so this hold never waits", quote(bus));
            place.warn(report, &[Field("until")], &message, "give its lines \"clock\": \"real\"");
        } else {
            warn_of_unknown(place, &[Field("until")], bus, "this hold never waits");
        }
    }
}

/// Braces round any other word are left alone, since games have placeholders of their own.
pub(crate) fn warn_of_misspelt_placeholders(family: &Family<'_>, report: &Report) {
    let variables: Vec<_> = family.variables().into_keys().collect();
    if variables.is_empty() {
        return;
    }
    let mut speller = Speller { variables: &variables, meant: HashMap::new() };
    let mut check = |text: &str, place: &Place, path: &[PathStep], language: Option<&str>| {
        for written in placeholders(text) {
            let Some(meant) = speller.meant_by(written).filter(|_| report.has_room_for_warnings()) else { continue };
            let braced = format!("{{{written}}}");
            let message = format!("{} is no variable, so {braced} is shown as it stands", quote(written));
            let node = place.node(path).map(|node| language.and_then(|language| node.get(language)).unwrap_or(node));
            let help = Some(did_you_mean(meant));
            match node.and_then(|node| Some((node, position_in(node, &braced)?))) {
                Some((node, at)) => node.report_within(at..at + braced.len(), Severity::Warning, message, help),
                None => place.report(report, Severity::Warning, path, &message, help),
            }
        }
    };
    for (track, place) in family.tracks() {
        let TrackKind::Subtitle(subtitles) = &track.kind else { continue };
        for (index, cue) in subtitles.cues.iter().enumerate() {
            check(&cue.text, place, &[Field("cues"), Index(index), Field("text")], None);
        }
    }
    for (marker, place) in family.root().markers() {
        for (index, choice) in marker.choices.iter().enumerate() {
            let path = [Field("choices"), Index(index), Field("text")];
            check(&choice.text, place, &path, None);
            for (language, text) in &choice.translations {
                check(text, place, &path, Some(language));
            }
        }
    }
}

fn position_in(text: Node<'_>, part: &str) -> Option<usize> {
    text.as_text()?.find(part)
}

/// What stands between each `{` and the next `}`.
pub(crate) fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

struct Speller<'a> {
    /// Sorted.
    variables: &'a [String],
    /// The answers so far.
    meant: HashMap<String, Option<&'a str>>,
}

impl<'a> Speller<'a> {
    /// Each is compared with every variable, so this bounds the work.
    const MOST_WORDS: usize = 1000;

    /// The variable that `written` is surely a slip for.
    fn meant_by(&mut self, written: &str) -> Option<&'a str> {
        if let Some(known) = self.meant.get(written) {
            return *known;
        }
        let is_declared = self.variables.binary_search_by(|name| name.as_str().cmp(written)).is_ok();
        if is_declared || self.meant.len() >= Self::MOST_WORDS {
            return None;
        }
        let word = written.trim();
        // `nearest_within` also takes a word that only begins alike, such as `playerButton` for `player`.
        let alike = self.variables.iter().filter(|name| name.len().abs_diff(word.len()) <= 1);
        let meant = nearest_within(word, alike, |length| usize::from(length >= 4)).map(String::as_str);
        self.meant.insert(written.into(), meant);
        meant
    }
}
