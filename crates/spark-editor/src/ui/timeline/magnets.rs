//! The times that a drag is drawn to.

use spark_sequencer::Time;

use super::axis::Axis;
use super::rows::Rows;
use crate::model::{Lane, TrackType};
use crate::session::Session;

/// From how near a time draws what is dragged, in pixels.
const PULL: f32 = 6.0;

/// In order.
#[derive(Debug, Default)]
pub(super) struct Magnets(Vec<Time>);

impl Magnets {
    /// The markers, the loop range, and the starts and ends in the rows in sight, but for what is selected if that is what
    /// moves. There are none while snapping is off.
    pub(super) fn of_items(session: &Session, rows: &Rows, axis: &Axis, skips_selected: bool) -> Self {
        if !session.snaps {
            return Self::default();
        }
        let outline = session.outline();
        let in_sight = rows.all[rows.within(rows.pixels)].iter().filter_map(|row| row.of_track());
        let in_sight = in_sight.map(|row| (&outline.tracks[row.track], row.lanes(&outline.tracks[row.track])));
        let markers = outline.tracks.iter().filter(|track| track.kind == TrackType::Markers);
        let mut times: Vec<_> = session.transport.range.iter().flat_map(|range| [range.start, range.end]).collect();
        for (track, lanes) in in_sight.chain(markers.map(|track| (track, &track.lanes[..]))) {
            let moves = |id| skips_selected && session.selection.contains(track.id, id);
            for lane in lanes.iter().filter(|lane| !is_baked(lane, axis) && !lane.owner.is_some_and(moves)) {
                let still = lane.items.iter().filter(|item| !moves(item.id));
                times.extend(still.flat_map(|item| [item.start, if item.is_open { item.start } else { item.end }]));
            }
        }
        times.sort_unstable();
        times.dedup();
        Self(times)
    }

    pub(super) fn with_playhead(mut self, session: &Session) -> Self {
        let playhead = session.transport.playhead();
        if session.snaps {
            self.0.insert(self.0.partition_point(|time| *time < playhead), playhead);
        }
        self
    }

    /// The nearest magnet within reach of any of `times`, and how far those must move to meet it.
    pub(super) fn pull(&self, times: impl IntoIterator<Item = Time>, axis: &Axis) -> Option<(Time, Time)> {
        let around = |time: Time| {
            let next = self.0.partition_point(|magnet| *magnet < time);
            self.0[next.saturating_sub(1)..self.0.len().min(next + 1)].iter().map(move |magnet| (*magnet, time))
        };
        let near =
            times.into_iter().flat_map(around).filter(|(magnet, time)| (axis.x(*magnet) - axis.x(*time)).abs() <= PULL);
        near.map(|(magnet, time)| (magnet, magnet - time)).min_by_key(|(_, by)| by.abs())
    }
}

/// Keys that are this crowded would draw a drag everywhere.
fn is_baked(lane: &Lane, axis: &Axis) -> bool {
    let [first, .., last] = &lane.items[..] else { return false };
    lane.items.len() > 16 && axis.x(last.start) - axis.x(first.start) < 2.0 * PULL * lane.items.len() as f32
}
