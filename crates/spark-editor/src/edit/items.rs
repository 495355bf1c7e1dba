//! Moving, resizing and deleting items, and shaping their curves.

use spark_sequencer::{FrameRate, Interp, Time};

use super::place;
use crate::json::{Cursor, Json, Tree};
use crate::model::{Channel, ItemKind, Outline, Selection, Side, TrackId, time};

/// Items by their places as written. These hold for any tree that differs only in times and values, so a drag can
/// apply them to the tree that it began with.
#[derive(Clone, Debug, Default)]
pub struct Targets(Vec<Group>);

#[derive(Clone, Debug)]
struct Group {
    track: TrackId,
    path: Vec<&'static str>,
    kind: ItemKind,
    /// Ascending.
    indices: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Start,
    End,
}

impl Targets {
    /// Leaves out what is read-only.
    pub fn new(selection: &Selection, outline: &Outline) -> Self {
        let groups = selection.lanes(outline).filter(|(track, ..)| track.is_editable()).map(|(track, lane, items)| {
            let mut indices: Vec<_> = items.iter().map(|item| item.index).collect();
            indices.sort_unstable();
            Group { track: track.id, path: lane.path.clone(), kind: lane.kind, indices }
        });
        Self(groups.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same items, of one lane only.
    pub fn within(&self, track: TrackId, path: &[&str]) -> Self {
        Self(self.0.iter().filter(|group| group.track == track && group.path == path).cloned().collect())
    }

    /// Items that are no objects are mistakes in the file, and are passed over.
    pub fn each(&self, tree: &mut Tree, mut edit: impl FnMut(ItemKind, Cursor<'_>)) -> Option<()> {
        for group in &self.0 {
            let mut list = place::track(tree, group.track)?.path(&group.path)?;
            for index in &group.indices {
                Some(list.fork().index(*index)?)
                    .filter(|item| item.is_object())
                    .into_iter()
                    .for_each(|item| edit(group.kind, item));
            }
        }
        Some(())
    }

    /// Moves all by the same amount, stopping when the first reaches 0.
    pub fn shift(&self, tree: &mut Tree, by: Time) -> Option<()> {
        let (fps, mut by) = (time::fps_of(tree.root()), by);
        if by < Time::ZERO {
            self.each(tree, |kind, item| {
                let times = [kind.start_field(), "loopFrom"].map(|name| time::field(&item, name, fps));
                by = by.max(-times.into_iter().flatten().min().unwrap_or_default().max(Time::ZERO));
            })?;
        }
        self.each(tree, |kind, item| shift(item, kind, by, fps))
    }

    /// Moves all so that the one at `index` of a lane starts at `to`.
    pub fn move_to(
        &self,
        tree: &mut Tree,
        (track, path, index): (TrackId, &[&str], usize),
        field: &str,
        to: Time,
    ) -> Option<()> {
        let fps = time::fps_of(tree.root());
        let from = time::field(&*place::track(tree, track)?.path(path)?.index(index)?, field, fps).unwrap_or_default();
        self.shift(tree, to - from)
    }

    /// Moves one edge of those that have a length, which stays at least a frame.
    pub fn resize(&self, tree: &mut Tree, edge: Edge, by: Time) -> Option<()> {
        let fps = time::fps_of(tree.root());
        let frame = Time::from_frames(1, fps);
        self.each(tree, |kind, mut item| {
            let read = |name| time::field(&item, name, fps);
            let (name, time) = match (edge, read("start").zip(read("end")), kind.length_field()) {
                (Edge::Start, Some((start, end)), _) => ("start", (start + by).min(end - frame).max(Time::ZERO)),
                (Edge::End, Some((start, end)), _) => ("end", (end + by).max(start + frame)),
                (Edge::End, None, Some(name)) if read(name).is_some() => {
                    (name, (read(name).unwrap_or_default() + by).max(frame))
                }
                _ => return,
            };
            set_time(&mut item, name, time, fps);
        })
    }

    pub fn delete(&self, tree: &mut Tree) -> Option<()> {
        for group in &self.0 {
            let mut list = place::track(tree, group.track)?.path(&group.path)?;
            list.retain(|index, _| group.indices.binary_search(&index).is_err());
        }
        Some(())
    }
}

fn set_time(item: &mut Cursor<'_>, name: &str, time: Time, fps: FrameRate) {
    item.set(name, time::write(time, fps, item.get(name)));
}

/// Moves an item with all that is tied to its time.
pub(super) fn shift(mut item: Cursor<'_>, kind: ItemKind, by: Time, fps: FrameRate) {
    if by == Time::ZERO {
        return;
    }
    let start = time::field(&item, kind.start_field(), fps).unwrap_or_default();
    set_time(&mut item, kind.start_field(), start + by, fps);
    for name in ["end", "loopFrom"] {
        if let Some(time) = time::field(&item, name, fps) {
            set_time(&mut item, name, time + by, fps);
        }
    }
    for side in Side::BOTH {
        if let Some(mut at) = item.fork().field(side.handle_field()).and_then(|handle| handle.index(0))
            && let Some(time) = time::read(&at, fps)
        {
            at.replace(time::write(time + by, fps, Some(&at)));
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
    fps: FrameRate,
) -> Option<()> {
    let least = Time::from_millis(1);
    let run = if side == Side::In { run.min(-least) } else { run.max(least) };
    if interp == Interp::Bezier {
        let (time, value) = (time::field(key, "time", fps)?, key.get(channel.field)?.as_number()?);
        key.set(side.handle_field(), Json::list([time::write(time + run, fps, None), Json::rounded(value + rise)]));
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
