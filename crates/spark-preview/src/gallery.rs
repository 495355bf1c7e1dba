//! Easings side by side.

use spark_sequencer::Easing;

use crate::palette::{self, INK, PANEL, RULE, SOFT_INK};
use crate::picture::Picture;
use crate::shape::{Anchor, Shape};
use crate::text;

const CARD: [f32; 2] = [168.0, 148.0];
const GAP: f32 = 8.0;
const COLUMNS: usize = 6;
const SAMPLES: u16 = 600;

/// A card for each easing under its name: its graph, and beneath it where a thing is at every tenth of the time.
pub fn easing_gallery(easings: &[(String, Easing)]) -> Picture {
    let corner =
        |column: usize, row: usize| [GAP + column as f32 * (CARD[0] + GAP), GAP + row as f32 * (CARD[1] + GAP)];
    let mut shapes = Vec::new();
    for (index, (name, easing)) in easings.iter().enumerate() {
        let first = shapes.len();
        draw_card(name, easing, palette::nth(index / 3), &mut shapes);
        shapes[first..].iter_mut().for_each(|shape| shape.shift(corner(index % COLUMNS, index / COLUMNS)));
    }
    Picture::on_paper(corner(easings.len().min(COLUMNS), easings.len().div_ceil(COLUMNS)), shapes)
}

fn draw_card(name: &str, easing: &Easing, color: [u8; 4], shapes: &mut Vec<Shape>) {
    let inputs = (0..=SAMPLES).map(|step| f32::from(step) / f32::from(SAMPLES));
    let samples: Vec<_> = inputs.map(|input| (input, easing.apply(input))).collect();
    // All share one scale, unless they overshoot further than the elastic ones.
    let spill = samples.iter().map(|(_, output)| (output - 0.5).abs() - 0.5).fold(0.38, f32::max);
    let share = |output: f32| (output - 0.5) / (1.0 + 2.0 * spill);
    let (x, y) = (|input: f32| 22.0 + input * (CARD[0] - 44.0), |output: f32| 79.0 - share(output) * 100.0);

    shapes.push(Shape::rounded([0.0, 0.0, CARD[0], CARD[1]], 6.0, PANEL));
    let size = if text::width(name, 12.0) < CARD[0] - 10.0 { 12.0 } else { 10.0 };
    shapes.push(Shape::text([CARD[0] / 2.0, 15.0], text::fit(name, size, CARD[0] - 8.0), size, Anchor::Center, INK));
    for (level, label) in [(0.0, "0"), (1.0, "1")] {
        shapes.push(Shape::line([x(0.0), y(level)], [x(1.0), y(level)], 1.0, RULE));
        shapes.push(Shape::text([14.0, y(level)], label, 9.0, Anchor::Right, SOFT_INK));
    }
    let points: Vec<_> = samples.iter().map(|(input, output)| [x(*input), y(*output)]).collect();
    shapes.push(Shape::graph(&points, 2.0, color));
    for (_, output) in samples.iter().step_by(usize::from(SAMPLES / 10)) {
        let place = CARD[0] / 2.0 + share(*output) * (CARD[0] - 8.0);
        shapes.push(Shape::line([place, CARD[1] - 14.0], [place, CARD[1] - 7.0], 2.0, palette::faded(color, 0.6)));
    }
}
