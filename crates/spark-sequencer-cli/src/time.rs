//! Times on the command line, and steps that add up exactly.

use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use clap::Args;
use spark_formats::__internal::MarkerTimes;
use spark_sequencer::{FrameRate, Ratio, Sequence, Time};

use crate::usage;

/// A well-formed time, whose frames cannot be counted until the file's rate is known.
#[derive(Clone, Debug)]
pub(crate) struct TimeText(String);

impl TimeText {
    /// As [`FromStr`], for a length.
    pub(crate) fn not_negative(text: &str) -> Result<Self> {
        ensure!(!text.trim_start().starts_with('-'), "it cannot be negative");
        text.parse()
    }

    pub(crate) fn at(&self, rate: FrameRate) -> Result<Time> {
        Ok(Time::parse(&self.0, rate)?)
    }
}

impl FromStr for TimeText {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        // Between them, these rates refuse no timecode which the file's own would take.
        let others = [FrameRate::new(10_000, 1)?, FrameRate::FPS_59_94, FrameRate::new(120_000, 1001)?];
        if !others.into_iter().any(|rate| Time::parse(text, rate).is_ok()) {
            Time::parse(text, FrameRate::FPS_29_97)?;
        }
        Ok(Self(text.into()))
    }
}

/// A time, or one that is relative to a marker, such as `@answer+12f`.
#[derive(Clone, Debug)]
pub(crate) enum Instant {
    Plain(TimeText),
    Relative(String),
}

impl Instant {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, str::parse)
    }

    pub(crate) fn not_negative(text: &str) -> Result<Self> {
        Self::parse_with(text, TimeText::not_negative)
    }

    fn parse_with(text: &str, plain: fn(&str) -> Result<TimeText>) -> Result<Self> {
        if text.starts_with('@') { Ok(Self::Relative(text.into())) } else { plain(text).map(Self::Plain) }
    }

    /// Before the start there is only the start.
    pub(crate) fn within(&self, sequence: &Sequence) -> Result<Time> {
        let text = match self {
            Self::Plain(time) => return time.at(sequence.fps()),
            Self::Relative(text) => text,
        };
        let markers: MarkerTimes = sequence.markers().iter().collect();
        let time = markers.resolve(text, sequence.fps());
        let cause = || format!("{text:?} is not a marker, or one with an offset; `sparkcine info` lists the markers");
        Ok(time.with_context(cause)?.max(Time::ZERO))
    }
}

/// The part of a sequence that a picture shows.
#[derive(Args)]
pub(crate) struct Span {
    /// The first time to show [default: 0]
    #[arg(long, value_name = "T", value_parser = TimeText::not_negative)]
    from: Option<TimeText>,
    /// The last time to show [default: the end; if it is endless, its last key, cue or marker]
    #[arg(long, value_name = "T", value_parser = TimeText::not_negative)]
    to: Option<TimeText>,
}

impl Span {
    /// The time of `--to`, if that is given.
    pub(crate) fn last(&self, rate: FrameRate) -> Result<Option<Time>> {
        self.to.as_ref().map(|to| to.at(rate)).transpose()
    }

    /// It is empty only for the whole of a sequence that has no length.
    pub(crate) fn of(&self, sequence: &Sequence) -> Result<Range<Time>> {
        self.within(sequence.end(), sequence.fps())
    }

    /// As [`of`](Self::of), for anything that lasts until `end`.
    pub(crate) fn within(&self, end: Time, rate: FrameRate) -> Result<Range<Time>> {
        let from = self.from.as_ref().map_or(Ok(Time::ZERO), |from| from.at(rate))?;
        let to = self.last(rate)?.unwrap_or(end);
        if self.to.is_some() && to <= from {
            return Err(usage::conflict(&format!("there is nothing to show from {from} to {to}")));
        }
        ensure!(from < to || self.from.is_none(), "there is nothing to show from {from} to {to}");
        Ok(from..to)
    }
}

/// Endless steps of one length. What is left of a tick is carried over, so eleven steps of 1/11 make exactly a second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps {
    /// The length in ticks is this over `denominator`.
    numerator: i128,
    denominator: i128,
    carried: i128,
}

impl Steps {
    pub(crate) fn of_time(step: Time) -> Self {
        Self::new(step.ticks().into(), 1)
    }

    pub(crate) fn of_seconds(seconds: Ratio) -> Self {
        Self::new(i128::from(seconds.numerator()) * i128::from(Time::TICKS_PER_SECOND), seconds.denominator().into())
    }

    pub(crate) fn of_frames(rate: FrameRate) -> Self {
        Self::new(i128::from(rate.denominator()) * i128::from(Time::TICKS_PER_SECOND), rate.numerator().into())
    }

    fn new(numerator: i128, denominator: i128) -> Self {
        Self { numerator, denominator, carried: denominator / 2 }
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.numerator < 0
    }

    pub(crate) fn has_length_of(&self, other: &Self) -> bool {
        (self.numerator, self.denominator) == (other.numerator, other.denominator)
    }

    pub(crate) fn take(&mut self) -> Time {
        let due = self.carried + self.numerator.max(0);
        self.carried = due % self.denominator;
        Time::from_ticks((due / self.denominator).try_into().unwrap_or(i64::MAX))
    }
}
