use core::ops::RangeInclusive;

use spark_curves::{Animatable, Curve, IntoTime, Ratio, Time};

use crate::clock::saturate;
use crate::error::{Error, ErrorKind};
use crate::play::Play;
use crate::window::Window;

/// How many times a [`Channel`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// This many plays in all. A fraction ends part-way.
    Times(Ratio),
    /// For ever.
    Endless,
}

impl Repeat {
    /// A single play.
    pub const ONCE: Self = Self::Times(Ratio::ONE);
}

impl Default for Repeat {
    fn default() -> Self {
        Self::ONCE
    }
}

impl From<Ratio> for Repeat {
    fn from(times: Ratio) -> Self {
        Self::Times(times)
    }
}

impl From<i32> for Repeat {
    fn from(times: i32) -> Self {
        Self::Times(times.into())
    }
}

impl TryFrom<f64> for Repeat {
    type Error = Error;

    fn try_from(times: f64) -> Result<Self, Error> {
        Ratio::from_f64(times).map(Self::Times).map_err(|_| BAD_REPEAT)
    }
}

const BAD_REPEAT: Error = Error::new(ErrorKind::Repeat, "a repeat count must be a finite number above zero");

/// The settings of a [`Channel`]. All are optional, and are checked by [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct ChannelBuilder {
    delay: Option<Time>,
    duration: Option<Option<Time>>,
    rate: Option<Ratio>,
    repeat: Repeat,
    ping_pong: bool,
}

impl ChannelBuilder {
    /// The parent's time at which the channel starts. Default 0; may be negative.
    pub fn delay(self, delay: impl IntoTime) -> Self {
        Self { delay: delay.into_time().ok(), ..self }
    }

    /// How long one play lasts, in the parent's time. By default it never ends.
    pub fn duration(self, duration: impl IntoTime) -> Self {
        Self { duration: Some(duration.into_time().ok()), ..self }
    }

    /// How fast local time runs against the parent's. Default 1. A negative rate plays the same span backwards.
    /// It is a [`Ratio`] or a number, which stands for the simplest ratio that gives it.
    pub fn rate(self, rate: impl TryInto<Ratio>) -> Self {
        Self { rate: rate.try_into().ok(), ..self }
    }

    /// How many plays there are. Default 1. Without a duration, or with one of zero, there is one.
    pub fn repeat(self, repeat: impl TryInto<Repeat>) -> Self {
        Self { repeat: repeat.try_into().unwrap_or(Repeat::Times(Ratio::ZERO)), ..self }
    }

    /// Makes every second play run the other way.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Checks the settings.
    ///
    /// # Errors
    /// A time or rate that is not finite, a negative duration, a repeat count that is not above zero, or a negative rate
    /// with no duration to play backwards from.
    pub fn build(self) -> Result<Channel, Error> {
        let delay = self.delay.ok_or(Error::new(ErrorKind::Delay, "a delay must be a finite time"))?;
        let bad_duration = Error::new(ErrorKind::Duration, "a duration must be a finite time, and not negative");
        let duration = self.duration.map(|given| given.filter(|time| *time >= Time::ZERO).ok_or(bad_duration));
        let duration = duration.transpose()?;
        let rate = self.rate.ok_or(Error::new(ErrorKind::Speed, "a rate must be a finite number"))?;
        if duration.is_none() && rate.numerator() < 0 {
            return Err(Error::new(ErrorKind::Duration, "a negative rate needs a duration to play backwards from"));
        }
        let total = match self.repeat {
            Repeat::Times(times) if times.numerator() <= 0 => {
                return Err(BAD_REPEAT);
            }
            Repeat::Times(times) => duration.map(|one| {
                let denominator = i128::from(times.denominator());
                (i128::from(one.ticks()) * i128::from(times.numerator()) + denominator / 2) / denominator
            }),
            Repeat::Endless => (duration == Some(Time::ZERO)).then_some(0),
        };
        let room = i128::from(i64::MAX) - i128::from(delay.ticks());
        let last_lap = match duration.map_or(0, |one| i128::from(one.ticks())) {
            0 => 0,
            one => (total.map_or(room, |total| (total - 1).clamp(0, room)) / one) as u64,
        };
        let end = total.map(|total| saturate(i128::from(delay.ticks()) + total));
        Ok(Channel { delay, duration, rate, ping_pong: self.ping_pong, end, last_lap })
    }
}

/// A local time, worked out from a parent's time by a delay, a duration, a rate and a repeat count.
///
/// It is a pure function: nothing accumulates, so nothing drifts. Local time waits at the start of the first play
/// before the delay, is `((parent - delay) mod duration) * rate` while the channel runs, and holds its last value
/// from the end on. On a seam the new play wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    delay: Time,
    duration: Option<Time>,
    rate: Ratio,
    ping_pong: bool,
    end: Option<Time>,
    last_lap: u64,
}

impl Channel {
    /// Starts from a channel that follows its parent's time for ever.
    pub fn builder() -> ChannelBuilder {
        ChannelBuilder {
            delay: Some(Time::ZERO),
            duration: None,
            rate: Some(Ratio::ONE),
            repeat: Repeat::ONCE,
            ping_pong: false,
        }
    }

    /// The parent's time at which the channel starts.
    pub fn start(&self) -> Time {
        self.delay
    }

    /// The parent's time at which the last play ends; `None` if the channel is endless.
    pub fn end(&self) -> Option<Time> {
        self.end
    }

    /// How fast local time runs against the parent's.
    pub fn rate(&self) -> Ratio {
        self.rate
    }

    /// Whether the last play has ended by the parent's time `parent`.
    pub fn is_finished_at(&self, parent: Time) -> bool {
        self.end.is_some_and(|end| parent >= end)
    }

    /// The local time at the parent's time `parent`.
    pub fn time_at(&self, parent: Time) -> Time {
        self.play_at(parent).time_at(parent)
    }

    /// The value of `curve` at the local time for the parent's time `parent`.
    pub fn sample<T: Animatable>(&self, curve: &Curve<T>, parent: Time) -> T {
        curve.sample(self.time_at(parent))
    }

    /// The play in force at the parent's time `parent`: the first before the start, the last after the end.
    pub fn play_at(&self, parent: Time) -> Play {
        self.play(self.lap_at(parent))
    }

    /// The play numbered `lap`, or the last if there are not so many.
    pub fn play(&self, lap: u64) -> Play {
        let lap = lap.min(self.last_lap);
        let one = self.duration.map_or(0, |one| i128::from(one.ticks()));
        let start = i128::from(self.delay.ticks()) + i128::from(lap) * one;
        let whole_end = self.duration.map_or(Time::MAX, |_| saturate(start + one));
        let backwards = (self.rate.numerator() < 0) != (self.ping_pong && lap % 2 == 1);
        Play {
            lap,
            start: saturate(start),
            end: whole_end.min(self.end.unwrap_or(Time::MAX)),
            zero: if backwards { start + one } else { start },
            pace: self.rate.abs(),
            backwards,
        }
    }

    /// The laps whose plays touch any of the parent's ticks `parent`. `None` if the channel does not run then.
    pub fn laps_during(&self, parent: RangeInclusive<Time>) -> Option<RangeInclusive<u64>> {
        let (first, last) = parent.into_inner();
        let touches = first <= last && last >= self.delay && self.end.is_none_or(|end| first <= end);
        touches.then(|| self.lap_at(first - Time::from_ticks(1))..=self.lap_at(last))
    }

    /// The windows of local time that are passed, in order, when the parent's time moves from `from` to `to`.
    ///
    /// There is one for each lap touched, so a long step over a short loop gives very many: they are made lazily, and
    /// [`laps_during`](Self::laps_during) counts them. A step that lands on a seam enters the play beyond it. A
    /// ping-pong turn is reached once, by the window that ends there.
    pub fn windows(&self, from: Time, to: Time) -> impl DoubleEndedIterator<Item = Window> + Clone + use<> {
        let (channel, rewinding, tick) = (*self, to < from, Time::from_ticks(1));
        let reached = if rewinding { to..=from - tick } else { from + tick..=to };
        let laps = channel.laps_during(reached).filter(|_| from != to);
        let (first, last) = laps.clone().map_or((0, 0), RangeInclusive::into_inner);
        (0..=last - first).filter(move |_| laps.is_some()).map(move |index| {
            let play = channel.play(if rewinding { last - index } else { first + index });
            let (entered, outermost) =
                if rewinding { (from > play.end, channel.last_lap) } else { (from < play.start, 0) };
            Window {
                lap: play.lap,
                from: play.time_at(from),
                to: play.time_at(to),
                includes_from: entered && (!channel.ping_pong || play.lap == outermost),
                backwards: play.backwards != rewinding,
            }
        })
    }

    fn lap_at(&self, parent: Time) -> u64 {
        match self.duration {
            Some(one) if self.last_lap > 0 && parent > self.delay => {
                (parent.ticks().abs_diff(self.delay.ticks()) / one.ticks().unsigned_abs()).min(self.last_lap)
            }
            _ => 0,
        }
    }
}
