//! A curve set in the making.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{ColorCurve, Curve, CurveSet, CurveSetBuilder, Rotation};

use crate::index::{Id, Lane};
use crate::sequence::{CompiledPath, CutCurve};

#[derive(Debug)]
pub(super) struct Lanes {
    set: CurveSetBuilder,
    motion: Motion,
}

/// What some curves do over time.
#[derive(Debug, Default)]
pub(super) struct Motion {
    /// Whether any has more than one key.
    pub(super) moves: bool,
    /// Those that jump somewhere.
    pub(super) cuts: Vec<CutCurve>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self { set: CurveSet::builder(), motion: Motion::default() }
    }
}

impl Lanes {
    pub(super) fn build(self) -> CurveSet {
        self.set.build()
    }

    /// The motion of the curves that were added since the last call.
    pub(super) fn take_motion(&mut self) -> Motion {
        core::mem::take(&mut self.motion)
    }

    pub(super) fn number(&mut self, curve: Curve<f32>) -> Lane {
        let lane = Lane::new(self.set.push_number(&curve));
        self.note_number(curve);
        lane
    }

    /// Notes the motion of a curve that is sampled outside the set.
    pub(super) fn note_number(&mut self, curve: Curve<f32>) {
        self.motion.moves |= curve.keys().len() > 1;
        if curve.has_cuts() {
            self.motion.cuts.push(CutCurve::Number(curve));
        }
    }

    pub(super) fn note_path(&mut self, path: &Arc<CompiledPath>) {
        self.motion.moves |= path.progress.keys().len() > 1;
        if path.can_jump() {
            self.motion.cuts.push(CutCurve::Path(path.clone()));
        }
    }

    pub(super) fn vector(&mut self, curve: Curve<[f32; 3]>) -> Lane {
        let lane = Lane::new(self.set.push_vector(&curve));
        self.motion.moves |= curve.keys().len() > 1;
        if curve.has_cuts() {
            self.motion.cuts.push(CutCurve::Vector(curve));
        }
        lane
    }

    pub(super) fn color(&mut self, curve: &ColorCurve) -> Lane {
        Lane::new(self.set.push_color(curve))
    }

    pub(super) fn rotation(&mut self, curve: Curve<Rotation>) -> Lane {
        let lane = Lane::new(self.set.push_rotation(&curve));
        self.motion.moves |= curve.keys().len() > 1;
        if curve.has_cuts() {
            self.motion.cuts.push(CutCurve::Rotation(curve));
        }
        lane
    }
}
