//! Inserting, deleting and scaling time, on every track at once.

use std::sync::Arc;

use spark_sequencer::Time;

use super::items::Targets;
use super::place;
use super::tracks::remove_track;
use crate::json::{Cursor, Json, Tree};
use crate::model::{
    Item, ItemKind, Lane, Outline, Selection, Side, TimeBase, Track, TrackId, has_relative_times, time,
};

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

    fn deletes(self, lane: &Lane, item: &Item) -> bool {
        // The last shot to begin in a deleted stretch is still live after it.
        let is_live_after =
            lane.kind == ItemKind::Shot && lane.governing(self.to).is_some_and(|shot| shot.id == item.id);
        self.swallows(item.start, item.end) && !item.is_open && !is_live_after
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

/// A role of the file's own that is spawned only within a stretch that is to be deleted. Without its spawn it would be there
/// all the time, so such a stretch is not deleted.
pub fn spawn_in_the_way(outline: &Outline, retiming: Retiming) -> Option<&str> {
    let mut lanes = outline.track(TrackId::Spawns)?.lanes.iter();
    lanes.find(|lane| lane.items.iter().any(|item| retiming.deletes(lane, item))).map(|lane| &*lane.label)
}

/// Retimes the file's own items, its duration and the starts of its includes. What follows an included file's marker stays
/// with that. Sounds and children move, but keep their lengths.
pub fn retime(tree: &mut Tree, outline: &Outline, retiming: Retiming) -> Option<()> {
    let retimer = Retimer::new(tree.root(), outline, retiming);
    let mut deleted = Selection::default();
    let mut deleted_layers = Vec::new();
    for track in outline.tracks.iter().filter(|track| track.is_editable()) {
        for lane in track.lanes.iter().filter(|lane| retimer.moves_lane(track, lane)) {
            let mut list = place::track(tree, track.id)?.follow(&lane.path)?;
            for item in lane.items.iter().filter(|item| retimer.moves(lane.object(item), lane.kind.start_field())) {
                match (retiming.deletes(lane, item), lane.kind) {
                    (true, ItemKind::Layer) => deleted_layers.push(track.id),
                    (true, _) => deleted.add(track.id, item.id),
                    (false, _) => {}
                }
                let object = if lane.kind == ItemKind::Layer { list.fork() } else { list.fork().index(item.index)? };
                retimer.item(object, lane);
            }
        }
    }
    Targets::new(&deleted, outline).delete(tree)?;
    // With no range, such a track would play all the time.
    for track in deleted_layers {
        remove_track(tree, track)?;
    }
    let mut root = tree.cursor();
    retimer.field(&mut root, "duration", None, Retiming::map);
    root.for_each_in("include", |mut include| {
        if include.get("start").is_some() {
            retimer.field(&mut include, "start", None, Retiming::map);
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
        Self { retiming, before: outline.base.clone(), after, moving }
    }

    fn moves(&self, object: &Json, field: &str) -> bool {
        object.is_object()
            && object.get(field).is_none_or(|time| !has_relative_times(time) || self.moving.read(time).is_some())
    }

    /// The keys of a span are retimed with it. Those of a sound or a child, which keep their lengths, are not.
    fn moves_lane(&self, track: &Track, lane: &Lane) -> bool {
        let Some(owner) = lane.owner else { return !lane.items.is_empty() };
        let spans = &track.lanes[0];
        let is_moving_owner = |span: &Item| span.id == owner && self.moves(spans.object(span), "start");
        !lane.items.is_empty() && spans.kind == ItemKind::Span && spans.items.iter().any(is_moving_owner)
    }

    /// `origin` is the start of the span that the time counts from, if it does.
    fn moved(&self, written: &Json, origin: Option<Time>, map: fn(Retiming, Time) -> Time) -> Option<Json> {
        let time = self.moving.read(written)?;
        let new = match origin {
            Some(origin) => map(self.retiming, origin + time) - self.retiming.map(origin),
            None => map(self.retiming, time),
        };
        Some(self.after.write(new, Some(written)))
    }

    fn field(&self, object: &mut Cursor<'_>, name: &str, origin: Option<Time>, map: fn(Retiming, Time) -> Time) {
        if let Some(moved) = object.get(name).and_then(|written| self.moved(written, origin, map)) {
            object.set(name, moved);
        }
    }

    fn item(&self, mut object: Cursor<'_>, lane: &Lane) {
        let origin = lane.owner.map(|_| lane.origin);
        let start = lane.origin + self.before.field(&object, lane.kind.start_field()).unwrap_or_default();
        self.field(&mut object, lane.kind.start_field(), origin, Retiming::map);
        self.field(&mut object, "loopFrom", origin, Retiming::map);
        self.field(&mut object, "end", origin, Retiming::map_end);
        if self.after.field(&object, "loopFrom").is_some_and(|from| Some(from) == self.after.field(&object, "time")) {
            object.unset("loopFrom");
        }
        for side in Side::BOTH {
            if let Some(mut at) = object.fork().field(side.handle_field()).and_then(|handle| handle.index(0))
                && let Some(moved) = self.moved(&at, origin, Retiming::map)
            {
                at.replace(moved);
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
        if let Some(part) = slopes.fork().index(index) {
            divide(part, divisor);
        }
    }
}
