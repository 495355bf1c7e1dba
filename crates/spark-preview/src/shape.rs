//! What every drawing is made of.

use std::sync::Arc;

use crate::bitmap::Bitmap;
pub use crate::bitmap::Rgba;
use crate::direction::directed;

/// One thing to paint. Coordinates are pixels from the top left, and are always finite.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Pixels, stretched over a rectangle.
    Image {
        /// Its left, top, right and bottom.
        rect: [f32; 4],
        /// The pixels.
        bitmap: Arc<Bitmap>,
    },
    /// Straight lines from each point to the next.
    Line {
        /// At least two.
        points: Vec<[f32; 2]>,
        /// In pixels.
        width: f32,
        /// Of the stroke.
        color: Rgba,
    },
    /// A filled polygon. All that a [`Stagehand`](crate::Stagehand) draws are convex.
    Polygon {
        /// At least three, in either winding.
        points: Vec<[f32; 2]>,
        /// Of the fill.
        color: Rgba,
    },
    /// One line of text, with no control characters.
    Text {
        /// Its anchor, half-way up the line.
        position: [f32; 2],
        /// The words.
        text: String,
        /// The font's size in pixels.
        size: f32,
        /// Which part of the line is at `position`.
        anchor: Anchor,
        /// Of the letters.
        color: Rgba,
    },
}

/// The part of a line of text that its position gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Left, top, right and bottom.
pub(crate) type Rect = [f32; 4];

pub(crate) fn overlap(a: Rect, b: Rect) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

impl Shape {
    pub(crate) fn line(from: [f32; 2], to: [f32; 2], width: f32, color: Rgba) -> Self {
        Self::Line { points: vec![from, to], width, color }
    }

    pub(crate) fn rect([left, top, right, bottom]: Rect, color: Rgba) -> Self {
        Self::Polygon { points: vec![[left, top], [right, top], [right, bottom], [left, bottom]], color }
    }

    pub(crate) fn rounded([left, top, right, bottom]: Rect, radius: f32, color: Rgba) -> Self {
        let radius = radius.min((right - left) / 2.0).min((bottom - top) / 2.0).max(0.0);
        let (left, top, right, bottom) = (left + radius, top + radius, right - radius, bottom - radius);
        let corners = [[right, bottom], [left, bottom], [left, top], [right, top]].into_iter().zip(0_u8..);
        let points = corners.flat_map(|([x, y], quarter)| {
            [0.0, 30.0, 60.0, 90.0].map(|degrees| {
                let (sin, cos) = (f32::from(quarter) * 90.0 + degrees).to_radians().sin_cos();
                [x + radius * cos, y + radius * sin]
            })
        });
        Self::Polygon { points: points.collect(), color }
    }

    pub(crate) fn text(position: [f32; 2], text: impl Into<String>, size: f32, anchor: Anchor, color: Rgba) -> Self {
        let text = text.into();
        Self::Text { position, text: directed(text.clone(), &text), size, anchor, color }
    }

    /// A line through `points`, without those that lie within a tenth of a pixel of it anyway. X must never fall.
    pub(crate) fn graph(points: &[[f32; 2]], width: f32, color: Rgba) -> Self {
        Self::Line { points: simplify(points), width, color }
    }

    pub(crate) fn shift(&mut self, by: [f32; 2]) {
        let points = match self {
            Self::Line { points, .. } | Self::Polygon { points, .. } => &mut points[..],
            Self::Image { rect, .. } => rect.as_chunks_mut().0,
            Self::Text { position, .. } => std::slice::from_mut(position),
        };
        points.iter_mut().for_each(|point| *point = [point[0] + by[0], point[1] + by[1]]);
    }
}

/// Each stretch grows for as long as some slope from its start passes near all of its points.
pub(crate) fn simplify(points: &[[f32; 2]]) -> Vec<[f32; 2]> {
    const TOLERANCE: f32 = 0.1;
    let mut kept: Vec<_> = points.first().copied().into_iter().collect();
    let mut slopes = f32::NEG_INFINITY..=f32::INFINITY;
    for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
        let slope_from =
            |start: [f32; 2], lift: f32| (pair[1][1] + lift - start[1]) / (pair[1][0] - start[0]).max(1e-6);
        if pair[0][0] == pair[1][0] || !slopes.contains(&slope_from(kept[kept.len() - 1], 0.0)) {
            kept.push(pair[0]);
            slopes = f32::NEG_INFINITY..=f32::INFINITY;
        }
        let [low, high] = [-TOLERANCE, TOLERANCE].map(|lift| slope_from(kept[kept.len() - 1], lift));
        slopes = slopes.start().max(low)..=slopes.end().min(high);
    }
    kept.extend(points.last());
    kept
}
