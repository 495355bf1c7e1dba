//! A shape with its place in time, one at a time and four at a time.

use wide::f32x4;

use super::shape::{Line, Shape};
use crate::easing::{BELOW_ONE, Table};
use crate::lanes::from_fn;
use crate::track::progress;

/// One segment of one curve. Before its start it has its first value.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Record<S: Shape> {
    /// In ticks, which an `f64` holds exactly here, and which it converts to `f32` faster than an `i64` does.
    pub(super) start: f64,
    pub(super) reciprocal: f32,
    pub(super) lane: u32,
    pub(super) shape: S,
}

/// A record, and the index of its easing's table, where 0 is linear.
pub(super) type EasedRecord<S> = (Record<S>, u16);

impl<S: Shape> Record<S> {
    #[inline(always)]
    pub(super) fn sample(&self, time: f64, easing: Option<&Table>) -> S::Value {
        let u = progress((time - self.start) as f32, self.reciprocal);
        let u = if u > 0.0 { easing.map_or(u, |table| table.at(u)) } else { 0.0 };
        { self.shape }.at(u, easing.is_some())
    }
}

/// On a key the progress stays 0, whatever the easing says.
#[inline(always)]
pub(super) fn ease(tables: [&Table; 4], u: f32x4) -> f32x4 {
    Table::at_four(tables, u) & u.simd_gt(f32x4::ZERO)
}

/// The current segments of four curves.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub(super) struct Block<S: Shape> {
    start: [f64; 4],
    reciprocal: [f32; 4],
    pub(super) shapes: S::Four,
}

impl<S: Shape> Block<S> {
    pub(super) const EMPTY: Self = Self { start: [0.0; 4], reciprocal: [0.0; 4], shapes: S::NO_FOUR };

    /// Reads what `load` will write: reads that miss the cache overlap better than writes do.
    #[inline(always)]
    pub(super) fn prefetch(&self, lane: usize) {
        core::hint::black_box(self.reciprocal[lane] + S::peek(&self.shapes, lane));
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, record: &Record<S>) {
        self.start[lane] = record.start;
        self.reciprocal[lane] = record.reciprocal;
        { record.shape }.store(&mut self.shapes, lane);
    }

    #[inline(always)]
    pub(super) fn progress(&self, time: f64) -> f32x4 {
        let elapsed = f32x4::from_array(from_fn(|lane| (time - self.start[lane]) as f32));
        (elapsed * f32x4::from_array(self.reciprocal)).fast_min(f32x4::splat(BELOW_ONE)).fast_max(f32x4::ZERO)
    }

    /// For a block with no easing and no warp.
    #[inline(always)]
    pub(super) fn sample(&self, time: f64, out: &mut [S::Value; 4]) {
        S::four_at(&self.shapes, self.progress(time), false, out);
    }
}

/// Samples two blocks of lines and then one of arcs, as transforms have them, until something runs out, and says how
/// often. Lines wait for memory and arcs for arithmetic, so together they take less time than apart.
#[inline(never)]
pub(super) fn sample_in_turn(
    lines: &[Block<Line<3, 0>>],
    arcs: &[Block<Line<4, 1>>],
    time: f64,
    vectors: &mut [[f32; 3]],
    rotations: &mut [[f32; 4]],
) -> usize {
    let lines = lines.as_chunks::<2>().0.iter().zip(vectors.as_chunks_mut().0.as_chunks_mut::<2>().0);
    let turns = lines.zip(arcs.iter().zip(rotations.as_chunks_mut().0));
    let count = turns.len();
    for ((lines, vectors), (arc, rotations)) in turns {
        lines[0].sample(time, &mut vectors[0]);
        lines[1].sample(time, &mut vectors[1]);
        arc.sample(time, rotations);
    }
    count
}
