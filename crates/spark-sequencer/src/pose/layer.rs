//! Laying one track's value over what lies under it. A weight of 0 changes no bit, and an override at 1 is exact.

use core::array::from_fn;

use spark_curves::Color;

use super::mix::{mix_value, slerp};
use super::space::{narrow, quat, unit, widen};
use crate::draft::BlendMode;
use crate::value::{PartialTransform, Transform, Value, lerp_wide};

/// Changes only the channels that `over` has.
pub(crate) fn lay_transform(under: Transform, over: PartialTransform, mode: BlendMode, weight: f32) -> Transform {
    if weight <= 0.0 {
        return under;
    }
    let lerp = |from: [f32; 3], to: [f32; 3]| from_fn(|axis| lerp_wide(from[axis], to[axis], weight));
    let laid = match mode {
        BlendMode::Override if weight >= 1.0 => over,
        BlendMode::Override => PartialTransform {
            position: over.position.map(|over| lerp(under.position, over)),
            rotation: over
                .rotation
                .map(|over| if over == under.rotation { over } else { slerp(under.rotation, over, weight) }),
            scale: over.scale.map(|over| lerp(under.scale, over)),
        },
        BlendMode::Add => PartialTransform {
            position: over.position.map(|over| from_fn(|axis| add_number(under.position[axis], over[axis], weight))),
            rotation: over.rotation.map(|over| add_rotation(under.rotation, over, weight)),
            scale: over.scale.map(|over| narrow(widen(under.scale) * widen(lerp([1.0; 3], over)))),
        },
    };
    laid.unwrap_or(under)
}

/// `under` and `over` are alike.
pub(crate) fn lay_value(under: &mut Value, over: &Value, mode: BlendMode, weight: f32) {
    match (mode, under, over) {
        _ if weight <= 0.0 => {}
        (BlendMode::Override, under, _) => mix_value(under, over, weight),
        (BlendMode::Add, Value::Quaternion(under), Value::Quaternion(over)) => {
            *under = add_rotation(*under, *over, weight);
        }
        (BlendMode::Add, Value::Color(under), Value::Color(over)) => *under = add_color(*under, *over, weight),
        (BlendMode::Add, under, _) => {
            for (under, over) in under.numbers_mut().iter_mut().zip(over.numbers()) {
                *under = add_number(*under, *over, weight);
            }
        }
    }
}

/// Makes a value what adding starts from when there is nothing under it.
pub(crate) fn set_to_zero(value: &mut Value) {
    match value {
        Value::Quaternion(rotation) => *rotation = Transform::IDENTITY.rotation,
        Value::Color(color) => *color = Color::BLACK,
        other => other.numbers_mut().fill(0.0),
    }
}

fn add_number(under: f32, over: f32, weight: f32) -> f32 {
    (f64::from(under) + f64::from(over) * f64::from(weight)).clamp(f32::MIN.into(), f32::MAX.into()) as f32
}

fn add_rotation(under: [f32; 4], over: [f32; 4], weight: f32) -> [f32; 4] {
    unit(quat(under) * quat(slerp(Transform::IDENTITY.rotation, over, weight)))
}

/// In linear light, with the alpha of `under`.
fn add_color(under: Color, over: Color, weight: f32) -> Color {
    let mut sum = under.to_linear();
    for (sum, added) in sum.iter_mut().zip(over.to_linear()).take(3) {
        *sum = add_number(*sum, added, weight);
    }
    Color::from_linear(sum)
}
