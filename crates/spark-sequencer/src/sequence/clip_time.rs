//! From a parent's time to a child's: a [`Channel`], then a warp if the rate is a curve, and then the offset.

use alloc::sync::Arc;
use core::ops::RangeInclusive;

use spark_curves::{Ratio, Time};
use spark_timeline::{Channel, Play};

use super::warp::Warp;

const TICK: Time = Time::from_ticks(1);

#[derive(Clone, Debug)]
pub(crate) struct ClipTime {
    /// It says when each play starts and ends. With a warp, it has one play at a rate of 1.
    pub(crate) channel: Channel,
    pub(crate) warp: Option<Arc<Warp>>,
    pub(crate) offset: Time,
    /// If it plays once, at a rate of 1, as most children do.
    pub(crate) shift: Option<Shift>,
}

/// A child whose time is its parent's, less `origin`, from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    first: Time,
    last: Time,
    origin: Time,
}

impl Shift {
    /// `length` is the child's own. `None` if the channel repeats or has another rate.
    pub(crate) fn of(channel: &Channel, offset: Time, length: Time) -> Option<Self> {
        let is_plain = channel.rate() == Ratio::ONE && channel.play(1).lap() == 0;
        let first = channel.start();
        let origin = first - offset;
        let last = channel.end().unwrap_or(Time::MAX).min(origin + length);
        (is_plain && first <= last).then_some(Self { first, last, origin })
    }

    #[inline]
    pub(crate) fn time_at(self, parent: Time) -> Time {
        parent.min(self.last).max(self.first) - self.origin
    }
}

/// One play of a child. Each method is the [`Play`]'s of the same name, with the warp and the offset applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClipPlay<'a> {
    pub(crate) play: Play,
    clip: &'a ClipTime,
}

impl ClipTime {
    #[inline]
    pub(crate) fn play_at(&self, parent: Time) -> ClipPlay<'_> {
        ClipPlay { play: self.channel.play_at(parent), clip: self }
    }

    #[inline]
    pub(crate) fn play(&self, lap: u64) -> ClipPlay<'_> {
        ClipPlay { play: self.channel.play(lap), clip: self }
    }

    /// Whether some play covers the parent's time.
    pub(crate) fn runs_at(&self, parent: Time) -> bool {
        self.channel.start() <= parent && self.channel.end().is_none_or(|end| parent <= end)
    }

    /// Only a warp needs the parent's time, which costs a walk from the root.
    pub(crate) fn rate_at(&self, parent: impl FnOnce() -> Time) -> f64 {
        match &self.warp {
            Some(warp) => warp.rate_after(parent() - self.channel.start()),
            None => self.channel.rate().as_f64(),
        }
    }

    /// The child's time when the channel's is `time`.
    #[inline]
    fn warped(&self, time: Time) -> Time {
        self.offset + self.warp.as_ref().map_or(time, |warp| warp.advanced_after(time))
    }

    /// The least time of the channel at which the child's is `local` or more.
    fn unwarped(&self, local: Time) -> Option<Time> {
        let advanced = (local - self.offset).max(Time::ZERO);
        self.warp.as_ref().map_or(Some(advanced), |warp| warp.elapsed_until(advanced))
    }
}

impl ClipPlay<'_> {
    #[inline]
    pub(crate) fn time_at(&self, parent: Time) -> Time {
        self.clip.warped(self.play.time_at(parent))
    }

    pub(crate) fn tick_of(&self, local: Time) -> Option<Time> {
        self.play.tick_of(self.clip.unwarped(local).filter(|_| local >= self.clip.offset)?)
    }

    pub(crate) fn times_during(&self, parent: RangeInclusive<Time>) -> RangeInclusive<Time> {
        let (low, high) = self.play.times_during(parent).into_inner();
        let passed = self.clip.warped((low - TICK).max(Time::ZERO)) + TICK;
        self.clip.warped(low).min(passed)..=self.clip.warped(high)
    }

    pub(crate) fn ticks_during(&self, local: RangeInclusive<Time>) -> Option<RangeInclusive<Time>> {
        let (first, last) = local.into_inner();
        let beyond = self.clip.unwarped(last + TICK).filter(|_| last < Time::MAX);
        let low = self.clip.unwarped(first)?;
        let high = beyond.map_or(Time::MAX, |beyond| beyond - TICK);
        self.play.ticks_during(low..=high).filter(|_| low <= high)
    }
}
