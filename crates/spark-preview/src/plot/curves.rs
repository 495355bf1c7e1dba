//! Lanes of curves and of colours, with their keys.

use std::ops::RangeInclusive;

use spark_sequencer::Time;

use super::cues::diamond;
use super::scale::{Scale, number};
use crate::palette::{self, INK, PANEL, PAPER, SOFT_INK, faded};
use crate::shape::{Anchor, Rgba, Shape, simplify};

/// X, Y and Z have their usual colours.
const AXES: [Rgba; 8] = [
    palette::RED,
    palette::GREEN,
    palette::BLUE,
    palette::AMBER,
    palette::VIOLET,
    palette::TEAL,
    palette::ORANGE,
    palette::PINK,
];

/// Curves that share one range of values.
#[derive(Default)]
pub(super) struct Graph {
    series: Vec<Series>,
    keys: usize,
    /// Whether its series follow one another, and are not the components of one value.
    has_pieces: bool,
    /// Whether its range takes in 0, so that a quiet sound does not look silent.
    is_from_zero: bool,
}

struct Series {
    /// `None` takes the track's colour.
    axis: Option<usize>,
    /// X in pixels, and the value.
    points: Vec<[f32; 2]>,
    /// The same, for the keys that stand apart.
    keys: Vec<[f32; 2]>,
    /// From x to x, where keys are too close to tell apart.
    baked: Vec<[f32; 2]>,
}

/// A colour for each pixel, or none between spans.
pub(super) struct Strip {
    pub(super) colors: Vec<Option<Rgba>>,
    pub(super) keys: Vec<Time>,
}

impl Strip {
    pub(super) fn append(&mut self, other: Self) {
        self.colors.iter_mut().zip(other.colors).for_each(|(own, color)| *own = color.or(*own));
        self.keys.extend(other.keys);
    }
}

impl Graph {
    pub(super) fn from_zero() -> Self {
        Self { is_from_zero: true, ..Self::default() }
    }

    /// Adds a series for each component of a curve whose keys are at `keys`, in order. `during` lies within the scale.
    pub(super) fn add<const N: usize>(
        &mut self,
        axis: Option<usize>,
        keys: &[Time],
        scale: &Scale,
        during: &RangeInclusive<Time>,
        sample: impl Fn(Time) -> [f32; N],
    ) {
        // Both sides of every key, so that no cut is slanted and no spike falls between pixels.
        let beside_keys = keys.iter().flat_map(|key| [*key - Time::from_ticks(1), *key]);
        let mut times: Vec<_> = scale.times().chain(beside_keys).filter(|time| during.contains(time)).collect();
        times.extend([during.start(), during.end()]);
        times.sort();
        let samples: Vec<_> = times.into_iter().map(|time| (scale.x(time), sample(time))).collect();
        let shown: Vec<_> = keys.iter().copied().filter(|time| during.contains(time)).collect();
        let (apart, baked) = sort_keys(&shown, scale);
        self.keys += keys.len();
        for part in 0..N {
            let columns = samples.chunk_by(|a, b| a.0.floor() == b.0.floor());
            let points =
                columns.flat_map(|column| outline(column.iter().map(|(x, value)| [*x, value[part]]).collect()));
            let keys = apart.iter().map(|time| [scale.x(*time), sample(*time)[part]]).collect();
            self.series.push(Series {
                axis: axis.map(|first| first + part),
                points: points.collect(),
                keys,
                baked: baked.clone(),
            });
        }
    }

    /// Adds the curves of another span or child.
    pub(super) fn append(&mut self, other: Self) {
        self.series.extend(other.series);
        self.keys += other.keys;
        self.has_pieces = true;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.series.is_empty()
    }

    fn range(&self) -> [f32; 2] {
        let [low, high] = extremes(self.series.iter().flat_map(|series| &series.points));
        [if self.is_from_zero { low.min(0.0) } else { low }, high]
    }

    /// Whether nothing changes by more than rounding does.
    fn is_constant(&self) -> bool {
        let still = |[low, high]: [f32; 2]| high - low <= 1e-6 * low.abs().max(high.abs());
        !self.has_pieces && !self.is_from_zero && self.series.iter().all(|series| still(extremes(&series.points)))
    }

    /// The range of values, and how many keys there are if they cannot be counted by eye.
    pub(super) fn words(&self) -> Vec<String> {
        let [low, high] = self.range().map(number);
        let baked = self.series.iter().any(|series| !series.baked.is_empty()).then(|| format!("{} keys", self.keys));
        if self.is_constant() { Vec::new() } else { [format!("{low} to {high}")].into_iter().chain(baked).collect() }
    }
}

fn extremes<'a>(points: impl IntoIterator<Item = &'a [f32; 2]>) -> [f32; 2] {
    points
        .into_iter()
        .fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], [_, value]| [low.min(*value), high.max(*value)])
}

/// Of the many points in one column of pixels, those that give it its look.
fn outline(column: Vec<[f32; 2]>) -> Vec<[f32; 2]> {
    match column[..] {
        [first, _, _, _, .., last] => {
            let [low, high] = extremes(&column);
            vec![first, [first[0], low], [last[0], high], last]
        }
        _ => column,
    }
}

/// Parts the keys in range into those that stand apart, and the spans of those that crowd.
fn sort_keys(keys: &[Time], scale: &Scale) -> (Vec<Time>, Vec<[f32; 2]>) {
    let mut keys: Vec<_> = keys.iter().copied().filter(|time| scale.holds(*time)).collect();
    keys.sort();
    let (mut apart, mut baked) = (Vec::new(), Vec::new());
    for run in keys.chunk_by(|a, b| scale.x(*b) - scale.x(*a) < 12.0) {
        match run {
            [first, _, _, _, _, .., last] => baked.push([scale.x(*first), scale.x(*last)]),
            _ => apart.extend(run),
        }
    }
    (apart, baked)
}

fn draw_baked(spans: &[[f32; 2]], bottom: f32, shapes: &mut Vec<Shape>) {
    let band =
        |[from, to]: &[f32; 2]| Shape::rect([from - 1.0, bottom - 3.0, to + 1.0, bottom - 1.0], palette::hex(0x566078));
    shapes.extend(spans.iter().map(band));
}

/// Says how high it is.
pub(super) fn draw(
    graph: &Graph,
    scale: &Scale,
    top: f32,
    height: Option<f32>,
    color: Rgba,
    shapes: &mut Vec<Shape>,
) -> f32 {
    let (constant, thin) = (graph.is_constant(), height.is_some());
    let height = height.unwrap_or(if constant { 22.0 } else { 50.0 });
    let mut baked: Vec<_> = graph.series.iter().map(|series| &series.baked).collect();
    baked.dedup();
    baked.iter().for_each(|spans| draw_baked(spans, top + height, shapes));

    let [low, high] = graph.range().map(f64::from);
    let (margin, radius) = if thin { (4.5, 2.8) } else { (8.0, 3.8) };
    let place = |[x, value]: &[f32; 2]| {
        let share = if constant { 0.5 } else { ((high - f64::from(*value)) / (high - low)) as f32 };
        [*x, top + margin + if share.is_finite() { share } else { 0.5 } * (height - 2.0 * margin)]
    };
    if constant {
        // The values say more than level lines would.
        let keys = graph.series.iter().flat_map(|series| &series.keys);
        let mut keys: Vec<_> = keys.map(place).collect();
        keys.sort_by(|a, b| a[0].total_cmp(&b[0]));
        keys.dedup();
        shapes.extend(keys.iter().map(|key| diamond(*key, radius, color)));
        if !thin {
            let values: Vec<_> = graph.series.iter().map(|series| number(series.points[0][1])).collect();
            let x = keys.first().map_or(scale.left, |first| first[0] + 9.0);
            let (x, anchor) = if x > scale.right - 160.0 { (x - 18.0, Anchor::Right) } else { (x, Anchor::Left) };
            shapes.push(Shape::text([x, top + height / 2.0], values.join(", "), 10.0, anchor, SOFT_INK));
        }
        return height;
    }
    let color_of = |series: &Series| series.axis.map_or(color, |axis| AXES[axis % AXES.len()]);
    for series in &graph.series {
        let points: Vec<_> = series.points.iter().map(place).collect();
        if series.axis.is_none() {
            let floor = top + height - margin;
            let base = [points.last(), points.first()].into_iter().flatten().map(|[x, _]| [*x, floor]);
            let area = simplify(&points).into_iter().chain(base).collect();
            shapes.push(Shape::Polygon { points: area, color: faded(color, 0.13) });
        }
        shapes.push(Shape::graph(&points, if thin { 1.1 } else { 1.6 }, color_of(series)));
    }
    for series in &graph.series {
        shapes.extend(series.keys.iter().map(|key| diamond(place(key), radius, color_of(series))));
    }
    height
}

/// Says how high it is.
pub(super) fn draw_colors(strip: &Strip, scale: &Scale, top: f32, height: Option<f32>, shapes: &mut Vec<Shape>) -> f32 {
    let height = height.unwrap_or(38.0);
    let (middle, half) = (top + height / 2.0, (height / 2.0 - 4.0).min(10.0));
    // Each band is opaque and runs under the next, so that no seam shows between them.
    let solid = |color: &Option<Rgba>| {
        let Some(color) = color else { return PANEL };
        let over = |part: usize| {
            (u32::from(color[part]) * u32::from(color[3]) + u32::from(PAPER[part]) * u32::from(255 - color[3])) / 255
        };
        [over(0) as u8, over(1) as u8, over(2) as u8, 255]
    };
    let (mut start, colors) = (0, strip.colors.iter().map(solid).collect::<Vec<_>>());
    while let Some(color) = colors.get(start) {
        let is_alike = |other: &&Rgba| color.iter().zip(*other).all(|(a, b)| a.abs_diff(*b) <= 3);
        let end = start + colors[start..].iter().take_while(is_alike).count();
        let [left, right] = [start, end + 1].map(|pixel| (scale.left + pixel as f32).min(scale.right));
        shapes.push(Shape::rect([left, middle - half, right, middle + half], *color));
        start = end;
    }
    let (apart, baked) = sort_keys(&strip.keys, scale);
    draw_baked(&baked, top + height, shapes);
    for key in apart {
        shapes.extend([(5.6, PAPER), (3.8, INK)].map(|(radius, color)| diamond([scale.x(key), middle], radius, color)));
    }
    height
}
