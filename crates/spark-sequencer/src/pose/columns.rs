//! Flat storage for the values of a pose. Curves are sampled straight into it, and sinks read straight from it.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Add;

use spark_curves::{Color, CurveSet};

use super::axes::{Axes, Channel};
use crate::ids::EntityId;
use crate::value::{PartialTransform, Transform};

/// A cell that is in no column. `get` gives `None` for it, so one bounds check also says whether a channel is driven.
pub(crate) const NO_CELL: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) numbers: Vec<f32>,
    /// Positions and scales alike.
    pub(crate) vectors: Vec<[f32; 3]>,
    pub(crate) rotations: Vec<[f32; 4]>,
    pub(crate) colors: Vec<Color>,
}

/// A number for each column: its length, or a place in it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColumnSizes {
    pub(crate) numbers: usize,
    pub(crate) vectors: usize,
    pub(crate) rotations: usize,
    pub(crate) colors: usize,
}

/// Where the channels of one transform are in some [`Columns`]; [`NO_CELL`] for a channel that is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    pub(crate) position: u32,
    pub(crate) rotation: u32,
    pub(crate) scale: u32,
}

/// One item of a batch of transforms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub(crate) entity: EntityId,
    pub(crate) cells: Cells,
    /// The index of its flags: its role's in a layer's own batch, and its slot's in the mixer's.
    pub(crate) owner: u32,
}

impl Columns {
    pub(crate) fn new(sizes: ColumnSizes) -> Self {
        Self {
            numbers: vec![0.0; sizes.numbers],
            vectors: vec![[0.0; 3]; sizes.vectors],
            rotations: vec![Transform::IDENTITY.rotation; sizes.rotations],
            colors: vec![Color::BLACK; sizes.colors],
        }
    }

    #[inline]
    pub(crate) fn read(&self, cells: Cells) -> PartialTransform {
        PartialTransform {
            position: self.vectors.get(cells.position as usize).copied(),
            rotation: self.rotations.get(cells.rotation as usize).copied(),
            scale: self.vectors.get(cells.scale as usize).copied(),
        }
    }

    /// Writes the channels that have both a value and a cell.
    #[inline]
    pub(crate) fn write(&mut self, cells: Cells, value: PartialTransform) {
        fn put<T>(column: &mut [T], cell: u32, value: Option<T>) {
            if let (Some(cell), Some(value)) = (column.get_mut(cell as usize), value) {
                *cell = value;
            }
        }
        put(&mut self.vectors, cells.position, value.position);
        put(&mut self.rotations, cells.rotation, value.rotation);
        put(&mut self.vectors, cells.scale, value.scale);
    }
}

impl ColumnSizes {
    /// The lanes of a set.
    pub(crate) fn of(curves: &CurveSet) -> Self {
        let [numbers, vectors, rotations] = curves.counts();
        Self { numbers, vectors, rotations, colors: curves.color_count() }
    }
}

impl Add for ColumnSizes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            numbers: self.numbers + other.numbers,
            vectors: self.vectors + other.vectors,
            rotations: self.rotations + other.rotations,
            colors: self.colors + other.colors,
        }
    }
}

impl Cells {
    pub(crate) const NONE: Self = Self { position: NO_CELL, rotation: NO_CELL, scale: NO_CELL };

    /// The cells of transform number `index`, where whole transforms are stored one after another from `first` on.
    #[inline]
    pub(crate) fn of_transform(first: ColumnSizes, index: usize) -> Self {
        let position = (first.vectors + 2 * index) as u32;
        Self { position, rotation: (first.rotations + index) as u32, scale: position + 1 }
    }

    pub(crate) fn get_mut(&mut self, channel: Channel) -> &mut u32 {
        match channel {
            Channel::Position => &mut self.position,
            Channel::Rotation => &mut self.rotation,
            Channel::Scale => &mut self.scale,
        }
    }

    /// The channels that have a cell.
    #[inline]
    pub(crate) fn channels(self) -> Axes {
        Axes::from_channels([self.position, self.rotation, self.scale].map(|cell| cell != NO_CELL))
    }

    /// Only the cells of the channels that `axes` touches.
    #[inline]
    pub(crate) fn only(self, axes: Axes) -> Self {
        let keep = |channel: Axes, cell: u32| if axes.touches(channel) { cell } else { NO_CELL };
        Self {
            position: keep(Axes::POSITION, self.position),
            rotation: keep(Axes::ROTATION, self.rotation),
            scale: keep(Axes::SCALE, self.scale),
        }
    }

    /// The cells that either has. Where both have one, it must be the same.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            position: self.position.min(other.position),
            rotation: self.rotation.min(other.rotation),
            scale: self.scale.min(other.scale),
        }
    }
}
