//! The numbers, the vectors or the rotations of a set.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::bank::{Bank, Banks, stream_time};
use super::bookmark::Bookmark;
use super::gather::{Easings, Records, gather};
use super::grid::Grids;
use super::playhead::Playhead;
use super::record::Block;
use super::shape::{Bezier, Cubic, Line, Terms};
use crate::easing::SharedTable;
use crate::time::Time;
use crate::track::Track;

#[derive(Clone, Debug)]
pub(super) struct Group<const W: usize, const A: usize> {
    pub(super) count: usize,
    /// The lines that hold at both ends. Most small sets have nothing else, so these are kept at hand.
    lines: Bank<Line<W, A>>,
    more: Option<Box<More<W, A>>>,
}

#[derive(Clone, Debug)]
struct More<const W: usize, const A: usize> {
    grids: Grids<W, A>,
    repeating_lines: Banks<Line<W, A>>,
    cubics: Banks<Cubic<W, A>>,
    /// Only numbers have any.
    beziers: Banks<Bezier<W>>,
    /// In the order of their outputs.
    others: Box<[(u32, Track<[f32; W]>)]>,
}

/// One player's place in a group.
#[derive(Clone, Debug)]
pub(super) struct Place<const W: usize, const A: usize> {
    lines: Playhead<Line<W, A>>,
    more: Option<Box<MorePlaces<W, A>>>,
}

#[derive(Clone, Debug)]
struct MorePlaces<const W: usize, const A: usize> {
    repeating_lines: Box<[Playhead<Line<W, A>>]>,
    cubics: Box<[Playhead<Cubic<W, A>>]>,
    beziers: Box<[Playhead<Bezier<W>>]>,
    others: Box<[Bookmark<W>]>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GroupBuilder<const W: usize, const A: usize> {
    lines: Records<Line<W, A>>,
    others: Vec<(u32, Track<[f32; W]>)>,
}

impl<const W: usize, const A: usize> GroupBuilder<W, A> {
    fn count(&self) -> usize {
        self.lines.firsts.len() + self.others.len()
    }

    pub(super) fn push(&mut self, track: &Track<[f32; W]>, easings: &mut Easings) -> usize {
        let output = self.count();
        let holds = track.only_holds_or_repeats() && track.laps().is_none();
        let is_taken = if holds { self.lines.push(output as u32, track, easings, |line, _| line) } else { false };
        if !is_taken {
            let mut track = track.clone();
            easings.share(&mut track);
            self.others.push((output as u32, track));
        }
        output
    }

    pub(super) fn build(mut self, easings: &mut Easings) -> Group<W, A> {
        let count = self.count();
        let grids = Grids::take_from(&mut self.lines);
        let more = (self.lines.firsts.len() < count).then(|| {
            let others = &mut self.others;
            let repeating_lines = banks_of(others, easings);
            let cubics = banks_of(others, easings);
            let beziers = if W == 1 { banks_of(others, easings) } else { Banks::new(Vec::new()) };
            Box::new(More { grids, repeating_lines, cubics, beziers, others: self.others.into() })
        });
        self.lines.fill_gaps();
        Group { count, lines: self.lines.into_bank(None), more }
    }
}

fn banks_of<const W: usize, T: Terms<W>>(tracks: &mut Vec<(u32, Track<[f32; W]>)>, easings: &mut Easings) -> Banks<T> {
    gather(tracks, |track| track, |records, output, track| records.push(output, track, easings, |terms: T, _| terms))
}

impl<const W: usize, const A: usize> Group<W, A> {
    pub(super) fn place(&self) -> Place<W, A> {
        let more = self.more.as_ref().map(|more| MorePlaces {
            repeating_lines: more.repeating_lines.playheads(),
            cubics: more.cubics.playheads(),
            beziers: more.beziers.playheads(),
            others: more.others.iter().map(|(output, _)| Bookmark::new(*output)).collect(),
        });
        Place { lines: self.lines.playhead(), more: more.map(Box::new) }
    }

    /// Whether it has only lines that hold, and too few to fill a block.
    pub(super) fn is_tiny(&self) -> bool {
        self.count < 4 && self.more.is_none()
    }

    /// For such a group, finding its way through [`sample`](Self::sample) would cost more than its curves do.
    #[inline(always)]
    pub(super) fn sample_tiny(&self, place: &mut Place<W, A>, tables: &[SharedTable], time: f64, out: &mut [[f32; W]]) {
        if self.count > 0 {
            place.lines.seek(&self.lines.stream, time);
            place.lines.sample_spare(&self.lines.stream, tables, time, out);
        }
    }

    /// The blocks at `time` whose values can go to the start of the output as they are.
    #[inline]
    pub(super) fn plain_blocks<'a>(&self, place: &'a mut Place<W, A>, time: Time) -> &'a [Block<Line<W, A>>] {
        self.lines.seek_plain(&mut place.lines, time)
    }

    /// Samples every curve that `out` has room for, except in the plain blocks that are `done`.
    #[inline(always)]
    pub(super) fn sample(
        &self,
        place: &mut Place<W, A>,
        tables: &[SharedTable],
        time: Time,
        done: usize,
        out: &mut [[f32; W]],
    ) {
        if !self.lines.is_empty() {
            self.lines.sample(&mut place.lines, tables, time, done, out);
        }
        if let (Some(more), Some(places)) = (&self.more, &mut place.more) {
            more.sample(places, tables, time, out);
        }
    }

    pub(super) fn sample_one(&self, output: usize, tables: &[SharedTable], time: Time) -> Option<[f32; W]> {
        // The lines may have a lane that only stands in for one of these.
        let of_more = self.more.as_ref().and_then(|more| more.sample_one(output, tables, time));
        of_more.or_else(|| self.lines.sample_one(output, tables, time))
    }
}

impl<const W: usize, const A: usize> More<W, A> {
    #[inline(never)]
    fn sample(&self, places: &mut MorePlaces<W, A>, tables: &[SharedTable], time: Time, out: &mut [[f32; W]]) {
        self.grids.sample(stream_time(time.ticks()), out);
        self.repeating_lines.sample(&mut places.repeating_lines, tables, time, out);
        self.cubics.sample(&mut places.cubics, tables, time, out);
        if W == 1 {
            self.beziers.sample(&mut places.beziers, tables, time, out);
        }
        for ((_, track), bookmark) in self.others.iter().zip(&mut places.others) {
            if let Some(out) = out.get_mut(bookmark.output as usize) {
                bookmark.sample(track, time.ticks(), out);
            }
        }
    }

    fn sample_one(&self, output: usize, tables: &[SharedTable], time: Time) -> Option<[f32; W]> {
        if let Ok(other) = self.others.binary_search_by_key(&output, |(output, _)| *output as usize) {
            return Some(self.others[other].1.sample(time.ticks()).components);
        }
        (self.grids.sample_one(output, stream_time(time.ticks())))
            .or_else(|| self.repeating_lines.sample_one(output, tables, time))
            .or_else(|| self.cubics.sample_one(output, tables, time))
            .or_else(|| if W == 1 { self.beziers.sample_one(output, tables, time) } else { None })
    }
}
