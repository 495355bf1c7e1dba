//! Finding the segment at a time without a search, where keys are spread at all evenly.

use super::segment::Segment;
use crate::animatable::sealed::Array;
use alloc::vec::Vec;

/// Equal stretches of time, two to four for each segment.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    start: i64,
    shift: u32,
    /// The segment at the start of each bucket, and then the last segment.
    firsts: Vec<u32>,
}

impl Buckets {
    pub(super) fn new<C>(segments: &[Segment<C>]) -> Self {
        let (Some(first), Some(last)) = (segments.first(), segments.last()) else { return Self::default() };
        let (start, span) = (first.start, (last.start + last.length - first.start) as u64);
        let shift = (span / (2 * segments.len() as u64)).max(1).ilog2();
        let mut index = 0;
        let firsts = (0..((span - 1) >> shift) + 2).map(|bucket| {
            while segments.get(index + 1).is_some_and(|next| (next.start - start) as u64 <= bucket << shift) {
                index += 1;
            }
            index as u32
        });
        Self { start, shift, firsts: firsts.collect() }
    }

    /// The index of the segment that covers `time`, if any does.
    #[inline]
    pub(super) fn find<C: Array>(&self, segments: &[Segment<C>], time: i64) -> Option<usize> {
        let bucket = usize::try_from(time.wrapping_sub(self.start) as u64 >> self.shift).ok()?;
        let first = *self.firsts.get(bucket)? as usize;
        let guess = first + usize::from(!segments.get(first)?.covers(time));
        if segments.get(guess)?.covers(time) { Some(guess) } else { self.search(segments, bucket, time) }
    }

    #[cold]
    fn search<C: Array>(&self, segments: &[Segment<C>], bucket: usize, time: i64) -> Option<usize> {
        let (first, last) = (self.firsts[bucket] as usize, *self.firsts.get(bucket + 1)? as usize);
        let index = first + segments[first + 1..=last].partition_point(|segment| segment.start <= time);
        segments[index].covers(time).then_some(index)
    }
}
