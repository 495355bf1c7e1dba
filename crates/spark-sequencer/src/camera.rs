//! The camera that sinks and poses receive.

use alloc::sync::Arc;

use spark_curves::Rotation;

use crate::value::Transform;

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
    pub(crate) const DEFAULT_FOV: f32 = 60.0;

    /// The vertical field of view in degrees, if it is a perspective projection.
    pub fn fov(self) -> Option<f32> {
        if let Self::Perspective { fov } = self { Some(fov) } else { None }
    }

    /// The height of the view, if it is an orthographic projection.
    pub fn ortho_height(self) -> Option<f32> {
        if let Self::Orthographic { height } = self { Some(height) } else { None }
    }
}

impl Default for Projection {
    /// A perspective of 60 degrees.
    fn default() -> Self {
        Self::Perspective { fov: Self::DEFAULT_FOV }
    }
}

impl Camera {
    /// A camera with no name, as a sink describes the game's own.
    pub fn new(position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>, projection: Projection) -> Self {
        let position = position.into();
        let rotation = rotation.into();
        let ahead = Rotation::from_array(rotation).rotate([0.0, 0.0, -1.0]);
        let look_at = [0, 1, 2].map(|axis| position[axis] + ahead[axis]);
        Self { position, rotation, look_at, projection, ..Self::default() }
    }
}

impl Default for Camera {
    /// At the origin, looking down -Z.
    fn default() -> Self {
        Self {
            name: None,
            position: [0.0; 3],
            rotation: Transform::IDENTITY.rotation,
            look_at: [0.0, 0.0, -1.0],
            roll: 0.0,
            projection: Projection::default(),
            near: None,
            far: None,
            jump: false,
        }
    }
}
