use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::Spans;
use crate::draft::{AudioCue, EventCue, SubtitleCue};

#[derive(Clone, Debug)]
pub(crate) enum CueData {
    Event(Arc<EventCue>),
    Audio(Arc<AudioCue>),
    Subtitle(Arc<SubtitleCue>),
}

#[derive(Debug)]
pub(crate) struct CueEntry {
    /// The track and role are the part's own.
    pub(crate) track: u32,
    pub(crate) role: Option<u32>,
    pub(crate) data: CueData,
}

/// Times and indexes of cues, sorted.
type Starts = Vec<(Time, u32)>;

/// The cues of all the tracks of one part, indexed so that a search costs only what it finds.
#[derive(Debug, Default)]
pub(crate) struct CueTable {
    /// In track order, then written order.
    pub(crate) entries: Vec<CueEntry>,
    /// Events and the starts of sounds, by time.
    instants: Starts,
    pub(crate) subtitles: Spans,
    timed_sounds: Spans,
    /// For each sound whose length only the sink knows, its starts by time. The sounds are in order of first use.
    open_sounds: Vec<(Arc<AudioCue>, Starts)>,
    pub(crate) has_spatial_sounds: bool,
    /// Whether it has events that a skip fires.
    pub(crate) has_essentials: bool,
    /// The roles that sounds follow, each once.
    pub(crate) sounding_roles: Vec<u32>,
}

impl CueTable {
    pub(crate) fn new(entries: Vec<CueEntry>) -> Self {
        let tick = Time::from_ticks(1);
        let (mut instants, mut subtitles, mut timed) = (Vec::new(), Vec::new(), Vec::new());
        let (mut open, mut sounding_roles, mut has_spatial_sounds) = (BTreeMap::new(), BTreeSet::new(), false);
        for (entry, index) in entries.iter().zip(0..) {
            match &entry.data {
                CueData::Event(cue) => instants.push((cue.time, index)),
                CueData::Subtitle(cue) => subtitles.push((cue.start, cue.end - tick, index)),
                CueData::Audio(cue) => {
                    instants.push((cue.time, index));
                    has_spatial_sounds |= cue.position.is_some();
                    sounding_roles.extend(entry.role);
                    match cue.duration {
                        Some(duration) => timed.push((cue.time, cue.time + duration - tick, index)),
                        None => open
                            .entry(&cue.sound)
                            .or_insert_with(|| (cue.clone(), Vec::new()))
                            .1
                            .push((cue.time, index)),
                    }
                }
            }
        }
        instants.sort_unstable();
        let mut open_sounds: Vec<_> = open.into_values().collect();
        open_sounds.iter_mut().for_each(|(_, starts)| starts.sort_unstable());
        open_sounds.sort_by_key(|(_, starts)| starts[0]);
        let (subtitles, timed_sounds) = (Spans::new(subtitles), Spans::new(timed));
        let has_essentials = entries.iter().any(|entry| matches!(&entry.data, CueData::Event(cue) if !cue.cosmetic));
        let sounding_roles = sounding_roles.into_iter().collect();
        Self {
            entries,
            instants,
            subtitles,
            timed_sounds,
            open_sounds,
            has_spatial_sounds,
            has_essentials,
            sounding_roles,
        }
    }

    pub(crate) fn has_spans(&self) -> bool {
        !(self.subtitles.is_empty() && self.timed_sounds.is_empty() && self.open_sounds.is_empty())
    }

    /// The events and sounds that start within `first..=last`.
    pub(crate) fn starting(&self, first: Time, last: Time) -> impl Iterator<Item = u32> {
        between(&self.instants, first, last)
    }

    /// Visits the sounds that last into `first..=last`, with their lengths.
    pub(crate) fn sounding(
        &self,
        first: Time,
        last: Time,
        length_of: &mut dyn FnMut(&str) -> Option<Time>,
        visit: &mut impl FnMut(u32, &AudioCue, Option<Time>),
    ) {
        let mut visit = |index: u32, reported: Option<Time>| {
            if let CueData::Audio(cue) = &self.entries[index as usize].data {
                visit(index, cue, cue.duration.or(reported));
            }
        };
        self.timed_sounds.touching(first, last, &mut |index| visit(index, None));
        for (cue, starts) in self.open_sounds.iter().take_while(|(_, starts)| starts[0].0 <= last) {
            let length = length_of(&cue.sound);
            between(starts, length.map_or(Time::ZERO, |length| first - length), last)
                .for_each(|index| visit(index, length));
        }
    }
}

fn between(sorted: &[(Time, u32)], first: Time, last: Time) -> impl Iterator<Item = u32> {
    let from = sorted.partition_point(|(time, _)| *time < first);
    sorted[from..].iter().take_while(move |(time, _)| *time <= last).map(|(_, index)| *index)
}
