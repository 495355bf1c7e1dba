//! What is under the pointer in the dope sheet.

use egui::Pos2;
use spark_sequencer::{FrameRate, Time};

use super::axis::Axis;
use super::pointer::REACH;
use super::rows::{HEIGHT, Rows};
use crate::edit::Edge;
use crate::model::{Item, ItemKind, Lane, Outline, Selection, TrackId, time};

/// How near the pointer must be to an edge or to a ramp's handle, in pixels.
const EDGE_REACH: f32 = 5.0;

/// The handles of ramps lie in this share of a row, from its top.
const HANDLE_SHARE: f32 = 0.38;

/// The part of an item that is taken hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grip {
    Whole,
    Edge(Edge),
    /// The top of a fade or a blend, with its time.
    Ramp(Edge, Time),
    /// A shot's bar, away from its cut.
    Shot,
}

pub(super) struct Hit {
    pub(super) track: TrackId,
    pub(super) lane: Option<usize>,
    /// Several on a track's own row, if its lanes have keys at one time.
    pub(super) items: Vec<Item>,
    pub(super) grip: Grip,
}

/// How long an item takes to rise and to fall. What never ends never falls.
pub(super) fn ramps(lane: &Lane, item: &Item, fps: FrameRate) -> [Time; 2] {
    let length = |name| time::field(lane.object(item), name, fps).unwrap_or_default().max(Time::ZERO);
    let [rise, fall] = lane.kind.ramp_fields().map(length);
    [rise, if item.is_open { Time::ZERO } else { fall }]
}

/// Where the handles of an item's ramps are.
pub(super) fn ramp_handles(lane: &Lane, item: &Item, fps: FrameRate) -> Vec<(Edge, Time)> {
    if lane.kind == ItemKind::Shot {
        return vec![(Edge::Start, item.end)];
    } else if !lane.kind.has_ramps() || item.end == item.start {
        return Vec::new();
    }
    let [rise, fall] = ramps(lane, item, fps);
    let falling = (!item.is_open).then(|| (Edge::End, (item.end - fall).max(item.start)));
    [(Edge::Start, (item.start + rise).min(item.end))].into_iter().chain(falling).collect()
}

impl Hit {
    /// Of items that cover each other it takes the selected one, or with `cycles` the one after that.
    pub(super) fn at(
        at: Pos2,
        axis: &Axis,
        rows: &Rows,
        outline: &Outline,
        selection: &Selection,
        cycles: bool,
    ) -> Option<Self> {
        let row = rows.at(at.y)?;
        let track = &outline.tracks[row.track];
        let hit = |items, grip| Some(Self { track: track.id, lane: row.lane, items, grip });
        let near = |lane: &'_ Lane| lane.between(axis.time(at.x - REACH), axis.time(at.x + REACH)).to_vec();

        let is_at_top = at.y - rows.rect(rows.index_at(at.y)?, axis.pixels).top() < HANDLE_SHARE * HEIGHT;
        for lane in row.lanes(track).iter().filter(|_| is_at_top && track.is_editable()) {
            for item in near(lane).into_iter().rev() {
                let mut handles = ramp_handles(lane, &item, outline.base.fps).into_iter();
                if let Some((edge, time)) = handles.find(|(_, time)| (axis.x(*time) - at.x).abs() <= EDGE_REACH) {
                    return hit(vec![item], Grip::Ramp(edge, time));
                }
            }
        }

        // The inside of a bar is only just in reach, so that what lies on it comes first.
        let distance = |item: &Item| (axis.x(item.start) - at.x).max(at.x - axis.x(item.end)).max(1.0 - REACH).abs();
        let nearest = row.lanes(track).iter().filter_map(|lane| {
            let near = near(lane);
            let least = near.iter().map(distance).fold(REACH, f32::min);
            let pile: Vec<_> = near.iter().filter(|item| distance(item) == least).collect();
            let selected = pile.iter().position(|item| selection.contains(track.id, item.id));
            Some((lane.kind, **pile.get(selected.map_or(0, |index| (index + usize::from(cycles)) % pile.len()))?))
        });
        let mut found: Vec<_> = nearest.collect();
        found.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        let Some(&(kind, first)) = found.first() else {
            let time = axis.time(at.x);
            let shots =
                row.lanes(track).first().filter(|lane| lane.kind == ItemKind::Shot && time < outline.sequence_end());
            let live = shots.and_then(|lane| lane.governing(time)).filter(|shot| shot.start <= time);
            return hit(live.copied().into_iter().collect(), Grip::Shot);
        };
        let grip = match (at.x - axis.x(first.start), axis.x(first.end) - at.x) {
            (left, right) if left + right < 14.0 => Grip::Whole,
            (_, ..EDGE_REACH) => Grip::Edge(Edge::End),
            (..EDGE_REACH, _) if kind.has_start_edge() => Grip::Edge(Edge::Start),
            _ => Grip::Whole,
        };
        hit(found.iter().map(|(_, item)| *item).filter(|item| item.start == first.start).collect(), grip)
    }

    pub(super) fn is_selected(&self, selection: &Selection) -> bool {
        !self.items.is_empty() && self.items.iter().all(|item| selection.contains(self.track, item.id))
    }

    pub(super) fn select(&self, selection: &mut Selection, is_adding: bool) {
        if !is_adding {
            selection.clear_items();
        }
        selection.track = Some(self.track);
        selection.lane = self.lane;
        selection.role = None;
        self.items.iter().for_each(|item| selection.add(self.track, item.id));
    }
}
