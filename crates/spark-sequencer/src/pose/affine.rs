//! Hierarchy maths for many roles at once, in `f32` and four lanes wide.
//!
//! It follows the same rules as [`Space`], mirrors and shear too, but can overflow. Whoever uses it checks that the
//! result is finite, and else asks `Space`.

use core::ops::Deref;

use wide::f32x4;

use super::columns::{Cells, Columns};
use super::space::{Space, narrow, unit, widen};
use crate::value::Transform;

/// The fourth lane of each vector is 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine {
    basis: [f32x4; 3],
    position: f32x4,
    rotation: f32x4,
    scale: f32x4,
}

#[inline(always)]
fn padded([x, y, z]: [f32; 3]) -> f32x4 {
    f32x4::from_array([x, y, z, 0.0])
}

#[inline(always)]
fn three(vector: f32x4) -> [f32; 3] {
    let [x, y, z, _] = vector.to_array();
    [x, y, z]
}

#[inline(always)]
fn shuffled(vector: f32x4, [a, b, c, d]: [usize; 4]) -> f32x4 {
    let lanes = vector.to_array();
    f32x4::from_array([lanes[a], lanes[b], lanes[c], lanes[d]])
}

#[inline(always)]
fn lane(vector: f32x4, index: usize) -> f32x4 {
    shuffled(vector, [index; 4])
}

#[inline(always)]
fn is_finite(vector: f32x4) -> bool {
    (vector * 0.0).simd_eq(f32x4::ZERO).all()
}

/// The Hamilton product.
#[inline(always)]
fn product(a: f32x4, b: f32x4) -> f32x4 {
    let term = |index: usize, order: [usize; 4], signs: [f32; 4]| {
        lane(a, index) * (shuffled(b, order) ^ f32x4::from_array(signs))
    };
    (lane(a, 3) * b + term(0, [3, 2, 1, 0], [0.0, -0.0, 0.0, -0.0]))
        + (term(1, [2, 3, 0, 1], [0.0, 0.0, -0.0, -0.0]) + term(2, [1, 0, 3, 2], [-0.0, 0.0, 0.0, -0.0]))
}

/// One step of Newton's method, which is enough for a rotation that only rounding has changed.
#[inline(always)]
fn at_unit_length(rotation: f32x4) -> f32x4 {
    let squares = rotation * rotation;
    let pairs = squares + shuffled(squares, [2, 3, 0, 1]);
    let square = pairs + shuffled(pairs, [1, 0, 3, 2]);
    rotation * (1.5 - square * 0.5)
}

/// The nine numbers of a rotation's matrix: its diagonal, and the pairs that mirror each other across that.
#[inline(always)]
fn matrix_of(rotation: f32x4) -> [f32x4; 3] {
    let twice = rotation + rotation;
    let squares = rotation * twice;
    let diagonal = 1.0 - shuffled(squares, [1, 0, 0, 3]) - shuffled(squares, [2, 2, 1, 3]);
    let even = shuffled(rotation, [1, 0, 0, 3]) * shuffled(twice, [2, 2, 1, 3]);
    let odd = lane(rotation, 3) * twice;
    [diagonal, even + odd, even - odd]
}

impl Affine {
    pub(crate) const IDENTITY: Self = Self {
        basis: [
            f32x4::from_array([1.0, 0.0, 0.0, 0.0]),
            f32x4::from_array([0.0, 1.0, 0.0, 0.0]),
            f32x4::from_array([0.0, 0.0, 1.0, 0.0]),
        ],
        position: f32x4::ZERO,
        rotation: f32x4::from_array([0.0, 0.0, 0.0, 1.0]),
        scale: f32x4::from_array([1.0, 1.0, 1.0, 0.0]),
    };

    /// `own` must have a rotation of unit length.
    #[inline(always)]
    pub(crate) fn new(own: &Transform) -> Self {
        let rotation = f32x4::from_array(own.rotation);
        let [diagonal, plus, minus] = matrix_of(rotation).map(three);
        Self {
            basis: [
                padded([diagonal[0], plus[2], minus[1]]) * own.scale[0],
                padded([minus[2], diagonal[1], plus[0]]) * own.scale[1],
                padded([plus[1], minus[0], diagonal[2]]) * own.scale[2],
            ],
            position: padded(own.position),
            rotation,
            scale: padded(own.scale),
        }
    }

    pub(crate) fn of_space(space: &Space) -> Self {
        let vector = |vector| padded(narrow(vector));
        let basis = [space.basis.x_axis, space.basis.y_axis, space.basis.z_axis].map(vector);
        Self {
            basis,
            position: vector(space.position),
            rotation: unit(space.rotation).into(),
            scale: vector(space.scale),
        }
    }

    #[inline(always)]
    fn point(&self, [x, y, z]: [f32; 3]) -> f32x4 {
        self.basis[0] * x + self.basis[1] * y + self.basis[2] * z + self.position
    }

    /// The same where that overflows.
    #[cold]
    fn far_point(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let [right, up, back] = self.basis.map(|axis| widen(three(axis)));
        narrow(right * f64::from(x) + up * f64::from(y) + back * f64::from(z) + widen(three(self.position)))
    }

    /// The sign bits that a child's rotation has turned over, as it is seen in this one's mirror.
    #[inline(always)]
    fn mirror(&self) -> f32x4 {
        let signs = self.scale.simd_lt(f32x4::ZERO) & f32x4::splat(-0.0);
        shuffled(signs, [1, 2, 0, 3]) ^ shuffled(signs, [2, 0, 1, 3])
    }

    /// `local` must have a rotation of unit length.
    #[inline(always)]
    pub(crate) fn child(&self, local: &Transform) -> Self {
        let rotation = f32x4::from_array(local.rotation);
        let [diagonal, plus, minus] = matrix_of(rotation);
        let axis =
            |[x, y, z]: [f32x4; 3], scale: f32| (self.basis[0] * x + self.basis[1] * y + self.basis[2] * z) * scale;
        Self {
            basis: [
                axis([lane(diagonal, 0), lane(plus, 2), lane(minus, 1)], local.scale[0]),
                axis([lane(minus, 2), lane(diagonal, 1), lane(plus, 0)], local.scale[1]),
                axis([lane(plus, 1), lane(minus, 0), lane(diagonal, 2)], local.scale[2]),
            ],
            position: self.point(local.position),
            rotation: at_unit_length(product(self.rotation, rotation ^ self.mirror())),
            scale: self.scale * padded(local.scale),
        }
    }

    /// `None` if it has overflowed.
    #[inline(always)]
    pub(crate) fn to_transform(self) -> Option<Transform> {
        let Self { position, rotation, scale, .. } = self;
        is_finite(position + scale).then(|| Transform::new(three(position), rotation.to_array(), three(scale)))
    }
}

/// Where a sequence's space is in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) placing: Placing,
    space: Space,
}

/// An origin, prepared for moving many roles there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placing {
    affine: Affine,
    /// What each part of a rotation becomes.
    turned: [f32x4; 4],
}

impl Deref for Origin {
    type Target = Space;

    fn deref(&self) -> &Space {
        &self.space
    }
}

impl Origin {
    pub(crate) fn new(origin: Transform) -> Self {
        let space = Space::new(origin);
        let affine = Affine::of_space(&space);
        let parts = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];
        let turned = parts.map(|part| product(affine.rotation, f32x4::from_array(part) ^ affine.mirror()));
        Self { placing: Placing { affine, turned }, space }
    }

    pub(crate) fn space(&self) -> &Space {
        &self.space
    }

    /// Takes the values in some cells out of the sequence's space. Rotations must have unit length.
    #[inline(always)]
    pub(crate) fn move_cells(&self, cells: Cells, columns: &mut Columns) {
        self.placing.move_cells(cells, &mut columns.vectors, &mut columns.rotations);
    }
}

impl Placing {
    #[inline(always)]
    pub(crate) fn move_cells(&self, cells: Cells, vectors: &mut [[f32; 3]], rotations: &mut [[f32; 4]]) {
        let Self { affine, turned } = self;
        if let Some(position) = vectors.get_mut(cells.position as usize) {
            let moved = affine.point(*position);
            *position = if is_finite(moved) { three(moved) } else { affine.far_point(*position) };
        }
        if let Some(rotation) = rotations.get_mut(cells.rotation as usize) {
            let [x, y, z, w] = *rotation;
            *rotation = ((turned[0] * x + turned[1] * y) + (turned[2] * z + turned[3] * w)).to_array();
        }
        if let Some(scale) = vectors.get_mut(cells.scale as usize) {
            let scaled = affine.scale * padded(*scale);
            *scale = three(scaled.fast_max(f32x4::splat(f32::MIN)).fast_min(f32x4::splat(f32::MAX)));
        }
    }
}

#[cfg(test)]
mod tests {
    use spark_curves::{Noise, Rotation, Time};

    use super::*;
    use crate::pose::ColumnSizes;

    /// Unevenly scaled, and mirrored in any of the eight ways.
    fn any_transform(seed: u64) -> Transform {
        let number = |index: i64| Noise::new(seed).sample(Time::from_millis(1370 * index + 400), 1.0);
        let vector = |first: i64, size: f32| [0, 1, 2].map(|axis| number(first + axis) * size);
        Transform::new(vector(0, 5.0), Rotation::from_euler(vector(3, 300.0), Default::default()), vector(6, 2.0))
    }

    #[track_caller]
    fn assert_near(got: Transform, want: Transform) {
        let numbers = |own: Transform| own.position.into_iter().chain(own.rotation).chain(own.scale);
        assert!(numbers(got).zip(numbers(want)).all(|(got, want)| (got - want).abs() < 5e-6), "{got:?} != {want:?}");
    }

    #[test]
    fn it_agrees_with_the_maths_in_full_precision() {
        for seed in 0..300 {
            let [outer, middle, inner] = [0, 1000, 2000].map(|offset| any_transform(seed + offset));
            let quick = Affine::new(&outer).child(&middle).child(&inner);
            let full = Space::new(outer).child(&Space::new(middle)).child(&Space::new(inner));
            assert_near(quick.to_transform().unwrap(), full.to_transform());

            let cells = Cells::of_transform(ColumnSizes::default(), 0);
            let mut columns = Columns::new(ColumnSizes { vectors: 2, rotations: 1, ..ColumnSizes::default() });
            columns.write(cells, inner.into());
            Origin::new(outer).move_cells(cells, &mut columns);
            assert_near(
                columns.read(cells).unwrap_or(inner),
                Space::new(outer).child(&Space::new(inner)).to_transform(),
            );
        }
    }
}
