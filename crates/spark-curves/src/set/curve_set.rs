//! `CurveSet` and its cursor.

use super::bank::stream_time;
use super::colors::{ColorPlaces, Colors};
use super::group::{Group, Place};
use super::record::sample_in_turn;
use crate::color::Color;
use crate::easing::SharedTable;
use crate::time::Time;
use alloc::{boxed::Box, sync::Arc};
use core::fmt;

/// Many curves, sampled together far faster than one by one, with the same bits as each alone.
///
/// A set never changes, and its clones share their data. Each player keeps a [`SetCursor`] of its own. Curves of every
/// interpolation are sampled four at a time, if they hold at their ends or repeat at the same times as others.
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
    /// Whether those three are all [tiny](Group::is_tiny), as for one entity.
    pub(super) is_tiny: bool,
    pub(super) colors: Option<Box<Colors>>,
    /// The easings that the streams name.
    pub(super) tables: Box<[SharedTable]>,
}

/// One player's place in a [`CurveSet`]. It changes how fast sampling is, never what it gives.
#[derive(Clone)]
pub struct SetCursor {
    identity: Arc<()>,
    numbers: Place<1, 0>,
    vectors: Place<3, 0>,
    rotations: Place<4, 1>,
    colors: Option<Box<ColorPlaces>>,
}

impl CurveSet {
    /// The number of curves of numbers, of vectors and of rotations.
    #[inline]
    pub fn counts(&self) -> [usize; 3] {
        [self.groups.numbers.count, self.groups.vectors.count, self.groups.rotations.count]
    }

    /// The number of curves of colours.
    #[inline]
    pub fn color_count(&self) -> usize {
        self.groups.colors.as_ref().map_or(0, |colors| colors.count)
    }

    /// A new cursor, of at most about 50 bytes for a curve of linear keys, and 200 for any other.
    pub fn cursor(&self) -> SetCursor {
        let Groups { numbers, vectors, rotations, colors, .. } = &*self.groups;
        SetCursor {
            identity: self.identity.clone(),
            numbers: numbers.place(),
            vectors: vectors.place(),
            rotations: rotations.place(),
            colors: colors.as_ref().map(|colors| Box::new(colors.places())),
        }
    }

    /// Writes the value of every curve but the colours at `time`, at its index within its kind. Any time may follow any other.
    ///
    /// A short slice gets what fits, and the rest of a long one is left alone. Nothing is allocated, unless the cursor
    /// is of another set: then it is replaced by a new one.
    #[inline(always)]
    pub fn sample(
        &self,
        cursor: &mut SetCursor,
        time: Time,
        numbers: &mut [f32],
        vectors: &mut [[f32; 3]],
        rotations: &mut [[f32; 4]],
    ) {
        self.adopt(cursor);
        let groups = &*self.groups;
        if !groups.is_tiny {
            return self.sample_many(cursor, time, numbers, vectors, rotations);
        }
        let time = stream_time(time.ticks());
        // A rotation takes longest, so it goes first and the rest overlaps it.
        groups.rotations.sample_tiny(&mut cursor.rotations, &groups.tables, time, rotations);
        groups.numbers.sample_tiny(&mut cursor.numbers, &groups.tables, time, numbers.as_chunks_mut().0);
        groups.vectors.sample_tiny(&mut cursor.vectors, &groups.tables, time, vectors);
    }

    #[inline(never)]
    fn sample_many(
        &self,
        cursor: &mut SetCursor,
        time: Time,
        numbers: &mut [f32],
        vectors: &mut [[f32; 3]],
        rotations: &mut [[f32; 4]],
    ) {
        let groups = &*self.groups;

        groups.numbers.sample(&mut cursor.numbers, &groups.tables, time, 0, numbers.as_chunks_mut().0);
        let arcs = groups.rotations.plain_blocks(&mut cursor.rotations, time);
        let mut done = 0;
        if !arcs.is_empty() {
            let lines = groups.vectors.plain_blocks(&mut cursor.vectors, time);
            done = sample_in_turn(lines, arcs, stream_time(time.ticks()), vectors, rotations);
        }
        groups.vectors.sample(&mut cursor.vectors, &groups.tables, time, 2 * done, vectors);
        groups.rotations.sample(&mut cursor.rotations, &groups.tables, time, done, rotations);
    }

    /// The same as [`sample`](Self::sample), for the curves of colours.
    pub fn sample_colors(&self, cursor: &mut SetCursor, time: Time, colors: &mut [Color]) {
        self.adopt(cursor);
        if let (Some(own), Some(places)) = (&self.groups.colors, &mut cursor.colors) {
            own.sample(places, &self.groups.tables, time, colors);
        }
    }

    #[inline(always)]
    fn adopt(&self, cursor: &mut SetCursor) {
        if !Arc::ptr_eq(&cursor.identity, &self.identity) {
            self.reset(cursor);
        }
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

    /// The value of one curve of colours, or `None` if there is no such curve.
    pub fn color(&self, index: usize, time: Time) -> Option<Color> {
        self.groups.colors.as_ref()?.sample_one(index, &self.groups.tables, time)
    }
}

/// Whether a set is so small that its cursors own no memory.
pub fn is_tiny(set: &CurveSet) -> bool {
    set.groups.is_tiny && set.groups.colors.is_none()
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
