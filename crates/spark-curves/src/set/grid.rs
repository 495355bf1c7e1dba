//! Curves that are baked at the same times, as exporters write them.
//!
//! All their segments change at once and often, so copying them into a cursor would cost more than sampling them. They
//! lie in rows instead, one for each key time, and are sampled from there.

use super::gather::Records;
use super::record::EasedRecord;
use super::shape::Line;
use crate::quaternion::sin_cos;
use crate::time::Time;
use crate::track::progress;
use alloc::vec::Vec;
use core::array::from_fn;
use wide::f32x4;

/// A grid pays once it has this many curves, with this many keys, at most this far apart on average.
const MIN_CURVES: usize = 8;
const MIN_KEYS: usize = 8;
const MAX_SPACING: f64 = Time::TICKS_PER_SECOND as f64 / 16.0;

#[derive(Clone, Debug)]
struct Grid<const W: usize, const A: usize> {
    /// The lane of each column.
    lanes: Vec<u32>,
    /// The start and reciprocal length of each row.
    rows: Vec<(f64, f32)>,
    values: Vec<[f32; W]>,
    /// Only for rotations. A line leads to its value in the next row.
    towards: Vec<[f32; W]>,
    angles: Vec<f32>,
}

/// A curve's first record and the others, each with its easing.
#[derive(Clone, Copy)]
struct Column<'a, const W: usize, const A: usize> {
    first: &'a EasedRecord<Line<W, A>>,
    rest: &'a [EasedRecord<Line<W, A>>],
}

impl<const W: usize, const A: usize> Column<'_, W, A> {
    fn all(&self) -> impl Iterator<Item = &EasedRecord<Line<W, A>>> {
        [self.first].into_iter().chain(self.rest)
    }

    fn times(&self) -> impl Iterator<Item = i64> {
        self.all().map(|(record, _)| record.start as i64)
    }

    /// Whether the keys are dense and without easing, and rows can express every segment.
    fn is_baked(&self) -> bool {
        let (first, count) = (self.first.0, self.rest.len());
        count + 1 >= MIN_KEYS
            && self.rest[count - 1].0.start - first.start <= MAX_SPACING * count as f64
            && self.all().zip(self.rest).all(|(&(record, easing), &(next, _))| {
                let (from, toward, to) = (record.shape.from, record.shape.toward, next.shape.from);
                easing == 0 && record.reciprocal > 0.0 && (A > 0 || toward == from_fn(|i| to[i] - from[i]))
            })
    }
}

impl<const W: usize, const A: usize> Grid<W, A> {
    /// Takes baked columns, at least one, that have the same times.
    fn new(columns: &[Column<'_, W, A>]) -> Self {
        let rows: Vec<_> = columns[0].all().map(|(record, _)| (record.start, record.reciprocal)).collect();
        let cells = rows.len() * columns.len();
        let (mut values, mut towards, mut angles) =
            (Vec::with_capacity(cells), Vec::with_capacity(cells * A), Vec::with_capacity(cells * A));
        for row in 0..rows.len() {
            for column in columns {
                let (record, _) = row.checked_sub(1).map_or(*column.first, |index| column.rest[index]);
                values.push(record.shape.from);
                towards.extend([record.shape.toward; A]);
                angles.extend(record.shape.angle);
            }
        }
        Self { lanes: columns.iter().map(|column| column.first.0.lane).collect(), rows, values, towards, angles }
    }

    /// The row at a time, and the progress along it.
    fn row(&self, time: f64) -> (usize, f32) {
        let row = self.rows[1..].partition_point(|&(start, _)| start <= time);
        let (start, reciprocal) = self.rows[row];
        (row, progress((time - start) as f32, reciprocal).max(0.0))
    }

    /// The index of the first cell in a row, and in the row that it leads to.
    fn cells(&self, row: usize) -> (usize, usize) {
        (row * self.lanes.len(), (row + 1).min(self.rows.len() - 1) * self.lanes.len())
    }

    #[inline(always)]
    fn line(from: [f32; W], to: [f32; W], u: f32) -> [f32; W] {
        from_fn(|i| from[i] + (to[i] - from[i]) * u)
    }

    #[inline(always)]
    fn arc(from: [f32; W], toward: [f32; W], (sin, cos): (f32, f32)) -> [f32; W] {
        from_fn(|i| from[i] * cos + toward[i] * sin)
    }

    fn sample_one(&self, column: usize, time: f64) -> [f32; W] {
        let (row, u) = self.row(time);
        let (here, next) = self.cells(row);
        let from = self.values[here + column];
        match A {
            0 => Self::line(from, self.values[next + column], u),
            _ => Self::arc(from, self.towards[here + column], sin_cos(self.angles[here + column] * u)),
        }
    }

    /// Writes the lanes that `out` has room for.
    #[inline(never)]
    fn sample(&self, time: f64, out: &mut [[f32; W]]) {
        let (row, u) = self.row(time);
        let (here, next) = self.cells(row);
        let mut write = |lane: u32, value| {
            if let Some(out) = out.get_mut(lane as usize) {
                *out = value;
            }
        };
        if A == 0 {
            for (&lane, (&from, &to)) in self.lanes.iter().zip(self.values[here..].iter().zip(&self.values[next..])) {
                write(lane, Self::line(from, to, u));
            }
            return;
        }
        let (values, towards, angles) = (&self.values[here..], &self.towards[here..], &self.angles[here..]);
        let (fours, rest) = self.lanes.as_chunks::<4>();
        let arcs = values.as_chunks::<4>().0.iter().zip(towards.as_chunks::<4>().0).zip(angles.as_chunks::<4>().0);
        for (lanes, ((from, toward), &angles)) in fours.iter().zip(arcs) {
            let (sin, cos) = sin_cos(f32x4::from_array(angles) * f32x4::splat(u));
            for i in 0..4 {
                write(lanes[i], Self::arc(from[i], toward[i], (sin.to_array()[i], cos.to_array()[i])));
            }
        }
        for (&lane, i) in rest.iter().zip(4 * fours.len()..) {
            write(lane, Self::arc(values[i], towards[i], sin_cos(angles[i] * u)));
        }
    }
}

/// All the grids of a group.
#[derive(Clone, Debug)]
pub(super) struct Grids<const W: usize, const A: usize> {
    grids: Vec<Grid<W, A>>,
    /// The lane, grid and column of every curve, by lane.
    columns: Vec<[u32; 3]>,
}

impl<const W: usize, const A: usize> Grids<W, A> {
    /// Moves each large family of curves that are baked at the same times into a grid.
    pub(super) fn take_from(records: &mut Records<Line<W, A>>) -> Self {
        let Records { firsts, rest } = records;
        let mut own = Self { grids: Vec::new(), columns: Vec::new() };
        if firsts.len() < MIN_CURVES {
            return own;
        }
        let curves = rest.chunk_by(|(a, _), (b, _)| a.lane == b.lane);
        let first_of = |lane: u32| &firsts[firsts.partition_point(|(first, _)| first.lane < lane)];
        let columns = curves.map(|rest| Column { first: first_of(rest[0].0.lane), rest });
        let mut baked: Vec<_> = columns.filter(Column::is_baked).collect();
        baked.sort_by(|a, b| a.times().cmp(b.times()));
        let families = baked.chunk_by(|a, b| a.times().eq(b.times()));
        own.grids = families.filter(|family| family.len() >= MIN_CURVES).map(Grid::new).collect();
        for (grid, index) in own.grids.iter().zip(0..) {
            own.columns.extend(grid.lanes.iter().zip(0..).map(|(&lane, column)| [lane, index, column]));
        }
        own.columns.sort_unstable();
        own.columns.shrink_to_fit();
        for list in [firsts, rest] {
            list.retain(|(record, _)| own.find(record.lane as usize).is_none());
        }
        own
    }

    fn find(&self, lane: usize) -> Option<[u32; 3]> {
        Some(self.columns[self.columns.binary_search_by_key(&lane, |&[lane, ..]| lane as usize).ok()?])
    }

    #[inline]
    pub(super) fn sample(&self, time: f64, out: &mut [[f32; W]]) {
        for grid in &self.grids {
            grid.sample(time, out);
        }
    }

    pub(super) fn sample_one(&self, lane: usize, time: f64) -> Option<[f32; W]> {
        let [_, grid, column] = self.find(lane)?;
        Some(self.grids[grid as usize].sample_one(column as usize, time))
    }
}
