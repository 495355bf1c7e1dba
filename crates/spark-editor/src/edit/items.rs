//! Moving, resizing and deleting items, and shaping their curves.

use std::sync::Arc;

use spark_formats::__internal::MarkerTimes;
use spark_sequencer::{Interp, Ratio, Time};

use super::place;
use crate::json::{Cursor, Json, Step, Tree};
use crate::model::{
    Channel, Item, ItemKind, LAYER_RANGE_FIELDS, Outline, Selection, Side, TimeBase, TrackId, has_relative_times, time,
};

/// Items by their places as written. These hold for any tree that differs only in times and values, so a drag can
/// apply them to the tree that it began with.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    groups: Vec<Group>,
    included_markers: Arc<MarkerTimes>,
}

#[derive(Clone, Debug)]
struct Group {
    track: TrackId,
    path: Vec<Step>,
    kind: ItemKind,
    /// By their places in the list, and as they were when they were picked.
    items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Start,
    End,
}

impl Targets {
    /// Leaves out what is read-only.
    pub fn new(selection: &Selection, outline: &Outline) -> Self {
        let groups =
            selection.lanes(outline).filter(|(track, ..)| track.is_editable()).map(|(track, lane, mut items)| {
                items.sort_unstable_by_key(|item| item.index);
                Group { track: track.id, path: lane.path.clone(), kind: lane.kind, items }
            });
        Self { groups: groups.collect(), included_markers: outline.included_markers().clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// The same items, of one lane only.
    pub fn within(&self, track: TrackId, path: &[Step]) -> Self {
        let groups = self.groups.iter().filter(|group| group.track == track && group.path == path);
        Self { groups: groups.cloned().collect(), included_markers: self.included_markers.clone() }
    }

    /// Items that are no objects are mistakes in the file, and are passed over.
    pub fn each(&self, tree: &mut Tree, mut edit: impl FnMut(ItemKind, Cursor<'_>)) -> Option<()> {
        self.each_item(tree, |kind, _, object| edit(kind, object))
    }

    fn each_item(&self, tree: &mut Tree, mut edit: impl FnMut(ItemKind, &Item, Cursor<'_>)) -> Option<()> {
        for group in &self.groups {
            let mut list = place::track(tree, group.track)?.follow(&group.path)?;
            for item in &group.items {
                // A layer's fields are its track's.
                let object = if group.kind == ItemKind::Layer { list.fork() } else { list.fork().index(item.index)? };
                if object.is_object() {
                    edit(group.kind, item, object);
                }
            }
        }
        Some(())
    }

    /// Moves all by the same amount, stopping when the first reaches 0.
    pub fn shift(&self, tree: &mut Tree, mut by: Time) -> Option<()> {
        let before = self.base(tree);
        if by < Time::ZERO {
            self.each(tree, |kind, item| {
                if !before.is_unresolved(&item, kind.start_field()) {
                    let times = [kind.start_field(), "loopFrom"].map(|name| before.field(&item, name));
                    by = by.max(-times.into_iter().flatten().min().unwrap_or_default().max(Time::ZERO));
                }
            })?;
        }
        // What moves together with the marker that it is relative to keeps its offset.
        let mut after = before.clone();
        if self.groups.iter().any(|group| group.kind == ItemKind::Marker) {
            self.each(tree, |kind, item| {
                if let Some(name) = item.text_of("name").filter(|_| kind == ItemKind::Marker) {
                    Arc::make_mut(&mut after.markers).shift(&name, by);
                }
            })?;
        }
        self.each(tree, |kind, item| shift(item, kind, by, &before, &after))
    }

    /// Moves all so that the one at `index` of a lane starts at `to`. That one is then relative to a marker just if
    /// `to` is.
    pub fn move_to(
        &self,
        tree: &mut Tree,
        (track, path, index): (TrackId, &[Step], usize),
        field: &str,
        to: &Json,
    ) -> Option<()> {
        let base = self.base(tree);
        let mut item = place::track(tree, track)?.follow(path)?.index(index)?;
        let is_unknown = has_relative_times(to) && base.read(to).is_none();
        if is_unknown || base.is_unresolved(&item, field) {
            item.set(field, to.clone());
            return Some(());
        }
        let from = base.field(&item, field).unwrap_or_default();
        self.shift(tree, base.read(to).unwrap_or_default() - from)?;
        let base = self.base(tree);
        let mut item = place::track(tree, track)?.follow(path)?.index(index)?;
        if has_relative_times(to) || item.get(field).is_some_and(has_relative_times) {
            let reached = base.field(&item, field).unwrap_or_default();
            item.set(field, base.write(reached, Some(to)));
        }
        Some(())
    }

    fn base(&self, tree: &Tree) -> TimeBase {
        TimeBase::of(tree.root(), &self.included_markers)
    }

    /// Moves one edge of those that have a length, which stays at least a frame.
    pub fn resize(&self, tree: &mut Tree, edge: Edge, by: Time) -> Option<()> {
        let base = &self.base(tree);
        let fps = base.fps;
        let frame = Time::from_frames(1, fps);
        self.each_item(tree, |kind, item, mut object| {
            let start = (item.start + by).min(item.end - frame).max(Time::ZERO);
            let end = (item.end + by).max(item.start + frame);
            // What is handed to the game cannot end.
            let is_kept = object.get("keep").and_then(Json::as_flag) == Some(true);
            let is_unresolved = [kind.start_field(), "end"].iter().any(|name| base.is_unresolved(&object, name));
            match (edge, kind.end_field(), kind.length_field()) {
                _ if by == Time::ZERO || is_unresolved => {}
                (Edge::Start, Some(_), _) => set_time(&mut object, kind.start_field(), start, base),
                (Edge::End, Some(name), _) if !is_kept => set_time(&mut object, name, end, base),
                (Edge::Start, None, _) if kind.has_start_edge() => _ = trim(object, item, start, base),
                (Edge::End, None, Some(name)) => {
                    // A sound, or a child that plays once, is as long as its bar, even if it does not say so.
                    let is_one_play =
                        matches!(kind, ItemKind::Child | ItemKind::Audio) && object.get("repeat").is_none();
                    let length = time::field(&object, name, fps)
                        .or((is_one_play && item.end > item.start).then(|| item.end - item.start));
                    length.into_iter().for_each(|length| set_time(&mut object, name, (length + by).max(frame), base));
                }
                _ => {}
            }
        })
    }

    /// Makes a ramp reach further into its item: a fade, a blend, or a shot's blend from the one before.
    pub fn ramp(&self, tree: &mut Tree, edge: Edge, by: Time) -> Option<()> {
        let base = &self.base(tree);
        self.each_item(tree, |kind, item, mut object| {
            let (name, longest) = match (kind, edge) {
                (ItemKind::Shot, _) => (kind.length_field().unwrap_or("blend"), Time::MAX),
                _ if !kind.has_ramps() => return,
                (_, Edge::Start) => (kind.ramp_fields()[0], item.end - item.start),
                (_, Edge::End) => (kind.ramp_fields()[1], item.end - item.start),
            };
            match (time::field(&object, name, base.fps).unwrap_or_default() + by).min(longest) {
                _ if by == Time::ZERO => {}
                length if length > Time::ZERO => set_time(&mut object, name, length, base),
                _ => object.unset(name),
            }
        })
    }

    pub fn delete(&self, tree: &mut Tree) -> Option<()> {
        // Keys go before the spans and clips whose places lead to them.
        for group in self.groups.iter().rev() {
            let mut list = place::track(tree, group.track)?.follow(&group.path)?;
            if group.kind == ItemKind::Layer {
                LAYER_RANGE_FIELDS.into_iter().chain(["blendEasing"]).for_each(|name| list.unset(name));
            } else {
                list.retain(|index, _| group.items.binary_search_by_key(&index, |item| item.index).is_err());
            }
        }
        Some(())
    }
}

/// Moves the start of a child or a sound, and its offset with it, so that the rest of it plays when it did. `None` if no offset can do
/// that: when it repeats, runs backwards or has a rate curve.
fn trim(mut clip: Cursor<'_>, item: &Item, start: Time, base: &TimeBase) -> Option<()> {
    let rate: Ratio =
        clip.get("rate").or(clip.get("pitch")).map_or(Some(Ratio::ONE), |rate| rate.spelling()?.parse().ok())?;
    let rate = Some(rate.as_f64()).filter(|rate| *rate > 0.0 && clip.get("repeat").is_none())?;
    let scaled = |time: Time, factor: f64| Time::from_ticks((time.ticks() as f64 * factor).round() as i64);
    let offset = time::field(&clip, "offset", base.fps).unwrap_or_default();
    // The edge stops at its own beginning.
    let by = (start - item.start).max(-scaled(offset, 1.0 / rate));
    set_time(&mut clip, "start", item.start + by, base);
    match offset + scaled(by, rate) {
        offset if offset > Time::ZERO => set_time(&mut clip, "offset", offset, base),
        _ => clip.unset("offset"),
    }
    if let Some(duration) = time::field(&clip, "duration", base.fps) {
        set_time(&mut clip, "duration", duration - by, base);
    }
    Some(())
}

fn set_time(item: &mut Cursor<'_>, name: &str, time: Time, base: &TimeBase) {
    item.set(name, base.write(time, item.get(name)));
}

/// Moves an item with all that is tied to its time. The markers may be elsewhere `after` than they were `before`.
pub(super) fn shift(mut item: Cursor<'_>, kind: ItemKind, by: Time, before: &TimeBase, after: &TimeBase) {
    let stays = by == Time::ZERO && before == after;
    if stays || before.is_unresolved(&item, kind.start_field()) {
        return;
    }
    let start = before.field(&item, kind.start_field()).unwrap_or_default();
    set_time(&mut item, kind.start_field(), start + by, after);
    for name in ["end", "loopFrom"] {
        if let Some(time) = before.field(&item, name) {
            set_time(&mut item, name, time + by, after);
        }
    }
    for side in Side::BOTH {
        if let Some(mut at) = item.fork().field(side.handle_field()).and_then(|handle| handle.index(0))
            && let Some(time) = before.read(&at)
        {
            at.replace(after.write(time + by, Some(&at)));
        }
    }
}

/// Changes a channel's number in a key, by a function of what it is. Bézier handles go along.
pub fn set_number(key: &mut Cursor<'_>, channel: &Channel, change: impl Fn(f64) -> f64) -> Option<()> {
    let mut number = component(key.fork().field(channel.field)?, channel)?;
    let old: f64 = number.spelling()?.parse().ok()?;
    let new = if channel.field == "opacity" { change(old).clamp(0.0, 1.0) } else { change(old) };
    if new != old {
        number.replace(Json::rounded(new));
        carry_handles(key, new - old);
    }
    Some(())
}

pub(super) fn carry_handles(key: &mut Cursor<'_>, by: f64) {
    for side in Side::BOTH {
        if let Some(mut value) = key.fork().field(side.handle_field()).and_then(|handle| handle.index(1))
            && let Some(old) = value.as_number().filter(|_| by != 0.0)
        {
            value.replace(Json::rounded(old + by));
        }
    }
}

/// Puts a handle `run` and `rise` away from its key: a Bézier handle there, or a Hermite tangent through there.
pub fn set_handle(
    key: &mut Cursor<'_>,
    channel: &Channel,
    (interp, side): (Interp, Side),
    run: Time,
    rise: f64,
    base: &TimeBase,
) -> Option<()> {
    let least = Time::from_millis(1);
    let run = if side == Side::In { run.min(-least) } else { run.max(least) };
    if interp == Interp::Bezier {
        let (time, value) = (base.field(key, "time")?, key.get(channel.field)?.as_number()?);
        // It goes on following its marker, or else follows that of its key.
        let old = key.get(side.handle_field()).and_then(|handle| handle.items().first()).map(|at| &at.value);
        let like = old.into_iter().chain(key.get("time")).find(|written| has_relative_times(written));
        key.set(side.handle_field(), Json::list([base.write(time + run, like), Json::rounded(value + rise)]));
    } else {
        let slopes = key.fork().field_or(side.tangent_field(), Json::number(0.0))?;
        let slopes = if slopes.is_object() { slopes.field(channel.field)? } else { slopes };
        component(slopes, channel)?.replace(Json::rounded(rise / run.as_secs_f64()));
    }
    Some(())
}

/// Spells out one number that stands for a whole vector.
fn component<'a>(mut value: Cursor<'a>, channel: &Channel) -> Option<Cursor<'a>> {
    let Some((axis, count)) = channel.component else { return Some(value) };
    if !value.is_list() {
        value.replace(Json::list(vec![(*value).clone(); count]));
    }
    value.index(axis)
}
