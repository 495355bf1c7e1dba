//! Shapes with a size, and their SVG.

use std::fmt::{self, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;

use crate::bitmap;
use crate::palette::PAPER;
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

/// A whole drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// From back to front.
    pub shapes: Vec<Shape>,
}

impl Picture {
    /// A contact sheet: pictures of one size in rows of `columns`, with a gap round each.
    pub fn sheet(cells: Vec<Self>, columns: u32) -> Self {
        const GAP: u32 = 4;
        let (columns, cell) = (columns.max(1), cells.first().map_or([0; 2], |first| first.size));
        let corner = |column: u32, row: u32| [GAP + column * (cell[0] + GAP), GAP + row * (cell[1] + GAP)];
        let size = corner(columns, (cells.len() as u32).div_ceil(columns));
        let mut shapes = vec![Shape::rect([0.0, 0.0, size[0] as f32, size[1] as f32], [6, 8, 12, 255])];
        for (mut picture, index) in cells.into_iter().zip(0..) {
            let by = corner(index % columns, index / columns).map(|pixels| pixels as f32);
            picture.shapes.iter_mut().for_each(|shape| shape.shift(by));
            shapes.append(&mut picture.shapes);
        }
        Self { size, shapes }
    }

    pub(crate) fn on_paper(size: [f32; 2], mut shapes: Vec<Shape>) -> Self {
        let size = size.map(f32::ceil);
        shapes.insert(0, Shape::rect([0.0, 0.0, size[0], size[1]], PAPER));
        Self { size: size.map(|side| side as u32), shapes }
    }

    /// A standalone SVG file. Text stays text, whatever it holds, and is set in the viewer's own fonts.
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        _ = self.write_svg(&mut svg);
        svg
    }

    fn write_svg(&self, svg: &mut String) -> fmt::Result {
        let [width, height] = self.size;
        write!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(svg, r#"viewBox="0 0 {width} {height}" xml:space="preserve" stroke-linejoin="round" "#)?;
        writeln!(svg, r#"font-family="Inter, Helvetica, Arial, sans-serif" font-weight="500">"#)?;
        for shape in &self.shapes {
            match shape {
                Shape::Image { rect: [left, top, right, bottom], bitmap } => {
                    let mut png = Vec::new();
                    bitmap::write_png(bitmap.size, bitmap.pixels.as_flattened(), &mut png).map_err(|_| fmt::Error)?;
                    write!(svg, r#"<image x="{left}" y="{top}" width="{}" height="{}" "#, right - left, bottom - top)?;
                    let data = Base64Display::new(&png, &STANDARD);
                    writeln!(svg, r#"preserveAspectRatio="none" href="data:image/png;base64,{data}"/>"#)?;
                }
                Shape::Line { points, width, color } => {
                    let (points, stroke, width) = (Points(points), Paint("stroke", *color), round(*width));
                    writeln!(svg, r#"<polyline points="{points}" fill="none" {stroke} stroke-width="{width}"/>"#)?;
                }
                Shape::Polygon { points, color } => {
                    writeln!(svg, r#"<polygon points="{}" {}/>"#, Points(points), Paint("fill", *color))?;
                }
                Shape::Text { position: [x, y], text, size, anchor, color } => {
                    let anchor = match anchor {
                        Anchor::Left => "",
                        Anchor::Center => r#" text-anchor="middle""#,
                        Anchor::Right => r#" text-anchor="end""#,
                    };
                    let [x, y, size] = [*x, y + size * BASELINE, *size].map(round);
                    let (fill, text) = (Paint("fill", *color), Escaped(text));
                    writeln!(svg, r#"<text x="{x}" y="{y}" font-size="{size}"{anchor} {fill}>{text}</text>"#)?;
                }
            }
        }
        writeln!(svg, "</svg>")
    }
}

/// How far below the middle of a line its baseline is, in sizes of the font.
pub(crate) const BASELINE: f32 = 0.35;

fn round(pixels: f32) -> f32 {
    (pixels * 10.0).round() / 10.0
}

struct Points<'a>(&'a [[f32; 2]]);

impl fmt::Display for Points<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut all = self.0.iter().enumerate();
        all.try_for_each(|(index, [x, y])| {
            write!(f, "{}{},{}", if index == 0 { "" } else { " " }, round(*x), round(*y))
        })
    }
}

/// An attribute's name, and its colour.
pub(crate) struct Paint(pub(crate) &'static str, pub(crate) Rgba);

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(name, [red, green, blue, alpha]) = *self;
        write!(f, r##"{name}="#{red:02x}{green:02x}{blue:02x}""##)?;
        if alpha < 255 { write!(f, r#" {name}-opacity="{:.2}""#, f32::from(alpha) / 255.0) } else { Ok(()) }
    }
}

pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().map(text::printable).try_for_each(|letter| match letter {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(letter),
        })
    }
}
