use std::ops::Range;

/// SplitMix64, so that every run has the same workloads.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn within(&mut self, range: Range<f32>) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        range.start + (range.end - range.start) * ((mixed >> 40) as f32 / (1 << 24) as f32)
    }

    /// Rising times from 0 to `end`, whose gaps differ by up to a factor of nine.
    pub(crate) fn times(&mut self, count: usize, end: f32) -> Vec<f32> {
        let mut times = vec![0.0; count];
        for index in 1..count {
            times[index] = times[index - 1] + self.within(0.2..1.8);
        }
        times.iter().map(|time| time / times[count - 1] * end).collect()
    }
}
