//! Hierarchy maths. It is done in `f64`, where glam has no SIMD paths and so gives the same bits everywhere, and
//! every result is clamped to the range of `f32`, so no product can overflow.

use glam::{DMat3, DQuat, DVec3, Vec3};

use crate::value::{PartialTransform, Transform};

/// A transform that may have been composed from several.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    /// Keeps the shear that `rotation` and `scale` cannot, so that positions stay exact.
    basis: DMat3,
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
    scale: DVec3,
}

impl Space {
    pub(crate) const IDENTITY: Self =
        Self { basis: DMat3::IDENTITY, position: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE };

    pub(crate) fn new(local: Transform) -> Self {
        let (rotation, scale) = (quat(local.rotation), widen(local.scale));
        let basis = DMat3::from_quat(rotation) * DMat3::from_diagonal(scale);
        Self { basis, position: widen(local.position), rotation, scale }
    }

    /// The space of a child that stands at `local` in this one.
    pub(crate) fn child(&self, local: &Self) -> Self {
        let basis = self.basis * local.basis;
        Self {
            basis: DMat3::from_cols(bound(basis.x_axis), bound(basis.y_axis), bound(basis.z_axis)),
            position: self.point(local.position),
            rotation: self.rotation * local.rotation,
            scale: bound(self.scale * local.scale),
        }
    }

    pub(crate) fn point(&self, local: DVec3) -> DVec3 {
        bound(self.basis * local + self.position)
    }

    pub(crate) fn to_transform(self) -> Transform {
        Transform { position: narrow(self.position), rotation: unit(self.rotation), scale: narrow(self.scale) }
    }

    /// Takes channels out of this space.
    pub(crate) fn place(&self, local: PartialTransform) -> PartialTransform {
        PartialTransform {
            position: local.position.map(|position| narrow(self.point(widen(position)))),
            rotation: local.rotation.map(|rotation| unit(self.rotation * quat(rotation))),
            scale: local.scale.map(|scale| narrow(self.scale * widen(scale))),
        }
    }

    /// Brings channels into this space, which must not have been composed. An axis scaled to nothing gives 0.
    pub(crate) fn unplace(&self, outer: PartialTransform) -> PartialTransform {
        let back = self.rotation.conjugate();
        let shrink = self.scale.map(|scale| if scale == 0.0 { 0.0 } else { 1.0 / scale });
        PartialTransform {
            position: outer.position.map(|position| narrow(back * (widen(position) - self.position) * shrink)),
            rotation: outer.rotation.map(|rotation| unit(back * quat(rotation))),
            scale: outer.scale.map(|scale| narrow(widen(scale) * shrink)),
        }
    }
}

fn bound(vector: DVec3) -> DVec3 {
    vector.map(|part| part.clamp(f32::MIN.into(), f32::MAX.into()))
}

pub(crate) fn widen(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}

pub(crate) fn narrow(vector: DVec3) -> [f32; 3] {
    bound(vector).as_vec3().into()
}

/// `rotation` must be finite and not zero.
pub(crate) fn quat(rotation: [f32; 4]) -> DQuat {
    DQuat::from_array(rotation.map(f64::from)).normalize()
}

pub(crate) fn unit(rotation: DQuat) -> [f32; 4] {
    rotation.normalize().to_array().map(|part| part as f32)
}

pub(crate) fn is_near_unit(rotation: [f32; 4]) -> bool {
    (rotation.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 1e-3
}
