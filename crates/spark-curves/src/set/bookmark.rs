//! One player's place in a curve that no stream can express.

use crate::track::{Segment, Track};

/// Holds a copy of the current segment. The copies of all curves lie in a row, whereas the originals are so far apart
/// that fetching them costs more than sampling them.
#[derive(Clone, Debug)]
pub(super) struct Bookmark<const W: usize> {
    pub(super) lane: u32,
    hint: u32,
    /// Never one with a detail, since copying that would allocate.
    segment: Option<Segment<[f32; W]>>,
}

impl<const W: usize> Bookmark<W> {
    pub(super) fn new(lane: usize) -> Self {
        Self { lane: lane as u32, hint: 0, segment: None }
    }

    #[inline(always)]
    pub(super) fn sample(&mut self, track: &Track<[f32; W]>, time: i64, out: &mut [f32; W]) {
        match &self.segment {
            Some(segment) if segment.covers(time) => *out = segment.sample_plain(time),
            _ => *out = self.turn(track, time),
        }
    }

    #[inline(never)]
    fn turn(&mut self, track: &Track<[f32; W]>, time: i64) -> [f32; W] {
        let current = track.segment_near(&mut self.hint, time);
        let value = track.sample_in(current, time, |sample| sample.components);
        self.segment = current.filter(|segment| segment.detail.is_none()).cloned();
        // Fetching the next one now overlaps with the work on other curves.
        let next = track.segments.get(self.hint as usize + 1);
        core::hint::black_box(next.map(|next| (next.start, next.terms[0][0], next.bounds[1][0])));
        value
    }
}
