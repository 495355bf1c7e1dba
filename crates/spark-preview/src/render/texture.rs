//! Images with their mipmaps, and filtering them.

use glam::Vec4;
use spark_formats::__internal::{TextureUse, Wrap};
use wide::bytemuck::cast;
use wide::i32x8;

use super::color::SRGB;
use super::lanes::{LANES, Lanes, channels, indices, positive, saturate, to_lanes, truncate};
use crate::shape::Rgba;

/// Larger levels are dropped: a preview never shows them, and they would be most of its memory. It also keeps the place of
/// every texel exact in an `f32`.
const LONGEST_SIDE: usize = 2048;

/// Colours are kept as the square roots of linear light. Like sRGB that spends its bytes on the dark shades, but one
/// multiplication undoes it.
#[derive(Debug)]
pub(crate) struct Texture {
    /// Those of every level, row by row.
    texels: Vec<u32>,
    /// The width, the height and the first texel of each. Each is half the one before, down to one texel.
    levels: Vec<[f32; 4]>,
}

/// A texture as a material uses it.
#[derive(Clone, Copy)]
pub(crate) struct Map<'a> {
    pub(crate) texture: &'a Texture,
    pub(crate) usage: &'a TextureUse,
}

/// Places on a mesh's texture coordinates.
pub(super) struct Footprints {
    pub(super) uv: [Lanes; 2],
    /// How far `uv` moves from one pixel to the next, across and down.
    pub(super) steps: [[Lanes; 2]; 2],
    /// From 0 to 1, and unlike those of the neighbouring pixels.
    pub(super) dither: Lanes,
}

fn pack(linear: Vec4) -> u32 {
    let [red, green, blue, alpha] = linear.to_array();
    u32::from_le_bytes([red.sqrt(), green.sqrt(), blue.sqrt(), alpha].map(|part| (part * 255.0 + 0.5) as u8))
}

fn unpack(texel: u32) -> Vec4 {
    let parts = Vec4::from(texel.to_le_bytes().map(f32::from)) / 255.0;
    parts * parts.with_w(1.0)
}

/// Averaged in linear light, so that a pattern keeps its brightness as it recedes.
fn halved([width, height]: [usize; 2], texels: &[u32]) -> Vec<u32> {
    let texel = |x: usize, y: usize| unpack(texels[y.min(height - 1) * width + x.min(width - 1)]);
    let corners = (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| (x, y)));
    corners.map(|(x, y)| pack((texel(x, y) + texel(x + 1, y) + texel(x, y + 1) + texel(x + 1, y + 1)) / 4.0)).collect()
}

impl Texture {
    /// `pixels` are sRGB, row by row from the top, and there is at least one.
    pub(crate) fn new(mut size: [usize; 2], pixels: &[Rgba]) -> Self {
        let mut texture = Self { texels: Vec::new(), levels: Vec::new() };
        let mut level: Vec<_> = pixels.iter().map(|pixel| pack(SRGB.decode(*pixel))).collect();
        loop {
            if size.iter().all(|side| *side <= LONGEST_SIDE) {
                texture.levels.push([size[0] as f32, size[1] as f32, texture.texels.len() as f32, 0.0]);
                texture.texels.extend_from_slice(&level);
            }
            if size == [1, 1] {
                return texture;
            }
            level = halved(size, &level);
            size = size.map(|side| side.div_ceil(2));
        }
    }

    pub(crate) fn mean_alpha(&self) -> f32 {
        self.texels.last().map_or(1.0, |smallest| unpack(*smallest).w)
    }

    pub(crate) fn texel_count(&self) -> usize {
        self.texels.len()
    }

    #[inline(always)]
    fn fetch(&self, places: Lanes) -> [Lanes; 4] {
        let places = indices(places);
        let last = self.texels.len() - 1;
        let mut texels = [0; LANES];
        for lane in 0..LANES {
            texels[lane] = self.texels[(places[lane] as usize).min(last)];
        }
        channels(texels)
    }
}

/// Into 0 to 1.
#[inline]
fn wrapped(coordinate: Lanes, wrap: Wrap) -> Lanes {
    let fraction = |number: Lanes| {
        let part = number - truncate(number);
        part + (part.simd_lt(Lanes::ZERO) & Lanes::ONE)
    };
    saturate(match wrap {
        Wrap::Repeat => fraction(coordinate),
        Wrap::Mirror => 1.0 - (fraction(coordinate * 0.5) * 2.0 - 1.0).abs(),
        Wrap::Clamp => coordinate,
    })
}

/// The two texels around a coordinate on one axis, and the second's share.
#[inline]
fn neighbours(coordinate: Lanes, side: Lanes, wrap: Wrap) -> [Lanes; 3] {
    // From the middle of the texel before the first, which keeps it positive.
    let place = wrapped(coordinate, wrap) * side + 0.5;
    let next = truncate(place);
    let last = side - 1.0;
    let (before_first, after_last) = if wrap == Wrap::Repeat { (last, Lanes::ZERO) } else { (Lanes::ZERO, last) };
    [
        next.simd_eq(Lanes::ZERO).select(before_first, next - 1.0),
        next.simd_gt(last).select(after_last, next),
        place - next,
    ]
}

impl Map<'_> {
    /// Linear red, green, blue and alpha, filtered bilinearly. Between two mipmaps each pixel reads one of them, by its
    /// dither, which looks like a blend of both and costs half as much.
    pub(super) fn sample(&self, at: &Footprints) -> [Lanes; 4] {
        let TextureUse { transform: [u_axis, v_axis, offset], wrap, is_blocky, .. } = *self.usage;
        let turned = |[u, v]: [Lanes; 2]| [u * u_axis[0] + v * v_axis[0], u * u_axis[1] + v * v_axis[1]];
        let levels = &self.texture.levels;
        let squared_length = |step: [Lanes; 2]| {
            let [u, v] = turned(step);
            let texels = [u * levels[0][0], v * levels[0][1]];
            texels[0] * texels[0] + texels[1] * texels[1]
        };
        let across = squared_length(at.steps[0]);
        let down = squared_length(at.steps[1]);
        // A floor is seen at a slant. Going by the longer step alone would blur it more than it helps.
        let footprint = positive(across.fast_min(down).fast_max(across.fast_max(down) * 0.4));
        // A float's bits are its logarithm, to within 0.09.
        let logarithm = Lanes::from_i32x8(cast::<_, i32x8>(footprint)) * (1.0 / (1 << 23) as f32) - 127.0;
        let level = indices(positive(logarithm * 0.5 + at.dither));
        let [width, height, first, _] = to_lanes(|lane| levels[(level[lane] as usize).min(levels.len() - 1)]);

        let [u, v] = turned(at.uv);
        let [left, right, mut rightward] = neighbours(u + offset[0], width, wrap[0]);
        let [top, bottom, mut downward] = neighbours(v + offset[1], height, wrap[1]);
        if is_blocky {
            let is_magnified = footprint.simd_lt(Lanes::ONE);
            rightward = is_magnified.select(truncate(rightward + 0.5), rightward);
            downward = is_magnified.select(truncate(downward + 0.5), downward);
        }
        let mut sum = [Lanes::ZERO; 4];
        for (row, row_share) in [(top, 1.0 - downward), (bottom, downward)] {
            for (column, share) in [(left, 1.0 - rightward), (right, rightward)] {
                let texel = self.texture.fetch(first + row * width + column);
                let share = share * row_share;
                // Squared first, since a blend of the roots is too dark.
                (0..3).for_each(|channel| sum[channel] += texel[channel] * texel[channel] * share);
                sum[3] += texel[3] * share;
            }
        }
        let per_square = 1.0 / (255.0 * 255.0);
        [sum[0] * per_square, sum[1] * per_square, sum[2] * per_square, sum[3] * (1.0 / 255.0)]
    }
}
