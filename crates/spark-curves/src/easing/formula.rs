//! The definitions of the smooth easings, in `f64`. They are `const` so that their tables are built by the compiler.

use crate::bezier::UnitCubic;
use core::f64::consts::{FRAC_PI_2, LN_2, TAU};

/// A family of Robert Penner's easings, with the conventions of easings.net.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    Quad,
    Cubic,
    Quart,
    Quint,
    Sine,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Formula {
    Linear,
    In(Family),
    Out(Family),
    InOut(Family),
    /// CSS's `x1, y1, x2, y2`.
    Bezier([f32; 4]),
}

impl Formula {
    /// The eased progress at `x` in 0..=1. Expo and Elastic miss their ends by 0.001 or less; callers pin those.
    pub(super) const fn at(&self, x: f64) -> f64 {
        match *self {
            Self::Linear => x,
            Self::In(family) => family.ease_in(x, false),
            Self::Out(family) => 1.0 - family.ease_in(1.0 - x, false),
            Self::InOut(family) if x < 0.5 => 0.5 * family.ease_in(2.0 * x, true),
            Self::InOut(family) => 1.0 - 0.5 * family.ease_in(2.0 - 2.0 * x, true),
            Self::Bezier([x1, y1, x2, y2]) => {
                UnitCubic::new(y1 as f64, y2 as f64).at(UnitCubic::new(x1 as f64, x2 as f64).solve(x))
            }
        }
    }
}

impl Family {
    /// Back and Elastic swing further when they are one half of an in-out easing.
    const fn ease_in(self, x: f64, half: bool) -> f64 {
        match self {
            Self::Quad => x * x,
            Self::Cubic => x * x * x,
            Self::Quart => x * x * x * x,
            Self::Quint => x * x * x * x * x,
            Self::Sine => 1.0 - cos(x * FRAC_PI_2),
            Self::Expo => exp2(10.0 * x - 10.0),
            Self::Circ => 1.0 - sqrt((1.0 - x) * (1.0 + x)),
            Self::Back => {
                let overshoot = if half { 1.70158 * 1.525 } else { 1.70158 };
                x * x * ((overshoot + 1.0) * x - overshoot)
            }
            Self::Elastic => exp2(10.0 * x - 10.0) * cos((1.0 - x) * TAU / if half { 0.45 } else { 0.3 }),
            Self::Bounce => {
                let x = (1.0 - x) * 2.75;
                let (middle, depth) = match x {
                    ..1.0 => (0.0, 1.0),
                    ..2.0 => (1.5, 0.25),
                    ..2.5 => (2.25, 0.0625),
                    _ => (2.625, 0.015625),
                };
                depth - (x - middle) * (x - middle)
            }
        }
    }
}

/// The cosine of `x >= 0` by Taylor's series, to 1e-15.
const fn cos(x: f64) -> f64 {
    let x = x - (x / TAU + 0.5) as i32 as f64 * TAU;
    let (mut sum, mut order) = (1.0, 28.0);
    while order > 0.0 {
        sum = 1.0 - sum * x * x / (order * (order - 1.0));
        order -= 2.0;
    }
    sum
}

/// 2 to the power of `x` in -10..=0 by Taylor's series, to 1e-15.
const fn exp2(x: f64) -> f64 {
    let halvings = -x as u32;
    let rest = (x + halvings as f64) * LN_2;
    let (mut sum, mut order) = (1.0, 16.0);
    while order > 0.0 {
        sum = 1.0 + sum * rest / order;
        order -= 1.0;
    }
    sum / (1u32 << halvings) as f64
}

/// Heron's method, from a guess that halves the exponent.
const fn sqrt(x: f64) -> f64 {
    if x <= 0.0 {
        return 0.0;
    }
    let (mut root, mut rounds) = (f64::from_bits((x.to_bits() + 1f64.to_bits()) / 2), 0);
    while rounds < 4 {
        root = 0.5 * (root + x / root);
        rounds += 1;
    }
    root
}
