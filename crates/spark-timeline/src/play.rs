use core::ops::RangeInclusive;

use spark_curves::{Ratio, Time};

use crate::clock::saturate;

/// One lap of a [`Channel`](crate::Channel): an exact map between its parent's time and its own.
///
/// It covers the parent's times from [`start`](Self::start) to [`end`](Self::end), both included, so the tick of a
/// seam belongs to the plays on both sides of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub(crate) lap: u64,
    pub(crate) start: Time,
    pub(crate) end: Time,
    /// The parent's time at which local time is 0. Beyond `end` if a backward play is cut short.
    pub(crate) zero: i128,
    pub(crate) pace: Ratio,
    pub(crate) backwards: bool,
}

impl Play {
    /// Which lap this is, counting from 0.
    pub fn lap(&self) -> u64 {
        self.lap
    }

    /// The parent's time at which the play begins.
    pub fn start(&self) -> Time {
        self.start
    }

    /// The parent's time at which the play ends; [`Time::MAX`] if it never does.
    pub fn end(&self) -> Time {
        self.end
    }

    /// Whether local time falls as the parent's rises.
    pub fn is_backwards(&self) -> bool {
        self.backwards
    }

    /// The local time at the parent's time `parent`, which is first clamped into the play.
    pub fn time_at(&self, parent: Time) -> Time {
        saturate(self.scale(self.offset_of(parent)))
    }

    /// The one tick of the parent's time that stands for the instant `local`, whichever way the parent moves.
    /// `None` if the play does not get there.
    pub fn tick_of(&self, local: Time) -> Option<Time> {
        let tick = self.parent_of(self.unscale(local.ticks().into())?);
        let inside = i128::from(self.start.ticks()) <= tick && tick <= i128::from(self.end.ticks());
        (inside && local >= Time::ZERO).then(|| saturate(tick))
    }

    /// The local times that the play shows or passes during the parent's ticks `parent`, clamped into the play.
    /// Every instant whose [`tick_of`](Self::tick_of) lies in `parent` is inside.
    pub fn times_during(&self, parent: RangeInclusive<Time>) -> RangeInclusive<Time> {
        let (a, b) = (self.offset_of(*parent.start()), self.offset_of(*parent.end()));
        let (low, high) = (a.min(b), a.max(b));
        let first = self.scale(low).min(self.scale((low - 1).max(0)) + 1);
        saturate(first)..=saturate(self.scale(high))
    }

    /// The parent's ticks at which local time lies in `local`. `None` if there are none.
    pub fn ticks_during(&self, local: RangeInclusive<Time>) -> Option<RangeInclusive<Time>> {
        const FAR: i128 = 1 << 66;
        let low = self.unscale(local.start().ticks().into())?;
        let high = self.unscale(i128::from(local.end().ticks()) + 1).filter(|_| *local.end() < Time::MAX);
        let high = high.map_or(FAR, |offset| offset - 1);
        let (a, b) = (self.parent_of(low), self.parent_of(high));
        let first = a.min(b).max(self.start.ticks().into());
        let last = a.max(b).min(self.end.ticks().into());
        (low <= high && first <= last).then(|| saturate(first)..=saturate(last))
    }

    /// The distance from `zero`, in the parent's ticks.
    fn offset_of(&self, parent: Time) -> i128 {
        (i128::from(parent.clamp(self.start, self.end).ticks()) - self.zero).abs()
    }

    fn parent_of(&self, offset: i128) -> i128 {
        if self.backwards { self.zero - offset } else { self.zero + offset }
    }

    fn scale(&self, offset: i128) -> i128 {
        if self.pace == Ratio::ONE {
            return offset;
        }
        offset.saturating_mul(self.pace.numerator().into()) / i128::from(self.pace.denominator())
    }

    /// The least offset at which local time is `local` or more.
    fn unscale(&self, local: i128) -> Option<i128> {
        let numerator = i128::from(self.pace.numerator());
        if local <= 0 || self.pace == Ratio::ONE {
            return Some(local.max(0));
        }
        (numerator > 0).then(|| (local * i128::from(self.pace.denominator()) + numerator - 1) / numerator)
    }
}
