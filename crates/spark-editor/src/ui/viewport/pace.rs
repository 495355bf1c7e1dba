//! Choosing how much detail a moving picture can have.

use std::time::Duration;

use spark_preview::Canvas;

/// What a frame should cost at most, in seconds, and how much less it must cost before it is given more detail.
const SLOW: f32 = 0.040;
const QUICK: f32 = 0.024;

/// Of full detail. With less, the pixels are no longer what takes the time.
const LEAST_SHARE: f32 = 0.3;

/// Shadows go below the first share, and come back above the second, so that they do not flicker.
const SHADOW_SHARES: [f32; 2] = [0.45, 0.75];

#[derive(Debug)]
pub(super) struct Pace {
    /// Of the full width and height.
    share: f32,
    has_shadows: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { share: 1.0, has_shadows: true }
    }
}

impl Pace {
    pub(super) fn canvas(&self, full: Canvas) -> Canvas {
        Canvas { detail: full.detail * self.share, has_shadows: self.has_shadows, ..full }
    }

    /// Learns from a picture. One that was refined says nothing of the present share.
    pub(super) fn note(&mut self, canvas: Canvas, full_detail: f32, cost: Duration) {
        if canvas != self.canvas(Canvas { detail: full_detail, ..canvas }) {
            return;
        }
        let cost = cost.as_secs_f32();
        let factor = match cost {
            // The cost goes with the area.
            SLOW.. => (0.85 * SLOW / cost).sqrt().max(0.5),
            ..QUICK => 1.1,
            _ => 1.0,
        };
        self.share = (self.share * factor).clamp(LEAST_SHARE, 1.0);
        self.has_shadows = self.share >= SHADOW_SHARES[usize::from(!self.has_shadows)];
    }
}
