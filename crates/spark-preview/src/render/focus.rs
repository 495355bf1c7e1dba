//! Depth of field, as a blur of the finished picture.
//!
//! Each point spreads over a disc, its circle of confusion. On a small copy of the picture, every pixel gathers from the
//! neighbours whose discs reach it. What lies behind a pixel may not spread over it further than the pixel's own disc, so a
//! sharp actor keeps a clean edge against a soft background. The copy is then blended in where the picture is not sharp.
//! Bytes are squared on the way in and rooted on the way out, which is near enough to linear light.

use std::f32::consts::TAU;
use std::io;
use std::sync::LazyLock;

use glam::{Vec2, Vec4};
use rayon::prelude::*;
use wide::bytemuck::cast;
use wide::i32x8;

use super::lanes::{LANES, Lanes, Vectors, positive, saturate};
use crate::lens::DepthOfField;
use crate::memory::filled;
use crate::shape::Rgba;

/// The copy has about this many rows, so the cost and the look are the same at every size.
const COPY_ROWS: usize = 270;

/// The largest radius, in pixels of the copy.
const MOST_RADIUS: usize = 8;

/// Where a pixel gathers from: the radius of each ring, and how many points it has.
const RINGS: [(f32, u8); 5] = [(1.2, 8), (2.3, 8), (3.7, 10), (5.4, 12), (7.4, 14)];

/// A smaller radius in pixels cannot be seen.
const SHARP: f32 = 0.5;

/// Eight pixels of a row of the copy, in planes: red, green, blue, and the radius, which is negative in front of the focus.
type Planes = [Lanes; 4];

/// The small picture. Each row has its four planes one after another, each with a margin at both ends.
struct Small {
    size: [usize; 2],
    /// Of one plane of a row.
    stride: usize,
    numbers: Vec<f32>,
    /// For each square of eight pixels, the largest radius in it, and the largest in front of the focus.
    tiles: Vec<[f32; 2]>,
}

/// The radius of each pixel's disc, in pixels.
#[derive(Clone, Copy)]
struct Radii<'a> {
    nearness: &'a [f32],
    focus: f32,
    far_blur: f32,
    most: f32,
}

impl Radii<'_> {
    #[inline]
    fn at(&self, pixel: usize) -> f32 {
        (self.far_blur * (1.0 - self.focus * self.nearness[pixel])).clamp(-self.most, self.most)
    }
}

/// `nearness` is one over each pixel's depth.
pub(super) fn blur(colors: &mut [Rgba], nearness: &[f32], size: [usize; 2], lens: DepthOfField) -> io::Result<()> {
    let step = (size[1] + COPY_ROWS / 2).max(COPY_ROWS) / COPY_ROWS;
    let far_blur = (lens.far_blur * size[1] as f64) as f32;
    let radii = Radii { nearness, focus: lens.focus as f32, far_blur, most: (MOST_RADIUS * step) as f32 };
    let copy = Small::new(colors, radii, size, step)?;
    let width = copy.size[0].next_multiple_of(LANES);
    let mut blurred = filled(width * copy.size[1], 0)?;
    blurred.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        for (tile, pixels) in row.as_chunks_mut().0.iter_mut().enumerate() {
            *pixels = pack(copy.gather(tile, y));
        }
    });
    colors.par_chunks_mut(size[0]).enumerate().for_each(|(y, row)| {
        let [upper, lower, share] = between(y, step, copy.size[1]);
        let line = |y: usize| blurred[y * width..][..copy.size[0]].iter().map(|pixel| Spread::new(*pixel));
        let line: Vec<_> = line(upper).zip(line(lower)).map(|(upper, lower)| upper.mix(lower, share)).collect();
        blend_row(row, &line, |x| radii.at(y * size[0] + x), step);
    });
    Ok(())
}

impl Small {
    fn new(colors: &[Rgba], radii: Radii<'_>, [width, height]: [usize; 2], step: usize) -> io::Result<Self> {
        let size = [width.div_ceil(step), height.div_ceil(step)];
        let stride = size[0].next_multiple_of(LANES) + 2 * MOST_RADIUS;
        let mut numbers = filled(4 * stride * size[1], 0.0)?;
        numbers.par_chunks_mut(4 * stride).enumerate().for_each(|(y, planes)| {
            let mut sums = vec![(Vec4::ZERO, 0.0); size[0]];
            for start in (y * step..height.min((y + 1) * step)).map(|row| row * width) {
                for (column, (colors, (sum, total))) in
                    colors[start..start + width].chunks(step).zip(&mut sums).enumerate()
                {
                    for (color, pixel) in colors.iter().zip(start + column * step..) {
                        // What is sharp must not leak into the blur beside it.
                        let radius = radii.at(pixel);
                        let weight = radius.abs() + 0.01;
                        let color = Vec4::from(color.map(f32::from));
                        *sum += (color * color).with_w(radius) * weight;
                        *total += weight;
                    }
                }
            }
            let scale = Vec4::ONE.with_w(1.0 / step as f32);
            for x in 0..stride {
                let (sum, total) = sums[x.saturating_sub(MOST_RADIUS).min(size[0] - 1)];
                let mean = (sum * scale / total).to_array();
                (0..4).for_each(|plane| planes[plane * stride + x] = mean[plane]);
            }
        });
        let mut copy = Self { size, stride, numbers, tiles: Vec::new() };
        let tiles =
            (0..size[1].div_ceil(LANES)).flat_map(|row| (0..size[0].div_ceil(LANES)).map(move |tile| (tile, row)));
        copy.tiles = tiles.map(|(tile, row)| copy.largest_radii(tile, row)).collect();
        Ok(copy)
    }

    fn largest_radii(&self, tile: usize, row: usize) -> [f32; 2] {
        let radii = || (0..LANES).map(|y| self.at(tile * LANES, row * LANES + y, [0, 0])[3]);
        let largest = |radii: &mut dyn Iterator<Item = Lanes>| radii.fold(Lanes::ZERO, Lanes::max).reduce_max();
        [largest(&mut radii().map(Lanes::abs)), largest(&mut radii().map(|radius| -radius))]
    }

    /// The eight pixels from a place that is moved by at most [`MOST_RADIUS`].
    #[inline]
    fn at(&self, x: usize, y: usize, [across, down]: [isize; 2]) -> Planes {
        let y = y.saturating_add_signed(down).min(self.size[1] - 1);
        let first = 4 * y * self.stride + (x + MOST_RADIUS).wrapping_add_signed(across);
        let plane = |plane: usize| {
            let numbers = &self.numbers[first + plane * self.stride..];
            numbers.first_chunk::<LANES>().map_or(Lanes::ZERO, |numbers| Lanes::from_array(*numbers))
        };
        [plane(0), plane(1), plane(2), plane(3)]
    }

    /// How far a pixel of a tile may have to gather from: as far as its own disc, or a foreground nearby.
    fn reach(&self, tile: usize, row: usize) -> f32 {
        let [columns, rows] = self.size.map(|side| side.div_ceil(LANES));
        let around = |middle: usize, count: usize| middle.saturating_sub(1)..count.min(middle + 2);
        let near = around(row, rows).flat_map(|y| around(tile, columns).map(move |x| self.tiles[y * columns + x][1]));
        near.fold(self.tiles[row * columns + tile][0], f32::max)
    }

    /// Eight blurred pixels. Their last plane is the radius with which the foreground spreads over them.
    fn gather(&self, tile: usize, y: usize) -> Planes {
        let x = tile * LANES;
        let reach = self.reach(tile, y / LANES);
        let [red, green, blue, own] = self.at(x, y, [0, 0]);
        // A wide disc is faint.
        let faintness = |radius: Lanes| (radius * radius + 0.5).recip();
        let mut total = faintness(own);
        let mut color = Vectors { x: red, y: green, z: blue } * total;
        let mut foreground = positive(-own) * total;
        for tap in TAPS.iter().take_while(|tap| tap.distance < reach + 1.0) {
            let [x, y, z, other] = self.at(x, y, tap.offset);
            let radius = other.fast_min(own.abs()).abs();
            let weight = saturate(radius + (1.0 - tap.distance)) * faintness(radius) * tap.area;
            color = color + Vectors { x, y, z } * weight;
            foreground += positive(-other) * weight;
            total += weight;
        }
        [color.x / total, color.y / total, color.z / total, foreground / total]
    }
}

struct Tap {
    offset: [isize; 2],
    distance: f32,
    /// How many pixels it stands for.
    area: f32,
}

/// From the middle outwards.
static TAPS: LazyLock<Vec<Tap>> = LazyLock::new(|| {
    let mut taps = Vec::new();
    let mut inner = 0.0;
    for (ring, (distance, count)) in RINGS.into_iter().enumerate() {
        let area = TAU * distance * (distance - inner) / f32::from(count);
        // Every other ring is turned, so that the points do not line up.
        let angles = (0..count).map(|point| TAU * (f32::from(point) + (ring % 2) as f32 / 2.0) / f32::from(count));
        let offsets =
            angles.map(|angle| (Vec2::from_angle(angle) * distance).round().to_array().map(|part| part as isize));
        taps.extend(offsets.map(|offset| Tap { offset, distance, area }));
        inner = distance;
    }
    taps
});

/// A foreground's radius is kept in the alpha byte, in these parts of a pixel of the copy.
const RADIUS_STEPS: f32 = 31.0;

fn pack([red, green, blue, foreground]: Planes) -> [u32; LANES] {
    let byte = |number: Lanes| number.fast_round_int() & i32x8::splat(255);
    cast(byte(red.sqrt()) | byte(green.sqrt()) << 8 | byte(blue.sqrt()) << 16 | byte(foreground * RADIUS_STEPS) << 24)
}

/// The two pixels of the copy around a pixel of the picture, and the second's share in 256ths.
fn between(pixel: usize, step: usize, side: usize) -> [usize; 3] {
    let place = ((pixel * 256 + 128) / step).saturating_sub(128);
    [(place / 256).min(side - 1), (place / 256 + 1).min(side - 1), place % 256]
}

/// `line` is the blurred copy at the height of `row`.
fn blend_row(row: &mut [Rgba], line: &[Spread], radius: impl Fn(usize) -> f32, step: usize) {
    let per_step = step as f32 / RADIUS_STEPS;
    let steepness = 256.0 / (0.75 * step as f32);
    // `between`, with no division for each pixel.
    let stride = (1 << 24) / step;
    for (x, color) in row.iter_mut().enumerate() {
        let place = ((x * stride + stride / 2) >> 16).saturating_sub(128);
        let at = |index: usize| line[index.min(line.len() - 1)];
        let soft = at(place / 256).mix(at(place / 256 + 1), place % 256);
        let foreground = f32::from(soft.bytes()[3]) * per_step;
        let own = radius(x).abs();
        let share = (((if own > foreground { own } else { foreground } - SHARP) * steepness) as i32).clamp(0, 256);
        let [red, green, blue, _] = Spread::new(u32::from_le_bytes(*color)).mix(soft, share as usize).bytes();
        *color = [red, green, blue, 255];
    }
}

/// A pixel with 16 bits for each of its bytes, so that one multiplication scales all four.
#[derive(Clone, Copy)]
struct Spread(u64);

impl Spread {
    const BYTES: u64 = 0x00ff_00ff_00ff_00ff;

    #[inline]
    fn new(pixel: u32) -> Self {
        let bits = u64::from(pixel);
        Self((bits | bits << 24) & Self::BYTES)
    }

    /// `share` is that of `other`, in 256ths.
    #[inline]
    fn mix(self, other: Self, share: usize) -> Self {
        const HALF: u64 = 0x0080_0080_0080_0080;
        let share = share as u64;
        Self(((self.0 * (256 - share) + other.0 * share + HALF) >> 8) & Self::BYTES)
    }

    #[inline]
    fn bytes(self) -> Rgba {
        ((self.0 | self.0 >> 24) as u32).to_le_bytes()
    }
}
