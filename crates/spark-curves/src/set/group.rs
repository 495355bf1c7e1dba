//! The curves of one kind in a set.

use super::block::Block;
use super::bookmark::Bookmark;
use super::grid::Grid;
use super::playhead::Playhead;
use super::stream::Stream;
use crate::easing::Table;
use crate::time::Time;
use crate::track::Track;
use alloc::{boxed::Box, vec::Vec};

/// Keys nearer to zero than this, and times clamped to it, have differences that an `f64` holds exactly: 73 days.
pub(super) const REACH: i64 = 1 << 52;

#[derive(Clone, Debug)]
pub(super) struct Group<const W: usize, const A: usize> {
    /// Has a lane for every curve; those of the `grids` and `others` are placeholders.
    pub(super) stream: Stream<W, A>,
    pub(super) grids: Vec<Grid<W, A>>,
    /// The lane, grid and column of every curve in a grid, by lane.
    pub(super) columns: Vec<[u32; 3]>,
    /// The curves that a stream cannot express, by lane.
    pub(super) others: Vec<(usize, Track<[f32; W]>)>,
}

/// One player's place in a group.
#[derive(Clone, Debug)]
pub(super) struct Place<const W: usize, const A: usize> {
    playhead: Playhead<W, A>,
    /// One for each of the `others`.
    bookmarks: Box<[Bookmark<W>]>,
}

#[inline]
pub(super) fn stream_time(time: Time) -> f64 {
    time.ticks().clamp(-REACH, REACH) as f64
}

impl<const W: usize, const A: usize> Group<W, A> {
    pub(super) fn place(&self) -> Place<W, A> {
        let bookmarks = self.others.iter().map(|(lane, _)| Bookmark::new(*lane)).collect();
        Place { playhead: Playhead::new(&self.stream), bookmarks }
    }

    #[inline]
    fn has_streamed(&self) -> bool {
        self.others.len() + self.columns.len() < self.stream.lanes
    }

    /// Brings a place to `time`, and gives those of its blocks that need no easing.
    #[inline]
    pub(super) fn seek<'a>(&self, place: &'a mut Place<W, A>, time: Time) -> &'a [Block<W, A>] {
        if !self.has_streamed() {
            return &[];
        }
        place.playhead.seek(&self.stream, stream_time(time));
        place.playhead.plain_blocks()
    }

    /// After a seek to `time`, samples every curve that `out` has room for, except in the blocks that are `done`.
    #[inline]
    pub(super) fn sample(
        &self,
        Place { playhead, bookmarks }: &mut Place<W, A>,
        tables: &[Table],
        time: Time,
        done: usize,
        out: &mut [[f32; W]],
    ) {
        if self.has_streamed() {
            playhead.sample(&self.stream, tables, stream_time(time), done, out);
        }
        for grid in &self.grids {
            grid.sample(stream_time(time), out);
        }
        for ((_, track), bookmark) in self.others.iter().zip(bookmarks) {
            if let Some(out) = out.get_mut(bookmark.lane as usize) {
                bookmark.sample(track, time.ticks(), out);
            }
        }
    }

    pub(super) fn sample_one(&self, lane: usize, tables: &[Table], time: Time) -> Option<[f32; W]> {
        if let Ok(other) = self.others.binary_search_by_key(&lane, |(lane, _)| *lane) {
            return Some(self.others[other].1.sample(time.ticks()).components);
        }
        let time = stream_time(time);
        if let Ok(found) = self.columns.binary_search_by_key(&lane, |&[lane, ..]| lane as usize) {
            let [_, grid, column] = self.columns[found];
            return Some(self.grids[grid as usize].sample_one(column as usize, time));
        }
        (lane < self.stream.lanes).then(|| self.stream.sample(self.stream.find(lane, time), time, tables))
    }
}
