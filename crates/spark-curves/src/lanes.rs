//! One number, or four of them. A formula that is written for both gives the same bits in either.

use core::ops::{Add, Div, Mul, Sub};

use wide::f32x4;

pub(crate) trait Lanes:
    Copy + Default + From<f32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Clamps a number that is not NaN. Neither it nor a bound may be -0, or the sign of the result would depend on the machine.
    fn between(self, low: Self, high: Self) -> Self;
}

impl Lanes for f32 {
    #[inline(always)]
    fn between(self, low: Self, high: Self) -> Self {
        let raised = if self > low { self } else { low };
        if raised < high { raised } else { high }
    }
}

impl Lanes for f32x4 {
    #[inline(always)]
    fn between(self, low: Self, high: Self) -> Self {
        self.fast_max(low).fast_min(high)
    }
}

/// A polynomial, from its constant term up, by Horner's rule.
#[inline(always)]
pub(crate) fn cubic<F: Lanes>([a, b, c, d]: [F; 4], x: F) -> F {
    a + x * (b + x * (c + x * d))
}

/// As [`core::array::from_fn`], which a build for size leaves as a call, and so several times slower.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "an iterator would be a call too")]
pub(crate) fn from_fn<T: Copy + Default, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let mut items = [T::default(); N];
    for index in 0..N {
        items[index] = item(index);
    }
    items
}
