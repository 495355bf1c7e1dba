//! One player's place in a curve that no stream can express.

use crate::track::{Segment, Track};

/// Holds a copy of the current segment. The copies of all curves lie in a row, whereas the originals are so far apart
/// that fetching them costs more than sampling them.
#[derive(Clone, Debug)]
pub(super) struct Bookmark<const W: usize> {
    pub(super) output: u32,
    hint: u32,
    /// Moved to its lap. Never one with a detail, since copying that would allocate.
    segment: Option<Segment<[f32; W]>>,
}

impl<const W: usize> Bookmark<W> {
    pub(super) fn new(output: u32) -> Self {
        Self { output, hint: 0, segment: None }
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
        let lap_start =
            if time < track.last.time && time >= track.first.time { 0 } else { track.lap_start(time).unwrap_or(0) };
        let local = time - lap_start;
        let current = track.segment_near(&mut self.hint, local);
        let value = track.sample_in(current, local, |sample| sample.components);
        let plain = current.filter(|segment| segment.detail.is_none());
        self.segment = plain.and_then(|segment| {
            let start =
                segment.start.checked_add(lap_start).filter(|start| start.checked_add(segment.length).is_some())?;
            Some(Segment { start, ..segment.clone() })
        });
        // Fetching the next one now overlaps with the work on other curves.
        let next = track.segments.get(self.hint as usize + 1);
        core::hint::black_box(next.map(|next| (next.start, next.terms[0][0], next.bounds[1][0])));
        value
    }
}
