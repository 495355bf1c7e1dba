//! Colours, and the spaces in which they mix.

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

use crate::modes::ColorSpace;

// Björn Ottosson's matrices for Oklab (2021), from linear sRGB through cone responses, and back.
const LINEAR_TO_CONES: [[f64; 3]; 3] = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];
const CONES_TO_OKLAB: [[f64; 3]; 3] = [
    [0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8],
    [1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9],
    [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0],
];
const OKLAB_TO_CONES: [[f64; 3]; 3] = [
    [1.0, 0.396_337_777_4, 0.215_803_757_3],
    [1.0, -0.105_561_345_8, -0.063_854_172_8],
    [1.0, -0.089_484_177_5, -1.291_485_548_0],
];
const CONES_TO_LINEAR: [[f64; 3]; 3] = [
    [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
    [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
    [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701_0],
];

/// A colour with straight (not premultiplied) alpha, stored as gamma-encoded sRGB exactly as given.
///
/// Values outside 0..=1 are allowed: the transfer function is mirrored below zero, as in CSS. Conversions of finite
/// colours saturate rather than overflow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color([f32; 4]);

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::srgb(0.0, 0.0, 0.0);
    /// Opaque white.
    pub const WHITE: Self = Self::srgb(1.0, 1.0, 1.0);

    /// An opaque colour from gamma-encoded sRGB.
    pub const fn srgb(red: f32, green: f32, blue: f32) -> Self {
        Self([red, green, blue, 1.0])
    }

    /// A colour from gamma-encoded sRGB and alpha.
    pub const fn srgba(red: f32, green: f32, blue: f32, alpha: f32) -> Self {
        Self([red, green, blue, alpha])
    }

    /// A colour from gamma-encoded `[red, green, blue, alpha]`.
    #[inline]
    pub const fn from_srgb(rgba: [f32; 4]) -> Self {
        Self(rgba)
    }

    /// Gamma-encoded `[red, green, blue, alpha]`.
    #[inline]
    pub const fn to_srgb(self) -> [f32; 4] {
        self.0
    }

    /// A colour from linear-light `[red, green, blue, alpha]`.
    pub fn from_linear(rgba: [f32; 4]) -> Self {
        Self(convert(rgba, |linear| linear.map(encode)))
    }

    /// Linear-light `[red, green, blue, alpha]`.
    pub fn to_linear(self) -> [f32; 4] {
        convert(self.0, |encoded| encoded.map(decode))
    }

    /// A colour from Oklab's `[lightness, a, b, alpha]`.
    pub fn from_oklab(laba: [f32; 4]) -> Self {
        Self(convert(laba, |lab| {
            product(&CONES_TO_LINEAR, product(&OKLAB_TO_CONES, lab).map(|c| c * c * c)).map(encode)
        }))
    }

    /// Oklab's `[lightness, a, b, alpha]`.
    pub fn to_oklab(self) -> [f32; 4] {
        convert(self.0, |rgb| product(&CONES_TO_OKLAB, product(&LINEAR_TO_CONES, rgb.map(decode)).map(libm::cbrt)))
    }

    /// The colour a fraction `t` of the way to `other` in `space`: exactly `self` at 0 and `other` at 1, and carrying
    /// on beyond them. Alpha mixes linearly, apart from the rest. The result is not clamped to 0..=1.
    #[must_use]
    pub fn mix(self, other: Self, t: f32, space: ColorSpace) -> Self {
        if t == 0.0 || t.is_nan() || self == other {
            return self;
        } else if t == 1.0 {
            return other;
        }
        let (from, to, t) = (self.to_space(space), other.to_space(space), f64::from(t.clamp(f32::MIN, f32::MAX)));
        let mixed = |i: usize| saturate(f64::from(from[i]) + (f64::from(to[i]) - f64::from(from[i])) * t);
        Self::from_space(core::array::from_fn(mixed), space)
    }

    pub(crate) fn to_space(self, space: ColorSpace) -> [f32; 4] {
        match space {
            ColorSpace::Linear => self.to_linear(),
            ColorSpace::Srgb => self.0,
            ColorSpace::Oklab => self.to_oklab(),
        }
    }

    pub(crate) fn from_space(components: [f32; 4], space: ColorSpace) -> Self {
        match space {
            ColorSpace::Linear => Self::from_linear(components),
            ColorSpace::Srgb => Self(components),
            ColorSpace::Oklab => Self::from_oklab(components),
        }
    }
}

fn saturate(value: f64) -> f32 {
    (value as f32).clamp(f32::MIN, f32::MAX)
}

/// Converts all but alpha. What is not finite stays so, for curves to refuse.
fn convert(color: [f32; 4], change: impl FnOnce([f64; 3]) -> [f64; 3]) -> [f32; 4] {
    let [a, b, c, alpha] = color;
    let [a, b, c] = change([a, b, c].map(f64::from)).map(|x| if x.is_finite() { saturate(x) } else { x as f32 });
    [a, b, c, alpha]
}

fn product(matrix: &[[f64; 3]; 3], vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2])
}

fn decode(encoded: f64) -> f64 {
    if encoded.abs() <= 0.04045 {
        return encoded / 12.92;
    }
    let base = (encoded.abs() + 0.055) / 1.055;
    libm::exp2(2.4 * libm::log2(base)).copysign(encoded)
}

fn encode(linear: f64) -> f64 {
    if linear.abs() <= 0.04045 / 12.92 {
        return linear * 12.92;
    }
    // The power 5/12, as 1/3 + 1/12.
    let third = libm::cbrt(linear.abs());
    (1.055 * third * libm::sqrt(libm::sqrt(third)) - 0.055).copysign(linear)
}

/// [`encode`] for four finite numbers, to 3 parts in ten million of the result or of 1.
#[inline(always)]
pub(crate) fn encode_quickly(linear: f32x4) -> f32x4 {
    const STRAIGHT: f32 = 0.04045 / 12.92;
    let size = linear.abs();
    // The power 5/12 is the square of the fourth root, over the cube root of that root.
    let base = size.fast_max(f32x4::splat(STRAIGHT));
    let square_root = base.sqrt();
    let power = square_root * inverse_cube_root(square_root.sqrt(), guess_inverse_twelfth_root(base));
    // The offset has the slope's rounding, so that full light comes to exactly 1.
    let curved = (power * 1.055 - (1.055 - 1.0)).copysign(linear);
    size.simd_le(f32x4::splat(STRAIGHT)).select(linear * 12.92, curved)
}

/// A float's bits are roughly its logarithm, which gives a guess within 4%. It need not wait for the square roots.
#[inline(always)]
fn guess_inverse_twelfth_root(x: f32x4) -> f32x4 {
    const OFFSET: f32 = 0x44c3_c700 as f32;
    let bits: i32x4 = cast(x);
    cast((OFFSET - bits.round_float() * (1.0 / 12.0)).fast_trunc_int())
}

/// A step of Newton's method, raised to halve its error, brings such a guess to 0.12%, and the first terms of the series of
/// (1 - miss)^(-1/3) do the rest.
#[inline(always)]
fn inverse_cube_root(x: f32x4, guess: f32x4) -> f32x4 {
    let root = guess * (1.334_5 - (x * (1.0 / 3.0) * guess) * (guess * guess));
    let miss = 1.0 - (x * root) * (root * root);
    root + (root * miss) * (1.0 / 3.0 + miss * (2.0 / 9.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_are_encoded_exactly() {
        assert_eq!(encode_quickly([0.0, 1.0, -1.0, 0.0].into()).to_array(), [0.0, 1.0, -1.0, 0.0]);
    }

    #[test]
    fn the_quick_encoding_is_as_near_as_it_says() {
        for bits in (0..f32::MAX.to_bits()).step_by(9973) {
            let linear = f32::from_bits(bits);
            let [got, mirrored, ..] = encode_quickly([linear, -linear, 0.0, 0.0].into()).to_array();
            let want = encode(linear.into());
            assert!((f64::from(got) - want).abs() <= 3e-7 * want.max(1.0) && mirrored == -got, "{linear}: {got}");
        }
    }
}
