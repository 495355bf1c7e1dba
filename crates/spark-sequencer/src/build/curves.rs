//! Checks keys and makes curves of them.

use spark_curves::{Animatable, Curve, Keys, Rotation};

use super::planner::{CurveKind, Planner};
use crate::draft::VectorKeys;
use crate::error::PathStep::{self, Field, Index};
use crate::sequence::VectorLanes;

impl Planner<'_> {
    /// `None` if there are no keys, or if they have problems, which are then reported.
    pub(super) fn curve<T: Animatable>(&mut self, steps: &[PathStep], keys: Keys<T>) -> Option<Curve<T>> {
        if keys.is_empty() {
            return None;
        }
        let outside = self.checker.enter(steps);
        let is_valid = self.checker.keys(&keys);
        self.checker.leave(outside);
        if !is_valid {
            return None;
        }
        let curve = Curve::new(keys).ok()?;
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
        for (index, key) in keys.keys.iter().enumerate() {
            if key.value.is_finite() && !allowed(key.value) {
                self.checker.report(&[Field(field), Index(index)], format_args!("{rule}, and this is {}", key.value));
            }
        }
        self.curve(&[Field(field)], keys)
    }

    pub(super) fn rotation_curve(&mut self, keys: &Keys<[f32; 4]>) -> Option<Curve<Rotation>> {
        self.curve(&[Field("quaternion")], keys.map(|value| Rotation::from_array(*value)))
    }

    pub(super) fn vector_lanes(
        &mut self,
        field: &'static str,
        keys: &VectorKeys,
        kind: CurveKind,
    ) -> Option<VectorLanes> {
        match keys {
            VectorKeys::Whole(keys) => {
                let curve = self.curve(&[Field(field)], keys.clone())?;
                Some(VectorLanes::Whole(self.lanes_for(kind).vector(curve)))
            }
            VectorKeys::Axes(axes) => {
                let lanes = core::array::from_fn(|axis| {
                    let curve = self.curve(&[Field(field), Field(["x", "y", "z"][axis])], axes[axis].clone())?;
                    Some(self.lanes_for(kind).number(curve))
                });
                lanes.iter().any(Option::is_some).then_some(VectorLanes::Axes(lanes))
            }
        }
    }
}
