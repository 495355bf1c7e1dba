//! Segments of ordinary curves, one at a time and four at a time. Both give the bits that a `Segment` gives.
//!
//! `W` is the number of components, and `A` is 1 for rotations, which have an angle, and otherwise 0.

use crate::easing::{BELOW_ONE, Table};
use crate::quaternion::{sin_cos, without_half_turns};
use crate::track::progress;
use core::array::from_fn;
use wide::f32x4;

/// A line or an arc. Before its start it has its first value.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Record<const W: usize, const A: usize> {
    /// In ticks, which an `f64` holds exactly here, and which it converts to `f32` faster than an `i64` does.
    pub(super) start: f64,
    pub(super) reciprocal: f32,
    pub(super) lane: u32,
    pub(super) from: [f32; W],
    pub(super) toward: [f32; W],
    pub(super) angle: [f32; A],
}

impl<const W: usize, const A: usize> Record<W, A> {
    pub(super) fn constant(start: f64, lane: u32, from: [f32; W]) -> Self {
        Self { start, reciprocal: 0.0, lane, from, toward: [0.0; W], angle: [0.0; A] }
    }

    #[inline]
    pub(super) fn sample(&self, time: f64, easing: Option<&Table>) -> [f32; W] {
        let (from, toward, angle) = (self.from, self.toward, self.angle);
        let u = progress((time - self.start) as f32, self.reciprocal);
        let u = if u > 0.0 { easing.map_or(u, |table| table.at(u)) } else { 0.0 };
        match angle.first() {
            None => from_fn(|i| from[i] + toward[i] * u),
            Some(angle) => {
                let (sin, cos) = sin_cos(if easing.is_some() { without_half_turns(angle * u) } else { angle * u });
                from_fn(|i| from[i] * cos + toward[i] * sin)
            }
        }
    }
}

/// On a key the progress stays 0, whatever the easing says.
#[inline(always)]
pub(super) fn ease(tables: [&Table; 4], u: f32x4) -> f32x4 {
    Table::at_four(tables, u) & u.simd_gt(f32x4::ZERO)
}

/// The current segments of four curves. Values lie in the order of the output, so nothing is transposed.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub(super) struct Block<const W: usize, const A: usize> {
    start: [f64; 4],
    reciprocal: [f32; 4],
    angle: [[f32; 4]; A],
    from: [[f32; W]; 4],
    toward: [[f32; W]; 4],
}

impl<const W: usize, const A: usize> Block<W, A> {
    pub(super) const EMPTY: Self = Self {
        start: [0.0; 4],
        reciprocal: [0.0; 4],
        angle: [[0.0; 4]; A],
        from: [[0.0; W]; 4],
        toward: [[0.0; W]; 4],
    };

    /// Reads what `load` will write: reads that miss the cache overlap better than writes do.
    #[inline(always)]
    pub(super) fn prefetch(&self, lane: usize) {
        core::hint::black_box(self.reciprocal[lane] + self.from[lane][0] + self.toward[lane][W - 1]);
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, record: &Record<W, A>) {
        self.start[lane] = record.start;
        self.reciprocal[lane] = record.reciprocal;
        self.from[lane] = record.from;
        self.toward[lane] = record.toward;
        for (angles, angle) in self.angle.iter_mut().zip(record.angle) {
            angles[lane] = angle;
        }
    }

    #[inline(always)]
    pub(super) fn progress(&self, time: f64) -> f32x4 {
        let elapsed = f32x4::from_array(self.start.map(|start| (time - start) as f32));
        (elapsed * f32x4::from_array(self.reciprocal)).fast_min(f32x4::splat(BELOW_ONE)).fast_max(f32x4::ZERO)
    }

    #[inline(always)]
    pub(super) fn sample(&self, time: f64, easings: Option<[&Table; 4]>, out: &mut [[f32; W]; 4]) {
        let u = self.progress(time);
        self.at(easings.map_or(u, |tables| ease(tables, u)), easings.is_some(), out);
    }

    /// The values at a progress, which may lie outside 0 to 1 if it is `eased`.
    #[inline(always)]
    pub(super) fn at(&self, u: f32x4, eased: bool, out: &mut [[f32; W]; 4]) {
        let weights = self.angle.first().map(|&angle| {
            let angle = f32x4::from_array(angle) * u;
            sin_cos(if eased { without_half_turns(angle) } else { angle })
        });
        let (from, toward, out) = (self.from.as_flattened(), self.toward.as_flattened(), out.as_flattened_mut());
        for row in 0..W {
            let four = |numbers: &[f32]| f32x4::from_array(from_fn(|i| numbers[4 * row + i]));
            let spread = |lanes: f32x4| f32x4::from_array(from_fn(|i| lanes.to_array()[(4 * row + i) / W]));
            let value = match weights {
                None => four(from) + four(toward) * spread(u),
                Some((sin, cos)) => four(from) * spread(cos) + four(toward) * spread(sin),
            };
            out[4 * row..][..4].copy_from_slice(value.as_array());
        }
    }
}

/// Samples two blocks of lines and then one of arcs, as transforms have them, until something runs out, and says how
/// often. Lines wait for memory and arcs for arithmetic, so together they take less time than apart.
#[inline(never)]
pub(super) fn sample_in_turn(
    lines: &[Block<3, 0>],
    arcs: &[Block<4, 1>],
    time: f64,
    vectors: &mut [[f32; 3]],
    rotations: &mut [[f32; 4]],
) -> usize {
    let lines = lines.as_chunks::<2>().0.iter().zip(vectors.as_chunks_mut().0.as_chunks_mut::<2>().0);
    let turns = lines.zip(arcs.iter().zip(rotations.as_chunks_mut().0));
    let count = turns.len();
    for ((lines, vectors), (arc, rotations)) in turns {
        lines[0].sample(time, None, &mut vectors[0]);
        lines[1].sample(time, None, &mut vectors[1]);
        arc.sample(time, None, rotations);
    }
    count
}
