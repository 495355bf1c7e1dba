//! Quaternion arithmetic on `[x, y, z, w]`, with the same bits on every platform.

use core::f32::consts::{FRAC_1_PI, FRAC_PI_2, PI};

use wide::f32x4;

use crate::lanes::{Lanes, from_fn};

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
    let rest: Quaternion = from_fn(|i| vector[i] - at[i] * along);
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
    from_fn(|i| from[i] * cos + toward[i] * sin)
}

/// Within this of 1, a squared length is 1 but for rounding.
const UNIT_SLACK: f32 = 5e-7;

/// The squared lengths from which an `f32` can be brought to unit length.
const TAME_SQUARES: [f32; 2] = [1e-30, 1e30];

#[inline(always)]
fn square_length<F: Lanes>([x, y, z, w]: [F; 4]) -> F {
    (x * x + z * z) + (y * y + w * w)
}

/// A point of a cubic between rotations at unit length, or `fallback` if it has none. A key keeps its bits.
#[inline]
pub(crate) fn unit_turn(q: [f32; 4], fallback: [f32; 4]) -> [f32; 4] {
    let square = square_length(q);
    if !(square > TAME_SQUARES[0] && square < TAME_SQUARES[1]) {
        return normalized(q).unwrap_or(fallback);
    }
    let scale = if (square - 1.0).abs() < UNIT_SLACK { 1.0 } else { 1.0 / libm::sqrtf(square) };
    q.map(|part| part * scale)
}

/// The same for four, with the same bits.
#[inline(always)]
pub(crate) fn four_unit_turns(four: [f32x4; 4], fallback: impl Fn(usize) -> [f32; 4]) -> [f32x4; 4] {
    let square = square_length(f32x4::transpose(four));
    if !(square.simd_gt(f32x4::splat(TAME_SQUARES[0])) & square.simd_lt(f32x4::splat(TAME_SQUARES[1]))).all() {
        return from_fn(|lane| unit_turn(four[lane].to_array(), fallback(lane)).into());
    }
    let is_unit = (square - 1.0).abs().simd_lt(f32x4::splat(UNIT_SLACK));
    let scales = is_unit.select(f32x4::ONE, f32x4::ONE / square.sqrt()).to_array();
    from_fn(|lane| four[lane] * scales[lane])
}

/// Sine and cosine within a right angle of zero, by minimax polynomials, to 2e-7. Exact at zero.
#[inline(always)]
pub(crate) fn sin_cos<F: Lanes>(x: F) -> (F, F) {
    (x * series(from_fn(|term| SIN[term].into()), x * x), series(from_fn(|term| COS[term].into()), x * x))
}

/// The same bits for one angle, with the two series side by side.
#[inline(always)]
pub(crate) fn lone_sin_cos(x: f32) -> (f32, f32) {
    let terms = from_fn(|term| f32x4::from_array([SIN[term], COS[term], 0.0, 0.0]));
    let [sin, cos, ..] = series(terms, f32x4::splat(x * x)).to_array();
    (x * sin, cos)
}

const SIN: [f32; 4] = [-0.166_666_57, 8.333_017e-3, -1.980_661_5e-4, 2.600_054_7e-6];
const COS: [f32; 4] = [-0.499_999_3, 4.166_399e-2, -1.385_592_7e-3, 2.319_438_6e-5];

#[inline(always)]
fn series<F: Lanes>([a, b, c, d]: [F; 4], square: F) -> F {
    F::from(1.0) + square * ((a + square * b) + square * square * (c + square * d))
}

/// Takes half turns off an angle that an easing has carried past a right angle, which only flips the quaternion's
/// sign. Other angles keep their value.
#[inline(always)]
pub(crate) fn without_half_turns<F: Lanes>(angle: F) -> F {
    /// Adding this pushes the fraction out of an `f32`, which rounds to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = angle * F::from(FRAC_1_PI) + F::from(ROUNDER) + F::from(-ROUNDER);
    (angle + turns * F::from(-PI)).between(F::from(-FRAC_PI_2), F::from(FRAC_PI_2))
}
