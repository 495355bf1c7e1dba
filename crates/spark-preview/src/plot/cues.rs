//! Lanes of instants and bars.

use spark_sequencer::Time;

use super::scale::Scale;
use crate::palette::{INK, faded};
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

const ROW: f32 = 20.0;
const MOST_ROWS: usize = 8;
const SIZE: f32 = 11.0;
/// The most that the label of an instant takes up.
const LABEL_ROOM: f32 = 220.0;

/// An instant, or a bar if it has an end.
pub(super) struct Cue {
    pub(super) start: Time,
    pub(super) end: Option<Time>,
    pub(super) label: String,
    /// If not the track's.
    pub(super) color: Option<Rgba>,
    /// How long it takes to blend in and out.
    pub(super) blends: [Time; 2],
}

impl Cue {
    pub(super) fn new(start: Time, end: Option<Time>, label: impl Into<String>) -> Self {
        Self { start, end, label: label.into(), color: None, blends: [Time::ZERO; 2] }
    }

    /// Puts a condition before the label, where a short bar does not cut it off.
    pub(super) fn when(mut self, condition: Option<&str>) -> Self {
        if let Some(condition) = condition {
            self.label = format!("[if {condition}] {}", self.label);
        }
        self
    }
}

/// The part of a row that a cue takes up, with its label.
struct Place {
    row: usize,
    label: String,
    /// Whether the label of an instant is on its left, for want of room on its right.
    flipped: bool,
}

/// Draws cues that are in order of start, stacked where they would collide. Says how high they are.
pub(super) fn draw(
    cues: &[Cue],
    scale: &Scale,
    top: f32,
    height: Option<f32>,
    color: Rgba,
    shapes: &mut Vec<Shape>,
) -> f32 {
    let arrange = |most_rows: usize| {
        // Each row's right end so far.
        let mut ends: Vec<f32> = Vec::new();
        let places: Vec<_> = cues.iter().map(|cue| place(cue, scale, &mut ends, most_rows)).collect();
        (places.iter().filter(|place| place.is_none()).count(), ends.len().max(1) as f32, places)
    };
    // Where most labels find no room anyway, more rows are only clutter.
    let (unplaced, rows, places) = match arrange(if height.is_some() { 1 } else { MOST_ROWS }) {
        (unplaced, ..) if 2 * unplaced > cues.len() => arrange(1),
        arranged => arranged,
    };
    let crowded = unplaced > 0;
    let total = height.unwrap_or((rows * ROW + if crowded { 14.0 } else { 8.0 }).max(38.0));

    let mut last_tick = f32::NEG_INFINITY;
    for (cue, place) in cues.iter().zip(places) {
        let (x, color) = (scale.x(cue.start), cue.color.unwrap_or(color));
        // In a crowd every cue has a tick along the bottom, and some have nothing else.
        if crowded && x - last_tick >= 1.5 {
            shapes.push(Shape::line([x, top + total - 4.0], [x, top + total], 1.5, color));
            last_tick = x;
        }
        let Some(Place { row, label, flipped }) = place else { continue };
        let y = top + (total - rows * ROW) / 2.0 + (row as f32 + 0.5) * ROW;
        match cue.end {
            Some(end) => draw_bar(cue, end, scale, y, color, shapes),
            None => shapes.push(diamond([x, y], 5.5, color)),
        }
        let (x, anchor) = if flipped {
            (x - 9.0, Anchor::Right)
        } else {
            (x + if cue.end.is_some() { 7.0 } else { 9.0 }, Anchor::Left)
        };
        shapes.extend((!label.is_empty()).then(|| Shape::text([x, y], label, SIZE, anchor, INK)));
    }
    total
}

fn place(cue: &Cue, scale: &Scale, ends: &mut Vec<f32>, most_rows: usize) -> Option<Place> {
    let x = scale.x(cue.start);
    if ends.len() == most_rows && ends.iter().all(|end| *end > x + 0.01) {
        return None;
    }
    let (label, flipped, left, right) = match cue.end {
        Some(end) => (text::fit(&cue.label, SIZE, scale.x(end) - x - 11.0), false, x, scale.x(end).max(x + 2.0)),
        None => {
            let label = text::fit(&cue.label, SIZE, LABEL_ROOM.min((scale.right - scale.left) / 2.0 - 12.0));
            match 13.0 + text::width(&label, SIZE) {
                room if x + room > scale.width => (label, true, x - room, x + 6.0),
                room => (label, false, x - 6.0, x + room),
            }
        }
    };
    let row = ends.iter().position(|end| *end <= left + 0.01).unwrap_or(ends.len());
    if row == ends.len() && row < most_rows {
        ends.push(right);
    }
    *ends.get_mut(row)? = right;
    Some(Place { row, label, flipped })
}

fn draw_bar(cue: &Cue, end: Time, scale: &Scale, y: f32, color: Rgba, shapes: &mut Vec<Shape>) {
    let (left, top, bottom) = (scale.x(cue.start), y - ROW / 2.0 + 1.0, y + ROW / 2.0 - 1.0);
    let right = (scale.x(end) - 1.0).max(left + 1.0);
    if cue.blends == [Time::ZERO; 2] {
        shapes.push(Shape::rect([left, top, right, bottom], faded(color, 0.3)));
    } else {
        let full = scale.x(cue.start + cue.blends[0]).min(right);
        let falling = scale.x(end - cue.blends[1]).clamp(full, right);
        let points = vec![[left, bottom], [full, top], [falling, top], [right, bottom]];
        shapes.push(Shape::rect([left, top, right, bottom], faded(color, 0.13)));
        shapes.push(Shape::Polygon { points, color: faded(color, 0.2) });
    }
    shapes.extend(scale.holds(cue.start).then(|| Shape::rect([left, top, right.min(left + 2.0), bottom], color)));
}

pub(super) fn diamond([x, y]: [f32; 2], radius: f32, color: Rgba) -> Shape {
    Shape::Polygon { points: vec![[x - radius, y], [x, y - radius], [x + radius, y], [x, y + radius]], color }
}
