//! What runs across all tracks: the ruler, its rules, and markers.

use std::ops::Range;

use spark_sequencer::{Goto, Marker, Sequence};

use super::cues::{self, Cue};
use super::scale::{Scale, number};
use crate::palette::{INK, ORANGE, RULE, SOFT_INK, faded};
use crate::ruler::{Ruler, Tick};
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

/// The least room between labels, in pixels.
const LABEL_GAP: f64 = 72.0;

fn ticks(scale: &Scale) -> impl Iterator<Item = Tick> {
    let least = (scale.to - scale.from).as_secs_f64() * LABEL_GAP / f64::from(scale.right - scale.left);
    Ruler::in_seconds(least).ticks(scale.from..=scale.to)
}

/// Says how high it is.
pub(super) fn draw_ruler(scale: &Scale, top: f32, shapes: &mut Vec<Shape>) -> f32 {
    const HEIGHT: f32 = 26.0;
    for Tick { time, label } in ticks(scale) {
        let x = scale.x(time);
        let length = if label.is_some() { 8.0 } else { 4.0 };
        shapes.push(Shape::line([x, top + HEIGHT - length], [x, top + HEIGHT], 1.0, faded(SOFT_INK, 0.6)));
        if let Some(words) = label {
            let x = x.min(scale.width - 2.0 - text::width(&words, 10.5) / 2.0);
            shapes.push(Shape::text([x, top + 9.0], words, 10.5, Anchor::Center, SOFT_INK));
        }
    }
    HEIGHT
}

fn marker_color(marker: &Marker) -> Rgba {
    if marker.hold { ORANGE } else { INK }
}

/// Draws the lines that run down through `rows`, and shades the ranges that a hold repeats.
pub(super) fn draw_rules(sequence: &Sequence, scale: &Scale, rows: Range<f32>, shapes: &mut Vec<Shape>) {
    let rule = |x, color| Shape::line([x, rows.start], [x, rows.end], 1.0, color);
    shapes.push(rule(scale.names - 0.5, RULE));
    shapes.extend(ticks(scale).filter(|tick| tick.label.is_some()).map(|tick| rule(scale.x(tick.time), RULE)));
    let mut last = f32::NEG_INFINITY;
    for marker in sequence.markers().iter().filter(|marker| scale.holds(marker.time)) {
        let x = scale.x(marker.time);
        if x - last >= 2.0 {
            let idle = marker.loop_from.map(|from| [scale.x(from), rows.start, x, rows.end]);
            shapes.extend(idle.map(|idle| Shape::rect(idle, faded(ORANGE, 0.06))));
            shapes.push(rule(x, faded(marker_color(marker), 0.45)));
            last = x;
        }
    }
    if let Some(end) = sequence.duration().filter(|end| *end < scale.to) {
        shapes.push(Shape::rect([scale.x(end), rows.start, scale.width, rows.end], [0, 0, 0, 90]));
    }
}

fn label(marker: &Marker) -> String {
    let hold = marker.hold.then(|| hold_words(marker));
    let goto = marker.goto.iter().flat_map(|goto| ["→", if let Goto::Marker(name) = goto { name } else { "end" }]);
    let words: Vec<_> =
        [&*marker.name].into_iter().chain(hold.as_deref()).chain(goto).filter(|it| !it.is_empty()).collect();
    words.join(" ")
}

/// A `goto` has its condition on its arrow.
fn hold_words(marker: &Marker) -> String {
    let must_be_answered = !marker.choices.is_empty() && marker.default.is_none();
    let mut words = String::from(if marker.skippable && !must_be_answered { "hold" } else { "unskippable hold" });
    if let Some(timeout) = marker.timeout {
        words += &format!(" for {} s", number(timeout.as_secs_f32()));
    }
    if let Some(bus) = &marker.until {
        words += &format!(" until {bus}");
    }
    if let Some(condition) = &marker.when {
        words += &format!(" if {condition}");
    }
    format!("({words})")
}

/// Says how high they are.
pub(super) fn draw_markers(markers: &[Marker], scale: &Scale, top: f32, shapes: &mut Vec<Shape>) -> f32 {
    let cue = |marker: &Marker| Cue { color: Some(marker_color(marker)), ..Cue::new(marker.time, None, label(marker)) };
    let all: Vec<_> = markers.iter().filter(|marker| scale.holds(marker.time)).map(cue).collect();
    if all.is_empty() {
        return 0.0;
    }
    let height = cues::draw(&all, scale, top - 6.0, None, INK, shapes);
    shapes.push(Shape::text([scale.names - 8.0, top - 6.0 + height / 2.0], "markers", 10.0, Anchor::Right, SOFT_INK));
    height - 10.0
}
