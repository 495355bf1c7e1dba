//! Where a compiled curve jumps.

use super::laps::Folded;
use super::program::Track;
use crate::animatable::sealed::Array;
use crate::modes::Extend;

impl<C: Array> Track<C> {
    pub(crate) fn has_cuts(&self) -> bool {
        let repeats = self.first.extend == Extend::Repeat || self.last.extend == Extend::Repeat;
        (!self.cuts.is_empty() || (self.repeat_jumps && repeats)) && self.cuts_between(i64::MIN, i64::MAX)
    }

    /// Whether the value jumps at a tick in `(min, max]`.
    pub(crate) fn cuts_between(&self, a: i64, b: i64) -> bool {
        let (from, to) = (self.place(a.min(b)), self.place(a.max(b)));
        if from.lap == to.lap {
            return self.cuts_within(from.time, to.time);
        }
        // Laps on one side of the keys are alike, so the outermost and the keys' own stand for all that are passed.
        let mut passed = [from.lap + 1, 0, to.lap - 1].into_iter().filter(|&lap| from.lap < lap && lap < to.lap);
        self.seam_jumps(from.lap)
            || self.seam_jumps(to.lap - 1)
            || self.cuts_within(from.time, self.exit(from.lap))
            || self.cuts_within(self.entry(to.lap), to.time)
            || passed.any(|lap| self.cuts_within(self.entry(lap), self.exit(lap)))
    }

    /// Two times, one on each side of `time`, between which the value does not jump. They may be nearer than they need be.
    pub(crate) fn span_without_cuts(&self, time: i64) -> [i64; 2] {
        let Folded { time: local, direction, .. } = self.place(time);
        let (passed, coming) = self.cuts.split_at(self.cuts.partition_point(|cut| cut.last <= local));
        let mut low = passed.last().map_or(i64::MIN, |cut| cut.last);
        let mut high = coming.first().map_or(i64::MAX, |cut| cut.first.saturating_sub(1));
        if high < local {
            return [time; 2];
        }
        for seam in [self.first.time, self.last.time].into_iter().filter(|_| self.laps().is_some()) {
            if seam <= local {
                low = low.max(seam.saturating_add(1).min(local));
            } else {
                high = high.min(seam - 1);
            }
        }
        let below = local.saturating_sub(low);
        let above = high.saturating_sub(local);
        match direction {
            0 => [time, i64::MAX],
            1 => [time.saturating_sub(below), time.saturating_add(above)],
            // At the turn, `local` is the last key, and there is nothing above it.
            _ if local == self.last.time => [time; 2],
            _ => [time.saturating_sub(above), time.saturating_add(below)],
        }
    }

    /// Whether the value jumps between a lap and the next.
    fn seam_jumps(&self, lap: i64) -> bool {
        match self.side_of_lap(lap).extend {
            Extend::Repeat => self.repeat_jumps,
            Extend::Offset => self.offset_jumps,
            _ => false,
        }
    }

    fn runs_backwards(&self, lap: i64) -> bool {
        self.side_of_lap(lap).extend == Extend::PingPong && lap & 1 == 1
    }

    fn entry(&self, lap: i64) -> i64 {
        if self.runs_backwards(lap) { self.last.time } else { self.first.time }
    }

    /// The last local time that a lap reaches. Only a ping-pong gets as far as the last key.
    fn exit(&self, lap: i64) -> i64 {
        match self.side_of_lap(lap).extend {
            Extend::PingPong if self.runs_backwards(lap) => self.first.time,
            Extend::PingPong => self.last.time,
            _ => self.last.time - 1,
        }
    }

    fn cuts_within(&self, a: i64, b: i64) -> bool {
        let (from, to) = (a.min(b), a.max(b));
        let ahead = &self.cuts[self.cuts.partition_point(|cut| cut.last <= from)..];
        // Every cut has a jump somewhere, so only those at the two ends can say no.
        from < to
            && ahead.iter().take_while(|cut| cut.first <= to).any(|cut| {
                let Some(segment) = cut.segment.map(|index| &self.segments[index]) else { return true };
                let (from, to) = (from.max(segment.start) - segment.start, to.min(cut.last) - segment.start);
                segment.detail.as_ref().is_some_and(|detail| detail.easing.jumps_between(from, to, segment.length))
            })
    }
}
