//! Where times are across a plot.

use std::ops::Range;

use spark_sequencer::Time;

/// The room at each end, so that a key on the first or last tick shows whole.
const MARGIN: f32 = 14.0;

pub(super) struct Scale {
    pub(super) from: Time,
    pub(super) to: Time,
    /// The width of the column of names.
    pub(super) names: f32,
    /// The x of `from` and of `to`.
    pub(super) left: f32,
    pub(super) right: f32,
    /// Of the whole picture.
    pub(super) width: f32,
}

impl Scale {
    pub(super) fn new(range: Range<Time>, names: f32, width: f32) -> Self {
        Self { from: range.start, to: range.end, names, left: names + MARGIN, right: width - MARGIN, width }
    }

    pub(super) fn holds(&self, time: Time) -> bool {
        (self.from..=self.to).contains(&time)
    }

    /// A time outside the range is at its edge.
    pub(super) fn x(&self, time: Time) -> f32 {
        let share = (time.clamp(self.from, self.to) - self.from).as_secs_f64() / (self.to - self.from).as_secs_f64();
        self.left + share as f32 * (self.right - self.left)
    }

    /// A time for every pixel, from the first to the last.
    pub(super) fn times(&self) -> impl Iterator<Item = Time> {
        let (pixels, ticks) = ((self.right - self.left) as i128, i128::from((self.to - self.from).ticks()));
        (0..=pixels).map(move |pixel| self.from + Time::from_ticks((ticks * pixel / pixels) as i64))
    }
}

/// A number of about three digits.
pub(super) fn number(value: f32) -> String {
    let rounded = |places: usize| format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned();
    match value.abs() {
        ..1e-6 => "0".into(),
        1e-3..1.0 => rounded(3),
        1.0..100.0 => rounded(2),
        100.0..1e7 => format!("{value:.0}"),
        _ => format!("{value:.1e}"),
    }
}
