//! CSS's `linear()`: straight lines between stops.

use crate::error::{Error, ErrorKind};
use alloc::vec::Vec;

/// The furthest that an easing's output may lie from zero, which keeps what it eases from overflowing.
pub(super) const MAX_OUTPUT: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stop {
    pub(super) output: f32,
    pub(super) percent: f64,
}

/// At least two stops, in order of input.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stops {
    pub(super) stops: Vec<Stop>,
    /// The percentages at which the output jumps.
    jumps: Vec<f64>,
}

impl Stops {
    /// Takes outputs with optional percentages, and fills in the rest as CSS Easing Level 2 does.
    pub(super) fn new(given: &[(f32, Option<f64>)]) -> Result<Self, Error> {
        if given.len() < 2 {
            return Err(Error::new(ErrorKind::Easing, "a linear() easing needs at least 2 stops"));
        }
        let limit = f64::from(MAX_OUTPUT);
        if !given.iter().all(|&(y, x)| y.abs() <= MAX_OUTPUT && x.is_none_or(|x| x.abs() <= limit)) {
            let message = "the numbers of a linear() easing must lie between -1000000 and 1000000";
            return Err(Error::new(ErrorKind::Easing, message));
        }
        let mut stops: Vec<_> = given.iter().map(|&(output, _)| Stop { output, percent: 0.0 }).collect();
        stops[0].percent = given[0].1.unwrap_or(0.0);
        let mut placed = 0;
        for index in 1..given.len() {
            let Some(percent) = given[index].1.or((index + 1 == given.len()).then_some(100.0)) else { continue };
            let from = stops[placed].percent;
            let to = if percent > from { percent } else { from };
            for (step, stop) in stops[placed..index].iter_mut().enumerate() {
                stop.percent = from + (to - from) * step as f64 / (index - placed) as f64;
            }
            stops[index].percent = to;
            placed = index;
        }
        let groups = stops.chunk_by(|a, b| a.percent == b.percent);
        let jumps = groups.filter(|same| same[0].output != same[same.len() - 1].output).map(|same| same[0].percent);
        Ok(Self { jumps: jumps.collect(), stops })
    }

    /// The percentage after `elapsed` of `length` ticks, nudged so that rounding never leaves it short of a stop.
    pub(super) fn percent(elapsed: i64, length: i64) -> f64 {
        elapsed as f64 / length as f64 * (100.0 * (1.0 + 4.0 * f64::EPSILON))
    }

    /// The line that starts at the last stop that has been `reached`, or the outermost line.
    fn line(&self, reached: impl Fn(f64) -> bool) -> (Stop, Stop) {
        let next = self.stops.partition_point(|stop| reached(stop.percent)).clamp(1, self.stops.len() - 1);
        (self.stops[next - 1], self.stops[next])
    }

    /// The output at a percentage, on the line that starts at the last stop that has been `reached`.
    pub(super) fn at(&self, percent: f64, reached: impl Fn(f64) -> bool) -> f32 {
        let (from, to) = self.line(&reached);
        if from.percent == to.percent {
            return if reached(to.percent) { to.output } else { from.output };
        }
        let rise = (f64::from(to.output) - f64::from(from.output)) * (percent - from.percent);
        ((f64::from(from.output) + rise / (to.percent - from.percent)) as f32).clamp(-MAX_OUTPUT, MAX_OUTPUT)
    }

    pub(super) fn slope(&self, percent: f64) -> f64 {
        let (from, to) = self.line(|stop| stop <= percent);
        let run = to.percent - from.percent;
        if run < 1e-30 { 0.0 } else { 100.0 * (f64::from(to.output) - f64::from(from.output)) / run }
    }

    /// Whether the output jumps at a percentage in `(from, to]`.
    pub(super) fn jumps_between(&self, from: f64, to: f64) -> bool {
        self.jumps.get(self.jumps.partition_point(|&jump| jump <= from)).is_some_and(|&jump| jump <= to)
    }
}
