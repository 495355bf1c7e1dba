//! Eight numbers, or eight vectors, that are worked on at once.

use std::ops::{Add, Mul, Sub};

use glam::{Affine3A, Vec3A};
use wide::bytemuck::cast;
use wide::{f32x4, i32x8};

pub(super) use wide::f32x8 as Lanes;

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Vectors {
    pub(super) x: Lanes,
    pub(super) y: Lanes,
    pub(super) z: Lanes,
}

impl Vectors {
    pub(super) const ZERO: Self = Self { x: Lanes::ZERO, y: Lanes::ZERO, z: Lanes::ZERO };

    #[inline]
    pub(super) fn splat(vector: Vec3A) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> Lanes {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub(super) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    #[inline]
    pub(super) fn lerp(self, other: Self, share: Lanes) -> Self {
        self + (other - self) * share
    }

    /// `self` in the lanes of `mask`, and `other` in the rest.
    #[inline]
    pub(super) fn or_else(self, mask: Lanes, other: Self) -> Self {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y), z: mask.select(self.z, other.z) }
    }

    /// As points.
    #[inline]
    pub(super) fn transformed(self, by: &Affine3A) -> Self {
        let column = |column: Vec3A| Self::splat(column);
        column(by.x_axis) * self.x + column(by.y_axis) * self.y + column(by.z_axis) * self.z + column(by.translation)
    }

    /// Each part within 0 to 1.
    #[inline]
    pub(super) fn saturated(self) -> Self {
        Self { x: saturate(self.x), y: saturate(self.y), z: saturate(self.z) }
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Lanes> for Vectors {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Lanes) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// At least 0. NaN gives 0.
#[inline]
pub(super) fn positive(numbers: Lanes) -> Lanes {
    numbers & numbers.simd_gt(Lanes::ZERO)
}

/// Within 0 to 1. NaN gives 0.
#[inline]
pub(super) fn saturate(numbers: Lanes) -> Lanes {
    positive(numbers).fast_min(Lanes::ONE)
}

/// Towards 0. What does not fit in an `i32` gives any number.
#[inline]
pub(super) fn truncate(numbers: Lanes) -> Lanes {
    Lanes::from_i32x8(numbers.fast_trunc_int())
}

/// Whole numbers as places in a list. One that is out of range gives any place.
#[inline]
pub(super) fn indices(numbers: Lanes) -> [u32; LANES] {
    cast(numbers.fast_trunc_int())
}

/// The bytes of eight pixels, from 0 to 255: their reds, greens, blues and alphas.
#[inline]
pub(super) fn channels(pixels: [u32; LANES]) -> [Lanes; 4] {
    let pixels: i32x8 = cast(pixels);
    let byte = |shifted: i32x8| Lanes::from_i32x8(shifted & i32x8::splat(255));
    [byte(pixels), byte(pixels >> 8), byte(pixels >> 16), byte(pixels >> 24)]
}

/// From four numbers for each lane to eight lanes for each number.
#[inline(always)]
pub(super) fn to_lanes(row: impl Fn(usize) -> [f32; 4]) -> [Lanes; 4] {
    let low = f32x4::transpose([row(0).into(), row(1).into(), row(2).into(), row(3).into()]);
    let high = f32x4::transpose([row(4).into(), row(5).into(), row(6).into(), row(7).into()]);
    [cast([low[0], high[0]]), cast([low[1], high[1]]), cast([low[2], high[2]]), cast([low[3], high[3]])]
}

/// The other way round.
#[inline]
pub(super) fn from_lanes(numbers: [Lanes; 4]) -> [[f32; 4]; LANES] {
    let halves: [[f32x4; 2]; 4] = cast(numbers);
    let half = |half: usize| f32x4::transpose([halves[0][half], halves[1][half], halves[2][half], halves[3][half]]);
    cast([half(0), half(1)])
}
