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
    /// The distance along the view that is sharp, if the sequence sets it.
    pub focus: Option<f32>,
    /// The aperture, if the sequence sets it. Without one, nothing is blurred.
    pub f_stop: Option<f32>,
    /// The width over the height of the picture that it was composed for, if the sequence states one. Otherwise that
    /// is [`DEFAULT_ASPECT`](Self::DEFAULT_ASPECT).
    pub aspect: Option<f32>,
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

    /// One that sees `factor` times the height.
    fn widened(self, factor: f32) -> Self {
        match self {
            _ if factor == 1.0 => self,
            Self::Perspective { fov } => {
                let tangent = libm::tan(f64::from(fov).to_radians() / 2.0) * f64::from(factor);
                Self::Perspective { fov: (2.0 * libm::atan(tangent)).to_degrees() as f32 }
            }
            Self::Orthographic { height } => Self::Orthographic { height: (height * factor).min(f32::MAX) },
        }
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

/// How a camera's picture is fitted into a window of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// The whole picture is seen, and the rest of the window shows more of the world.
    #[default]
    Contain,
    /// The picture fills the window, and what sticks out is cut off.
    Cover,
    /// The whole picture is seen, and the rest of the window is left blank.
    Bars,
}

/// What [`Camera::fit`] gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fitted {
    /// For drawing into `viewport`, at its own aspect.
    pub projection: Projection,
    /// `[x, y, width, height]`, in the window's units. It is centred.
    pub viewport: [f32; 4],
}

impl Camera {
    /// The aspect of a sequence that states none.
    pub const DEFAULT_ASPECT: f32 = 16.0 / 9.0;

    /// The projection and the rectangle for a real window of `[width, height]`. One with no area takes the camera as it is.
    ///
    /// ```
    /// use spark_sequencer::{Camera, Fit};
    ///
    /// // A picture of 16:9 in a window of 4:3.
    /// assert_eq!(Camera::default().fit([1600.0, 1200.0], Fit::Bars).viewport, [0.0, 150.0, 1600.0, 900.0]);
    /// ```
    pub fn fit(&self, window: impl Into<[f32; 2]>, fit: Fit) -> Fitted {
        let [width, height] = window.into();
        let whole = Fitted { projection: self.projection, viewport: [0.0, 0.0, width, height] };
        let aspect = self.aspect.unwrap_or(Self::DEFAULT_ASPECT);
        // Above 1 if the picture is wider than the window.
        let excess = aspect * height / width;
        match fit {
            _ if !(excess.is_finite() && excess > 0.0) => whole,
            Fit::Contain => Fitted { projection: self.projection.widened(excess.max(1.0)), ..whole },
            Fit::Cover => Fitted { projection: self.projection.widened(excess.min(1.0)), ..whole },
            Fit::Bars => {
                let inner_width = width.min(height * aspect);
                let inner_height = height.min(width / aspect);
                Fitted {
                    viewport: [(width - inner_width) / 2.0, (height - inner_height) / 2.0, inner_width, inner_height],
                    ..whole
                }
            }
        }
    }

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
            focus: None,
            f_stop: None,
            aspect: None,
            jump: false,
        }
    }
}
