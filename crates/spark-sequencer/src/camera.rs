//! The camera that sinks and poses receive.

use alloc::sync::Arc;

use spark_curves::Rotation;

use crate::value::{Transform, all_finite};

/// A view of the world. It is always in world space, and looks down its own -Z axis.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The name of the live camera track; `None` if it has none, and for the game's own camera.
    pub name: Option<Arc<str>>,
    /// Where it is.
    pub position: [f32; 3],
    /// A unit quaternion, `[x, y, z, w]`, with roll and shake applied.
    pub rotation: [f32; 4],
    /// The point that it is aimed at, else one unit ahead. Shake does not move it.
    pub look_at: [f32; 3],
    /// The keyed roll in degrees, which `rotation` already holds.
    pub roll: f32,
    /// How it projects.
    pub projection: Projection,
    /// The distance of the near plane, if the sequence sets it.
    pub near: Option<f32>,
    /// The distance of the far plane, if the sequence sets it.
    pub far: Option<f32>,
    /// Whether it moved discontinuously in this update, so that motion blur and TAA should reset.
    pub jump: bool,
}

/// How a [`Camera`] projects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// Things shrink with distance.
    Perspective {
        /// The vertical field of view, in degrees.
        fov: f32,
    },
    /// They do not.
    Orthographic {
        /// The height of the view, in world units.
        height: f32,
    },
}

impl Projection {
    /// The vertical field of view in degrees, if it is a perspective projection.
    pub fn fov(self) -> Option<f32> {
        if let Self::Perspective { fov } = self { Some(fov) } else { None }
    }

    /// The height of the view, if it is an orthographic projection.
    pub fn ortho_height(self) -> Option<f32> {
        if let Self::Orthographic { height } = self { Some(height) } else { None }
    }

    /// Within the range that a projection matrix can be made from, whatever a curve overshoots to.
    pub(crate) fn usable(self) -> Self {
        match self {
            Self::Perspective { fov } => Self::Perspective { fov: fov.clamp(1e-3, 179.999) },
            Self::Orthographic { height } => Self::Orthographic { height: height.max(1e-6) },
        }
    }
}

impl Default for Projection {
    /// A perspective of 60 degrees.
    fn default() -> Self {
        Self::Perspective { fov: 60.0 }
    }
}

impl Camera {
    /// A camera with no name, as a sink describes the game's own.
    pub fn new(position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>, projection: Projection) -> Self {
        let (position, rotation) = (position.into(), rotation.into());
        let ahead = Rotation::from_array(rotation).rotate([0.0, 0.0, -1.0]);
        let look_at = [0, 1, 2].map(|axis| position[axis] + ahead[axis]);
        Self { name: None, position, rotation, look_at, roll: 0.0, projection, near: None, far: None, jump: false }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let lens = [self.projection.fov(), self.projection.ortho_height(), self.near, self.far, Some(self.roll)];
        Transform::at(self.position).with_rotation(self.rotation).is_valid()
            && all_finite(&self.look_at)
            && lens.into_iter().flatten().all(f32::is_finite)
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new([0.0; 3], Transform::IDENTITY.rotation, Projection::default())
    }
}
