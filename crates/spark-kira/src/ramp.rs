//! A level that moves in straight lines, since a jump is heard as a click.

/// The least time, in seconds, in which a level goes between 0 and 1, or between 0 and anything higher.
pub(crate) const DECLICK: f64 = 0.005;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    value: f64,
    target: f64,
    /// In a second. Never negative.
    slope: f64,
}

impl Ramp {
    pub(crate) fn at(value: f64) -> Self {
        Self { value, target: value, slope: 0.0 }
    }

    pub(crate) fn value(self) -> f64 {
        self.value
    }

    /// Sets out to reach `target` in `seconds`, or as soon after that as makes no click.
    pub(crate) fn head_for(&mut self, target: f64, seconds: f64) {
        let steepest = self.value.max(target).max(1.0) / DECLICK;
        self.target = target;
        self.slope = if seconds > 0.0 { ((target - self.value).abs() / seconds).min(steepest) } else { steepest };
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        let reach = self.slope * seconds;
        self.value = self.target.clamp(self.value - reach, self.value + reach);
    }
}
