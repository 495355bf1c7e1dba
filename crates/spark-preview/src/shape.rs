//! What every drawing is made of.

/// Gamma-encoded sRGB, and an alpha that is not premultiplied.
pub type Rgba = [u8; 4];

/// One thing to paint. Coordinates are pixels from the top left, and are always finite.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Straight lines from each point to the next.
    Line {
        /// At least two.
        points: Vec<[f32; 2]>,
        /// In pixels.
        width: f32,
        /// Of the stroke.
        color: Rgba,
    },
    /// A filled convex polygon.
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
        Self::Text { position, text: text.into(), size, anchor, color }
    }
}
