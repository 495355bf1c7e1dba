//! Composing transforms.

use std::array;

use spark_sequencer::{Rotation, Transform};

/// A transform that may have been composed from several.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    /// Keeps the shear that a rotation and a scale cannot, so that positions stay exact.
    axes: [[f32; 3]; 3],
    pub(crate) transform: Transform,
}

impl Space {
    pub(crate) fn new(transform: Transform) -> Self {
        let rotation = unit(transform.rotation.into());
        let axes = array::from_fn(|axis| {
            rotation.rotate(array::from_fn(|part| if part == axis { transform.scale[axis] } else { 0.0 }))
        });
        Self { axes, transform: transform.with_rotation(rotation) }
    }

    /// The space of a child that stands at `local` in this one.
    pub(crate) fn child(&self, local: &Self) -> Self {
        let (own, other) = (self.transform, local.transform);
        let offset = self.vector(other.position);
        let transform = Transform::new(
            array::from_fn(|axis| own.position[axis] + offset[axis]),
            unit(Rotation::from(own.rotation) * Rotation::from(other.rotation)),
            array::from_fn(|axis| own.scale[axis] * other.scale[axis]),
        );
        Self { axes: local.axes.map(|axis| self.vector(axis)), transform }
    }

    fn vector(&self, local: [f32; 3]) -> [f32; 3] {
        array::from_fn(|part| dot(self.axes.map(|axis| axis[part]), local))
    }

    /// How far a box of this half size in this space reaches from its centre along the world's axes.
    pub(crate) fn reach(&self, half_size: [f32; 3]) -> [f32; 3] {
        array::from_fn(|part| dot(self.axes.map(|axis| axis[part].abs()), half_size))
    }

    /// Brings a point of the world into this space, by Cramer's rule. It is not finite if the space is flat.
    pub(crate) fn localize(&self, point: [f32; 3]) -> [f32; 3] {
        let [x, y, z] = self.axes;
        let offset = array::from_fn(|axis| point[axis] - self.transform.position[axis]);
        let volume = dot(x, cross(y, z));
        [cross(y, z), cross(z, x), cross(x, y)].map(|normal| dot(normal, offset) / volume)
    }
}

fn unit(rotation: Rotation) -> Rotation {
    rotation.normalized().unwrap_or_default()
}

pub(crate) fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
