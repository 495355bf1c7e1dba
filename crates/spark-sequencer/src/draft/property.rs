use alloc::string::String;

use spark_curves::{ColorSpace, IntoTime, Keys};

use super::TrackLayer;
use super::visit::visit_fields;
use crate::value::Value;

/// Drives any named value on a role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropertyTrack {
    /// The role.
    pub target: String,
    /// A path that the sink understands, such as `light.intensity`.
    pub property: String,
    /// All of one kind.
    pub keys: Keys<Value>,
    /// The space in which colours mix.
    pub color_space: ColorSpace,
    /// When it drives, and how it is mixed.
    pub layer: TrackLayer,
}

visit_fields!(PropertyTrack { target: role, property: plain, keys: curve, color_space: plain, layer: nested });

impl PropertyTrack {
    /// A track with no keys.
    pub fn new(target: impl Into<String>, property: impl Into<String>) -> Self {
        Self {
            target: target.into(),
            property: property.into(),
            keys: Keys::new(),
            color_space: ColorSpace::default(),
            layer: TrackLayer::new(),
        }
    }

    /// Adds a linear key.
    #[must_use]
    pub fn key(self, time: impl IntoTime, value: impl Into<Value>) -> Self {
        Self { keys: self.keys.key(time, value.into()), ..self }
    }

    /// Replaces the keys.
    #[must_use]
    pub fn keys<T: Clone + Into<Value>>(self, keys: impl Into<Keys<T>>) -> Self {
        Self { keys: keys.into().map(|value| value.clone().into()), ..self }
    }

    /// Sets the space in which colours mix.
    #[must_use]
    pub fn color_space(self, color_space: ColorSpace) -> Self {
        Self { color_space, ..self }
    }

    /// Sets when it drives, and how it is mixed.
    #[must_use]
    pub fn layer(self, layer: TrackLayer) -> Self {
        Self { layer, ..self }
    }
}
