//! Rotations in space.

use crate::modes::EulerOrder;
use crate::quaternion::{Quaternion, along_arc, arc, conjugate, dot, narrow, normalized, product};
use core::ops::Mul;

/// A quaternion `[x, y, z, w]` whose operations give the same bits on every platform.
///
/// It stores what it is given, so it can also carry the tangent of a cubic rotation key. Curves normalise the values
/// of their keys, and refuse those without length. `q` and `-q` are the same rotation, but do not compare equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation([f32; 4]);

/// The axes in the order that they are applied.
fn axes(order: EulerOrder) -> [usize; 3] {
    match order {
        EulerOrder::Xyz => [0, 1, 2],
        EulerOrder::Xzy => [0, 2, 1],
        EulerOrder::Yxz => [1, 0, 2],
        EulerOrder::Yzx => [1, 2, 0],
        EulerOrder::Zxy => [2, 0, 1],
        EulerOrder::Zyx => [2, 1, 0],
    }
}

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self([0.0, 0.0, 0.0, 1.0]);

    /// A quaternion from `[x, y, z, w]`, unchecked.
    #[inline]
    pub const fn from_array(xyzw: [f32; 4]) -> Self {
        Self(xyzw)
    }

    /// `[x, y, z, w]`.
    #[inline]
    pub const fn to_array(self) -> [f32; 4] {
        self.0
    }

    #[inline]
    fn wide(self) -> Quaternion {
        self.0.map(f64::from)
    }

    /// The same rotation at unit length, or `None` if it has no length or is not finite.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        normalized(self.0).map(Self)
    }

    /// The rotation by angles about X, Y and Z, in degrees, applied in `order`.
    pub fn from_euler(degrees: [f32; 3], order: EulerOrder) -> Self {
        Self(crate::euler::from_euler(degrees, order))
    }

    /// Angles about X, Y and Z, in degrees, that give this rotation in `order`.
    ///
    /// The angle applied second lies in -90..=90 and the others in -180..=180. In gimbal lock the last is 0.
    pub fn to_euler(self, order: EulerOrder) -> [f32; 3] {
        // Bernardes and Viollet's direct method (2022), which stays accurate near gimbal lock.
        let ([i, j, k], q) = (axes(order), self.wide());
        let sign = if (i + 1) % 3 == j { 1.0 } else { -1.0 };
        let (a, b, c, d) = (q[3] + q[j], q[i] + sign * q[k], q[3] - q[j], q[i] - sign * q[k]);
        let (plus, minus) = (libm::sqrt(a * a + b * b), libm::sqrt(c * c + d * d));
        if plus + minus == 0.0 {
            return [0.0; 3];
        }
        let (mut half_sum, mut half_gap) = (libm::atan2(b, a), libm::atan2(d, c));
        if minus < 2e-7 * plus {
            half_gap = half_sum;
        } else if plus < 2e-7 * minus {
            half_sum = half_gap;
        }
        let mut radians = [0.0; 3];
        radians[i] = half_sum + half_gap;
        radians[j] = 2.0 * libm::atan2(plus - minus, plus + minus);
        radians[k] = sign * (half_sum - half_gap);
        radians.map(|angle| libm::remainder(angle.to_degrees(), 360.0) as f32 + 0.0)
    }

    /// The rotation a fraction `t` along the shorter arc to `other`, carrying on beyond 0 and 1.
    ///
    /// The result has unit length. An end without length counts as the identity, and a `t` that is not finite as 0.
    #[must_use]
    pub fn slerp(self, other: Self, t: f32) -> Self {
        let [from, to] = [self, other].map(|end| end.normalized().unwrap_or(Self::IDENTITY));
        if t == 0.0 || !t.is_finite() || from == to {
            return from;
        } else if t == 1.0 {
            return to;
        }
        let (toward, angle) = arc(from.wide(), to.wide());
        Self(narrow(along_arc(from.wide(), toward, angle * f64::from(t))))
    }

    /// Turns a vector, saturating at the ends of `f32`'s range. The rotation should have unit length.
    #[inline]
    pub fn rotate(self, vector: [f32; 3]) -> [f32; 3] {
        let ([x, y, z, w], v) = (self.wide(), vector.map(f64::from));
        let cross = |v: [f64; 3]| [y * v[2] - z * v[1], z * v[0] - x * v[2], x * v[1] - y * v[0]];
        let once = cross(v);
        let twice = cross(once);
        core::array::from_fn(|i| ((v[i] + 2.0 * (w * once[i] + twice[i])) as f32).clamp(f32::MIN, f32::MAX))
    }

    /// The rotation that undoes this one, which should have unit length.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(narrow(conjugate(self.wide())))
    }

    /// The angle of the shortest turn to `other`, in degrees from 0 to 180.
    pub fn angle_to(self, other: Self) -> f32 {
        let [x, y, z, w] = product(conjugate(self.wide()), other.wide());
        let axis = [x, y, z, 0.0];
        (2.0 * libm::atan2(libm::sqrt(dot(axis, axis)), w.abs())).to_degrees() as f32
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Rotation {
    type Output = Self;

    /// The rotation that applies `other` first and then `self`.
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(narrow(product(self.wide(), other.wide())))
    }
}

impl From<[f32; 4]> for Rotation {
    #[inline]
    fn from(xyzw: [f32; 4]) -> Self {
        Self(xyzw)
    }
}

impl From<Rotation> for [f32; 4] {
    #[inline]
    fn from(rotation: Rotation) -> Self {
        rotation.0
    }
}

#[cfg(feature = "glam-034")]
impl From<glam::Quat> for Rotation {
    #[inline]
    fn from(quat: glam::Quat) -> Self {
        Self(quat.to_array())
    }
}

#[cfg(feature = "glam-034")]
impl From<Rotation> for glam::Quat {
    #[inline]
    fn from(rotation: Rotation) -> Self {
        Self::from_array(rotation.0)
    }
}
