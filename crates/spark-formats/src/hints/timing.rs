//! When the subtitles of children show, in the time of the outermost sequence.

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{PathStep, SequenceClip, SubtitleCue, Time, TrackKind};

use crate::expansion::Expansion;
use crate::places::Place;

pub(super) struct Line<'a> {
    pub(super) start: Time,
    pub(super) end: Time,
    pub(super) language: Option<&'a str>,
    /// Whether it, its track or anything that plays those has a `when`.
    pub(super) is_conditional: bool,
    /// That of its track.
    pub(super) place: &'a Place,
    index: usize,
}

impl Line<'_> {
    pub(super) fn path_to_end(&self) -> [PathStep; 3] {
        [Field("cues"), Index(self.index), Field("end")]
    }
}

/// Of a child, only the first play counts, and none if it is warped or played backwards. Translations from a table are
/// left out, as they have the times of their sources.
pub(super) fn subtitles_in_root_time<'a>(expansion: &Expansion<'a>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for used in expansion.tracks.iter().filter(|used| used.track.enabled && !used.place.names_a_table()) {
        let TrackKind::Subtitle(subtitles) = &used.track.kind else { continue };
        let links: Vec<_> = expansion.links(used.instance).collect();
        if links.iter().any(|link| !link.holder.track.enabled) {
            continue;
        }
        let is_gated = used.track.when.is_some()
            || links.iter().any(|link| link.clip.when.is_some() || link.holder.track.when.is_some());
        for (index, SubtitleCue { start, end, when, .. }) in subtitles.cues.iter().enumerate() {
            let outer = links.iter().try_fold([*start, *end], |range, link| in_parent(link.clip, range));
            lines.extend(outer.map(|[start, end]| Line {
                start,
                end,
                language: used.track.language.as_deref(),
                is_conditional: is_gated || when.is_some(),
                place: used.place,
                index,
            }));
        }
    }
    lines
}

/// `None` if the clip shows nothing of the range, or is not simple.
fn in_parent(clip: &SequenceClip, range: [Time; 2]) -> Option<[Time; 2]> {
    let last = clip.duration.map_or(Time::MAX, |duration| clip.start + duration);
    let outer = |time: Time| Some((clip.start + time_to_reach(clip, time.max(clip.offset))?).min(last));
    let [start, end] = [outer(range[0])?, outer(range[1])?];
    (start < end).then_some([start, end])
}

/// How long after its start a clip comes to a time of its child, if it plays forwards at a steady rate.
pub(super) fn time_to_reach(clip: &SequenceClip, time: Time) -> Option<Time> {
    if !clip.rate_curve.is_empty() || clip.rate.numerator() <= 0 {
        return None;
    }
    let scaled = i128::from((time - clip.offset).ticks()) * i128::from(clip.rate.denominator());
    i64::try_from(scaled / i128::from(clip.rate.numerator())).ok().map(Time::from_ticks)
}
