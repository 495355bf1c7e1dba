//! The numbers of a segment, one at a time and four at a time. Both give the bits that a `Segment` gives.
//!
//! `W` is the number of components, and `A` is 1 for rotations and otherwise 0. Four segments keep their values in the
//! order of the output, so they are worked on as `W` rows of four numbers, and nothing is transposed.

use core::fmt::Debug;

use wide::f32x4;

use crate::bezier::GentleWarp;
use crate::lanes::{Lanes, cubic, from_fn};
use crate::quaternion::{four_unit_turns, lone_sin_cos, sin_cos, unit_turn, without_half_turns};
use crate::track::{Form, Segment};

/// How progress through a segment becomes a value.
pub(super) trait Shape: Copy + Debug {
    type Value: Copy + PartialEq;
    type Four: Copy + Debug;
    const NO_VALUE: Self::Value;
    const NO_FOUR: Self::Four;
    /// Whether [`unwarp`](Self::unwarp) does anything.
    const IS_WARPED: bool = false;

    /// The progress `u` may lie outside 0 to 1 if it `is_eased`.
    fn at(&self, u: f32, is_eased: bool) -> Self::Value;

    fn store(&self, four: &mut Self::Four, lane: usize);

    /// Reads from both ends of what [`store`](Self::store) writes.
    fn peek(four: &Self::Four, lane: usize) -> f32;

    /// Turns progress in time into progress along the curve, as [`at`](Self::at) does for itself.
    #[inline(always)]
    fn unwarp<'a>(_fours: impl Iterator<Item = &'a Self::Four> + Clone, _progress: &mut [f32x4])
    where
        Self: 'a,
    {
    }

    fn four_at(four: &Self::Four, u: f32x4, is_eased: bool, out: &mut [Self::Value; 4]);
}

/// A shape whose values are a track's own components.
pub(super) trait Terms<const W: usize>: Shape<Value = [f32; W]> {
    fn held(value: [f32; W]) -> Self;

    /// `None` if it cannot express the segment. The easing is not its concern.
    fn of(segment: &Segment<[f32; W]>) -> Option<Self>;
}

/// How many blocks are worked on in one go. Short loops over that many overlap far better than one long chain of steps
/// that wait for each other.
pub(super) const STRETCH: usize = 32;

#[inline(always)]
fn row<const W: usize>(values: &[[f32; W]; 4], row: usize) -> f32x4 {
    f32x4::from_array(values.as_flattened().as_chunks().0[row])
}

/// For each number of a row, that of the segment which it belongs to.
#[inline(always)]
fn spread<const W: usize>(lanes: f32x4, row: usize) -> f32x4 {
    let lanes = lanes.to_array();
    let first = 4 * row;
    f32x4::from_array([lanes[first / W], lanes[(first + 1) / W], lanes[(first + 2) / W], lanes[(first + 3) / W]])
}

#[inline(always)]
fn set_row<const W: usize>(values: &mut [[f32; W]; 4], row: usize, numbers: f32x4) {
    values.as_flattened_mut().as_chunks_mut().0[row] = numbers.to_array();
}

/// A line, or for rotations an arc.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<const W: usize, const A: usize> {
    pub(super) from: [f32; W],
    pub(super) toward: [f32; W],
    pub(super) angle: [f32; A],
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct FourLines<const W: usize, const A: usize> {
    angle: [[f32; 4]; A],
    from: [[f32; W]; 4],
    toward: [[f32; W]; 4],
}

impl<const W: usize, const A: usize> Terms<W> for Line<W, A> {
    fn held(from: [f32; W]) -> Self {
        Self { from, toward: [0.0; W], angle: [0.0; A] }
    }

    fn of(segment: &Segment<[f32; W]>) -> Option<Self> {
        let [from, toward, ..] = segment.terms;
        let fits = matches!(segment.form, Form::Line | Form::Arc) && segment.is_tame();
        fits.then(|| Self { from, toward, angle: [segment.angle(); A] })
    }
}

impl<const W: usize, const A: usize> Shape for Line<W, A> {
    type Value = [f32; W];
    type Four = FourLines<W, A>;
    const NO_VALUE: Self::Value = [0.0; W];
    const NO_FOUR: Self::Four = FourLines { angle: [[0.0; 4]; A], from: [[0.0; W]; 4], toward: [[0.0; W]; 4] };

    #[inline(always)]
    fn at(&self, u: f32, is_eased: bool) -> [f32; W] {
        let Self { from, toward, angle } = self;
        let Some(angle) = angle.first() else { return from_fn(|i| from[i] + toward[i] * u) };
        let (sin, cos) = lone_sin_cos(if is_eased { without_half_turns(angle * u) } else { angle * u });
        from_fn(|i| from[i] * cos + toward[i] * sin)
    }

    #[inline(always)]
    fn store(&self, four: &mut Self::Four, lane: usize) {
        four.from[lane] = self.from;
        four.toward[lane] = self.toward;
        for (angles, angle) in four.angle.iter_mut().zip(self.angle) {
            angles[lane] = angle;
        }
    }

    #[inline(always)]
    fn peek(four: &Self::Four, lane: usize) -> f32 {
        four.from[lane][0] + four.toward[lane][W - 1]
    }

    #[inline(always)]
    fn four_at(four: &Self::Four, u: f32x4, is_eased: bool, out: &mut [[f32; W]; 4]) {
        let mut weights = None;
        if let Some(&angle) = four.angle.first() {
            let angle = f32x4::from_array(angle) * u;
            weights = Some(sin_cos(if is_eased { without_half_turns(angle) } else { angle }));
        }
        for index in 0..W {
            let from = row(&four.from, index);
            let toward = row(&four.toward, index);
            let value = match weights {
                None => from + toward * spread::<W>(u, index),
                Some((sin, cos)) => from * spread::<W>(cos, index) + toward * spread::<W>(sin, index),
            };
            set_row(out, index, value);
        }
    }
}

/// A polynomial within bounds, which for rotations is then brought to unit length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cubic<const W: usize, const A: usize> {
    /// The four terms, and then the lower and the upper bound.
    numbers: [[f32; W]; 6],
}

impl<const W: usize, const A: usize> Cubic<W, A> {
    fn new(segment: &Segment<[f32; W]>) -> Self {
        let [a, b, c, d] = segment.terms;
        let [low, high] = segment.bounds;
        Self { numbers: [a, b, c, d, low, high] }
    }
}

impl<const W: usize, const A: usize> Terms<W> for Cubic<W, A> {
    fn held(value: [f32; W]) -> Self {
        Self { numbers: [value, [0.0; W], [0.0; W], [0.0; W], value, value] }
    }

    fn of(segment: &Segment<[f32; W]>) -> Option<Self> {
        (segment.form != Form::Arc && segment.is_tame() && segment.warp().is_none()).then(|| Self::new(segment))
    }
}

impl<const W: usize, const A: usize> Shape for Cubic<W, A> {
    type Value = [f32; W];
    type Four = [[[f32; W]; 4]; 6];
    const NO_VALUE: Self::Value = [0.0; W];
    const NO_FOUR: Self::Four = [[[0.0; W]; 4]; 6];

    #[inline(always)]
    fn at(&self, u: f32, _: bool) -> [f32; W] {
        let [a, b, c, d, low, high] = &self.numbers;
        let value: [f32; W] = from_fn(|i| cubic([a[i], b[i], c[i], d[i]], u).between(low[i], high[i]));
        if A == 0 { value } else { resized(unit_turn(resized(value), resized(*a))) }
    }

    #[inline(always)]
    fn store(&self, four: &mut Self::Four, lane: usize) {
        for (lanes, numbers) in four.iter_mut().zip(&self.numbers) {
            lanes[lane] = *numbers;
        }
    }

    #[inline(always)]
    fn peek(four: &Self::Four, lane: usize) -> f32 {
        four.iter().map(|lanes| lanes[lane][0]).sum()
    }

    #[inline(always)]
    fn four_at([a, b, c, d, low, high]: &Self::Four, u: f32x4, _: bool, out: &mut [[f32; W]; 4]) {
        let mut rows = [f32x4::ZERO; 4];
        for (index, value) in rows.iter_mut().enumerate().take(W) {
            let terms = [row(a, index), row(b, index), row(c, index), row(d, index)];
            *value = cubic(terms, spread::<W>(u, index)).between(row(low, index), row(high, index));
        }
        if A > 0 {
            rows = four_unit_turns(rows, |lane| resized(a[lane]));
        }
        for (index, value) in rows.into_iter().enumerate().take(W) {
            set_row(out, index, value);
        }
    }
}

/// Only ever between arrays of one length, which the compiler cannot be told.
#[inline(always)]
fn resized<const FROM: usize, const TO: usize>(numbers: [f32; FROM]) -> [f32; TO] {
    from_fn(|index| numbers.get(index).copied().unwrap_or(0.0))
}

/// A cubic whose time is a cubic too, as Bézier handles make it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bezier<const W: usize> {
    warp: GentleWarp<f32>,
    cubic: Cubic<W, 0>,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct FourBeziers<const W: usize> {
    warps: [[f32; 4]; 3],
    cubics: <Cubic<W, 0> as Shape>::Four,
}

impl<const W: usize> Terms<W> for Bezier<W> {
    fn held(value: [f32; W]) -> Self {
        Self { warp: GentleWarp::NONE, cubic: Cubic::held(value) }
    }

    fn of(segment: &Segment<[f32; W]>) -> Option<Self> {
        let warp = match &segment.detail {
            None => GentleWarp::NONE,
            Some(detail) => detail.gentle_warp?,
        };
        matches!(segment.form, Form::Line | Form::Cubic).then(|| Self { warp, cubic: Cubic::new(segment) })
    }
}

impl<const W: usize> Shape for Bezier<W> {
    type Value = [f32; W];
    type Four = FourBeziers<W>;
    const NO_VALUE: Self::Value = [0.0; W];
    const NO_FOUR: Self::Four = FourBeziers { warps: [[1.0; 4], [0.0; 4], [0.0; 4]], cubics: Cubic::<W, 0>::NO_FOUR };
    const IS_WARPED: bool = true;

    #[inline]
    fn at(&self, u: f32, _: bool) -> [f32; W] {
        self.cubic.at(self.warp.solve(u), false)
    }

    #[inline(always)]
    fn store(&self, four: &mut Self::Four, lane: usize) {
        for (lanes, term) in four.warps.iter_mut().zip(self.warp.0) {
            lanes[lane] = term;
        }
        self.cubic.store(&mut four.cubics, lane);
    }

    #[inline(always)]
    fn peek(four: &Self::Four, lane: usize) -> f32 {
        four.warps[0][lane] + four.cubics[0][lane][0] + four.cubics[5][lane][0]
    }

    #[inline(always)]
    fn unwarp<'a>(fours: impl Iterator<Item = &'a Self::Four> + Clone, progress: &mut [f32x4]) {
        let mut goals = [f32x4::ZERO; STRETCH];
        goals[..progress.len()].copy_from_slice(progress);
        for _ in 0..GentleWarp::<f32>::STEPS {
            for ((guess, goal), four) in progress.iter_mut().zip(&goals).zip(fours.clone()) {
                let [a, b, c] = four.warps;
                *guess = GentleWarp([a.into(), b.into(), c.into()]).improve(*guess, *goal);
            }
        }
    }

    #[inline(always)]
    fn four_at(four: &Self::Four, u: f32x4, _: bool, out: &mut [[f32; W]; 4]) {
        Cubic::<W, 0>::four_at(&four.cubics, u, false, out);
    }
}
