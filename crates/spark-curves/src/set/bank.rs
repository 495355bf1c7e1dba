//! Curves of one shape that repeat at the same times.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::playhead::Playhead;
use super::record::{Block, EasedRecord};
use super::shape::{STRETCH, Shape};
use super::stream::Stream;
use crate::easing::SharedTable;
use crate::time::Time;
use crate::track::Laps;

/// Keys nearer to zero than this, and times clamped to it, have differences that an `f64` holds exactly: 73 days.
pub(super) const REACH: i64 = 1 << 52;

#[inline]
pub(super) fn stream_time(ticks: i64) -> f64 {
    ticks.clamp(-REACH, REACH) as f64
}

#[derive(Clone, Debug)]
pub(super) struct Bank<S: Shape> {
    pub(super) stream: Stream<S>,
    /// `None` if its curves hold at both ends.
    laps: Option<Box<Laps>>,
    outputs: Outputs,
}

/// The index that each of a bank's curves has among all those of its kind.
#[derive(Clone, Debug)]
enum Outputs {
    /// The first's. The others follow it.
    From(usize),
    /// In rising order.
    Each(Box<[u32]>),
}

impl<S: Shape> Bank<S> {
    /// Takes each curve's first record, and then the rest curve by curve. Their lanes are their outputs, in rising order.
    pub(super) fn new(mut firsts: Vec<EasedRecord<S>>, mut rest: Vec<EasedRecord<S>>, laps: Option<Laps>) -> Self {
        let output = |(record, _): &EasedRecord<S>| record.lane;
        let first = firsts.first().map_or(0, output);
        let is_run = firsts.last().is_none_or(|last| (output(last) - first) as usize + 1 == firsts.len());
        let outputs =
            if is_run { Outputs::From(first as usize) } else { Outputs::Each(firsts.iter().map(output).collect()) };
        let mut later = rest.iter_mut().map(|(record, _)| record).peekable();
        for ((first, _), lane) in firsts.iter_mut().zip(0..) {
            while let Some(record) = later.next_if(|record| record.lane == first.lane) {
                record.lane = lane;
            }
            first.lane = lane;
        }
        Self { stream: Stream::new(firsts, rest), laps: laps.map(Box::new), outputs }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.stream.lanes == 0
    }

    pub(super) fn outputs(&self) -> impl Iterator<Item = usize> {
        (0..self.stream.lanes).map(|lane| match &self.outputs {
            Outputs::From(first) => first + lane,
            Outputs::Each(outputs) => outputs[lane] as usize,
        })
    }

    pub(super) fn playhead(&self) -> Playhead<S> {
        Playhead::new(&self.stream)
    }

    #[inline]
    fn local_time(&self, time: Time) -> f64 {
        stream_time(self.laps.as_ref().map_or(time.ticks(), |laps| laps.place(time.ticks()).time))
    }

    /// Brings a playhead to `time`, and gives its blocks if their values can go to the start of the output as they are.
    #[inline]
    pub(super) fn seek_plain<'a>(&self, playhead: &'a mut Playhead<S>, time: Time) -> &'a [Block<S>] {
        if !matches!(self.outputs, Outputs::From(0)) || playhead.plain_blocks().is_empty() {
            return &[];
        }
        playhead.seek(&self.stream, self.local_time(time));
        playhead.plain_blocks()
    }

    /// Samples every curve that `out` has room for, except those of the first blocks that are `done`.
    #[inline(always)]
    pub(super) fn sample(
        &self,
        playhead: &mut Playhead<S>,
        tables: &[SharedTable],
        time: Time,
        done: usize,
        out: &mut [S::Value],
    ) {
        let time = self.local_time(time);
        playhead.seek(&self.stream, time);
        match &self.outputs {
            Outputs::From(first) => {
                let own = out.get_mut(first + 4 * done..).unwrap_or_default();
                playhead.sample(&self.stream, tables, time, done, own);
            }
            Outputs::Each(outputs) => self.scatter(playhead, tables, time, outputs, out),
        }
    }

    #[inline(never)]
    fn scatter(
        &self,
        playhead: &Playhead<S>,
        tables: &[SharedTable],
        time: f64,
        outputs: &[u32],
        out: &mut [S::Value],
    ) {
        let mut values = [S::NO_VALUE; 4 * STRETCH];
        for (outputs, first_block) in outputs.chunks(values.len()).zip((0..).step_by(STRETCH)) {
            playhead.sample(&self.stream, tables, time, first_block, &mut values[..outputs.len()]);
            for (&output, value) in outputs.iter().zip(&values) {
                if let Some(out) = out.get_mut(output as usize) {
                    *out = *value;
                }
            }
        }
    }

    /// `None` if the curve is not in this bank.
    pub(super) fn sample_one(&self, output: usize, tables: &[SharedTable], time: Time) -> Option<S::Value> {
        let lane = match &self.outputs {
            Outputs::From(first) => output.checked_sub(*first).filter(|lane| *lane < self.stream.lanes)?,
            Outputs::Each(outputs) => outputs.binary_search(&output.try_into().ok()?).ok()?,
        };
        let time = self.local_time(time);
        Some(self.stream.sample(self.stream.find(lane, time), time, tables))
    }
}

/// All the banks of one shape.
#[derive(Clone, Debug)]
pub(super) struct Banks<S: Shape> {
    banks: Box<[Bank<S>]>,
    /// The output and the bank of every curve, in order. Empty unless there are several banks.
    index: Box<[(usize, usize)]>,
}

impl<S: Shape> Banks<S> {
    pub(super) fn new(banks: Vec<Bank<S>>) -> Self {
        let several = banks.iter().enumerate().filter(|_| banks.len() > 1);
        let mut index: Box<[_]> =
            several.flat_map(|(at, bank)| bank.outputs().map(move |output| (output, at))).collect();
        index.sort_unstable();
        Self { banks: banks.into(), index }
    }

    pub(super) fn playheads(&self) -> Box<[Playhead<S>]> {
        self.banks.iter().map(Bank::playhead).collect()
    }

    #[inline]
    pub(super) fn sample(
        &self,
        playheads: &mut [Playhead<S>],
        tables: &[SharedTable],
        time: Time,
        out: &mut [S::Value],
    ) {
        for (bank, playhead) in self.banks.iter().zip(playheads) {
            bank.sample(playhead, tables, time, 0, out);
        }
    }

    pub(super) fn sample_one(&self, output: usize, tables: &[SharedTable], time: Time) -> Option<S::Value> {
        let found = self.index.binary_search_by_key(&output, |(output, _)| *output);
        self.banks.get(found.map_or(0, |at| self.index[at].1))?.sample_one(output, tables, time)
    }
}
