//! Finding the frame rate that keys were made at. glTF has none, but an editor should snap to it.

use spark_sequencer::{FrameRate, Time};

/// In order of preference.
const RATES: [FrameRate; 9] = [
    FrameRate::FPS_30,
    FrameRate::FPS_24,
    FrameRate::FPS_25,
    FrameRate::FPS_60,
    FrameRate::FPS_50,
    FrameRate::FPS_48,
    FrameRate::FPS_23_976,
    FrameRate::FPS_29_97,
    FrameRate::FPS_59_94,
];

/// How far from their frames times lie that are exact, rounded to five decimals, rounded to milliseconds, or cut off
/// there. The tightest that fits decides, since over a few frames 24 and 23.976 differ by less than a millisecond.
const TOLERANCES: [Time; 4] = [Time::ZERO, microseconds(10), microseconds(510), microseconds(1000)];

const fn microseconds(count: i64) -> Time {
    Time::from_ticks(count * Time::TICKS_PER_SECOND / 1_000_000)
}

#[derive(Default)]
pub(super) struct RateFinder {
    /// For each of [`RATES`], the farthest that a key has been from a frame.
    errors: [Time; RATES.len()],
}

impl RateFinder {
    pub(super) fn add(&mut self, times: &[Time]) {
        let loosest = TOLERANCES[TOLERANCES.len() - 1];
        for (rate, error) in RATES.into_iter().zip(&mut self.errors) {
            for time in times {
                if *error > loosest {
                    break;
                }
                *error = distance_to_a_frame(*time, rate).max(*error);
            }
        }
    }

    /// The default if none fits.
    pub(super) fn rate(&self) -> FrameRate {
        let within = |tolerance: Time| self.errors.iter().position(|error| *error <= tolerance);
        TOLERANCES.into_iter().find_map(within).map(|index| RATES[index]).unwrap_or_default()
    }
}

fn distance_to_a_frame(time: Time, rate: FrameRate) -> Time {
    let frame = time.to_frames(rate);
    let since = time - Time::from_frames(frame, rate);
    if since == Time::ZERO {
        return since;
    }
    since.min(Time::from_frames(frame.saturating_add(1), rate) - time)
}
