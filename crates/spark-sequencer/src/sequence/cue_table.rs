//! The cues of one draft, indexed so that a search costs only what it finds.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Ratio, Time};

use super::intervals::{Interval, IntervalTree};
use super::sound::{CompiledSound, time_to_play};
use crate::draft::{EventCue, SubtitleCue};
use crate::index::{ConditionId, CueId, LocalRole, LocalTrack, Table};
use crate::pose::CompiledSpan;

const TICK: Time = Time::from_ticks(1);

#[derive(Clone, Debug)]
pub(crate) enum CueData {
    Event(Arc<EventCue>),
    Audio(Arc<CompiledSound>),
    Subtitle(Arc<SubtitleCue>),
    Span(Arc<CompiledSpan>),
}

#[derive(Debug)]
pub(crate) struct CueEntry {
    pub(crate) track: LocalTrack,
    pub(crate) when: Option<ConditionId>,
    /// An event's or a span's target, or the role that a sound follows.
    pub(crate) role: Option<LocalRole>,
    pub(crate) data: CueData,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    time: Time,
    cue: CueId,
}

/// The cues that play one sound and state no duration, so that only the sink knows how long they last.
#[derive(Debug)]
struct OpenSound {
    sound: Arc<str>,
    /// Sorted, and never empty.
    starts: Vec<Start>,
    /// These two bound how long any of them lasts.
    least_pitch: Ratio,
    loops: bool,
}

#[derive(Debug, Default)]
pub(crate) struct CueTable {
    /// In track order, then written order.
    pub(crate) entries: Table<CueId, CueEntry>,
    /// Events and the starts of sounds, sorted.
    instants: Vec<Start>,
    /// Subtitles and spans.
    pub(crate) shown: IntervalTree<CueId>,
    timed_sounds: IntervalTree<CueId>,
    /// In order of first use.
    open_sounds: Vec<OpenSound>,
    pub(crate) has_spatial_sounds: bool,
    pub(crate) has_spans: bool,
    /// Whether it has events or spans that a skip fires.
    pub(crate) has_essentials: bool,
    /// The roles that sounds follow, each once.
    pub(crate) followed_roles: Vec<LocalRole>,
}

impl CueEntry {
    pub(crate) fn sound(&self) -> Option<&Arc<CompiledSound>> {
        if let CueData::Audio(sound) = &self.data { Some(sound) } else { None }
    }
}

impl CueTable {
    pub(crate) fn new(entries: Table<CueId, CueEntry>) -> Self {
        let mut table = Self::default();
        let mut shown = Vec::new();
        let mut timed_sounds = Vec::new();
        let mut open_sounds: BTreeMap<&str, Vec<Start>> = BTreeMap::new();
        let mut followed_roles = BTreeSet::new();
        for (cue, entry) in entries.with_ids() {
            match &entry.data {
                CueData::Event(event) => {
                    table.instants.push(Start { time: event.time, cue });
                    table.has_essentials |= !event.cosmetic;
                }
                CueData::Subtitle(line) => {
                    shown.push(Interval { first: line.start, last: line.end - TICK, item: cue });
                }
                CueData::Span(span) => {
                    shown.push(Interval { first: span.cue.start, last: span.cue.end - TICK, item: cue });
                    table.has_essentials |= !span.cue.cosmetic;
                    table.has_spans = true;
                }
                CueData::Audio(sound) => {
                    let audio = &sound.cue;
                    let time = audio.time;
                    table.instants.push(Start { time, cue });
                    table.has_spatial_sounds |= audio.position.is_some();
                    followed_roles.extend(entry.role);
                    match audio.duration {
                        Some(length) => {
                            timed_sounds.push(Interval { first: time, last: time + length - TICK, item: cue })
                        }
                        None => open_sounds.entry(&audio.sound).or_default().push(Start { time, cue }),
                    }
                }
            }
        }
        table.instants.sort_unstable();
        table.shown = IntervalTree::new(shown);
        table.timed_sounds = IntervalTree::new(timed_sounds);
        for (sound, mut starts) in open_sounds {
            starts.sort_unstable();
            let all = || starts.iter().filter_map(|start| entries[start.cue].sound());
            let least_pitch =
                all().map(|sound| sound.pitch).min_by(|a, b| a.as_f64().total_cmp(&b.as_f64())).unwrap_or(Ratio::ONE);
            let loops = all().any(|sound| sound.cue.looping);
            table.open_sounds.push(OpenSound { sound: sound.into(), starts, least_pitch, loops });
        }
        table.open_sounds.sort_by_key(|open| open.starts[0]);
        table.followed_roles = followed_roles.into_iter().collect();
        table.entries = entries;
        table
    }

    /// Whether it has sounds, subtitles or spans, which have to be ended as well as started.
    pub(crate) fn has_lasting_cues(&self) -> bool {
        !(self.shown.is_empty() && self.timed_sounds.is_empty() && self.open_sounds.is_empty())
    }

    /// The events and sounds that start within `first..=last`.
    pub(crate) fn starting(&self, first: Time, last: Time) -> impl Iterator<Item = CueId> {
        between(&self.instants, first, last)
    }

    /// Visits the sounds that may last into `first..=last`, with their lengths if those are known.
    pub(crate) fn sounding(
        &self,
        first: Time,
        last: Time,
        length_of: &mut dyn FnMut(&str) -> Option<Time>,
        visit: &mut impl FnMut(CueId, &CompiledSound, Option<Time>),
    ) {
        let mut visit = |cue: CueId, recording: Option<Time>| {
            if let Some(sound) = self.entries[cue].sound() {
                visit(cue, sound, sound.length(recording));
            }
        };
        self.timed_sounds.touching(first, last, &mut |cue| visit(cue, None));
        for open in self.open_sounds.iter().take_while(|open| open.starts[0].time <= last) {
            let recording = length_of(&open.sound);
            let longest = recording.filter(|_| !open.loops).map(|whole| time_to_play(whole, open.least_pitch));
            for cue in between(&open.starts, longest.map_or(Time::ZERO, |longest| first - longest), last) {
                visit(cue, recording);
            }
        }
    }

    /// In track order, then written order.
    pub(crate) fn sounds(&self) -> impl Iterator<Item = &Arc<CompiledSound>> {
        self.entries.iter().filter_map(CueEntry::sound)
    }
}

fn between(sorted: &[Start], first: Time, last: Time) -> impl Iterator<Item = CueId> {
    let from = sorted.partition_point(|start| start.time < first);
    sorted[from..].iter().take_while(move |start| start.time <= last).map(|start| start.cue)
}
