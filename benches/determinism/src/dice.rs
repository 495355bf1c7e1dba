//! Arbitrary keys.

use std::array::from_fn;

use spark_sequencer::{Easing, Extend, Handle, Interp, Key, Keys, Time};

const WRITTEN_EASINGS: [&str; 6] = [
    "cubic-bezier(0.3, -0.8, 0.6, 1.9)",
    "cubic-bezier(1, 0, 0, 1)",
    "steps(5, jump-both)",
    "steps(3, jump-none)",
    "steps(4, jump-start)",
    "linear(0, 0.7 20%, 0.3 60% 70%, 1)",
];

pub(crate) struct Dice {
    state: u64,
    easings: Vec<Easing>,
    turn: usize,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        let easings = Easing::names().chain(WRITTEN_EASINGS).map(|name| name.parse().expect("the easing exists"));
        Self { state: seed, easings: easings.collect(), turn: 0 }
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 32) as u32 % limit
    }

    pub(crate) fn number(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1_000_003) as f32 / 1_000_003.0)
    }

    pub(crate) fn numbers<const N: usize>(&mut self, reach: f32) -> [f32; N] {
        from_fn(|_| self.number(-reach, reach))
    }

    /// Every easing in turn.
    pub(crate) fn easing(&mut self) -> Easing {
        self.turn += 1;
        self.easings[self.turn % self.easings.len()].clone()
    }

    /// Eight keys within about eight seconds.
    pub(crate) fn keys<T>(&mut self, interp: Interp, mut value: impl FnMut(&mut Self) -> T) -> Keys<T> {
        let mut time = Time::ZERO;
        let keys = (0..8).map(|_| {
            time += Time::from_ticks(i64::from(self.below(1_000_000_000)) + 100_000_000);
            let key = Key::new(time, value(self)).interp(interp);
            if interp == Interp::Hermite { key.tangents(value(self), value(self)) } else { key }
        });
        keys.collect()
    }

    /// Puts an easing on every key.
    pub(crate) fn eased<T>(&mut self, mut keys: Keys<T>) -> Keys<T> {
        keys.keys.iter_mut().for_each(|key| key.easing = self.easing());
        keys
    }

    pub(crate) fn vectors<const N: usize>(&mut self, interp: Interp, reach: f32) -> Keys<[f32; N]> {
        self.keys(interp, |dice| dice.numbers(reach))
    }

    pub(crate) fn scalars(&mut self, interp: Interp, low: f32, high: f32) -> Keys<f32> {
        self.keys(interp, |dice| dice.number(low, high))
    }

    /// Keys with Bézier handles, continued by `extend` on both sides.
    pub(crate) fn handled(&mut self, extend: Extend) -> Keys<f32> {
        let keys = self.scalars(Interp::Bezier, -3.0, 3.0).keys.into_iter().map(|key| {
            let [before, after] = [-1, 1].map(|side| {
                let time = key.time + Time::from_ticks(side * i64::from(self.below(600_000_000)));
                Handle::new(time, self.number(-3.0, 3.0))
            });
            key.handles(before, after)
        });
        keys.collect::<Keys<f32>>().before(extend).after(extend)
    }

    /// Keys at 30 frames a second.
    pub(crate) fn baked<const N: usize>(&mut self) -> Keys<[f32; N]> {
        (0..60).map(|frame| Key::new(frame as f32 / 30.0, self.numbers(1.0))).collect()
    }
}
