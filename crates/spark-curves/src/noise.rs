//! Smooth random wobble.

use crate::time::Time;

/// Seeded noise over time, as for camera shake. Use a different seed for each axis.
///
/// It has no state, so it gives the same value at a time however that time is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Noise {
    key: u64,
}

/// The output function of Vigna's SplitMix64.
const fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Noise {
    /// The noise of a seed. Neighbouring seeds are unrelated.
    pub const fn new(seed: u64) -> Self {
        Self { key: scramble(seed) }
    }

    /// A value in -1..=1 that heads for a new random one `frequency_hz` times a second, with continuous velocity and
    /// acceleration. A frequency that is zero or not finite gives a constant.
    pub fn sample(&self, time: Time, frequency_hz: f32) -> f32 {
        const ONE: f64 = (1u128 << 64) as f64;
        let frequency = if frequency_hz.is_finite() { f64::from(frequency_hz) } else { 0.0 };
        // Fixed point with 64 bits of fraction is as fine after centuries as at zero. Each seed has a phase of its own.
        let step = (frequency / Time::TICKS_PER_SECOND as f64 * ONE) as i128;
        let phase = step.wrapping_mul(time.ticks().into()).wrapping_add(self.key.into());
        let (cell, x) = ((phase >> 64) as u64, phase as u64 as f64 / ONE);
        // A random line through each end of the cell: its height and its slope can each give half of the range.
        let line = |cell: u64, x: f64| {
            let bits = scramble(self.key ^ scramble(cell));
            let [height, slope] = [bits >> 32, bits].map(|half| f64::from(half as i32) / f64::from(1u32 << 31));
            0.5 * height + slope * x
        };
        let (from, to) = (line(cell, x), line(cell.wrapping_add(1), x - 1.0));
        let fade = x * x * x * (10.0 + x * (6.0 * x - 15.0));
        ((from + (to - from) * fade) as f32).clamp(-1.0, 1.0)
    }
}
