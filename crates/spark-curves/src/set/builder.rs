//! Gathering curves into a set.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::colors::Colors;
use super::curve_set::{CurveSet, Groups};
use super::gather::Easings;
use super::group::GroupBuilder;
use crate::{color_curve::ColorCurve, curve::Curve, rotation::Rotation};

/// Gathers the curves of a [`CurveSet`]. Each `push` returns the curve's index within its kind, counting from 0.
#[derive(Clone, Debug, Default)]
pub struct CurveSetBuilder {
    numbers: GroupBuilder<1, 0>,
    vectors: GroupBuilder<3, 0>,
    rotations: GroupBuilder<4, 1>,
    colors: Vec<ColorCurve>,
    easings: Easings,
}

impl CurveSet {
    /// An empty builder.
    pub fn builder() -> CurveSetBuilder {
        CurveSetBuilder::default()
    }
}

impl Default for CurveSet {
    /// A set of no curves.
    fn default() -> Self {
        Self::builder().build()
    }
}

impl CurveSetBuilder {
    /// Adds a curve of numbers.
    pub fn push_number(&mut self, curve: &Curve<f32>) -> usize {
        self.numbers.push(&curve.track, &mut self.easings)
    }

    /// Adds a curve of vectors.
    pub fn push_vector(&mut self, curve: &Curve<[f32; 3]>) -> usize {
        self.vectors.push(&curve.track, &mut self.easings)
    }

    /// Adds a curve of rotations.
    pub fn push_rotation(&mut self, curve: &Curve<Rotation>) -> usize {
        self.rotations.push(&curve.track, &mut self.easings)
    }

    /// Adds a curve of colours, for [`CurveSet::sample_colors`].
    pub fn push_color(&mut self, curve: &ColorCurve) -> usize {
        self.colors.push(curve.clone());
        self.colors.len() - 1
    }

    /// The set. Takes O(n log n) in the number of keys.
    pub fn build(mut self) -> CurveSet {
        let easings = &mut self.easings;
        let numbers = self.numbers.build(easings);
        let vectors = self.vectors.build(easings);
        let rotations = self.rotations.build(easings);
        let groups = Groups {
            is_tiny: numbers.is_tiny() && vectors.is_tiny() && rotations.is_tiny(),
            numbers,
            vectors,
            rotations,
            colors: (!self.colors.is_empty()).then(|| Box::new(Colors::new(self.colors, easings))),
            tables: self.easings.tables.into(),
        };
        CurveSet { groups: Arc::new(groups), identity: Arc::new(()) }
    }
}
