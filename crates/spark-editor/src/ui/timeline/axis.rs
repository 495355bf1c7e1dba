//! Between times and pixels.

use egui::Rangef;
use spark_preview::{Ruler, Tick};
use spark_sequencer::{FrameRate, Time};

/// Room before 0, so that a key there is whole.
const MARGIN: f64 = 14.0;
/// The least room between the ruler's labels.
const LABEL_GAP: f32 = 56.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::ui) struct Axis {
    pub(super) pixels: Rangef,
    /// The time at the left edge, in seconds.
    pub(super) left: f64,
    pub(super) pixels_per_second: f64,
}

impl Default for Axis {
    fn default() -> Self {
        Self { pixels: Rangef::new(0.0, 1000.0), left: 0.0, pixels_per_second: 100.0 }
    }
}

impl Axis {
    /// What is far out of sight is brought nearer, where shapes can still be drawn.
    pub(in crate::ui) fn x(&self, time: Time) -> f32 {
        self.pixels.min + ((time.as_secs_f64() - self.left) * self.pixels_per_second).clamp(-1e6, 1e6) as f32
    }

    pub(super) fn time(&self, x: f32) -> Time {
        Time::from_secs_f64(self.left + f64::from(x - self.pixels.min) / self.pixels_per_second).unwrap_or_default()
    }

    pub(super) fn seconds_shown(&self) -> f64 {
        f64::from(self.pixels.span()) / self.pixels_per_second
    }

    /// Shows the same times in the new room.
    pub(super) fn resize(&mut self, pixels: Rangef) {
        self.pixels_per_second *= f64::from(pixels.span() / self.pixels.span());
        self.pixels = pixels;
    }

    /// Moves the content right.
    pub(super) fn pan(&mut self, pixels: f32) {
        self.left = (self.left - f64::from(pixels) / self.pixels_per_second).max(-MARGIN / self.pixels_per_second);
    }

    /// What is at `x` stays there.
    pub(super) fn zoom(&mut self, factor: f32, x: f32) {
        let fixed = self.time(x).as_secs_f64();
        self.pixels_per_second = (self.pixels_per_second * f64::from(factor)).clamp(0.01, 20_000.0);
        self.left = fixed;
        self.pan(x - self.pixels.min);
    }

    pub(super) fn fit(&mut self, end: Time) {
        let seconds = if end == Time::ZERO { 10.0 } else { (end.as_secs_f64() * 1.12).max(1.0) };
        self.pixels_per_second = ((f64::from(self.pixels.span()) - MARGIN).max(1.0) / seconds).max(0.01);
        self.left = -MARGIN / self.pixels_per_second;
    }

    /// Turns the page if the time is out of sight.
    pub(super) fn reveal(&mut self, time: Time) {
        if !self.pixels.contains(self.x(time)) {
            self.left = time.as_secs_f64();
            self.pan(self.pixels.span() * 0.15);
        }
    }

    /// The ruler's ticks that are in sight, and the one before, whose label may reach in.
    pub(super) fn ticks(&self, fps: FrameRate) -> impl Iterator<Item = Tick> {
        let ruler = Ruler::in_frames(f64::from(LABEL_GAP) / self.pixels_per_second, fps);
        ruler.ticks(self.time(self.pixels.min - LABEL_GAP)..=self.time(self.pixels.max))
    }
}
