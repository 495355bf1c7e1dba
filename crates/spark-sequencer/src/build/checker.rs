//! Collecting the problems of a draft.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::array::from_fn;
use core::fmt::Display;

use smallvec::SmallVec;
use spark_curves::{Animatable, Interp, Keys, Ratio, Rotation, Time};

use crate::draft::LEAST_SIZE;
use crate::error::PathStep::{self, Field, Index};
use crate::error::Problem;
use crate::value::Value;

/// Collects problems, and knows where in the draft the build is.
#[derive(Debug, Default)]
pub(super) struct Checker {
    path: SmallVec<[PathStep; 4]>,
    problems: Vec<Problem>,
}

impl Checker {
    pub(super) fn into_problems(self) -> Vec<Problem> {
        self.problems
    }

    /// How many problems there are so far.
    pub(super) fn count(&self) -> usize {
        self.problems.len()
    }

    /// Moves into a part of the draft. Give the result to [`leave`](Self::leave).
    pub(super) fn enter(&mut self, steps: &[PathStep]) -> usize {
        self.path.extend_from_slice(steps);
        self.path.len() - steps.len()
    }

    pub(super) fn leave(&mut self, depth: usize) {
        self.path.truncate(depth);
    }

    pub(super) fn report(&mut self, steps: &[PathStep], message: impl Display) {
        let path = self.path.iter().chain(steps).copied().collect();
        self.problems.push(Problem { path, message: message.to_string() });
    }

    /// Reports a problem unless `holds`, which it gives back.
    pub(super) fn require(&mut self, holds: bool, steps: &[PathStep], message: impl Display) -> bool {
        if !holds {
            self.report(steps, message);
        }
        holds
    }

    /// Checks a time or a length of time.
    pub(super) fn time(&mut self, steps: &[PathStep], time: Time) -> bool {
        if time == Time::MIN {
            self.report(steps, "a time must be a finite number");
            return false;
        }
        self.require(time >= Time::ZERO, steps, format_args!("a time cannot be negative, and this is {time}"))
    }

    /// Checks a size that something is divided by.
    pub(super) fn size(&mut self, steps: &[PathStep], size: f32, what: &str) {
        self.require(size.is_finite() && size > 0.0, steps, format_args!("{what} must be above 0, and this is {size}"));
    }

    pub(super) fn aspect(&mut self, aspect: Option<Ratio>) -> Option<f32> {
        let aspect = aspect?.as_f64() as f32;
        self.size(&[Field("aspect")], aspect, "an aspect");
        Some(aspect.max(LEAST_SIZE))
    }

    /// Checks the fields `start` and `end` of something that must last some time.
    pub(super) fn range(&mut self, start: Time, end: Option<Time>) {
        let start_is_valid = self.time(&[Field("start")], start);
        if let Some(end) = end
            && self.time(&[Field("end")], end)
            && start_is_valid
        {
            self.require(
                start < end,
                &[Field("end")],
                format_args!("it ends at {end}, which is not after its start at {start}"),
            );
        }
    }

    /// Checks the keys of the curve in hand.
    pub(super) fn keys<T: Animatable>(&mut self, keys: &Keys<T>) -> bool {
        let mut is_valid = true;
        for (index, key) in keys.keys.iter().enumerate() {
            is_valid &= self.time(&[Index(index)], key.time);
        }
        for problem in keys.problems() {
            is_valid = false;
            match problem.key() {
                // A time that is not finite has been reported above.
                Some(key) if keys.keys[key].time == Time::MIN => {}
                Some(key) => self.report(&[Index(key)], problem),
                None => self.report(&[], problem),
            }
        }
        is_valid
    }

    /// Checks that the keys in hand are all of one kind, which their interpolations suit.
    pub(super) fn value_kinds(&mut self, keys: &Keys<Value>) -> bool {
        let Some(shape) = keys.keys.first().map(|key| &key.value) else { return true };
        let mut alike = true;
        for (index, key) in keys.keys.iter().enumerate() {
            let mut values = [Some(&key.value), key.in_tangent(), key.out_tangent()].into_iter().flatten();
            if let Some(odd) = values.find(|value| !value.is_like(shape)) {
                let odd = describe(odd);
                let first = describe(shape);
                self.report(&[Index(index)], format_args!("this holds a {odd}, but the first key a {first}"));
                alike = false;
            }
        }
        if alike && matches!(shape, Value::Vec2(_) | Value::Vec4(_) | Value::Weights(_)) {
            self.require(!shape.numbers().is_empty(), &[Index(0)], "a list of weights cannot be empty");
            if let Some(index) = keys.keys.iter().position(|key| key.interp == Interp::Bezier) {
                self.report(&[Index(index)], "bezier keys need a curve of single numbers");
            }
        }
        alike
    }

    /// Checks keys of any kind of value, without making a curve of them.
    pub(super) fn value_keys(&mut self, keys: &Keys<Value>) -> bool {
        let Some(shape) = keys.keys.first().map(|key| &key.value) else { return true };
        if !self.value_kinds(keys) {
            return false;
        }
        match shape {
            Value::Vec3(_) => self.keys(&keys.map(|value| from_fn::<_, 3, _>(|axis| value.numbers()[axis]))),
            Value::Quaternion(_) => {
                self.keys(&keys.map(|value| Rotation::from_array(from_fn(|part| value.numbers()[part]))))
            }
            Value::Color(first) => {
                self.keys(&keys.map(|value| if let Value::Color(color) = value { *color } else { *first }))
            }
            Value::Bool(_) | Value::Text(_) => self.keys(&keys.map(|_| false)),
            Value::Number(_) | Value::Vec2(_) | Value::Vec4(_) | Value::Weights(_) => {
                (0..shape.numbers().len()).all(|part| self.keys(&keys.map(|value| value.numbers()[part])))
            }
        }
    }

    /// Checks the `start` and `end` of an item of a list.
    pub(super) fn span(&mut self, list: &'static str, index: usize, start: Time, end: Time) {
        let start_is_valid = self.time(&item(list, index, "start"), start);
        let end_is_valid = self.time(&item(list, index, "end"), end);
        if start_is_valid && end_is_valid {
            self.require(
                start <= end,
                &item(list, index, "end"),
                format_args!("it ends at {end}, before its start at {start}"),
            );
        }
    }
}

/// The way to one field of one item of a list.
pub(super) fn item(list: &'static str, index: usize, field: &'static str) -> [PathStep; 3] {
    [Field(list), Index(index), Field(field)]
}

pub(super) fn describe(value: &Value) -> String {
    match value {
        Value::Weights(weights) => format!("list of {} weights", weights.len()),
        _ => value.kind().to_string(),
    }
}
