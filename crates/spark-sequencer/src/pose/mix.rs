//! Blending properties and fades.

use spark_curves::{ColorSpace, Rotation};

use super::weight::lerp;

use crate::value::{Fade, Value};

pub(super) fn slerp(under: [f32; 4], over: [f32; 4], share: f32) -> [f32; 4] {
    Rotation::from_array(under).slerp(Rotation::from_array(over), share).to_array()
}

/// Blends `over` into `under`. What cannot be mixed changes half-way; unlike kinds change at once.
pub(crate) fn mix_value(under: &mut Value, over: &Value, share: f32) {
    if share >= 1.0 || !under.is_like(over) {
        return under.clone_from(over);
    }
    match (under, over) {
        (under, over) if under == over => {}
        (Value::Quaternion(under), Value::Quaternion(over)) => *under = slerp(*under, *over, share),
        (Value::Color(under), Value::Color(over)) => *under = under.mix(*over, share, ColorSpace::Linear),
        (under @ (Value::Bool(_) | Value::Text(_)), _) if share >= 0.5 => under.clone_from(over),
        (under, _) => {
            for (under, over) in under.numbers_mut().iter_mut().zip(over.numbers()) {
                *under = lerp(*under, *over, share);
            }
        }
    }
}

pub(crate) fn mix_fade(under: Option<Fade>, over: Fade, share: f32) -> Fade {
    if share >= 1.0 {
        return over;
    }
    let under = under.unwrap_or(Fade::new(0.0, over.color));
    Fade::new(lerp(under.opacity, over.opacity, share), under.color.mix(over.color, share, ColorSpace::Linear))
}
