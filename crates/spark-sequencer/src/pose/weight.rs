//! Blending transforms, many at a time.

use core::array::from_fn;

use spark_curves::Time;
use wide::f32x4;

use super::axes::Axes;
use crate::value::PartialTransform;

/// A weight from 0 to 1, prepared for mixing many transforms.
///
/// Rotations are mixed by a normalised sum whose share is corrected to the one that slerp would use,
/// `sin(wθ) / (sin(wθ) + sin((1 - w)θ))`. That is a smooth function of `cos θ`, so it is interpolated once per weight
/// by a cubic through four Chebyshev-Lobatto nodes. The result is within 0.001 rad of slerp.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    share: f32,
    /// Newton's divided differences over [`NODES`].
    correction: [f32; 4],
}

/// `(cos θ, θ)`.
const NODES: [(f32, f32); 4] =
    [(1.0, 0.0), (0.75, 0.722_734_2), (0.25, 1.318_116), (0.0, core::f32::consts::FRAC_PI_2)];

impl Weight {
    pub(crate) const FULL: Self = Self { share: 1.0, correction: [1.0, 0.0, 0.0, 0.0] };

    pub(crate) fn new(share: f32) -> Self {
        if share >= 1.0 {
            return Self::FULL;
        }
        let mut correction = NODES.map(|(_, angle)| {
            let towards = libm::sinf(share * angle);
            let away = libm::sinf((1.0 - share) * angle);
            if angle == 0.0 { share } else { towards / (towards + away) }
        });
        for order in 1..4 {
            for node in (order..4).rev() {
                correction[node] = (correction[node] - correction[node - 1]) / (NODES[node].0 - NODES[node - order].0);
            }
        }
        Self { share, correction }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.share >= 1.0
    }

    #[inline]
    pub(crate) fn vector(&self, under: [f32; 3], over: [f32; 3]) -> [f32; 3] {
        from_fn(|axis| lerp(under[axis], over[axis], self.share))
    }

    /// `under` must be near unit length, as everything in the mixer is.
    #[inline]
    pub(crate) fn rotation(&self, under: [f32; 4], over: [f32; 4]) -> [f32; 4] {
        if under == over {
            return over;
        }
        let cosine = dot(under, over);
        let x = cosine.abs();
        let [c0, c1, c2, c3] = self.correction;
        let share = c0 + (x - NODES[0].0) * (c1 + (x - NODES[1].0) * (c2 + (x - NODES[2].0) * c3));
        let kept = 1.0 - share;
        // A quaternion and its negative are one rotation, and the sign picks the short way round.
        let taken = share.copysign(cosine);
        let sum: [f32; 4] = from_fn(|part| under[part] * kept + over[part] * taken);
        let scale = 1.0 / libm::sqrtf(dot(sum, sum));
        sum.map(|part| part * scale)
    }

    /// [`rotation`](Self::rotation) four at a time, with the same bits.
    #[inline]
    fn four_rotations(&self, under: &[[f32; 4]; 4], over: &[[f32; 4]; 4]) -> [[f32; 4]; 4] {
        let by_part = |four: &[[f32; 4]; 4]| f32x4::transpose(from_fn(|index| f32x4::from_array(four[index])));
        let dot = |a: [f32x4; 4], b: [f32x4; 4]| (a[0] * b[0] + a[2] * b[2]) + (a[1] * b[1] + a[3] * b[3]);
        let under = by_part(under);
        let over = by_part(over);
        let [c0, c1, c2, c3] = self.correction;
        let cosine = dot(under, over);
        let x = cosine.abs();
        let share = c0 + (x - NODES[0].0) * (c1 + (x - NODES[1].0) * (c2 + (x - NODES[2].0) * c3));
        let kept = 1.0 - share;
        let taken = share.copysign(cosine);
        let sum: [f32x4; 4] = from_fn(|part| under[part] * kept + over[part] * taken);
        let scale = 1.0 / dot(sum, sum).sqrt();
        let same = |part: usize| under[part].simd_eq(over[part]);
        let equal = same(0) & same(1) & same(2) & same(3);
        let mixed = f32x4::transpose(from_fn(|part| (equal & over[part]) | (!equal & (sum[part] * scale))));
        from_fn(|index| mixed[index].to_array())
    }

    /// Blends each of `over` into its like in `under`, which is as long.
    #[inline]
    pub(crate) fn blend_vectors(&self, under: &mut [[f32; 3]], over: &[[f32; 3]]) {
        if self.is_full() {
            return under.copy_from_slice(over);
        }
        for (under, over) in under.as_flattened_mut().iter_mut().zip(over.as_flattened()) {
            *under = lerp(*under, *over, self.share);
        }
    }

    /// The same for rotations.
    #[inline]
    pub(crate) fn blend_rotations(&self, under: &mut [[f32; 4]], over: &[[f32; 4]]) {
        if self.is_full() {
            return under.copy_from_slice(over);
        }
        let (under_fours, under_rest) = under.as_chunks_mut::<4>();
        let (over_fours, over_rest) = over.as_chunks::<4>();
        for (under, over) in under_fours.iter_mut().zip(over_fours) {
            *under = self.four_rotations(under, over);
        }
        for (under, over) in under_rest.iter_mut().zip(over_rest) {
            *under = self.rotation(*under, *over);
        }
    }

    /// Blends the `axes` of `over` into `under`. Where nothing lies beneath, the value shows in full.
    pub(crate) fn blend(&self, under: PartialTransform, over: PartialTransform, axes: Axes) -> PartialTransform {
        if self.is_full() {
            return axes.overlay(under, over);
        }
        let vector = |under: Option<[f32; 3]>, over: Option<[f32; 3]>| Some(self.vector(under?, over?));
        let mixed = PartialTransform {
            position: vector(under.position, over.position),
            rotation: under.rotation.zip(over.rotation).map(|(under, over)| self.rotation(under, over)),
            scale: vector(under.scale, over.scale),
        };
        axes.overlay(under, mixed.or(over))
    }
}

#[inline]
fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
    (a[0] * b[0] + a[2] * b[2]) + (a[1] * b[1] + a[3] * b[3])
}

/// Exact between equal values, and finite for any finite ones and a share from 0 to 1.
#[inline]
pub(super) fn lerp(under: f32, over: f32, share: f32) -> f32 {
    (under + (over * share - under * share)).clamp(f32::MIN, f32::MAX)
}

/// How much of a linear ramp of `length` lies within `distance` of its foot, from 0 to 1.
pub(crate) fn ramp(distance: Time, length: Time) -> f32 {
    if length == Time::ZERO || distance >= length {
        return 1.0;
    }
    (distance.ticks().max(0) as f64 / length.ticks() as f64) as f32
}

#[cfg(test)]
mod tests {
    use spark_curves::Rotation;

    use super::*;

    #[test]
    fn rotations_mix_to_the_same_bits_together_as_alone() {
        let turn = |degrees: f32| Rotation::from_euler([degrees, 7.0 * degrees, 40.0], Default::default()).to_array();
        let under: [[f32; 4]; 99] = from_fn(|index| turn(index as f32 * 13.0));
        let over: [[f32; 4]; 99] = from_fn(|index| if index % 5 == 0 { under[index] } else { turn(index as f32) });
        for weight in [0.0, 0.1, 0.5, 0.97].map(Weight::new) {
            let mut mixed = under;
            weight.blend_rotations(&mut mixed, &over);
            let alone: [[f32; 4]; 99] = from_fn(|index| weight.rotation(under[index], over[index]));
            assert_eq!(mixed.map(|parts| parts.map(f32::to_bits)), alone.map(|parts| parts.map(f32::to_bits)));
        }
    }

    #[test]
    fn mixed_rotations_are_within_a_milliradian_of_slerp() {
        for degrees in 1..180 {
            for tenth in 0..10 {
                let (half, share) = (f64::from(degrees).to_radians() / 2.0, tenth as f32 / 10.0);
                let over = [0.0, libm::sin(half) as f32, 0.0, libm::cos(half) as f32];
                let [_, y, _, w] = Weight::new(share).rotation([0.0, 0.0, 0.0, 1.0], over);
                let error = 2.0 * (libm::atan2(y.into(), w.into()) - half * f64::from(share));
                assert!(error.abs() < 1e-3, "{degrees} degrees at {share}: {error}");
            }
        }
    }
}
