use glam::DVec3;
use spark_sequencer::Time;

/// SplitMix64.
#[derive(Clone, Debug)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.next() as f64 / u64::MAX as f64)
    }

    /// Within `reach` of 0 on each axis.
    pub(crate) fn point(&mut self, reach: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.between(-reach, reach)))
    }

    /// Mostly on a coarse grid, so that things coincide; sometimes a tick off it, or anywhere.
    pub(crate) fn time(&mut self, quarters: usize) -> Time {
        let on_grid = Time::from_millis(250 * self.below(quarters + 1) as i64);
        match self.below(12) {
            0 if on_grid > Time::ZERO => on_grid + Time::from_ticks(self.pick(&[-1, 1])),
            1 => on_grid + Time::from_ticks(50_000_000 + self.below(100_000_000) as i64),
            _ => on_grid,
        }
    }

    /// Parts that add up to `whole`, some of them zero or a single tick.
    pub(crate) fn split(&mut self, whole: Time) -> Vec<Time> {
        let mut cuts: Vec<_> = (0..self.below(6))
            .map(|_| {
                if self.one_in(2) {
                    self.time(12).min(whole)
                } else {
                    Time::from_ticks(self.below(whole.ticks() as usize + 1) as i64)
                }
            })
            .chain([Time::ZERO, whole])
            .collect();
        cuts.sort();
        cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }
}
