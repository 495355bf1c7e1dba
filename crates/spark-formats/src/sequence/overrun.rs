//! Warnings about what playback never reaches, or never stays at.

use std::collections::BTreeSet;

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Length, Time, TrackKind};

use crate::places::{Part, Place};
use crate::report::Report;

/// Once for each track, at its first such cue. Keys are not cues: one beyond the end still shapes the curve.
pub(super) fn warn_of_overruns(Part { draft, places }: &Part, report: &Report) {
    let duration = match draft.duration {
        Length::Fixed(duration) if duration >= Time::ZERO => duration,
        _ => return,
    };
    let warn = |place: &Place, path: &[_], noun: &str, time: Time, more: usize| {
        let others = if more == 0 { String::new() } else { format!(", nor are {more} more on its track") };
        let message =
            format!("the {noun} at {time} is past the duration of {duration}, so it is never reached{others}");
        place.warn(report, path, &message, "move it earlier, or lengthen or remove \"duration\"");
    };
    for (marker, entry) in draft.markers.iter().zip(&places.markers).filter(|(marker, _)| marker.time > duration) {
        warn(&entry.place, &[Field("time")], "marker", marker.time, 0);
    }
    for (track, entry) in draft.tracks.iter().zip(&places.tracks) {
        let (noun, list, field, times): (_, _, _, Vec<_>) = match &track.kind {
            TrackKind::Event(track) => ("event", "cues", "time", track.cues.iter().map(|cue| cue.time).collect()),
            TrackKind::Audio(track) => ("sound", "cues", "time", track.cues.iter().map(|cue| cue.time).collect()),
            TrackKind::Subtitle(track) => ("subtitle", "cues", "start", track.cues.iter().map(|c| c.start).collect()),
            TrackKind::Shots(track) => ("shot", "shots", "time", track.shots.iter().map(|shot| shot.time).collect()),
            TrackKind::Clip(track) => ("clip", "clips", "start", track.clips.iter().map(|clip| clip.start).collect()),
            TrackKind::Sequence(track) => ("child", "clips", "start", track.clips.iter().map(|c| c.start).collect()),
            _ => continue,
        };
        let mut late = times.into_iter().enumerate().filter(|(_, time)| *time > duration);
        if let Some((index, time)) = late.next() {
            warn(&entry.place, &[Field(list), Index(index), Field(field)], noun, time, late.count());
        }
    }
}

pub(super) fn warn_of_shared_gotos(Part { draft, places }: &Part, report: &Report) {
    let gotos: BTreeSet<_> =
        draft.markers.iter().filter(|marker| marker.goto.is_some()).map(|marker| marker.time).collect();
    for (marker, entry) in draft.markers.iter().zip(&places.markers) {
        if marker.goto.is_none() && !marker.name.is_empty() && gotos.contains(&marker.time) {
            let message = "another marker at this time has a \"goto\", so playback that is sent here goes straight on";
            entry.place.warn(report, &[Field("time")], message, "move this marker a frame later");
        }
    }
}
