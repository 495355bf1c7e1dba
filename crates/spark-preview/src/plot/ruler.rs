//! What runs across all tracks: the ruler, its rules, and markers.

use std::ops::Range;

use spark_sequencer::{Goto, Marker, Sequence, Time};

use super::cues::{self, Cue};
use super::scale::Scale;
use crate::palette::{INK, ORANGE, RULE, SOFT_INK, faded};
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

/// The time between labels, and into how many parts small ticks divide it.
fn spacing(scale: &Scale) -> (Time, i64) {
    let least = (scale.to - scale.from).as_secs_f64() * 72.0 / f64::from(scale.right - scale.left);
    let seconds =
        (-6..=0).flat_map(|power| [(1.0, 5), (2.0, 4), (5.0, 5)].map(|(n, parts)| (n * 10_f64.powi(power), parts)));
    let clock = [(10, 5), (15, 3), (30, 3), (60, 4), (120, 4), (300, 5), (600, 5), (900, 3), (1800, 3)];
    let hours = (0..7)
        .flat_map(|power| [(1.0, 4), (2.0, 4), (5.0, 5)].map(|(n, parts)| (n * 3600.0 * 10_f64.powi(power), parts)));
    let mut all = seconds.chain(clock.map(|(n, parts)| (f64::from(n), parts))).chain(hours);
    let (step, parts) = all.find(|(step, _)| *step >= least).unwrap_or((least, 1));
    (Time::from_secs_f64(step).unwrap_or(Time::MAX), parts)
}

/// The times of the ticks in the range, and whether each has a label.
fn ticks(scale: &Scale) -> impl Iterator<Item = (Time, bool)> {
    let (step, parts) = spacing(scale);
    let index = |time: Time| i128::from(time.ticks()) * i128::from(parts) / i128::from(step.ticks());
    let tick = move |index: i128| {
        let time = Time::from_ticks((index * i128::from(step.ticks()) / i128::from(parts)) as i64);
        (time, index % i128::from(parts) == 0)
    };
    (index(scale.from)..=index(scale.to)).map(tick).filter(|(time, _)| scale.holds(*time))
}

fn label(time: Time, step: Time) -> String {
    let seconds = time.ticks() / Time::TICKS_PER_SECOND;
    match seconds {
        _ if step < Time::from_secs(10) => {
            format!("{time:.6}").trim_end_matches('s').trim_end_matches('0').trim_end_matches('.').to_owned() + "s"
        }
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ if step < Time::from_secs(3600) => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        _ => format!("{}h", seconds / 3600),
    }
}

/// Says how high it is.
pub(super) fn draw_ruler(scale: &Scale, top: f32, shapes: &mut Vec<Shape>) -> f32 {
    const HEIGHT: f32 = 26.0;
    let (step, _) = spacing(scale);
    for (time, labelled) in ticks(scale) {
        let (x, length) = (scale.x(time), if labelled { 8.0 } else { 4.0 });
        shapes.push(Shape::line([x, top + HEIGHT - length], [x, top + HEIGHT], 1.0, faded(SOFT_INK, 0.6)));
        if labelled {
            let words = label(time, step);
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
    shapes.extend(ticks(scale).filter(|(_, labelled)| *labelled).map(|(time, _)| rule(scale.x(time), RULE)));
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

/// Says how high they are.
pub(super) fn draw_markers(markers: &[Marker], scale: &Scale, top: f32, shapes: &mut Vec<Shape>) -> f32 {
    let cue = |marker: &Marker| {
        let hold = marker.hold.then_some(if marker.skippable { "(hold)" } else { "(unskippable hold)" });
        let goto = marker.goto.iter().flat_map(|goto| ["→", if let Goto::Marker(name) = goto { name } else { "end" }]);
        let words: Vec<_> = [&*marker.name].into_iter().chain(hold).chain(goto).filter(|it| !it.is_empty()).collect();
        Cue { color: Some(marker_color(marker)), ..Cue::new(marker.time, None, words.join(" ")) }
    };
    let all: Vec<_> = markers.iter().filter(|marker| scale.holds(marker.time)).map(cue).collect();
    if all.is_empty() {
        return 0.0;
    }
    let height = cues::draw(&all, scale, top - 6.0, None, INK, shapes);
    shapes.push(Shape::text([scale.names - 8.0, top - 6.0 + height / 2.0], "markers", 10.0, Anchor::Right, SOFT_INK));
    height - 10.0
}
