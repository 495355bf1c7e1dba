//! From Euler angles to quaternions, one at a time and four at a time, with the same bits.

use core::array::from_fn;
use core::ops::{Add, Mul, Sub};

use wide::f64x4;

use crate::modes::EulerOrder;

trait Wide: Copy + From<f64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn magnitude(self) -> Self;
    fn is_within(self, limit: f64) -> bool;
}

impl Wide for f64 {
    #[inline(always)]
    fn is_within(self, limit: f64) -> bool {
        self.abs() < limit
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }
}

impl Wide for f64x4 {
    #[inline(always)]
    fn is_within(self, limit: f64) -> bool {
        self.abs().simd_lt(Self::splat(limit)).all()
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }
}

/// Up to this many degrees, taking off whole half turns is exact.
const LARGE: f32 = 1e12;

/// The nearest whole number. Adding 1.5 × 2⁵² pushes the fraction out of an `f64`.
#[inline(always)]
fn nearest<F: Wide>(x: F) -> F {
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    x + F::from(ROUNDER) - F::from(ROUNDER)
}

/// The sine and cosine of half an angle that is within 90° of zero, to 2e-9, by polynomials of least squared error.
#[inline(always)]
fn near_half_sin_cos<F: Wide>(degrees: F) -> [F; 2] {
    let x = degrees * F::from(core::f64::consts::PI / 360.0);
    let square = x * x;
    let series = |[a, b, c]: [f64; 3]| F::from(a) + square * (F::from(b) + square * F::from(c));
    [x + x * square * series(SIN), F::from(1.0) + square * (F::from(-0.5) + square * series(COS))]
}

/// The same for any angle, and exact at every half turn. It is brought near zero, and the result is turned back.
#[inline(always)]
fn half_sin_cos<F: Wide>(degrees: F) -> [F; 2] {
    // Most pitches and rolls are this small. The long way would give the same.
    if degrees.is_within(90.0) {
        return near_half_sin_cos(degrees);
    }
    let half_turns = nearest(degrees * F::from(1.0 / 180.0));
    let [sin, cos] = near_half_sin_cos(degrees - half_turns * F::from(180.0));
    // From -2 to 2, in right angles of the half angle.
    let quadrant = half_turns - nearest(half_turns * F::from(0.25)) * F::from(4.0);
    let own_cos = F::from(1.0) - quadrant.magnitude();
    let own_sin = quadrant * (F::from(1.0) + own_cos);
    [sin * own_cos + cos * own_sin, cos * own_cos - sin * own_sin]
}

const SIN: [f64; 3] = [-1.666_665_019_11e-1, 8.331_957_897_95e-3, -1.949_348_675_93e-4];
const COS: [f64; 3] = [4.166_664_623_51e-2, -1.388_734_140_42e-3, 2.443_584_203_22e-5];

/// The product of the three turns, multiplied out. The order decides only the sign of each part's second term.
#[inline(always)]
fn quaternion<F: Wide>([x, y, z]: [F; 3], order: EulerOrder) -> [F; 4] {
    let signs = match order {
        EulerOrder::Xyz => [1.0, -1.0, 1.0, -1.0],
        EulerOrder::Xzy => [-1.0, -1.0, 1.0, 1.0],
        EulerOrder::Yxz => [1.0, -1.0, -1.0, 1.0],
        EulerOrder::Yzx => [1.0, 1.0, -1.0, -1.0],
        EulerOrder::Zxy => [-1.0, 1.0, 1.0, -1.0],
        EulerOrder::Zyx => [-1.0, 1.0, -1.0, 1.0],
    };
    let [sin_x, cos_x] = half_sin_cos(x);
    let [sin_y, cos_y] = half_sin_cos(y);
    let [sin_z, cos_z] = half_sin_cos(z);
    // Adding zero leaves no negative zero.
    let part = |first: F, second: F, sign: f64| first * cos_z + second * sin_z * F::from(sign) + F::from(0.0);
    let z = cos_x * cos_y * sin_z + sin_x * sin_y * cos_z * F::from(signs[2]) + F::from(0.0);
    [
        part(sin_x * cos_y, cos_x * sin_y, signs[0]),
        part(cos_x * sin_y, sin_x * cos_y, signs[1]),
        z,
        part(cos_x * cos_y, sin_x * sin_y, signs[3]),
    ]
}

pub(crate) fn from_euler(degrees: [f32; 3], order: EulerOrder) -> [f32; 4] {
    let tamed = |angle: f32| if angle.abs() < LARGE { angle.into() } else { libm::fmod(angle.into(), 720.0) };
    quaternion(degrees.map(tamed), order).map(|part: f64| part as f32)
}

/// [`Rotation::from_euler`](crate::Rotation::from_euler) for four.
#[inline]
pub fn four_from_euler(degrees: &[[f32; 3]; 4], order: EulerOrder) -> [[f32; 4]; 4] {
    let is_tame = degrees.as_flattened().iter().fold(true, |is_tame, angle| is_tame & (angle.abs() < LARGE));
    if !is_tame {
        return degrees.map(|degrees| from_euler(degrees, order));
    }
    let about = |axis: usize| f64x4::from(from_fn::<_, 4, _>(|lane| f64::from(degrees[lane][axis])));
    let parts = quaternion([about(0), about(1), about(2)], order);
    from_fn(|lane| from_fn(|part| parts[part].to_array()[lane] as f32))
}
