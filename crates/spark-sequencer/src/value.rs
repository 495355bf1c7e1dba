//! The plain values that tracks drive.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use spark_curves::Color;

/// A position, rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// Right-handed, with Y up.
    pub position: [f32; 3],
    /// A unit quaternion, `[x, y, z, w]`.
    pub rotation: [f32; 4],
    /// Along the local axes.
    pub scale: [f32; 3],
}

impl Transform {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self = Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] };

    /// A transform from its three parts.
    pub fn new(position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>, scale: impl Into<[f32; 3]>) -> Self {
        Self { position: position.into(), rotation: rotation.into(), scale: scale.into() }
    }

    /// At `position`, unturned and unscaled.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self { position: position.into(), ..Self::IDENTITY }
    }

    /// The same, with another rotation.
    #[must_use]
    pub fn with_rotation(self, rotation: impl Into<[f32; 4]>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// The same, with another scale.
    #[must_use]
    pub fn with_scale(self, scale: impl Into<[f32; 3]>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Finite, with a rotation that can be made unit length.
    pub(crate) fn is_valid(&self) -> bool {
        all_finite(&self.position) && all_finite(&self.scale) && is_rotation(&self.rotation)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The channels of a transform that are known or driven. The others are left alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PartialTransform {
    /// Right-handed, with Y up.
    pub position: Option<[f32; 3]>,
    /// A unit quaternion, `[x, y, z, w]`.
    pub rotation: Option<[f32; 4]>,
    /// Along the local axes.
    pub scale: Option<[f32; 3]>,
}

impl PartialTransform {
    /// No channel at all.
    pub const NONE: Self = Self { position: None, rotation: None, scale: None };

    /// From its three channels.
    pub const fn new(position: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Self {
        Self { position, rotation, scale }
    }

    /// These channels, and those of `other` where one is missing.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self::new(self.position.or(other.position), self.rotation.or(other.rotation), self.scale.or(other.scale))
    }

    /// These channels, and those of `rest` where one is missing.
    pub fn unwrap_or(self, rest: Transform) -> Transform {
        Transform {
            position: self.position.unwrap_or(rest.position),
            rotation: self.rotation.unwrap_or(rest.rotation),
            scale: self.scale.unwrap_or(rest.scale),
        }
    }

    /// Without the channels that would spread NaN.
    pub(crate) fn valid(self) -> Self {
        let finite = |vector: &[f32; 3]| all_finite(vector);
        Self::new(self.position.filter(finite), self.rotation.filter(is_rotation), self.scale.filter(finite))
    }
}

impl From<Transform> for PartialTransform {
    fn from(whole: Transform) -> Self {
        Self::new(Some(whole.position), Some(whole.rotation), Some(whole.scale))
    }
}

impl From<Option<Transform>> for PartialTransform {
    fn from(whole: Option<Transform>) -> Self {
        whole.map_or(Self::NONE, Self::from)
    }
}

/// A colour laid over the whole screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fade {
    /// From 0 (clear) to 1 (covered).
    pub opacity: f32,
    /// What covers the screen.
    pub color: Color,
}

impl Fade {
    /// A fade to `color`.
    pub const fn new(opacity: f32, color: Color) -> Self {
        Self { opacity, color }
    }

    /// A fade to black.
    pub const fn black(opacity: f32) -> Self {
        Self::new(opacity, Color::BLACK)
    }
}

/// The value of a property.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// One number.
    Number(f32),
    /// A vector of two.
    Vec2([f32; 2]),
    /// A vector of three.
    Vec3([f32; 3]),
    /// A vector of four.
    Vec4([f32; 4]),
    /// A rotation, `[x, y, z, w]`.
    Quaternion([f32; 4]),
    /// A colour.
    Color(Color),
    /// Steps from key to key.
    Bool(bool),
    /// Steps from key to key.
    Text(Arc<str>),
    /// Morph weights, or any other list of numbers.
    Weights(Vec<f32>),
}

/// Which variant a [`Value`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// [`Value::Number`].
    Number,
    /// [`Value::Vec2`].
    Vec2,
    /// [`Value::Vec3`].
    Vec3,
    /// [`Value::Vec4`].
    Vec4,
    /// [`Value::Quaternion`].
    Quaternion,
    /// [`Value::Color`].
    Color,
    /// [`Value::Bool`].
    Bool,
    /// [`Value::Text`].
    Text,
    /// [`Value::Weights`].
    Weights,
}

impl Value {
    /// Which variant this is.
    pub fn kind(&self) -> ValueKind {
        match self {
            Self::Number(_) => ValueKind::Number,
            Self::Vec2(_) => ValueKind::Vec2,
            Self::Vec3(_) => ValueKind::Vec3,
            Self::Vec4(_) => ValueKind::Vec4,
            Self::Quaternion(_) => ValueKind::Quaternion,
            Self::Color(_) => ValueKind::Color,
            Self::Bool(_) => ValueKind::Bool,
            Self::Text(_) => ValueKind::Text,
            Self::Weights(_) => ValueKind::Weights,
        }
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The numbers of a number, a vector, a quaternion or weights. Empty for the other kinds.
    pub fn numbers(&self) -> &[f32] {
        match self {
            Self::Number(number) => core::slice::from_ref(number),
            Self::Vec2(numbers) => numbers,
            Self::Vec3(numbers) => numbers,
            Self::Vec4(numbers) | Self::Quaternion(numbers) => numbers,
            Self::Weights(numbers) => numbers,
            Self::Color(_) | Self::Bool(_) | Self::Text(_) => &[],
        }
    }

    pub(crate) fn numbers_mut(&mut self) -> &mut [f32] {
        match self {
            Self::Number(number) => core::slice::from_mut(number),
            Self::Vec2(numbers) => numbers,
            Self::Vec3(numbers) => numbers,
            Self::Vec4(numbers) | Self::Quaternion(numbers) => numbers,
            Self::Weights(numbers) => numbers,
            Self::Color(_) | Self::Bool(_) | Self::Text(_) => &mut [],
        }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.numbers().len() == other.numbers().len()
    }

    pub(crate) fn is_valid(&self) -> bool {
        match self {
            Self::Color(color) => all_finite(&color.to_srgb()),
            Self::Quaternion(rotation) => is_rotation(rotation),
            _ => all_finite(self.numbers()),
        }
    }
}

impl Clone for Value {
    fn clone(&self) -> Self {
        match self {
            Self::Number(number) => Self::Number(*number),
            Self::Vec2(numbers) => Self::Vec2(*numbers),
            Self::Vec3(numbers) => Self::Vec3(*numbers),
            Self::Vec4(numbers) => Self::Vec4(*numbers),
            Self::Quaternion(numbers) => Self::Quaternion(*numbers),
            Self::Color(color) => Self::Color(*color),
            Self::Bool(flag) => Self::Bool(*flag),
            Self::Text(text) => Self::Text(text.clone()),
            Self::Weights(numbers) => Self::Weights(numbers.clone()),
        }
    }

    /// Reuses the storage of weights, so that copying a value each frame allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Weights(own), Self::Weights(other)) => own.clone_from(other),
            (own, _) => *own = source.clone(),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),* $(,)?) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from! {
    f32 => Number, [f32; 2] => Vec2, [f32; 3] => Vec3, [f32; 4] => Vec4, Color => Color, bool => Bool,
    &str => Text, alloc::string::String => Text, Vec<f32> => Weights,
}

impl fmt::Display for ValueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Number => "number",
            Self::Vec2 => "vector of 2",
            Self::Vec3 => "vector of 3",
            Self::Vec4 => "vector of 4",
            Self::Quaternion => "quaternion",
            Self::Color => "colour",
            Self::Bool => "boolean",
            Self::Text => "text",
            Self::Weights => "list of weights",
        })
    }
}

pub(crate) fn all_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

/// Mixes two numbers by a share that an easing may have pushed outside 0 to 1. The result is always finite.
pub(crate) fn lerp_wide(under: f32, over: f32, share: f32) -> f32 {
    let under = f64::from(under);
    let over = f64::from(over);
    (under + (over - under) * f64::from(share)).clamp(f32::MIN.into(), f32::MAX.into()) as f32
}

fn is_rotation(rotation: &[f32; 4]) -> bool {
    all_finite(rotation) && rotation.iter().any(|part| *part != 0.0)
}
