//! Which parts of a transform are meant.

use core::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::value::PartialTransform;

/// One of the three parts of a transform that a sink receives, or leaves alone, as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    Position,
    Rotation,
    Scale,
}

/// A set of the seven parts of a transform that can be driven apart: three axes each of position and scale, and the
/// rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Axes(u8);

impl Axes {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const POSITION: Self = Self(0b000_0111);
    pub(crate) const ROTATION: Self = Self(0b000_1000);
    pub(crate) const SCALE: Self = Self(0b111_0000);
    pub(crate) const ALL: Self = Self(0b111_1111);

    /// Some axes of the position or the scale.
    pub(crate) fn of(channel: Self, axes: [bool; 3]) -> Self {
        let bits = u8::from(axes[0]) | u8::from(axes[1]) << 1 | u8::from(axes[2]) << 2;
        Self(bits << channel.0.trailing_zeros())
    }

    /// Which axes of the position or the scale are in the set.
    #[inline]
    pub(crate) fn within(self, channel: Self) -> [bool; 3] {
        let bits = self.0 >> channel.0.trailing_zeros();
        [bits & 1 != 0, bits & 2 != 0, bits & 4 != 0]
    }

    /// The channels that have a value.
    pub(crate) fn present(value: &PartialTransform) -> Self {
        Self::from_channels([value.position.is_some(), value.rotation.is_some(), value.scale.is_some()])
    }

    /// Whole channels, from whether each of position, rotation and scale is among them.
    #[inline]
    pub(crate) fn from_channels([position, rotation, scale]: [bool; 3]) -> Self {
        let pick = |wanted: bool, channel: Self| if wanted { channel } else { Self::EMPTY };
        pick(position, Self::POSITION) | pick(rotation, Self::ROTATION) | pick(scale, Self::SCALE)
    }

    /// Whether it touches each of position, rotation and scale.
    #[inline]
    pub(crate) fn channels(self) -> [bool; 3] {
        [Self::POSITION, Self::ROTATION, Self::SCALE].map(|channel| self.touches(channel))
    }

    /// Every channel that has an axis in the set, in full.
    pub(crate) fn whole(self) -> Self {
        Self::from_channels(self.channels())
    }

    /// The axes that it lacks of the channels that it touches.
    pub(crate) fn gaps(self) -> Self {
        self.whole() & !self
    }

    #[inline]
    pub(crate) fn touches(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// `value`, without the channels outside the set.
    pub(crate) fn filter(self, value: PartialTransform) -> PartialTransform {
        let [position, rotation, scale] = self.channels();
        PartialTransform {
            position: value.position.filter(|_| position),
            rotation: value.rotation.filter(|_| rotation),
            scale: value.scale.filter(|_| scale),
        }
    }

    /// `under`, with the axes in the set taken from `over`. A channel that `under` lacks is taken whole.
    pub(crate) fn overlay(self, under: PartialTransform, over: PartialTransform) -> PartialTransform {
        let over = self.filter(over);
        let vector = |channel: Self, under: Option<[f32; 3]>, over: Option<[f32; 3]>| {
            let (Some(under), Some(over)) = (under, over) else { return over.or(under) };
            let taken = self.within(channel);
            Some([0, 1, 2].map(|axis| if taken[axis] { over[axis] } else { under[axis] }))
        };
        PartialTransform {
            position: vector(Self::POSITION, under.position, over.position),
            rotation: over.rotation.or(under.rotation),
            scale: vector(Self::SCALE, under.scale, over.scale),
        }
    }
}

impl BitOr for Axes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Axes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Axes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Axes {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0 & Self::ALL.0)
    }
}
