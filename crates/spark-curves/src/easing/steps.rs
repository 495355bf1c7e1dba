//! CSS's `steps()`.

use crate::error::{Error, ErrorKind};

/// Which ends of a [`steps`](crate::Easing::steps) easing have a jump, as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepPosition {
    /// `jump-start`: the first jump is at the start.
    Start,
    /// `jump-end`: the last jump is at the end.
    #[default]
    End,
    /// `jump-none`: the first step is at 0 and the last at 1.
    None,
    /// `jump-both`: both ends have a jump.
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Steps {
    pub(super) count: u32,
    pub(super) position: StepPosition,
}

impl Steps {
    pub(super) fn new(count: u32, position: StepPosition) -> Result<Self, Error> {
        match (count, position) {
            (0, _) => Err(Error::new(ErrorKind::Easing, "a steps() easing needs at least 1 step")),
            (1, StepPosition::None) => {
                Err(Error::new(ErrorKind::Easing, "a steps() easing with jump-none needs at least 2 steps"))
            }
            _ => Ok(Self { count, position }),
        }
    }

    /// The height of a step, counting from 0. Step `count` is the end.
    pub(super) fn height(self, step: u32) -> f32 {
        let (step, count) = (f64::from(step), f64::from(self.count));
        let height = match self.position {
            StepPosition::Start => (step + 1.0) / count,
            StepPosition::End => step / count,
            StepPosition::None => step / (count - 1.0),
            StepPosition::Both => (step + 1.0) / (count + 1.0),
        };
        if height < 1.0 { height as f32 } else { 1.0 }
    }

    /// The height at `x` in 0..=1. The `f32` nearest to a step's start counts as on it.
    pub(super) fn at(self, x: f32) -> f32 {
        let count = f64::from(self.count);
        let step = (f64::from(x) * count) as u32;
        let on_next = ((f64::from(step) + 1.0) / count) as f32 == x;
        self.height(step.saturating_add(on_next.into()))
    }

    /// The height after `elapsed` of `length` ticks, for `0 <= elapsed <= length` and `length > 0`.
    pub(super) fn between(self, elapsed: i64, length: i64) -> f32 {
        self.height((elapsed as u128 * u128::from(self.count) / length as u128) as u32)
    }
}
