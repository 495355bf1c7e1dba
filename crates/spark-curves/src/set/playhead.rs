//! One player's place in a stream.

use super::record::{Block, Record, ease};
use super::shape::{STRETCH, Shape};
use super::stream::Stream;
use crate::easing::SharedTable;
use alloc::{boxed::Box, vec};
use wide::f32x4;

/// So many blocks are unlikely to stay in the cache, and are fetched this many records before they are written.
const LARGE: usize = 1024;
const LOOKAHEAD: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Playhead<S: Shape> {
    blocks: Box<[Block<S>]>,
    /// The easings of each block; empty if the stream has none.
    easings: Box<[[u16; 4]]>,
    /// The records of the lanes that fill no block, so a small set needs no heap.
    spare: [u32; 3],
    position: u32,
}

/// The parts of a playhead that change, borrowed apart so that they stay in registers.
struct Blocks<'a, S: Shape> {
    blocks: &'a mut [Block<S>],
    easings: &'a mut [[u16; 4]],
    spare: &'a mut [u32; 3],
}

impl<S: Shape> Blocks<'_, S> {
    #[inline(always)]
    fn load(&mut self, index: usize, record: &Record<S>, easings: &[u16]) {
        let (block, lane) = (record.lane as usize / 4, record.lane as usize % 4);
        match self.blocks.get_mut(block) {
            Some(block) => block.load(lane, record),
            None => self.spare[lane] = index as u32,
        }
        if let Some(current) = self.easings.get_mut(block) {
            current[lane] = easings[index];
        }
    }
}

impl<S: Shape> Playhead<S> {
    pub(super) fn new(stream: &Stream<S>) -> Self {
        let blocks = stream.lanes / 4;
        let mut playhead = Self {
            blocks: vec![Block::EMPTY; blocks].into(),
            easings: vec![[0; 4]; if stream.easings.is_empty() { 0 } else { blocks }].into(),
            spare: [0; 3],
            position: 0,
        };
        if stream.lanes > 0 {
            playhead.restore(stream, 0);
        }
        playhead
    }

    #[inline(always)]
    fn parts(&mut self) -> Blocks<'_, S> {
        Blocks { blocks: &mut self.blocks, easings: &mut self.easings, spare: &mut self.spare }
    }

    fn restore(&mut self, stream: &Stream<S>, checkpoint: usize) {
        let (position, current) = stream.checkpoint(checkpoint);
        let (mut lanes, records, easings) = (self.parts(), &stream.records[..], &stream.easings[..]);
        for &index in current {
            lanes.load(index as usize, &records[index as usize], easings);
        }
        self.position = position as u32;
    }

    /// Brings every lane to its record at `time`.
    #[inline(always)]
    pub(super) fn seek(&mut self, stream: &Stream<S>, time: f64) {
        let position = self.position as usize;
        if stream.records.get(position).is_some_and(|next| next.start <= time) {
            self.forwards(stream, time);
        } else if position > stream.lanes && stream.records[position - 1].start > time {
            self.backwards(stream, time);
        }
    }

    /// The number of records that it costs as much to pass as to start from a checkpoint.
    fn far(stream: &Stream<S>) -> usize {
        2 * stream.lanes + 8
    }

    #[inline(never)]
    fn forwards(&mut self, stream: &Stream<S>, time: f64) {
        if stream.records.get(self.position as usize + Self::far(stream)).is_some_and(|far| far.start <= time) {
            self.restore(stream, stream.checkpoint_before(time));
        }
        let mut position = self.position as usize;
        let (mut lanes, easings) = (self.parts(), &stream.easings[..]);
        let large = lanes.blocks.len() >= LARGE;
        for record in stream.records[position..].iter().take_while(|record| record.start <= time) {
            if large
                && let Some(later) = stream.records.get(position + LOOKAHEAD)
                && let Some(block) = lanes.blocks.get(later.lane as usize / 4)
            {
                block.prefetch(later.lane as usize % 4);
            }
            lanes.load(position, record, easings);
            position += 1;
        }
        self.position = position as u32;
    }

    #[inline(never)]
    fn backwards(&mut self, stream: &Stream<S>, time: f64) {
        let mut position = self.position as usize;
        let (records, previous, easings) = (&stream.records[..], &stream.previous[..], &stream.easings[..]);
        if position > stream.lanes + Self::far(stream) && records[position - Self::far(stream)].start > time {
            self.restore(stream, stream.checkpoint_before(time));
            return self.forwards(stream, time);
        }
        let mut lanes = self.parts();
        while position > stream.lanes && records[position - 1].start > time {
            position -= 1;
            let index = previous[position] as usize;
            lanes.load(index, &records[index], easings);
        }
        self.position = position as u32;
    }

    /// The blocks, unless some may have an easing.
    #[inline]
    pub(super) fn plain_blocks(&self) -> &[Block<S>] {
        if self.easings.is_empty() { &self.blocks } else { &[] }
    }

    /// Writes the lanes from those of `first_block` on, as many as `out` has room for. The playhead must be at `time`.
    #[inline(always)]
    pub(super) fn sample(
        &self,
        stream: &Stream<S>,
        tables: &[SharedTable],
        time: f64,
        first_block: usize,
        out: &mut [S::Value],
    ) {
        let (blocked, spare) = out.split_at_mut(out.len().min(4 * (self.blocks.len() - first_block)));
        if !blocked.is_empty() {
            self.sample_blocks(tables, time, first_block, blocked);
        }
        self.sample_spare(stream, tables, time, spare);
    }

    /// The same for the lanes that fill no block.
    #[inline(always)]
    pub(super) fn sample_spare(&self, stream: &Stream<S>, tables: &[SharedTable], time: f64, out: &mut [S::Value]) {
        for (out, &record) in out.iter_mut().zip(&self.spare[..stream.lanes % 4]) {
            *out = stream.sample(record as usize, time, tables);
        }
    }

    #[inline(never)]
    fn sample_blocks(&self, tables: &[SharedTable], time: f64, first: usize, out: &mut [S::Value]) {
        let (fours, rest) = out.as_chunks_mut::<4>();
        if self.easings.is_empty() && !S::IS_WARPED {
            for (block, out) in self.blocks[first..].iter().zip(&mut *fours) {
                block.sample(time, out);
            }
        } else {
            for (out, first) in fours.chunks_mut(STRETCH).zip((first..).step_by(STRETCH)) {
                self.sample_in_steps(tables, time, first, out);
            }
        }
        if !rest.is_empty() {
            let mut four = [[S::NO_VALUE; 4]];
            self.sample_in_steps(tables, time, first + fours.len(), &mut four);
            rest.copy_from_slice(&four[0][..rest.len()]);
        }
    }

    /// Samples at most a [`STRETCH`] of blocks, taking each step for all of them before the next.
    #[inline(never)]
    fn sample_in_steps(&self, tables: &[SharedTable], time: f64, first: usize, out: &mut [[S::Value; 4]]) {
        let blocks = &self.blocks[first..][..out.len()];
        let progress = &mut [f32x4::ZERO; STRETCH][..out.len()];
        for (u, block) in progress.iter_mut().zip(blocks) {
            *u = block.progress(time);
        }
        let easings = self.easings.get(first..).unwrap_or_default();
        for (u, easings) in progress.iter_mut().zip(easings).filter(|(_, easings)| **easings != [0; 4]) {
            let table = |lane: usize| &*tables[usize::from(easings[lane])];
            *u = ease([table(0), table(1), table(2), table(3)], *u);
        }
        S::unwarp(blocks.iter().map(|block| &block.shapes), progress);
        for ((block, u), out) in blocks.iter().zip(progress).zip(out) {
            S::four_at(&block.shapes, *u, true, out);
        }
    }
}
