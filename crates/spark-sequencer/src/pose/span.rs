//! A span's curves. They are sampled one by one, and only when the game asks.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::array::from_fn;

use spark_curves::{ColorCurve, ColorSpace, Curve, Keys, Rotation, Stepped, Time};

use super::weight::ramp;
use crate::draft::SpanCue;
use crate::value::Value;

#[derive(Debug)]
pub(crate) struct CompiledSpan {
    pub(crate) cue: Arc<SpanCue>,
    /// One for each of the cue's values.
    curves: Vec<ValueCurve>,
}

/// A curve of any kind of [`Value`].
#[derive(Debug)]
pub(crate) enum ValueCurve {
    /// One curve for each of the numbers of `shape`.
    Numbers {
        shape: Value,
        parts: Vec<Curve<f32>>,
    },
    Quaternion(Curve<Rotation>),
    Color(ColorCurve),
    Stepped(Curve<Stepped<Value>>),
}

impl CompiledSpan {
    /// `None` if a value has no keys, keys of several kinds, or keys that make no curve.
    pub(crate) fn new(cue: &SpanCue) -> Option<Self> {
        let curves = cue.values.iter().map(|value| ValueCurve::new(&value.keys)).collect::<Option<_>>()?;
        Some(Self { cue: Arc::new(cue.clone()), curves })
    }

    pub(crate) fn length(&self) -> Time {
        self.cue.end - self.cue.start
    }

    /// Its own time, when the draft that holds it is at `local`.
    pub(crate) fn time_at(&self, local: Time) -> Time {
        (local - self.cue.start).min(self.length()).max(Time::ZERO)
    }

    pub(crate) fn weight_at(&self, time: Time) -> f32 {
        ramp(time, self.cue.blend_in) * ramp(self.length() - time, self.cue.blend_out)
    }

    pub(crate) fn curves(&self) -> impl Iterator<Item = (&str, &ValueCurve)> {
        self.cue.values.iter().map(|value| value.name.as_str()).zip(&self.curves)
    }
}

impl PartialEq for CompiledSpan {
    fn eq(&self, other: &Self) -> bool {
        self.cue == other.cue
    }
}

impl ValueCurve {
    fn new(keys: &Keys<Value>) -> Option<Self> {
        let shape = &keys.keys.first()?.value;
        let values = keys.keys.iter().flat_map(|key| [Some(&key.value), key.in_tangent(), key.out_tangent()]);
        if !values.flatten().all(|value| value.is_like(shape)) {
            return None;
        }
        match shape {
            Value::Quaternion(_) => {
                let rotations = keys.map(|value| Rotation::from_array(from_fn(|part| value.numbers()[part])));
                Curve::new(rotations).ok().map(Self::Quaternion)
            }
            Value::Color(first) => {
                let colors = keys.map(|value| if let Value::Color(color) = value { *color } else { *first });
                ColorCurve::new(colors, ColorSpace::Linear).ok().map(Self::Color)
            }
            Value::Bool(_) | Value::Text(_) => {
                Curve::new(keys.map(|value| Stepped(value.clone()))).ok().map(Self::Stepped)
            }
            Value::Number(_) | Value::Vec2(_) | Value::Vec3(_) | Value::Vec4(_) | Value::Weights(_) => {
                let part = |part: usize| Curve::new(keys.map(|value| value.numbers()[part])).ok();
                let parts = (0..shape.numbers().len()).map(part).collect::<Option<_>>()?;
                Some(Self::Numbers { shape: shape.clone(), parts })
            }
        }
    }

    pub(crate) fn sample(&self, time: Time) -> Value {
        match self {
            Self::Numbers { shape, parts } => {
                let mut value = shape.clone();
                for (number, curve) in value.numbers_mut().iter_mut().zip(parts) {
                    *number = curve.sample(time);
                }
                value
            }
            Self::Quaternion(curve) => Value::Quaternion(curve.sample(time).to_array()),
            Self::Color(curve) => Value::Color(curve.sample(time)),
            Self::Stepped(curve) => curve.sample(time).0,
        }
    }
}
