//! Images with their mipmaps, and filtering them.

use glam::{Vec2, Vec3A, Vec4};
use spark_formats::__internal::{TextureUse, Wrap};

use super::color::{SRGB, Srgb};
use crate::shape::Rgba;

/// Larger levels are dropped: a preview never shows them, and they would be most of its memory.
const LONGEST_SIDE: usize = 2048;

#[derive(Debug)]
struct Level {
    size: [usize; 2],
    texels: Vec<Rgba>,
}

/// Each level is half the one before, down to one texel.
#[derive(Debug)]
pub(crate) struct Texture(Vec<Level>);

/// A texture as a material uses it.
#[derive(Clone, Copy)]
pub(crate) struct Map<'a> {
    pub(crate) texture: &'a Texture,
    pub(crate) usage: &'a TextureUse,
}

impl Texture {
    /// `texels` are sRGB, row by row from the top, and there is at least one.
    pub(crate) fn new(size: [usize; 2], texels: Vec<Rgba>) -> Self {
        let mut levels = vec![Level { size, texels }];
        while let Some(last) = levels.last().filter(|last| last.size != [1, 1]) {
            let smaller = last.halved();
            levels.retain(|level| level.size.iter().all(|side| *side <= LONGEST_SIDE));
            levels.push(smaller);
        }
        Self(levels)
    }

    pub(crate) fn mean_alpha(&self) -> f32 {
        self.0.last().map_or(1.0, |smallest| f32::from(smallest.texels[0][3]) / 255.0)
    }

    pub(crate) fn texel_count(&self) -> usize {
        self.0.iter().map(|level| level.texels.len()).sum()
    }
}

impl Level {
    /// Averaged in linear light, so that a pattern keeps its brightness as it recedes.
    fn halved(&self) -> Self {
        let srgb = &*SRGB;
        let [width, height] = self.size;
        let size = self.size.map(|side| side.div_ceil(2));
        let texel = |x: usize, y: usize| srgb.decode(self.texels[y.min(height - 1) * width + x.min(width - 1)]);
        let mean = |index: usize| {
            let x = 2 * (index % size[0]);
            let y = 2 * (index / size[0]);
            let mean = (texel(x, y) + texel(x + 1, y) + texel(x, y + 1) + texel(x + 1, y + 1)) / 4.0;
            let [red, green, blue, _] = srgb.encode(Vec3A::from_vec4(mean));
            [red, green, blue, (mean.w * 255.0 + 0.5) as u8]
        };
        Self { size, texels: (0..size[0] * size[1]).map(mean).collect() }
    }

    /// `uv` is within 0 to 1.
    #[inline]
    fn bilinear(&self, uv: Vec2, wrap: [Wrap; 2]) -> Packed {
        let (left, right, across) = neighbours(uv.x, self.size[0], wrap[0]);
        let (top, bottom, down) = neighbours(uv.y, self.size[1], wrap[1]);
        let row = |y: usize| {
            let start = y * self.size[0];
            Packed::new(self.texels[start + left]).mix(Packed::new(self.texels[start + right]), across)
        };
        row(top).mix(row(bottom), down)
    }

    #[inline]
    fn nearest(&self, uv: Vec2) -> Rgba {
        let [x, y] = [0, 1].map(|axis| ((uv[axis] * self.size[axis] as f32) as usize).min(self.size[axis] - 1));
        self.texels[y * self.size[0] + x]
    }
}

/// The two texels around a coordinate, and the second's share in 256ths.
#[inline]
fn neighbours(coordinate: f32, side: usize, wrap: Wrap) -> (usize, usize, u64) {
    // From the middle of the texel before the first, which keeps it positive.
    let place = (coordinate * (side << 8) as i32 as f32 + 128.0) as i32 as usize;
    let next = (place >> 8).min(side);
    let (before_first, after_last) = if wrap == Wrap::Repeat { (side - 1, 0) } else { (0, side - 1) };
    let first = if next == 0 { before_first } else { next - 1 };
    let second = if next == side { after_last } else { next };
    (first, second, place as u64 & 255)
}

/// A texel with 16 bits for each of its bytes, so that one multiplication scales all four.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const BYTES: u64 = 0x00ff_00ff_00ff_00ff;

    #[inline]
    fn new(texel: Rgba) -> Self {
        let bits = u64::from(u32::from_le_bytes(texel));
        Self((bits | bits << 24) & Self::BYTES)
    }

    /// `share` is that of `other`, in 256ths.
    #[inline]
    fn mix(self, other: Self, share: u64) -> Self {
        const HALF: u64 = 0x0080_0080_0080_0080;
        Self(((self.0 * (256 - share) + other.0 * share + HALF) >> 8) & Self::BYTES)
    }

    #[inline]
    fn texel(self) -> Rgba {
        ((self.0 | self.0 >> 24) as u32).to_le_bytes()
    }
}

/// Into 0 to 1. NaN gives 0.
#[inline]
fn wrapped(coordinate: f32, wrap: Wrap) -> f32 {
    let fraction = |number: f32| {
        let part = number - number as i32 as f32;
        if part < 0.0 { part + 1.0 } else { part }
    };
    let inside = match wrap {
        Wrap::Repeat => fraction(coordinate),
        Wrap::Mirror => 1.0 - (2.0 * fraction(coordinate * 0.5) - 1.0).abs(),
        Wrap::Clamp => coordinate,
    };
    if inside > 0.0 { inside.min(1.0) } else { 0.0 }
}

impl Map<'_> {
    /// Trilinear. `steps` are how far the mesh's coordinates move from one pixel to the next, across and down.
    #[inline]
    pub(super) fn sample(&self, uv: Vec2, steps: [Vec2; 2], srgb: &Srgb) -> Vec4 {
        let TextureUse { transform, wrap, is_blocky, .. } = *self.usage;
        let [u_axis, v_axis, offset] = transform.map(Vec2::from);
        let turned = |vector: Vec2| u_axis * vector.x + v_axis * vector.y;
        let uv = turned(uv) + offset;
        let uv = Vec2::new(wrapped(uv.x, wrap[0]), wrapped(uv.y, wrap[1]));

        let levels = &self.texture.0;
        let size = Vec2::new(levels[0].size[0] as i32 as f32, levels[0].size[1] as i32 as f32);
        let [across, down] = steps.map(|step| (turned(step) * size).length_squared());
        // A floor is seen at a slant. Going by the longer step alone would blur it more than it helps.
        let (longer, shorter) = if across > down { (across, down) } else { (down, across) };
        let footprint = if shorter > longer * 0.4 { shorter } else { longer * 0.4 };
        if footprint <= 1.0 {
            return srgb.decode(if is_blocky { levels[0].nearest(uv) } else { levels[0].bilinear(uv, wrap).texel() });
        }
        // A float's bits are its logarithm, to within 0.09. This is half of that, in 256ths.
        let level = (footprint.abs().to_bits().saturating_sub(1.0_f32.to_bits()) >> 16) as usize;
        let at = |index: usize| levels[index.min(levels.len() - 1)].bilinear(uv, wrap);
        srgb.decode(at(level >> 8).mix(at((level >> 8) + 1), level as u64 & 255).texel())
    }
}
