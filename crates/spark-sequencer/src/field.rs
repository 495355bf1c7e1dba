//! The types of field that a property track can drive.
//!
//! [`Field`] is not at the crate's root, since under a glob import its `get` would hide that of slices and strings.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Color, Rotation};

use crate::value::{Value, ValueKind};

/// A field of a game's component that a property track can write and read. The bindings for hecs and Bevy take these.
///
/// | Field | Takes |
/// |---|---|
/// | `f32`, `f64` | a number |
/// | `[f32; 2]`, `[f32; 3]`, `[f32; 4]` | any value of that many numbers, but not a colour, whose encoding an array does not state |
/// | [`Rotation`] | a quaternion |
/// | [`Color`] | a colour, or a vector of 3 or 4 as gamma-encoded sRGB |
/// | `bool` | a boolean |
/// | `String`, `Arc<str>` | text |
/// | `Vec<f32>` | weights, a vector or a number |
/// | [`Value`] | anything |
///
/// A glam vector lends an array: `|wind: &mut Wind| -> &mut [f32; 3] { wind.direction.as_mut() }`.
pub trait Field {
    /// Takes `value`, or returns false and stays as it is.
    fn set(&mut self, value: &Value) -> bool;

    /// The present value. Only one of `kind` can be blended from; any that [`set`](Self::set) takes can be restored.
    fn get(&self, kind: ValueKind) -> Option<Value>;
}

macro_rules! one_kind {
    ($($field:ty: $kind:ident, |$own:ident, $value:ident| $set:expr, $get:expr;)*) => {$(
        impl Field for $field {
            #[inline]
            fn set(&mut self, value: &Value) -> bool {
                let ($own, Value::$kind($value)) = (self, value) else { return false };
                $set;
                true
            }

            fn get(&self, kind: ValueKind) -> Option<Value> {
                let $own = self;
                (kind == ValueKind::$kind).then(|| Value::$kind($get))
            }
        }
    )*};
}

one_kind! {
    f32: Number, |own, value| *own = *value, *own;
    f64: Number, |own, value| *own = f64::from(*value), *own as f32;
    bool: Bool, |own, value| *own = *value, *own;
    Rotation: Quaternion, |own, value| *own = Rotation::from_array(*value), own.to_array();
    String: Text, |own, value| (**value).clone_into(own), own.as_str().into();
    Arc<str>: Text, |own, value| own.clone_from(value), own.clone();
}

fn numbers_as(kind: ValueKind, numbers: &[f32]) -> Option<Value> {
    Some(match (kind, numbers) {
        (ValueKind::Number, &[number]) => Value::Number(number),
        (ValueKind::Vec2, &[x, y]) => Value::Vec2([x, y]),
        (ValueKind::Vec3, &[x, y, z]) => Value::Vec3([x, y, z]),
        (ValueKind::Vec4, &[x, y, z, w]) => Value::Vec4([x, y, z, w]),
        (ValueKind::Quaternion, &[x, y, z, w]) => Value::Quaternion([x, y, z, w]),
        (ValueKind::Weights, _) => Value::Weights(numbers.into()),
        _ => return None,
    })
}

impl<const N: usize> Field for [f32; N] {
    #[inline]
    fn set(&mut self, value: &Value) -> bool {
        value.numbers().try_into().map(|numbers| *self = numbers).is_ok()
    }

    fn get(&self, kind: ValueKind) -> Option<Value> {
        numbers_as(kind, self)
    }
}

impl Field for Vec<f32> {
    fn set(&mut self, value: &Value) -> bool {
        let fits = value.kind() == ValueKind::Weights || !value.numbers().is_empty();
        if fits {
            value.numbers().clone_into(self);
        }
        fits
    }

    fn get(&self, kind: ValueKind) -> Option<Value> {
        // A list of another length cannot be blended from, but it can be given back.
        numbers_as(kind, self).or_else(|| Some(Value::Weights(self.clone())))
    }
}

impl Field for Color {
    #[inline]
    fn set(&mut self, value: &Value) -> bool {
        *self = match *value {
            Value::Color(color) => color,
            Value::Vec3([red, green, blue]) => Self::srgba(red, green, blue, self.to_srgb()[3]),
            Value::Vec4(rgba) => Self::from_srgb(rgba),
            _ => return false,
        };
        true
    }

    fn get(&self, kind: ValueKind) -> Option<Value> {
        match kind {
            ValueKind::Color => Some(Value::Color(*self)),
            ValueKind::Vec3 => numbers_as(kind, &self.to_srgb()[..3]),
            ValueKind::Vec4 => Some(Value::Vec4(self.to_srgb())),
            _ => None,
        }
    }
}

impl Field for Value {
    fn set(&mut self, value: &Value) -> bool {
        self.clone_from(value);
        true
    }

    fn get(&self, _: ValueKind) -> Option<Value> {
        Some(self.clone())
    }
}
