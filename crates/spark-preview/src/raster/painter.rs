//! Painting shapes.

use std::collections::{BTreeSet, HashMap};
use std::io;

use resvg::tiny_skia::{
    self, FillRule, FilterQuality, IntSize, LineJoin, PathBuilder, Pixmap, PixmapPaint, PixmapRef, Stroke, Transform,
};
use resvg::usvg::{Node, Options, Resolvers, Tree};

use super::fonts::Fonts;
use crate::bitmap::{self, Bitmap};
use crate::memory::{MemoryFile, room_for};
use crate::picture::{BASELINE, Escaped, Paint, Picture};
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

/// Lines are set once at this size, and scaled.
const SET_SIZE: f32 = 100.0;
const MOST_KEPT_LINES: usize = 2048;
/// A gigabyte of pixels.
const MOST_PIXELS: u64 = 1 << 28;

/// Turns pictures into pixels. It keeps the text that it has set, so use one for all frames of a film.
#[derive(Debug, Default)]
pub struct Painter {
    fonts: Fonts,
    lines: HashMap<(String, Rgba), Option<Tree>>,
    missing: BTreeSet<char>,
}

/// The pixels of a [`Picture`].
#[derive(Clone, Debug)]
pub struct Image(Pixmap);

impl Image {
    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Row by row from the top. All are opaque.
    pub fn pixels(&self) -> &[Rgba] {
        self.0.data().as_chunks().0
    }

    /// A PNG file.
    ///
    /// # Errors
    /// If the encoder refuses the image, or memory runs out.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let mut file = MemoryFile::default();
        bitmap::write_png(self.size(), self.0.data(), &mut file)?;
        Ok(file.0)
    }
}

fn blank(width: u32, height: u32) -> io::Result<Pixmap> {
    let refusal = || io::Error::other(format!("cannot paint a picture of {width} by {height} pixels"));
    let pixels = u64::from(width) * u64::from(height);
    let size = IntSize::from_wh(width, height).filter(|_| pixels <= MOST_PIXELS).ok_or_else(refusal)?;
    let length = pixels as usize * size_of::<Rgba>();
    let mut bytes = room_for(length)?;
    bytes.resize(length, 0);
    Pixmap::from_vec(bytes, size).ok_or_else(refusal)
}

impl Painter {
    /// Paints a picture over black, with `scale` pixels for each of its own.
    ///
    /// # Errors
    /// If that makes no pixels, or more than 2²⁸, or more than there is memory for.
    pub fn paint(&mut self, picture: &Picture, scale: f32) -> io::Result<Image> {
        let [width, height] = picture.size.map(|side| (side as f32 * scale).round() as u32);
        let mut pixmap = blank(width, height)?;
        let transform = Transform::from_scale(scale, scale);
        pixmap.fill(tiny_skia::Color::BLACK);
        for shape in &picture.shapes {
            match shape {
                Shape::Image { rect, bitmap } => paint_bitmap(bitmap, *rect, transform, &mut pixmap),
                Shape::Line { points, width, color } => {
                    let stroke = Stroke { width: *width, line_join: LineJoin::Round, ..Stroke::default() };
                    path(points).inspect(|path| pixmap.stroke_path(path, &paint(*color), &stroke, transform, None));
                }
                Shape::Polygon { points, color } => {
                    path(points)
                        .inspect(|path| pixmap.fill_path(path, &paint(*color), FillRule::Winding, transform, None));
                }
                Shape::Text { position: [x, y], text, size, anchor, color } => {
                    let Some((line, end)) = self.set(text, *color) else { continue };
                    let natural = end * size / SET_SIZE;
                    // A system font may be wider than the room that was left for the text.
                    let width = natural.min(text::width(text, *size) + size * 0.4);
                    let left = match anchor {
                        Anchor::Left => *x,
                        Anchor::Center => x - width / 2.0,
                        Anchor::Right => x - width,
                    };
                    let baseline = ((y + size * BASELINE) * scale).round() / scale;
                    let [across, down] = [width / natural, 1.0].map(|squeeze| squeeze * size / SET_SIZE);
                    resvg::render(
                        line,
                        transform.pre_translate(left, baseline).pre_scale(across, down),
                        &mut pixmap.as_mut(),
                    );
                }
            }
        }
        Ok(Image(pixmap))
    }

    /// The letters so far that no font had, and that were painted as boxes.
    pub fn missing_letters(&self) -> impl Iterator<Item = char> {
        self.missing.iter().copied()
    }

    /// A line of text that starts at the origin, and where it ends.
    fn set(&mut self, text: &str, color: Rgba) -> Option<(&Tree, f32)> {
        if self.lines.len() >= MOST_KEPT_LINES {
            self.lines.clear();
        }
        let line = self.lines.entry((text.into(), color)).or_insert_with(|| {
            let line = typeset(text, color, &self.fonts)?;
            let Some(Node::Text(set)) = line.root().children().first() else { return Some(line) };
            let glyphs = set.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            let missing: Vec<_> = glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()).collect();
            self.missing.extend(missing.iter().filter(|letter| **letter != char::REPLACEMENT_CHARACTER));
            if missing.is_empty() {
                Some(line)
            } else {
                typeset(&text.replace(&missing[..], "□"), color, &self.fonts)
            }
        });
        let line = line.as_ref()?;
        Some((line, line.root().bounding_box()?.right())).filter(|(_, end)| *end > 0.0)
    }
}

fn paint_bitmap(bitmap: &Bitmap, [left, top, right, bottom]: [f32; 4], transform: Transform, onto: &mut Pixmap) {
    let [width, height] = bitmap.size;
    let fit =
        transform.pre_translate(left, top).pre_scale((right - left) / width as f32, (bottom - top) / height as f32);
    let bytes = bitmap.pixels.as_flattened();
    if fit.is_identity() && bitmap.size == [onto.width(), onto.height()] {
        // Every frame of a film is such, and this is many times quicker.
        onto.data_mut().copy_from_slice(bytes);
    } else if let Some(source) = PixmapRef::from_bytes(bytes, width, height) {
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        onto.draw_pixmap(0, 0, source, &paint, fit, None);
    }
}

fn typeset(text: &str, color: Rgba, fonts: &Fonts) -> Option<Tree> {
    let start = r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" xml:space="preserve">"#;
    let svg = format!(r#"{start}<text font-size="{SET_SIZE}" {}>{}</text></svg>"#, Paint("fill", color), Escaped(text));
    Tree::from_str(&svg, &Options::default(), &Resolvers { font: fonts, ..Resolvers::default() }).ok()
}

fn path(points: &[[f32; 2]]) -> Option<tiny_skia::Path> {
    let (mut path, ([x, y], rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(*x, *y);
    rest.iter().for_each(|[x, y]| path.line_to(*x, *y));
    path.finish()
}

fn paint([red, green, blue, alpha]: Rgba) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
