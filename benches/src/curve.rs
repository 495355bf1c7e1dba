//! One curve of numbers.

use spark_curves::{Curve, Interp, Key, Keys};

use crate::random::Random;

/// The order in which a curve is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// At 60 Hz, looping.
    InOrder,
    /// Anywhere.
    AtRandom,
}

/// Keys at irregular times, as far apart as a crowd's.
#[derive(Clone, Debug)]
pub struct OneCurve {
    /// In seconds.
    pub times: Vec<f32>,
    /// One for each time.
    pub values: Vec<f32>,
}

impl OneCurve {
    /// The same curve for the same number of keys, which must be at least four.
    pub fn new(keys: usize) -> Self {
        let mut random = Random(keys as u64);
        let times = random.times(keys, keys as f32 * 10.0 / 32.0);
        Self { values: times.iter().map(|_| random.within(-1.0..1.0)).collect(), times }
    }

    /// The keys as Spark's curve.
    pub fn curve(&self, interp: Interp) -> Curve<f32> {
        let keys = self.times.iter().zip(&self.values);
        let keys: Keys<f32> = keys.map(|(&time, &value)| Key::new(f64::from(time), value).interp(interp)).collect();
        Curve::new(keys).expect("the keys are finite")
    }

    /// Too many times for a branch predictor to learn. They avoid the outer segments, where splines differ.
    pub fn samples(&self, order: Order) -> Vec<f32> {
        let (first, span) = (self.times[1], (self.times[self.times.len() - 2] - self.times[1]) * 0.9999);
        let mut random = Random(1);
        let offsets = (0..1 << 16).map(|frame| match order {
            Order::InOrder => (frame as f32 / 60.0) % span,
            Order::AtRandom => random.within(0.0..span),
        });
        offsets.map(|offset| first + offset).collect()
    }
}
