//! Between linear light and the bytes of sRGB.

use std::sync::LazyLock;

use glam::{Vec3A, Vec4};
use spark_sequencer::Color;
use wide::f32x4;

use crate::shape::Rgba;

/// Fine enough that neighbouring steps differ by less than one byte, even in the darkest shades.
const STEPS: usize = 4096;

pub(super) struct Srgb {
    to_linear: [f32; 256],
    to_byte: [u8; STEPS],
}

pub(super) static SRGB: LazyLock<Srgb> = LazyLock::new(|| {
    let decode = |gray: f32| Color::srgb(gray, gray, gray).to_linear()[0];
    let encode = |gray: f32| Color::from_linear([gray, gray, gray, 1.0]).to_srgb()[0];
    Srgb {
        to_linear: std::array::from_fn(|byte| decode(byte as f32 / 255.0)),
        to_byte: std::array::from_fn(|step| (encode(step as f32 / (STEPS - 1) as f32) * 255.0).round() as u8),
    }
});

impl Srgb {
    #[inline]
    pub(super) fn decode(&self, [red, green, blue, alpha]: Rgba) -> Vec4 {
        let part = |byte: u8| self.to_linear[usize::from(byte)];
        Vec4::new(part(red), part(green), part(blue), f32::from(alpha) * (1.0 / 255.0))
    }

    /// Opaque. What is too bright is clipped, and NaN is black.
    #[inline]
    pub(super) fn encode(&self, color: Vec3A) -> Rgba {
        let steps = f32x4::from((color * (STEPS - 1) as f32).extend(0.0).to_array());
        let steps = (steps & steps.simd_gt(f32x4::ZERO)).fast_min(f32x4::splat((STEPS - 1) as f32)).fast_round_int();
        let byte = |channel: usize| self.to_byte[steps.as_array()[channel] as usize % STEPS];
        [byte(0), byte(1), byte(2), 255]
    }
}

pub(crate) fn linear(color: Rgba) -> Vec4 {
    SRGB.decode(color)
}
