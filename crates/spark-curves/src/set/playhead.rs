//! One player's place in a stream.

use super::block::{Block, Record, ease};
use super::stream::Stream;
use crate::easing::Table;
use alloc::{boxed::Box, vec};
use wide::f32x4;

/// So many blocks are unlikely to stay in the cache, and are fetched this many records before they are written.
const LARGE: usize = 1024;
const LOOKAHEAD: usize = 12;
/// How many blocks are eased in one go.
const STRETCH: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Playhead<const W: usize, const A: usize> {
    blocks: Box<[Block<W, A>]>,
    /// The easings of each block; empty if the stream has none.
    easings: Box<[[u16; 4]]>,
    /// The records of the lanes that fill no block, so a small set needs no heap.
    spare: [u32; 3],
    position: u32,
}

/// The parts of a playhead that change, borrowed apart so that they stay in registers.
struct Lanes<'a, const W: usize, const A: usize> {
    blocks: &'a mut [Block<W, A>],
    easings: &'a mut [[u16; 4]],
    spare: &'a mut [u32; 3],
}

impl<const W: usize, const A: usize> Lanes<'_, W, A> {
    #[inline(always)]
    fn load(&mut self, index: usize, record: &Record<W, A>, easings: &[u16]) {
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

impl<const W: usize, const A: usize> Playhead<W, A> {
    pub(super) fn new(stream: &Stream<W, A>) -> Self {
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
    fn lanes(&mut self) -> Lanes<'_, W, A> {
        Lanes { blocks: &mut self.blocks, easings: &mut self.easings, spare: &mut self.spare }
    }

    fn restore(&mut self, stream: &Stream<W, A>, checkpoint: usize) {
        let (position, current) = stream.checkpoint(checkpoint);
        let (mut lanes, records, easings) = (self.lanes(), &stream.records[..], &stream.easings[..]);
        for &index in current {
            lanes.load(index as usize, &records[index as usize], easings);
        }
        self.position = position as u32;
    }

    /// Brings every lane to its record at `time`.
    #[inline]
    pub(super) fn seek(&mut self, stream: &Stream<W, A>, time: f64) {
        let position = self.position as usize;
        if stream.records.get(position).is_some_and(|next| next.start <= time) {
            self.forwards(stream, time);
        } else if position > stream.lanes && stream.records[position - 1].start > time {
            self.backwards(stream, time);
        }
    }

    /// The number of records that it costs as much to pass as to start from a checkpoint.
    fn far(stream: &Stream<W, A>) -> usize {
        2 * stream.lanes + 8
    }

    #[inline(never)]
    fn forwards(&mut self, stream: &Stream<W, A>, time: f64) {
        if stream.records.get(self.position as usize + Self::far(stream)).is_some_and(|far| far.start <= time) {
            self.restore(stream, stream.checkpoint_before(time));
        }
        let mut position = self.position as usize;
        let (mut lanes, easings) = (self.lanes(), &stream.easings[..]);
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
    fn backwards(&mut self, stream: &Stream<W, A>, time: f64) {
        let mut position = self.position as usize;
        let (records, previous, easings) = (&stream.records[..], &stream.previous[..], &stream.easings[..]);
        if position > stream.lanes + Self::far(stream) && records[position - Self::far(stream)].start > time {
            self.restore(stream, stream.checkpoint_before(time));
            return self.forwards(stream, time);
        }
        let mut lanes = self.lanes();
        while position > stream.lanes && records[position - 1].start > time {
            position -= 1;
            let index = previous[position] as usize;
            lanes.load(index, &records[index], easings);
        }
        self.position = position as u32;
    }

    /// The blocks, unless some may have an easing.
    #[inline]
    pub(super) fn plain_blocks(&self) -> &[Block<W, A>] {
        if self.easings.is_empty() { &self.blocks } else { &[] }
    }

    /// Writes as many lanes as `out` has room for, except those of the plain blocks that are `done`. The playhead must
    /// be at `time`.
    #[inline]
    pub(super) fn sample(&self, stream: &Stream<W, A>, tables: &[Table], time: f64, done: usize, out: &mut [[f32; W]]) {
        let (blocked, spare) = out.split_at_mut(out.len().min(4 * self.blocks.len()));
        if blocked.len() > 4 * done {
            self.sample_blocks(tables, time, done, blocked);
        }
        for (out, &record) in spare.iter_mut().zip(&self.spare[..stream.lanes % 4]) {
            *out = stream.sample(record as usize, time, tables);
        }
    }

    #[inline(never)]
    fn sample_blocks(&self, tables: &[Table], time: f64, done: usize, out: &mut [[f32; W]]) {
        let (fours, rest) = out.as_chunks_mut::<4>();
        let tables_of = |easings: &[u16; 4]| {
            let table = |lane: usize| &tables[usize::from(easings[lane])];
            [table(0), table(1), table(2), table(3)]
        };
        if self.easings.is_empty() {
            for (block, out) in self.blocks[done..].iter().zip(&mut fours[done..]) {
                block.sample(time, None, out);
            }
        } else {
            // Three short loops overlap far better than one long chain of steps that wait for each other.
            let mut progress = [f32x4::ZERO; STRETCH];
            let stretches = self.blocks.chunks(STRETCH).zip(self.easings.chunks(STRETCH));
            for ((blocks, easings), out) in stretches.zip(fours.chunks_mut(STRETCH)) {
                progress.iter_mut().zip(blocks).for_each(|(u, block)| *u = block.progress(time));
                for (u, easings) in progress.iter_mut().zip(easings).filter(|(_, easings)| **easings != [0; 4]) {
                    *u = ease(tables_of(easings), *u);
                }
                blocks.iter().zip(&progress).zip(out).for_each(|((block, u), out)| block.at(*u, true, out));
            }
        }
        if !rest.is_empty() {
            let mut four = [[0.0; W]; 4];
            self.blocks[fours.len()].sample(time, self.easings.get(fours.len()).map(tables_of), &mut four);
            rest.copy_from_slice(&four[..rest.len()]);
        }
    }
}
