//! Colours over time, mixed in a chosen space.

use core::array::from_fn;

use wide::f32x4;

use crate::animatable::Animatable;
use crate::color::{Color, encode_quickly};
use crate::curve::{Cursor, Curve};
use crate::time::{IntoTime, Time};
use crate::track::Track;
use crate::{error::Error, keys::Keys, modes::ColorSpace};

/// A curve of colours that mixes them in any [`ColorSpace`]. Tangents are converted to that space as colours are.
#[derive(Clone, Debug, PartialEq)]
pub struct ColorCurve(Curve<InSpace>);

/// A key's colour, and its components in the curve's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct KeyColor {
    color: Color,
    pub(crate) components: [f32; 4],
}

impl KeyColor {
    pub(crate) const BLACK: Self = Self { color: Color::BLACK, components: [0.0, 0.0, 0.0, 1.0] };

    /// A colour from linear light. A channel that is still the key's own keeps its bits.
    #[inline]
    pub(crate) fn encode(&self, linear: [f32; 4]) -> Color {
        let mut encoded = encode_quickly(linear.into()).to_array();
        encoded[3] = linear[3];
        self.keep_own(linear.into(), encoded.into())
    }

    /// The same for four, channel by channel so that no work goes into alpha.
    #[inline(always)]
    pub(crate) fn encode_four(keys: &[Self; 4], linear: &[[f32; 4]; 4], out: &mut [Color; 4]) {
        let linear: [f32x4; 4] = from_fn(|lane| linear[lane].into());
        let [red, green, blue, alpha] = f32x4::transpose(linear);
        let encoded = f32x4::transpose([encode_quickly(red), encode_quickly(green), encode_quickly(blue), alpha]);
        for lane in 0..4 {
            out[lane] = keys[lane].keep_own(linear[lane], encoded[lane]);
        }
    }

    #[inline(always)]
    fn keep_own(&self, linear: f32x4, encoded: f32x4) -> Color {
        let is_own = linear.simd_eq(f32x4::from(self.components));
        Color::from_srgb(is_own.select(self.color.to_srgb().into(), encoded).to_array())
    }
}

#[derive(Clone, Debug, PartialEq)]
struct InSpace(KeyColor, ColorSpace);

impl Animatable for InSpace {
    type Components = [f32; 4];

    fn components(&self) -> [f32; 4] {
        self.0.components
    }

    #[inline]
    fn with_components(&self, components: [f32; 4]) -> Self {
        let color = match self.1 {
            ColorSpace::Linear => self.0.encode(components),
            space => Color::from_space(components, space),
        };
        Self(KeyColor { color, components }, self.1)
    }
}

impl ColorCurve {
    /// A curve through keys in any order.
    ///
    /// # Errors
    /// As for [`Curve::new`].
    pub fn new(keys: impl Into<Keys<Color>>, space: ColorSpace) -> Result<Self, Error> {
        let in_space = |&color: &Color| InSpace(KeyColor { color, components: color.to_space(space) }, space);
        Curve::new(keys.into().map(in_space)).map(Self)
    }

    /// The colour at a time, not clamped to 0..=1. On a key it is that key's colour, bit for bit.
    pub fn sample(&self, time: impl IntoTime) -> Color {
        self.0.sample(time).0.color
    }

    pub(crate) fn sample_with(&self, cursor: &mut Cursor, time: Time) -> Color {
        self.0.sample_with(cursor, time).0.color
    }

    pub(crate) fn track(&self) -> &Track<[f32; 4]> {
        &self.0.track
    }

    pub(crate) fn key(&self, index: usize) -> KeyColor {
        self.0.keys()[index].value.0
    }

    pub(crate) fn mixes_in_linear_light(&self) -> bool {
        self.0.keys()[0].value.1 == ColorSpace::Linear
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
