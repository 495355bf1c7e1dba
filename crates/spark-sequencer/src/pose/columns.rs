use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::ids::EntityId;
use crate::value::PartialTransform;

/// An index that is in no list, so that `get` gives `None` and one bounds check does for both.
pub(crate) const NONE: u32 = u32::MAX;

/// Flat storage for the values of a pose. Curves are sampled straight into it, and sinks read straight from it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) numbers: Vec<f32>,
    pub(crate) vectors: Vec<[f32; 3]>,
    pub(crate) rotations: Vec<[f32; 4]>,
}

/// Where one entity's channels are in some [`Columns`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub(crate) entity: EntityId,
    /// Position, rotation and scale; [`NONE`] where not driven.
    pub(crate) cells: [u32; 3],
    /// The role or mixer slot, which is also where its flags are.
    pub(crate) owner: u32,
}

impl Columns {
    #[inline]
    pub(crate) fn read(&self, [position, rotation, scale]: [u32; 3]) -> PartialTransform {
        PartialTransform {
            position: self.vectors.get(position as usize).copied(),
            rotation: self.rotations.get(rotation as usize).copied(),
            scale: self.vectors.get(scale as usize).copied(),
        }
    }

    /// Writes the channels that have both a value and a cell.
    #[inline]
    pub(crate) fn write(&mut self, [position, rotation, scale]: [u32; 3], value: PartialTransform) {
        fn put<T>(column: &mut [T], cell: u32, value: Option<T>) {
            if let (Some(cell), Some(value)) = (column.get_mut(cell as usize), value) {
                *cell = value;
            }
        }
        put(&mut self.vectors, position, value.position);
        put(&mut self.rotations, rotation, value.rotation);
        put(&mut self.vectors, scale, value.scale);
    }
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
    pub(crate) const CHANNELS: [Self; 3] = [Self::POSITION, Self::ROTATION, Self::SCALE];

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

    pub(crate) fn from_channels(channels: [bool; 3]) -> Self {
        (0..3).filter(|&channel| channels[channel]).fold(Self::EMPTY, |all, channel| all | Self::CHANNELS[channel])
    }

    #[inline]
    pub(crate) fn channels(self) -> [bool; 3] {
        Self::CHANNELS.map(|channel| self.touches(channel))
    }

    /// Every channel that has an axis in the set, in full.
    pub(crate) fn whole(self) -> Self {
        Self::from_channels(self.channels())
    }

    #[inline]
    pub(crate) fn touches(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// `cells`, with [`NONE`] for the channels outside the set.
    #[inline]
    pub(crate) fn select(self, cells: [u32; 3]) -> [u32; 3] {
        let channels = self.channels();
        [0, 1, 2].map(|channel| if channels[channel] { cells[channel] } else { NONE })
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
