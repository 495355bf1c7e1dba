//! Maps a child's own time up to the root's, through one play of each ancestor.

use spark_curves::Time;

use crate::sequence::ClipPlay;

const TICK: Time = Time::from_ticks(1);

/// The ticks `first..until` of the root's time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TickRange {
    pub(crate) first: Time,
    pub(crate) until: Time,
    /// The end of a child's play cut it short, so it ends after that tick's cues and not before them.
    pub(crate) is_cut_short: bool,
}

impl TickRange {
    pub(super) fn covers(&self, tick: Time) -> bool {
        self.first <= tick && tick < self.until
    }

    fn non_empty(self) -> Option<Self> {
        (self.first < self.until).then_some(self)
    }
}

/// A list on the call stack, from the innermost play outwards. The root's is empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain<'a>(Option<&'a Link<'a>>);

/// One play of one child.
#[derive(Debug)]
pub(super) struct Link<'a> {
    pub(super) play: ClipPlay<'a>,
    /// Where the child's time is clamped.
    pub(super) length: Time,
    pub(super) outer: Chain<'a>,
}

impl<'a> Chain<'a> {
    pub(super) fn new(link: &'a Link<'a>) -> Self {
        Self(Some(link))
    }

    fn links(self) -> impl Iterator<Item = &'a Link<'a>> {
        core::iter::successors(self.0, |link| link.outer.0)
    }

    /// Whether local time falls as the root's rises.
    pub(super) fn is_reversed(self) -> bool {
        self.links().filter(|link| link.play.play.is_backwards()).count() % 2 == 1
    }

    /// The tick that stands for an instant, if these plays reach it.
    pub(super) fn tick(self, local: Time) -> Option<Time> {
        self.links().try_fold(local, |time, link| link.play.tick_of(time).filter(|_| time <= link.length))
    }

    /// Local time on a tick of the root's, in these plays even if the tick is on a seam.
    pub(super) fn time_at(self, tick: Time) -> Time {
        self.0.map_or(tick, |link| link.play.time_at(link.outer.time_at(tick)).min(link.length))
    }

    /// The ticks at which local time lies in `start..end`, if there are any.
    pub(super) fn range(self, start: Time, end: Time) -> Option<TickRange> {
        let local = TickRange { first: start, until: end, is_cut_short: false }.non_empty()?;
        self.links().try_fold(local, |range, link| link.in_parent(range))
    }
}

impl Link<'_> {
    fn in_parent(&self, range: TickRange) -> Option<TickRange> {
        if range.first > self.length {
            return None;
        }
        // A child that has run out of time stays on its last tick.
        let never_ends = range.until > self.length || range.until == Time::MAX;
        let local_last = if never_ends { Time::MAX } else { range.until - TICK };
        let (first, last) = self.play.ticks_during(range.first..=local_last)?.into_inner();
        let play = self.play.play;
        let is_cut_short = last == play.end() || (range.is_cut_short && !play.is_backwards());
        TickRange { first, until: (last + TICK).min(play.end()), is_cut_short }.non_empty()
    }
}
