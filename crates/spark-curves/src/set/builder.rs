//! Gathering curves into a set.

use super::block::Record;
use super::curve_set::{CurveSet, Groups};
use super::grid::{Column, Grid, MIN_CURVES};
use super::group::{Group, REACH};
use super::stream::Stream;
use crate::easing::{Easing, Table};
use crate::track::{Form, Segment, Track};
use crate::{curve::Curve, modes::Extend, rotation::Rotation};
use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

/// Gathers the curves of a [`CurveSet`]. Each `push` returns the curve's index within its kind, counting from 0.
#[derive(Clone, Debug, Default)]
pub struct CurveSetBuilder {
    numbers: Gathered<1, 0>,
    vectors: Gathered<3, 0>,
    rotations: Gathered<4, 1>,
    easings: Easings,
}

#[derive(Clone, Debug, Default)]
struct Gathered<const W: usize, const A: usize> {
    firsts: Vec<(Record<W, A>, u16)>,
    rest: Vec<(Record<W, A>, u16)>,
    others: Vec<(usize, Track<[f32; W]>)>,
}

/// One of each distinct easing that has a table.
#[derive(Clone, Debug, Default)]
struct Easings {
    /// With its index in the streams' tables, once a stream uses it.
    known: BTreeMap<[u32; 5], (Easing, Option<u16>)>,
    tables: Vec<Table>,
}

impl Easings {
    /// The index of an easing's table, unless it has none or the indices have run out.
    fn index(&mut self, easing: &Easing) -> Option<u16> {
        let table = easing.table()?;
        let (_, index) = self.known.entry(table.identity()).or_insert_with(|| (easing.clone(), None));
        if index.is_none() {
            if self.tables.is_empty() {
                self.tables.push(Table::IDENTITY);
            }
            *index = Some(self.tables.len().try_into().ok()?);
            self.tables.push(table.clone());
        }
        *index
    }

    /// Makes an easing share the table of the first that equals it.
    fn share(&mut self, easing: &mut Easing) {
        if let Some(identity) = easing.table().map(Table::identity) {
            *easing = self.known.entry(identity).or_insert_with(|| (easing.clone(), None)).0.clone();
        }
    }
}

impl<const W: usize, const A: usize> Gathered<W, A> {
    fn push(&mut self, track: &Track<[f32; W]>, easings: &mut Easings) -> usize {
        let (lane, before) = (self.firsts.len(), self.rest.len());
        let first = self.stream(track, lane as u32, easings).unwrap_or_else(|| {
            self.rest.truncate(before);
            let mut track = track.clone();
            for detail in track.segments.iter_mut().filter_map(|segment| segment.detail.as_mut()) {
                easings.share(&mut detail.easing);
            }
            self.others.push((lane, track));
            (Record::constant(0.0, lane as u32, [0.0; W]), 0)
        });
        self.firsts.push(first);
        lane
    }

    /// Adds all of a curve's records but the first, which it returns; or gives up part-way.
    fn stream(&mut self, track: &Track<[f32; W]>, lane: u32, easings: &mut Easings) -> Option<(Record<W, A>, u16)> {
        let Track { segments, first, last, .. } = track;
        let fits = [first, last].iter().all(|end| end.extend == Extend::Hold && end.time.unsigned_abs() < REACH as u64);
        if !fits || self.rest.len() + segments.len() >= i32::MAX as usize {
            return None;
        }
        let records = segments.iter().map(|segment| Self::record(segment, lane, easings));
        let mut records = records.chain([Some((Record::constant(last.time as f64, lane, last.value), 0))]).peekable();
        // A record has its first value before it starts, so only a cut on the first key needs one more.
        let opening = records.next_if(|record| record.is_some_and(|(record, _)| { record.from } == first.value));
        for record in records {
            self.rest.push(record?);
        }
        opening.unwrap_or(Some((Record::constant(0.0, lane, first.value), 0)))
    }

    fn record(segment: &Segment<[f32; W]>, lane: u32, easings: &mut Easings) -> Option<(Record<W, A>, u16)> {
        let easing = match (segment.form, &segment.detail) {
            (Form::Line | Form::Arc, None) => 0,
            (Form::Line | Form::Arc, Some(detail)) if detail.scale.is_none() => easings.index(&detail.easing)?,
            _ => return None,
        };
        let Segment { start, reciprocal, terms: [from, toward, ..], .. } = *segment;
        Some((Record { start: start as f64, reciprocal, lane, from, toward, angle: [segment.angle(); A] }, easing))
    }

    /// A grid for each large family of curves that are baked at the same times.
    fn grids(&self) -> Vec<Grid<W, A>> {
        let lanes = self.rest.chunk_by(|(a, _), (b, _)| a.lane == b.lane);
        let columns = lanes.map(|rest| Column { first: &self.firsts[rest[0].0.lane as usize], rest });
        let mut baked: Vec<_> = columns.filter(Column::is_baked).collect();
        baked.sort_by(|a, b| a.times().cmp(b.times()));
        let families = baked.chunk_by(|a, b| a.times().eq(b.times()));
        families.filter(|family| family.len() >= MIN_CURVES).map(Grid::new).collect()
    }

    fn build(mut self) -> Group<W, A> {
        let grids = self.grids();
        let mut columns = Vec::with_capacity(grids.iter().map(|grid| grid.lanes.len()).sum());
        let mut streamed = alloc::vec![true; self.firsts.len()];
        for (grid, index) in grids.iter().zip(0..) {
            for (&lane, column) in grid.lanes.iter().zip(0..) {
                columns.push([lane, index, column]);
                streamed[lane as usize] = false;
            }
        }
        columns.sort_unstable();
        self.rest.retain(|(record, _)| streamed[record.lane as usize]);
        self.others.shrink_to_fit();
        Group { stream: Stream::new(self.firsts, self.rest), grids, columns, others: self.others }
    }
}

impl CurveSet {
    /// An empty builder.
    pub fn builder() -> CurveSetBuilder {
        CurveSetBuilder::default()
    }
}

impl Default for CurveSet {
    /// A set of no curves.
    fn default() -> Self {
        Self::builder().build()
    }
}

impl CurveSetBuilder {
    /// Adds a curve of numbers.
    pub fn push_number(&mut self, curve: &Curve<f32>) -> usize {
        self.numbers.push(&curve.track, &mut self.easings)
    }

    /// Adds a curve of vectors.
    pub fn push_vector(&mut self, curve: &Curve<[f32; 3]>) -> usize {
        self.vectors.push(&curve.track, &mut self.easings)
    }

    /// Adds a curve of rotations.
    pub fn push_rotation(&mut self, curve: &Curve<Rotation>) -> usize {
        self.rotations.push(&curve.track, &mut self.easings)
    }

    /// The set. Takes O(n log n) in the number of keys.
    pub fn build(self) -> CurveSet {
        let mut tables = self.easings.tables;
        tables.shrink_to_fit();
        let (numbers, vectors, rotations) = (self.numbers.build(), self.vectors.build(), self.rotations.build());
        CurveSet { groups: Arc::new(Groups { numbers, vectors, rotations, tables }), identity: Arc::new(()) }
    }
}
