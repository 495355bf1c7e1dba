use spark_curves::Time;

/// The part of one lap that a step of time passes through.
///
/// A window holds the time that it reaches but not the one that it leaves, so the windows of consecutive steps join
/// without a gap or an overlap. A window that opens a lap also holds its first instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// Which lap, counting from 0.
    pub lap: u64,
    /// The local time at which the window begins.
    pub from: Time,
    /// The local time that it reaches: less than `from` when it runs backwards.
    pub to: Time,
    /// Whether `from` itself is inside, because the step came into the lap there.
    pub includes_from: bool,
    /// Whether local time runs backwards.
    pub backwards: bool,
}

impl Window {
    /// Whether something at the local `time` is reached in this window.
    pub fn contains(&self, time: Time) -> bool {
        let inside = self.from.min(self.to) <= time && time <= self.from.max(self.to);
        inside && (self.includes_from || time != self.from)
    }

    /// How much local time passes.
    #[inline]
    pub fn length(&self) -> Time {
        (self.to - self.from).abs()
    }
}
