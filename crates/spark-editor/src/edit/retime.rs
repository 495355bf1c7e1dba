//! Inserting, deleting and scaling time, on every track at once.

use std::sync::Arc;

use spark_sequencer::Time;

use super::items::Targets;
use super::place;
use crate::json::{Cursor, Id, Json, Tree};
use crate::model::{ItemKind, Lane, Outline, Selection, Side, TimeBase, has_relative_times, time};

/// The stretch from `from` to `to` is given a new length, and all that comes after it moves along.
///
/// With no stretch that inserts time, and with no length it deletes the stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retiming {
    pub from: Time,
    pub to: Time,
    pub length: Time,
}

impl Retiming {
    /// Where a time goes. One at which time is inserted goes to the end of that.
    pub fn map(self, time: Time) -> Time {
        if time >= self.to {
            time + self.length - (self.to - self.from)
        } else if time <= self.from {
            time
        } else {
            let scaled = i128::from((time - self.from).ticks()) * i128::from(self.length.ticks());
            self.from + Time::from_ticks((scaled / i128::from((self.to - self.from).ticks())) as i64)
        }
    }

    /// The same for the end of something, which inserting time just there does not make longer.
    fn map_end(self, time: Time) -> Time {
        if time <= self.from { time } else { self.map(time) }
    }

    fn swallows(self, start: Time, end: Time) -> bool {
        self.length == Time::ZERO && self.from <= start && start < self.to && end <= self.to
    }

    /// How many times longer the segment on one side of a key becomes.
    fn stretch(self, time: Time, side: Side) -> f64 {
        let is_within = match side {
            Side::In => self.from < time && time <= self.to,
            Side::Out => self.from <= time && time < self.to,
        };
        if is_within && self.length > Time::ZERO {
            self.length.as_secs_f64() / (self.to - self.from).as_secs_f64()
        } else {
            1.0
        }
    }
}

/// Retimes the file's own items, its duration and the starts of its includes. What follows an included file's marker stays
/// with that, since the picture there has not moved. Sounds and children move, but keep their lengths.
pub fn retime(tree: &mut Tree, outline: &Outline, retiming: Retiming) -> Option<()> {
    let mut retimer = Retimer::new(tree.root(), outline, retiming);
    let mut swallowed = Selection::default();
    for track in outline.tracks.iter().filter(|track| track.is_editable()) {
        let owners = track.lanes.first().map(|lane| lane.kind);
        for lane in track.lanes.iter().filter(|lane| lane.owner.is_none() || owners == Some(ItemKind::Span)) {
            if lane.items.is_empty() || lane.owner.is_some_and(|owner| !retimer.moves_item(&track.lanes[0], owner)) {
                continue;
            }
            let mut list = place::track(tree, track.id)?.follow(&lane.path)?;
            // The last shot to begin in a deleted stretch is still live after it.
            let live = lane.governing(retiming.to).filter(|_| lane.kind == ItemKind::Shot).map(|shot| shot.id);
            for item in &lane.items {
                if !retimer.moves(lane.object(item), lane.kind.start_field()) {
                    continue;
                }
                let end = if lane.kind.end_field().is_some() { item.end } else { item.start };
                if retiming.swallows(item.start, end) && !item.is_open && live != Some(item.id) {
                    swallowed.add(track.id, item.id);
                }
                let object = if lane.kind == ItemKind::Layer { list.fork() } else { list.fork().index(item.index)? };
                retimer.item(object, lane);
            }
        }
    }
    Targets::new(&swallowed, outline).delete(tree)?;
    let mut root = tree.cursor();
    retimer.origin = None;
    retimer.field(&mut root, "duration", Retiming::map_end);
    root.for_each_in("include", |mut include| {
        if include.get("start").is_some() {
            retimer.field(&mut include, "start", Retiming::map);
        } else if retiming.to == Time::ZERO {
            include.set("start", time::write(retiming.length, outline.base.fps, None));
        }
    });
    Some(())
}

struct Retimer {
    retiming: Retiming,
    before: TimeBase,
    /// With the markers where they go.
    after: TimeBase,
    /// With only the markers that move, which are the file's own that are at plain times.
    moving: TimeBase,
    /// The start of the span from which the times of the present lane count, if they do.
    origin: Option<Time>,
}

impl Retimer {
    fn new(root: &Json, outline: &Outline, retiming: Retiming) -> Self {
        let mut after = outline.base.clone();
        let mut moving = TimeBase::plain(after.fps);
        for marker in root.items_of("markers").iter().map(|entry| &entry.value) {
            if let Some((name, time)) = marker.text_of("name").zip(time::field(marker, "time", after.fps)) {
                Arc::make_mut(&mut after.markers).shift(&name, retiming.map(time) - time);
                Arc::make_mut(&mut moving.markers).add(&name, time);
            }
        }
        // What followed a deleted marker gets a plain time.
        let is_kept = |time: Time| !retiming.swallows(time, time);
        Arc::make_mut(&mut after.markers).retain(|name| moving.markers.get(name).is_none_or(is_kept));
        Self { retiming, before: outline.base.clone(), after, moving, origin: None }
    }

    fn moves(&self, object: &Json, field: &str) -> bool {
        object.is_object()
            && object.get(field).is_none_or(|time| !has_relative_times(time) || self.moving.read(time).is_some())
    }

    fn moves_item(&self, lane: &Lane, id: Id) -> bool {
        lane.items.iter().any(|item| item.id == id && self.moves(lane.object(item), lane.kind.start_field()))
    }

    fn moved(&self, written: &Json, map: fn(Retiming, Time) -> Time) -> Option<Json> {
        let time = self.moving.read(written)?;
        let new = match self.origin {
            Some(origin) => map(self.retiming, origin + time) - self.retiming.map(origin),
            None => map(self.retiming, time),
        };
        Some(self.after.write(new, Some(written)))
    }

    fn field(&self, object: &mut Cursor<'_>, name: &str, map: fn(Retiming, Time) -> Time) {
        if let Some(moved) = object.get(name).and_then(|written| self.moved(written, map)) {
            object.set(name, moved);
        }
    }

    fn item(&mut self, mut object: Cursor<'_>, lane: &Lane) {
        self.origin = lane.owner.map(|_| lane.origin);
        let start = lane.origin + self.before.field(&object, lane.kind.start_field()).unwrap_or_default();
        self.field(&mut object, lane.kind.start_field(), Retiming::map);
        self.field(&mut object, "loopFrom", Retiming::map);
        self.field(&mut object, "end", Retiming::map_end);
        for side in Side::BOTH {
            if let Some(mut at) = object.fork().field(side.handle_field()).and_then(|handle| handle.index(0)) {
                self.moved(&at, Retiming::map).into_iter().for_each(|moved| at.replace(moved));
            }
            if let Some(slopes) = object.fork().field(side.tangent_field()) {
                divide(slopes, self.retiming.stretch(start, side));
            }
        }
    }
}

/// A slope may be a number, a vector, or an object of those.
fn divide(mut slopes: Cursor<'_>, divisor: f64) {
    if divisor == 1.0 {
        return;
    }
    if let Some(slope) = slopes.as_number() {
        slopes.replace(Json::number(slope / divisor));
    }
    for index in 0..slopes.entries().len() {
        slopes.fork().index(index).into_iter().for_each(|part| divide(part, divisor));
    }
}
