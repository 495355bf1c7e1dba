//! Quaternion arithmetic on `[x, y, z, w]`, with the same bits on every platform.

use core::f32::consts::{FRAC_1_PI, FRAC_PI_2, PI};
use core::ops::{Add, Mul};

/// A quaternion in full precision, for work that is done once or rarely.
pub(crate) type Quaternion = [f64; 4];

pub(crate) fn dot(a: Quaternion, b: Quaternion) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

pub(crate) fn product([x, y, z, w]: Quaternion, [i, j, k, r]: Quaternion) -> Quaternion {
    [
        w * i + x * r + y * k - z * j,
        w * j - x * k + y * r + z * i,
        w * k + x * j - y * i + z * r,
        w * r - x * i - y * j - z * k,
    ]
}

pub(crate) fn conjugate([x, y, z, w]: Quaternion) -> Quaternion {
    [-x, -y, -z, w]
}

pub(crate) fn narrow(q: Quaternion) -> [f32; 4] {
    q.map(|part| part as f32)
}

/// `q` at unit length, unless it has no length or is not finite. One that is unit length but for rounding keeps its
/// bits.
#[inline]
pub(crate) fn normalized(q: [f32; 4]) -> Option<[f32; 4]> {
    let wide = q.map(f64::from);
    let square = dot(wide, wide);
    if (square - 1.0).abs() < 3e-7 {
        return Some(q);
    }
    let scale = 1.0 / libm::sqrt(square);
    (square > 0.0 && square.is_finite()).then(|| narrow(wide.map(|part| part * scale)))
}

/// The part of `vector` that is square to the unit quaternion `at`, as a direction and a length.
pub(crate) fn across(at: Quaternion, vector: Quaternion) -> (Quaternion, f64) {
    let along = dot(at, vector) / dot(at, at);
    let rest: Quaternion = core::array::from_fn(|i| vector[i] - at[i] * along);
    let length = libm::sqrt(dot(rest, rest));
    // Anything shorter is what rounding left, and has no direction.
    if length > 1e-10 * along.abs() { (rest.map(|part| part / length), length) } else { ([0.0; 4], 0.0) }
}

/// The shorter arc between unit quaternions, as `(toward, angle)`: its points are `from * cos x + toward * sin x` for
/// `x` from 0 to `angle`, which is at most a right angle.
pub(crate) fn arc(from: Quaternion, to: Quaternion) -> (Quaternion, f64) {
    let along = dot(from, to);
    let (toward, length) = across(from, if along < 0.0 { to.map(|part| -part) } else { to });
    (toward, libm::atan2(length, along.abs()))
}

/// The point `angle` along an [`arc`], for any finite angle.
pub(crate) fn along_arc(from: Quaternion, toward: Quaternion, angle: f64) -> Quaternion {
    let (sin, cos) = libm::sincos(angle);
    core::array::from_fn(|i| from[i] * cos + toward[i] * sin)
}

/// An `f32`, or four of them. One formula serves both, so they give the same bits.
pub(crate) trait Lanes: Copy + From<f32> + Add<Output = Self> + Mul<Output = Self> {
    /// Clamps to `-limit..=limit`.
    fn within(self, limit: f32) -> Self;
}

impl Lanes for f32 {
    #[inline]
    fn within(self, limit: f32) -> Self {
        self.clamp(-limit, limit)
    }
}

impl Lanes for wide::f32x4 {
    #[inline]
    fn within(self, limit: f32) -> Self {
        self.fast_max(Self::splat(-limit)).fast_min(Self::splat(limit))
    }
}

/// Sine and cosine within a right angle of zero, by minimax polynomials, to 2e-7. Exact at zero.
#[inline(always)]
pub(crate) fn sin_cos<F: Lanes>(x: F) -> (F, F) {
    let square = x * x;
    let fourth = square * square;
    let series = |c: [f32; 4]| {
        let pair = |low: f32, high: f32| F::from(low) + square * F::from(high);
        F::from(1.0) + square * (pair(c[0], c[1]) + fourth * pair(c[2], c[3]))
    };
    (
        x * series([-0.166_666_57, 8.333_017e-3, -1.980_661_5e-4, 2.600_054_7e-6]),
        series([-0.499_999_3, 4.166_399e-2, -1.385_592_7e-3, 2.319_438_6e-5]),
    )
}

/// Takes half turns off an angle that an easing has carried past a right angle, which only flips the quaternion's
/// sign. Other angles keep their value.
#[inline(always)]
pub(crate) fn without_half_turns<F: Lanes>(angle: F) -> F {
    /// Adding this pushes the fraction out of an `f32`, which rounds to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = angle * F::from(FRAC_1_PI) + F::from(ROUNDER) + F::from(-ROUNDER);
    (angle + turns * F::from(-PI)).within(FRAC_PI_2)
}
