use alloc::vec::Vec;

use spark_curves::{IntoTime, Key};

use super::visit::visit_fields;
use crate::value::Fade;

/// Lays a colour over the screen.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FadeTrack {
    /// Opacities from 0 to 1. Colours mix in linear light.
    pub keys: Vec<Key<Fade>>,
}

visit_fields!(FadeTrack { keys: key_list });

impl FadeTrack {
    /// A track with no keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a linear key, in black.
    #[must_use]
    pub fn key(self, time: impl IntoTime, opacity: f32) -> Self {
        self.with(Key::new(time, Fade::black(opacity)))
    }

    /// Adds any key.
    #[must_use]
    pub fn with(mut self, key: Key<Fade>) -> Self {
        self.keys.push(key);
        self
    }
}
