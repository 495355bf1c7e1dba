//! Warnings about what playback never reaches, or never stays at.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use spark_sequencer::__internal::build_child;
use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Draft, Length, Time, TrackKind};

use crate::family::Family;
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
    for (role, entry) in draft.roles.iter().zip(&places.roles) {
        if let Some(spawn) = role.spawn.as_ref().filter(|spawn| spawn.start > duration) {
            warn(entry.place_of_spawn(), &[Field("spawn"), Field("start")], "spawn", spawn.start, 0);
        }
    }
    for (track, entry) in draft.tracks.iter().zip(&places.tracks) {
        if let Some(start) = track.kind.layer().and_then(|layer| layer.start).filter(|start| *start > duration) {
            warn(&entry.place, &[Field("start")], "layer", start, 0);
        }
        let (noun, list, field, times): (_, _, _, Vec<_>) = match &track.kind {
            TrackKind::Event(track) => ("event", "cues", "time", track.cues.iter().map(|cue| cue.time).collect()),
            TrackKind::Audio(track) => ("sound", "cues", "time", track.cues.iter().map(|cue| cue.time).collect()),
            TrackKind::Subtitle(track) => ("subtitle", "cues", "start", track.cues.iter().map(|c| c.start).collect()),
            TrackKind::Shots(track) => ("shot", "shots", "time", track.shots.iter().map(|shot| shot.time).collect()),
            TrackKind::Clip(track) => ("clip", "clips", "start", track.clips.iter().map(|clip| clip.start).collect()),
            TrackKind::Sequence(track) => ("child", "clips", "start", track.clips.iter().map(|c| c.start).collect()),
            TrackKind::Attach(track) => ("attachment", "spans", "start", track.spans.iter().map(|s| s.start).collect()),
            TrackKind::Span(track) => ("span", "spans", "start", track.spans.iter().map(|span| span.start).collect()),
            _ => continue,
        };
        let mut late = times.into_iter().enumerate().filter(|(_, time)| *time > duration);
        if let Some((index, time)) = late.next() {
            warn(&entry.place, &[Field(list), Index(index), Field(field)], noun, time, late.count());
        }
    }
}

/// At every depth. Only `build` knows a duration that is not stated, so the root must have built, which bounds the work.
pub(crate) fn warn_of_late_offsets(family: &Family<'_>, report: &Report) {
    let variables = family.variables();
    let duration_of = |draft: &Draft| match draft.duration {
        Length::Fixed(duration) => Some(duration),
        _ => build_child(draft, &variables)?.duration(),
    };
    let mut durations = HashMap::new();
    for (track, place) in family.tracks() {
        let TrackKind::Sequence(children) = &track.kind else { continue };
        for (index, clip) in children.clips.iter().enumerate() {
            if clip.offset > Time::ZERO
                && let Some(end) =
                    *durations.entry(Arc::as_ptr(&clip.sequence)).or_insert_with(|| duration_of(&clip.sequence))
                && clip.offset > end
            {
                let message =
                    format!("the offset of {} is past the child's end at {end}, so none of it plays", clip.offset);
                let help = "an offset is in the child's own time; \"start\" says when the clip begins";
                place.warn(report, &[Field("clips"), Index(index), Field("offset")], &message, help);
            }
        }
    }
}

/// Of the `goto`s on one tick the first whose condition holds is taken, so one with no condition hides the rest.
pub(super) fn warn_of_shared_gotos(Part { draft, places }: &Part, report: &Report) {
    let mut always_left = BTreeSet::new();
    for (marker, entry) in draft.markers.iter().zip(&places.markers).filter(|(marker, _)| marker.goto.is_some()) {
        if marker.when.is_none() {
            // Building refuses a second such.
            always_left.insert(marker.time);
        } else if always_left.contains(&marker.time) {
            let message = "an earlier marker at this time has a \"goto\" with no condition, so this one is never taken";
            entry.place.warn(report, &[Field("goto")], message, "put this marker first, or give that one a \"when\"");
        }
    }
    for (marker, entry) in draft.markers.iter().zip(&places.markers) {
        if marker.goto.is_none() && !marker.name.is_empty() && always_left.contains(&marker.time) {
            let message = "another marker at this time has a \"goto\", so playback that is sent here goes straight on";
            entry.place.warn(report, &[Field("time")], message, "move this marker a frame later");
        }
    }
}
