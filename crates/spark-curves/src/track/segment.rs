//! The stretch of a curve between two keys.

use crate::animatable::sealed::Array;
use crate::bezier::{GentleWarp, UnitCubic};
use crate::easing::{BELOW_ONE, Easing};
use crate::lanes::{Lanes, cubic};
use crate::quaternion::{sin_cos, unit_turn, without_half_turns};
use crate::time::Time;
use alloc::boxed::Box;

/// How a segment's terms make a value at progress `u`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// `terms[0] + terms[1] * u`.
    Line,
    /// A polynomial in `u`, kept within the bounds.
    Cubic,
    /// `terms[0] * cos x + terms[1] * sin x`, where `x` is `u` times the angle in `terms[2][0]`.
    Arc,
    /// A cubic brought to unit length.
    Turn,
}

#[derive(Clone, Debug)]
pub(crate) struct Segment<C> {
    pub(crate) start: i64,
    /// Always positive.
    pub(crate) length: i64,
    pub(crate) reciprocal: f32,
    pub(crate) form: Form,
    pub(crate) constant: bool,
    /// The first has no negative zero, so adding a zero of either sign keeps its bits.
    pub(crate) terms: [C; 4],
    pub(crate) bounds: [C; 2],
    pub(crate) detail: Option<Box<Detail>>,
    /// The index of the key at the start.
    pub(crate) key: usize,
}

/// What few segments need.
#[derive(Clone, Debug)]
pub(crate) struct Detail {
    pub(crate) easing: Easing,
    /// The time coordinate of Bézier handles.
    pub(crate) warp: Option<UnitCubic>,
    /// The same, if that is all of the detail and is quick to solve.
    pub(crate) gentle_warp: Option<GentleWarp<f32>>,
    /// The factor of every term but the first, where they could overflow an `f32`.
    pub(crate) scale: Option<f64>,
}

/// The one formula for progress. It stays below 1, which rounding would pass just before a key.
#[inline]
pub(crate) fn progress(elapsed: f32, reciprocal: f32) -> f32 {
    let u = elapsed * reciprocal;
    if u < BELOW_ONE { u } else { BELOW_ONE }
}

#[inline]
pub(super) fn saturate(value: f64) -> f32 {
    (value as f32).clamp(f32::MIN, f32::MAX)
}

impl<C: Array> Segment<C> {
    #[inline]
    pub(crate) fn covers(&self, time: i64) -> bool {
        (time.wrapping_sub(self.start) as u64) < self.length as u64
    }

    #[inline]
    pub(crate) fn angle(&self) -> f32 {
        self.terms[2].quaternion()[0]
    }

    /// Whether its terms need no factor.
    pub(crate) fn is_tame(&self) -> bool {
        self.detail.as_ref().is_none_or(|detail| detail.scale.is_none())
    }

    pub(crate) fn warp(&self) -> Option<UnitCubic> {
        self.detail.as_ref()?.warp
    }

    /// The value at a time that the segment covers.
    #[inline]
    pub(super) fn sample(&self, time: i64) -> C {
        match &self.detail {
            None => self.sample_plain(time),
            Some(detail) => self.sample_in_detail(detail, time - self.start),
        }
    }

    /// The same, for a segment without a detail.
    #[inline(always)]
    pub(crate) fn sample_plain(&self, time: i64) -> C {
        self.shape(progress((time - self.start) as f32, self.reciprocal))
    }

    #[inline(always)]
    fn shape(&self, u: f32) -> C {
        let [a, b, c, d] = &self.terms;
        if self.form == Form::Line {
            return C::from_fn(|i| a.at(i) + b.at(i) * u);
        }
        if C::LEN == 4 && self.form == Form::Arc {
            let (sin, cos) = sin_cos(self.angle() * u);
            return C::from_fn(|i| a.at(i) * cos + b.at(i) * sin);
        }
        self.finish(|i| cubic([a.at(i), b.at(i), c.at(i), d.at(i)], u))
    }

    /// Brings a polynomial's value within bounds, and to unit length if it is a rotation.
    #[inline]
    fn finish(&self, component: impl Fn(usize) -> f32) -> C {
        let value = C::from_fn(|i| component(i).between(self.bounds[0].at(i), self.bounds[1].at(i)));
        if C::LEN == 4 && self.form == Form::Turn {
            return C::from_quaternion(unit_turn(value.quaternion(), self.terms[0].quaternion()));
        }
        value
    }

    /// Progress after easing. On the key it is 0, whatever the easing says.
    #[inline]
    pub(super) fn eased(&self, easing: &Easing, elapsed: i64) -> f32 {
        let u = progress(elapsed as f32, self.reciprocal);
        match easing.table() {
            _ if elapsed == 0 || easing.is_linear() => u,
            Some(table) => table.at(u),
            None => easing.apply_between(Time::from_ticks(elapsed), Time::from_ticks(self.length)),
        }
    }

    // Inlined, it would push the plain path's values out of their registers.
    #[inline(never)]
    fn sample_in_detail(&self, detail: &Detail, elapsed: i64) -> C {
        let [a, b, c, d] = &self.terms;
        let u = self.eased(&detail.easing, elapsed);
        if C::LEN == 4 && self.form == Form::Arc {
            let (sin, cos) = sin_cos(without_half_turns(self.angle() * u));
            return C::from_fn(|i| a.at(i) * cos + b.at(i) * sin);
        }
        if let Some(warp) = &detail.gentle_warp {
            return self.shape(warp.solve(u));
        }
        if detail.warp.is_none() && detail.scale.is_none() {
            return self.shape(u);
        }
        let u = if detail.easing.is_linear() { elapsed as f64 / self.length as f64 } else { u.into() };
        let (s, scale) = (detail.warp.map_or(u, |warp| warp.solve(u)), detail.scale.unwrap_or(1.0));
        self.finish(|i| {
            let [a, b, c, d] = [a, b, c, d].map(|term| f64::from(term.at(i)));
            saturate(a + scale * s * (b + s * (c + s * d)))
        })
    }
}
