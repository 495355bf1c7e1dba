//! Hierarchy maths, for the sequencer and for the adapters.
//!
//! It is done in `f64`, where glam has no SIMD paths and so gives the same bits everywhere. Every result is clamped to
//! the range of `f32`, so no product can overflow.
//!
//! # Mirrors
//!
//! A child's matrix is `Rp·Sp·Rc·Sc`, and a sink wants it as one rotation and the scale `Sp·Sc`. So `Sp` has to be moved
//! past `Rc`. With an uneven scale that leaves a shear, which is dropped. The *signs* of the scale, `M`, move past
//! exactly: `M·Rc = (M·Rc·M)·M`, where `M·Rc·M` is again a rotation, the child's as it is seen in the mirror.

use glam::{DMat3, DQuat, DVec3, Vec3};

use crate::value::{PartialTransform, Transform};

/// A transform that may have been composed from several.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// Keeps the shear that `rotation` and `scale` cannot, so that positions stay exact.
    pub(super) basis: DMat3,
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
    pub(super) scale: DVec3,
}

impl Space {
    pub(crate) const IDENTITY: Self =
        Self { basis: DMat3::IDENTITY, position: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE };

    /// The space of something that stands at `local`. A rotation that is zero or not finite counts as none.
    pub fn new(local: Transform) -> Self {
        let rotation = Some(quat(local.rotation)).filter(|rotation| rotation.is_finite()).unwrap_or(DQuat::IDENTITY);
        let scale = widen(local.scale);
        let basis = DMat3::from_quat(rotation) * DMat3::from_diagonal(scale);
        Self { basis, position: widen(local.position), rotation, scale }
    }

    /// The space of a child that stands at `local` in this one.
    #[must_use]
    pub fn child(&self, local: &Self) -> Self {
        let basis = self.basis * local.basis;
        Self {
            basis: DMat3::from_cols(bound(basis.x_axis), bound(basis.y_axis), bound(basis.z_axis)),
            position: self.point(local.position),
            rotation: self.rotation * self.mirrored(local.rotation),
            scale: bound(self.scale * local.scale),
        }
    }

    /// Takes this, the own space of a game's `entity`, into the world. `local` gives an ancestor's own space. `None` if the
    /// ancestors form a cycle.
    pub fn in_world<E: Copy + PartialEq>(
        self,
        entity: E,
        parent_of: impl Fn(E) -> Option<E>,
        local: impl Fn(E) -> Self,
    ) -> Option<Self> {
        let mut space = self;
        let mut at = entity;
        // Brent's method: a cycle comes back to the ancestor noted at the last power of two.
        let mut noted = entity;
        let mut steps = 0_u64;
        while let Some(parent) = parent_of(at) {
            if parent == noted {
                return None;
            }
            space = local(parent).child(&space);
            at = parent;
            steps += 1;
            if steps.is_power_of_two() {
                noted = parent;
            }
        }
        Some(space)
    }

    /// As one position, rotation and scale, without any shear.
    pub fn to_transform(self) -> Transform {
        Transform { position: narrow(self.position), rotation: unit(self.rotation), scale: narrow(self.scale) }
    }

    /// The same transform, with any mirror moved to the X axis. Its rotation alone then has the matrix's -Z and +Y,
    /// which is what a camera needs.
    pub fn to_view_transform(self) -> Transform {
        let handedness = self.signs().element_product();
        let scale = self.scale.abs() * DVec3::new(handedness, 1.0, 1.0);
        Self { rotation: self.view_rotation(DQuat::IDENTITY), scale, ..self }.to_transform()
    }

    /// Brings a point from outside into this space. It is not finite if the space is flat.
    pub fn local_point(&self, outer: [f32; 3]) -> [f32; 3] {
        self.local_direction(widen(outer) - self.position).as_vec3().into()
    }

    fn local_direction(&self, outer: DVec3) -> DVec3 {
        // Cramer's rule.
        let DMat3 { x_axis, y_axis, z_axis } = self.basis;
        let normals = [y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis)];
        DVec3::from(normals.map(|normal| normal.dot(outer) / self.basis.determinant()))
    }

    /// Where its origin is.
    pub fn origin(&self) -> [f32; 3] {
        narrow(self.position)
    }

    /// How far a box of this half size in this space reaches from its centre along the outer axes.
    pub fn reach(&self, half_size: [f32; 3]) -> [f32; 3] {
        (self.basis.abs() * widen(half_size)).as_vec3().into()
    }

    /// Takes a point out of this space.
    pub(crate) fn point(&self, local: DVec3) -> DVec3 {
        bound(self.basis * local + self.position)
    }

    /// Takes a camera's rotation out of this space. A camera has no scale to carry a mirror, so its -Z and +Y follow
    /// the matrix, and its right-hand side is whatever they leave.
    pub(crate) fn view_rotation(&self, local: DQuat) -> DQuat {
        let outer = self.rotation * self.mirrored(local);
        self.half_turn().map_or(outer, |half_turn| outer * half_turn)
    }

    /// The inverse of [`view_rotation`](Self::view_rotation): the rotation in this space that faces as `outer` does.
    pub(crate) fn local_view_rotation(&self, outer: DQuat) -> DQuat {
        let outer = self.half_turn().map_or(outer, |half_turn| outer * half_turn.conjugate());
        self.mirrored(self.rotation.conjugate() * outer)
    }

    /// The rotation in this space whose -Z the matrix carries onto that of `outer`. `None` if it does not stretch unevenly,
    /// so that [`local_view_rotation`](Self::local_view_rotation) is right as it is, or if it is flat.
    pub(crate) fn stretched_view_rotation(&self, outer: DQuat) -> Option<DQuat> {
        let metric = self.basis.transpose() * self.basis;
        let size = metric.x_axis.x;
        if metric.abs_diff_eq(DMat3::IDENTITY * size, 1e-6 * size) {
            return None;
        }
        let inward = |direction: DVec3| self.local_direction(outer * direction).try_normalize();
        let back = inward(DVec3::Z)?;
        let right = inward(DVec3::Y)?.cross(back).try_normalize()?;
        Some(DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)))
    }

    /// Brings a rotation into this space.
    pub(crate) fn local_rotation(&self, outer: [f32; 4]) -> [f32; 4] {
        unit(self.mirrored(self.rotation.conjugate() * quat(outer)))
    }

    /// Takes channels out of this space.
    pub(crate) fn outer_channels(&self, local: PartialTransform) -> PartialTransform {
        PartialTransform {
            position: local.position.map(|position| narrow(self.point(widen(position)))),
            rotation: local.rotation.map(|rotation| unit(self.rotation * self.mirrored(quat(rotation)))),
            scale: local.scale.map(|scale| narrow(self.scale * widen(scale))),
        }
    }

    /// Brings channels into this space, which must not have been composed. An axis scaled to nothing gives 0.
    pub(crate) fn local_channels(&self, outer: PartialTransform) -> PartialTransform {
        let back = self.rotation.conjugate();
        let shrink = self.scale.map(|scale| if scale == 0.0 { 0.0 } else { 1.0 / scale });
        PartialTransform {
            position: outer.position.map(|position| narrow(back * (widen(position) - self.position) * shrink)),
            rotation: outer.rotation.map(|rotation| self.local_rotation(rotation)),
            scale: outer.scale.map(|scale| narrow(widen(scale) * shrink)),
        }
    }

    #[inline]
    fn signs(&self) -> DVec3 {
        self.scale.map(|scale| if scale < 0.0 { -1.0 } else { 1.0 })
    }

    /// `M·rotation·M`. The axis of a rotation is mirrored, and a mirror also reverses the sense of the turn.
    #[inline]
    fn mirrored(&self, rotation: DQuat) -> DQuat {
        let signs = self.signs();
        let axis = rotation.xyz() * signs * signs.element_product();
        DQuat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    /// The half turn that reverses Y and Z as the scale does, if it reverses either.
    fn half_turn(&self) -> Option<DQuat> {
        match (self.scale.y < 0.0, self.scale.z < 0.0) {
            (false, false) => None,
            (true, true) => Some(DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0)),
            (false, true) => Some(DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0)),
            (true, false) => Some(DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0)),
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

/// It is finite if `rotation` is finite and not zero.
pub(crate) fn quat(rotation: [f32; 4]) -> DQuat {
    DQuat::from_array(rotation.map(f64::from)).normalize()
}

pub(crate) fn unit(rotation: DQuat) -> [f32; 4] {
    rotation.normalize().to_array().map(|part| part as f32)
}

pub(crate) fn is_near_unit(rotation: [f32; 4]) -> bool {
    let length_squared: f32 = rotation.iter().map(|part| part * part).sum();
    (length_squared - 1.0).abs() < 1e-3
}
