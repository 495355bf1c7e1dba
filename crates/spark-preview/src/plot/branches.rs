//! Where markers and choices lead, as arrows.

use spark_sequencer::{Choice, Goto, Marker, Sequence, Time, VariableValue};

use super::scale::{Scale, number};
use crate::palette::{INK, ORANGE, SOFT_INK, faded};
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

const ROW: f32 = 25.0;
const MOST_ROWS: usize = 24;
const SIZE: f32 = 11.0;
const HEAD: f32 = 8.0;
/// The length of the arrow of a choice that goes on from its own hold.
const STUB: f32 = 16.0;

pub(super) struct Arrow {
    from: Time,
    to: Time,
    label: String,
    color: Rgba,
}

/// An arrow for each `goto` and choice that begins, ends or passes in view.
pub(super) fn arrows(sequence: &Sequence, scale: &Scale) -> Vec<Arrow> {
    let destination = |goto: &Goto| match goto {
        Goto::Marker(name) => sequence.marker(name).map_or(sequence.end(), |marker| marker.time),
        _ => sequence.end(),
    };
    let mut all = Vec::new();
    for marker in sequence.markers() {
        let from = marker.time;
        for choice in &marker.choices {
            let to = choice.goto.as_ref().map_or(from, destination);
            all.push(Arrow { from, to, label: choice_label(marker, choice), color: ORANGE });
        }
        if let Some(goto) = &marker.goto {
            let label = marker.when.as_ref().map(|when| format!("if {when}")).unwrap_or_default();
            all.push(Arrow { from, to: destination(goto), label, color: INK });
        }
    }
    all.retain(|arrow| arrow.from.min(arrow.to) <= scale.to && arrow.from.max(arrow.to) >= scale.from);
    all
}

fn choice_label(hold: &Marker, choice: &Choice) -> String {
    let mut label = choice.id.clone();
    if hold.default.as_ref() == Some(&choice.id) {
        label += &match hold.timeout {
            Some(timeout) => format!(" (default, after {} s)", number(timeout.as_secs_f32())),
            None => " (default)".into(),
        };
    }
    if let Some(when) = &choice.when {
        label += &format!(" [if {when}]");
    }
    for (index, (name, value)) in choice.set.iter().enumerate() {
        let quote = if matches!(value, VariableValue::Text(_)) { "\"" } else { "" };
        label += &format!("{} {name} = {quote}{value}{quote}", if index == 0 { ":" } else { "," });
    }
    label
}

/// Puts each arrow on the first row with room for it and its label. Says how high they are.
pub(super) fn draw(arrows: &[Arrow], scale: &Scale, top: f32, shapes: &mut Vec<Shape>) -> f32 {
    // What each row has in it, from x to x.
    let mut rows: Vec<Vec<[f32; 2]>> = Vec::new();
    let mut left_out = 0;
    for arrow in arrows {
        let tail = scale.x(arrow.from);
        let tip = if arrow.to == arrow.from { (tail + STUB).min(scale.width) } else { scale.x(arrow.to) };
        let label = text::fit(&arrow.label, SIZE, (scale.right - scale.left) * 0.6);
        let label_width = text::width(&label, SIZE);
        // Beside the tail, on the side that the arrow leaves by.
        let label_left = if tip < tail { tail - 7.0 - label_width } else { tail + 7.0 };
        let label_left = label_left.min(scale.width - 4.0 - label_width).max(scale.names + 4.0);
        let left = tail.min(tip).min(label_left) - 4.0;
        let right = tail.max(tip).max(label_left + label_width) + 4.0;

        let is_free = |taken: &Vec<[f32; 2]>| taken.iter().all(|[start, end]| right <= *start || *end <= left);
        let row = rows.iter().position(is_free).unwrap_or(rows.len());
        if row == MOST_ROWS {
            left_out += 1;
            continue;
        }
        rows.resize(rows.len().max(row + 1), Vec::new());
        rows[row].push([left, right]);

        let y = top + 21.0 + ROW * row as f32;
        draw_arrow(arrow, [tail, tip], y, scale, shapes);
        shapes.extend((!label.is_empty()).then(|| Shape::text([label_left, y - 10.0], label, SIZE, Anchor::Left, INK)));
    }
    let mut height = (ROW * rows.len() as f32 + 6.0).max(38.0);
    if left_out > 0 {
        let words = format!("and {left_out} more");
        shapes.push(Shape::text([scale.left, top + height + 6.0], words, SIZE, Anchor::Left, SOFT_INK));
        height += 16.0;
    }
    height
}

/// An end that is out of view has no dot or head.
fn draw_arrow(arrow: &Arrow, [tail, tip]: [f32; 2], y: f32, scale: &Scale, shapes: &mut Vec<Shape>) {
    shapes.push(Shape::line([tail, y], [tip, y], 1.5, faded(arrow.color, 0.8)));
    if scale.holds(arrow.from) {
        shapes.push(Shape::rounded([tail - 3.0, y - 3.0, tail + 3.0, y + 3.0], 3.0, arrow.color));
    }
    if scale.holds(arrow.to) {
        let base = if arrow.to < arrow.from { tip + HEAD } else { tip - HEAD };
        shapes.push(Shape::Polygon { points: vec![[tip, y], [base, y - 4.0], [base, y + 4.0]], color: arrow.color });
    }
}
