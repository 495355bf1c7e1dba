//! Depth of field, as a blur of the finished picture.
//!
//! Each point spreads over a disc, its circle of confusion. On a small copy of the picture, every pixel gathers from the
//! neighbours whose discs reach it. What lies behind a pixel may not spread over it further than the pixel's own disc, so a
//! sharp actor keeps a clean edge against a soft background. The copy is then blended in where the picture is not sharp.

use std::io;

use glam::{Vec2, Vec3A, Vec4};
use rayon::prelude::*;

use super::color::{SRGB, displayable};
use super::cover::whole;
use crate::lens::DepthOfField;
use crate::memory::filled;
use crate::shape::Rgba;

/// The copy has about this many rows, so the cost and the look are the same at every size.
const COPY_ROWS: usize = 270;

/// The largest radius, in pixels of the copy. It is also the side of a tile.
const MOST_RADIUS: usize = 8;

/// A smaller radius in pixels cannot be seen.
const SHARP: f32 = 0.5;

/// Points that fill a disc of radius 1 evenly, by Vogel's spiral, each with its distance from the middle.
fn disc<const N: usize>() -> [(Vec2, f32); N] {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    std::array::from_fn(|index| {
        let distance = ((index as f32 + 0.5) / N as f32).sqrt();
        (Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * distance, distance)
    })
}

/// A small picture. Each pixel is a linear colour, with a radius in W.
struct Small {
    size: [usize; 2],
    pixels: Vec<Vec4>,
}

impl Small {
    fn new(size: [usize; 2], pixel: impl Fn(usize, usize) -> Vec4 + Sync) -> io::Result<Self> {
        let mut pixels = filled(size[0] * size[1], Vec4::ZERO)?;
        pixels.par_chunks_mut(size[0]).enumerate().for_each(|(y, row)| {
            row.iter_mut().enumerate().for_each(|(x, slot)| *slot = pixel(x, y));
        });
        Ok(Self { size, pixels })
    }

    #[inline]
    fn at(&self, x: usize, y: usize) -> Vec4 {
        self.pixels[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)]
    }

    #[inline]
    fn bilinear(&self, place: Vec2) -> Vec4 {
        let place = (place - 0.5).max(Vec2::ZERO);
        let [x, y] = place.to_array().map(whole);
        let right = place.x - x as i32 as f32;
        let row = |y: usize| self.at(x, y).lerp(self.at(x + 1, y), right);
        row(y).lerp(row(y + 1), place.y - y as i32 as f32)
    }
}

/// `nearness` is one over each pixel's depth.
pub(super) fn blur(colors: &mut [Rgba], nearness: &[f32], size: [usize; 2], lens: DepthOfField) -> io::Result<()> {
    let [width, height] = size;
    let step = (height + COPY_ROWS / 2).max(COPY_ROWS) / COPY_ROWS;
    let far_blur = (lens.far_blur * height as f64) as f32;
    let focus = lens.focus as f32;
    let most = (MOST_RADIUS * step) as f32;
    // In pixels, and negative in front of the focus.
    let radius = |at: usize| (far_blur * (1.0 - focus * nearness[at])).max(-most).min(most);
    let srgb = &*SRGB;

    let copy = Small::new(size.map(|side| side.div_ceil(step)), |x, y| {
        let mut sum = Vec4::ZERO;
        let mut total = 0.0;
        for row in y * step..height.min((y + 1) * step) {
            for at in row * width + x * step..row * width + width.min((x + 1) * step) {
                // What is sharp must not leak into the blur beside it.
                let radius = radius(at);
                let weight = radius.abs() + 0.01;
                sum += srgb.decode(colors[at]).with_w(radius / step as f32) * weight;
                total += weight;
            }
        }
        sum / total
    })?;
    let blurred = gather(&copy, SHARP / step as f32)?;

    colors.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        for (x, color) in row.iter_mut().enumerate() {
            let own = radius(y * width + x).abs();
            if own < SHARP && blurred.at(x / step, y / step).w * (step as f32) < SHARP / 2.0 {
                continue;
            }
            let soft = blurred.bilinear((Vec2::new(x as i32 as f32, y as i32 as f32) + 0.5) / step as f32);
            let share = ((own.max(soft.w * step as f32) - SHARP) / (0.75 * step as f32)).clamp(0.0, 1.0);
            *color = srgb.encode(displayable(Vec3A::from_vec4(srgb.decode(*color).lerp(soft, share))));
        }
    });
    Ok(())
}

/// In the result, W is the radius with which the foreground spreads over a pixel.
fn gather(copy: &Small, sharp: f32) -> io::Result<Small> {
    let tiles = Small::new(copy.size.map(|side| side.div_ceil(MOST_RADIUS)), |x, y| {
        let within = |tile: usize| tile * MOST_RADIUS..(tile + 1) * MOST_RADIUS;
        within(y).flat_map(|y| within(x).map(move |x| -copy.at(x, y))).fold(Vec4::ZERO, Vec4::max)
    })?;
    let foreground = Small::new(tiles.size, |x, y| {
        let around = |tile: usize| tile.saturating_sub(1)..=tile + 1;
        let tiles = &tiles;
        around(y).flat_map(|y| around(x).map(move |x| tiles.at(x, y))).fold(Vec4::ZERO, Vec4::max)
    })?;
    let coarse = disc::<10>();
    let fine = disc::<28>();
    Small::new(copy.size, |x, y| {
        let own = copy.at(x, y);
        let reach = own.w.abs().max(foreground.at(x / MOST_RADIUS, y / MOST_RADIUS).w);
        if reach < sharp {
            return own.with_w(0.0);
        }
        let middle = Vec2::new(x as i32 as f32, y as i32 as f32) + 0.5;
        let mut sum = own.with_w(0.0) * 1e-3;
        let mut total = 1e-3;
        for (way, distance) in if reach < 2.5 { &coarse[..] } else { &fine[..] } {
            let [x, y] = (middle + *way * reach).to_array().map(whole);
            let other = copy.at(x, y);
            let radius = if other.w > own.w && other.w > own.w.abs() { own.w.abs() } else { other.w.abs() };
            // A wide disc is faint.
            let weight = (radius - distance * reach + 0.75).clamp(0.0, 1.0) / (radius * radius + 1.0);
            sum += other.with_w(if other.w < 0.0 { -other.w } else { 0.0 }) * weight;
            total += weight;
        }
        sum / total
    })
}
