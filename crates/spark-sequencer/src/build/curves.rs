//! Checks keys and gives their curves lanes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use spark_curves::{Animatable, Curve, CurveSet, CurveSetBuilder, Keys, Rotation};

use super::plan::Planner;
use crate::draft::VectorKeys;
use crate::error::PathStep::{self, Field, Index};
use crate::sequence::{Cuts, VectorLanes};

/// A curve set in the making.
#[derive(Debug)]
pub(super) struct Lanes {
    set: CurveSetBuilder,
    /// The curves that jump somewhere, added since this was last taken.
    pub(super) cuts: Vec<Cuts>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self { set: CurveSet::builder(), cuts: Vec::new() }
    }
}

impl Lanes {
    pub(super) fn build(self) -> CurveSet {
        self.set.build()
    }

    pub(super) fn number(&mut self, curve: Curve<f32>) -> u32 {
        let lane = self.set.push_number(&curve) as u32;
        self.cuts.extend(curve.has_cuts().then_some(Cuts::Number(curve)));
        lane
    }

    pub(super) fn vector(&mut self, curve: Curve<[f32; 3]>) -> u32 {
        let lane = self.set.push_vector(&curve) as u32;
        self.cuts.extend(curve.has_cuts().then_some(Cuts::Vector(curve)));
        lane
    }

    pub(super) fn rotation(&mut self, curve: Curve<Rotation>) -> u32 {
        let lane = self.set.push_rotation(&curve) as u32;
        self.cuts.extend(curve.has_cuts().then_some(Cuts::Rotation(curve)));
        lane
    }
}

/// Checked curves for a vector.
#[derive(Debug)]
pub(super) enum VectorCurves {
    Whole(Box<Curve<[f32; 3]>>),
    Axes(Box<[Option<Curve<f32>>; 3]>),
}

impl VectorCurves {
    pub(super) fn into_lanes(self, lanes: &mut Lanes) -> VectorLanes {
        match self {
            Self::Whole(curve) => VectorLanes::Whole(lanes.vector(*curve)),
            Self::Axes(axes) => VectorLanes::Axes(axes.map(|axis| axis.map(|curve| lanes.number(curve)))),
        }
    }
}

impl Planner<'_> {
    /// `None` if there are no keys, or if they have problems, which are then reported.
    pub(super) fn curve<T: Animatable>(&mut self, steps: &[PathStep], keys: Keys<T>) -> Option<Curve<T>> {
        if keys.is_empty() {
            return None;
        }
        let outside = self.checker.enter(steps);
        let mut sound = true;
        for (index, key) in keys.keys.iter().enumerate() {
            sound &= self.checker.time(&[Index(index)], key.time);
        }
        for problem in keys.problems() {
            sound = false;
            match problem.key() {
                // A time that is not finite has been reported above.
                Some(key) if keys.keys[key].time == spark_curves::Time::MIN => {}
                Some(key) => self.checker.report(&[Index(key)], problem),
                None => self.checker.report(&[], problem),
            }
        }
        self.checker.leave(outside);
        let curve = Curve::new(keys).ok().filter(|_| sound)?;
        self.reach(curve.end());
        Some(curve)
    }

    /// A curve whose keys must each pass `allowed`.
    pub(super) fn curve_within(
        &mut self,
        field: &'static str,
        keys: Keys<f32>,
        allowed: fn(f32) -> bool,
        rule: &str,
    ) -> Option<Curve<f32>> {
        for (index, key) in keys.keys.iter().enumerate().filter(|(_, key)| key.value.is_finite() && !allowed(key.value))
        {
            self.checker.report(&[Field(field), Index(index)], format_args!("{rule}, and this is {}", key.value));
        }
        self.curve(&[Field(field)], keys)
    }

    pub(super) fn rotation_curve(&mut self, keys: &Keys<[f32; 4]>) -> Option<Curve<Rotation>> {
        self.curve(&[Field("quaternion")], keys.map(|value| Rotation::from_array(*value)))
    }

    pub(super) fn vector_curves(&mut self, field: &'static str, keys: &VectorKeys) -> Option<VectorCurves> {
        match keys {
            VectorKeys::Whole(keys) => {
                self.curve(&[Field(field)], keys.clone()).map(|curve| VectorCurves::Whole(curve.into()))
            }
            VectorKeys::Axes(axes) => {
                let curves =
                    [0, 1, 2].map(|axis| self.curve(&[Field(field), Field(["x", "y", "z"][axis])], axes[axis].clone()));
                curves.iter().any(Option::is_some).then(|| VectorCurves::Axes(curves.into()))
            }
        }
    }
}
