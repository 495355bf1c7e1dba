//! Colours over time, mixed in a chosen space.

use crate::animatable::Animatable;
use crate::time::{IntoTime, Time};
use crate::{color::Color, curve::Curve, error::Error, keys::Keys, modes::ColorSpace};

/// A curve of colours that mixes them in any [`ColorSpace`]. Tangents are converted to that space as colours are.
#[derive(Clone, Debug, PartialEq)]
pub struct ColorCurve(Curve<InSpace>);

#[derive(Clone, Debug, PartialEq)]
struct InSpace(Color, ColorSpace);

impl Animatable for InSpace {
    type Components = [f32; 4];

    fn components(&self) -> [f32; 4] {
        self.0.to_space(self.1)
    }

    fn with_components(&self, components: [f32; 4]) -> Self {
        Self(Color::from_space(components, self.1), self.1)
    }
}

impl ColorCurve {
    /// A curve through keys in any order.
    ///
    /// # Errors
    /// As for [`Curve::new`].
    pub fn new(keys: impl Into<Keys<Color>>, space: ColorSpace) -> Result<Self, Error> {
        Curve::new(keys.into().map(|&color| InSpace(color, space))).map(Self)
    }

    /// The colour at a time, not clamped to 0..=1. On a key it is that key's colour, bit for bit.
    pub fn sample(&self, time: impl IntoTime) -> Color {
        self.0.sample(time).0
    }

    /// The first key's time.
    pub fn start(&self) -> Time {
        self.0.start()
    }

    /// See [`Curve::end`].
    pub fn end(&self) -> Time {
        self.0.end()
    }

    /// See [`Curve::cuts_between`].
    pub fn cuts_between(&self, a: Time, b: Time) -> bool {
        self.0.cuts_between(a, b)
    }
}
