//! `CurveSet` and its cursor.

use super::block::sample_in_turn;
use super::group::{Group, Place, stream_time};
use crate::easing::Table;
use crate::time::Time;
use alloc::{sync::Arc, vec::Vec};
use core::fmt;

/// Many curves, sampled together far faster than one by one, with the same bits as each alone.
///
/// A set never changes, and its clones share their data. Each player keeps a [`SetCursor`] of its own. Curves of step
/// and linear keys that hold at both ends, with any easing but `steps()` and `linear()`, are sampled four at a time;
/// the rest one by one, from a copy of their current segment. Those baked at the same times are stored together.
///
/// ```
/// use spark_curves::{Curve, CurveSet, Time};
///
/// let mut builder = CurveSet::builder();
/// let door = builder.push_vector(&Curve::new([(0.0, [0.0; 3]), (2.0, [4.0, 0.0, 0.0])])?);
/// let set = builder.build();
///
/// let (mut cursor, mut vectors) = (set.cursor(), [[0.0; 3]]);
/// set.sample(&mut cursor, Time::from_secs(1), &mut [], &mut vectors, &mut []);
/// assert_eq!(vectors[door], [2.0, 0.0, 0.0]);
/// # Ok::<(), spark_curves::Error>(())
/// ```
#[derive(Clone)]
pub struct CurveSet {
    pub(super) groups: Arc<Groups>,
    /// Cursors hold this to know their set by, without keeping its data alive.
    pub(super) identity: Arc<()>,
}

pub(super) struct Groups {
    pub(super) numbers: Group<1, 0>,
    pub(super) vectors: Group<3, 0>,
    pub(super) rotations: Group<4, 1>,
    /// The easings that the streams name.
    pub(super) tables: Vec<Table>,
}

/// One player's place in a [`CurveSet`]. It changes how fast sampling is, never what it gives.
#[derive(Clone)]
pub struct SetCursor {
    identity: Arc<()>,
    numbers: Place<1, 0>,
    vectors: Place<3, 0>,
    rotations: Place<4, 1>,
}

impl CurveSet {
    /// The number of curves of numbers, of vectors and of rotations.
    #[inline]
    pub fn counts(&self) -> [usize; 3] {
        [self.groups.numbers.stream.lanes, self.groups.vectors.stream.lanes, self.groups.rotations.stream.lanes]
    }

    /// A new cursor, of about 50 bytes at most for a curve that is sampled four at a time, and 200 for any other.
    pub fn cursor(&self) -> SetCursor {
        let Groups { numbers, vectors, rotations, .. } = &*self.groups;
        SetCursor {
            identity: self.identity.clone(),
            numbers: numbers.place(),
            vectors: vectors.place(),
            rotations: rotations.place(),
        }
    }

    /// Writes the value of every curve at `time`, at its index within its kind. Any time may follow any other.
    ///
    /// A short slice gets what fits, and the rest of a long one is left alone. Nothing is allocated, unless the cursor
    /// is of another set: then it is replaced by a new one.
    pub fn sample(
        &self,
        cursor: &mut SetCursor,
        time: Time,
        numbers: &mut [f32],
        vectors: &mut [[f32; 3]],
        rotations: &mut [[f32; 4]],
    ) {
        if !Arc::ptr_eq(&cursor.identity, &self.identity) {
            self.reset(cursor);
        }
        let groups = &*self.groups;
        groups.numbers.seek(&mut cursor.numbers, time);
        groups.numbers.sample(&mut cursor.numbers, &groups.tables, time, 0, numbers.as_chunks_mut().0);
        let (lines, arcs) =
            (groups.vectors.seek(&mut cursor.vectors, time), groups.rotations.seek(&mut cursor.rotations, time));
        let done = if arcs.is_empty() { 0 } else { sample_in_turn(lines, arcs, stream_time(time), vectors, rotations) };
        groups.vectors.sample(&mut cursor.vectors, &groups.tables, time, 2 * done, vectors);
        groups.rotations.sample(&mut cursor.rotations, &groups.tables, time, done, rotations);
    }

    #[cold]
    fn reset(&self, cursor: &mut SetCursor) {
        *cursor = self.cursor();
    }

    /// The value of one curve of numbers, or `None` if there is no such curve.
    pub fn number(&self, index: usize, time: Time) -> Option<f32> {
        self.groups.numbers.sample_one(index, &self.groups.tables, time).map(|[value]| value)
    }

    /// The value of one curve of vectors, or `None` if there is no such curve.
    pub fn vector(&self, index: usize, time: Time) -> Option<[f32; 3]> {
        self.groups.vectors.sample_one(index, &self.groups.tables, time)
    }

    /// The value of one curve of rotations, as `[x, y, z, w]`, or `None` if there is no such curve.
    pub fn rotation(&self, index: usize, time: Time) -> Option<[f32; 4]> {
        self.groups.rotations.sample_one(index, &self.groups.tables, time)
    }
}

impl fmt::Debug for CurveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CurveSet").field("counts", &self.counts()).finish_non_exhaustive()
    }
}

impl fmt::Debug for SetCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SetCursor").finish_non_exhaustive()
    }
}
