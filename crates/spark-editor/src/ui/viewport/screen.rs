//! Between the world and the window.

use egui::{Pos2, Rect, vec2};
use glam::{Mat3, Quat, Vec3};
use spark_sequencer::Camera;

/// A camera and the part of the screen that it fills.
pub(super) struct Screen {
    rect: Rect,
    camera: Camera,
    to_view: Mat3,
    /// Pixels for a unit of the world: at a distance of one, unless the camera is orthographic.
    scale: f32,
}

impl Screen {
    pub(super) fn new(rect: Rect, camera: Camera) -> Self {
        let seen = camera
            .projection
            .fov()
            .map(|fov| 2.0 * (fov / 2.0).to_radians().tan())
            .or(camera.projection.ortho_height());
        let to_view = Mat3::from_quat(Quat::from_array(camera.rotation).inverse());
        Self { rect, to_view, scale: rect.height() / seen.unwrap_or(1.0), camera }
    }

    /// How many pixels a unit at `point` takes up. `None` behind the camera.
    pub(super) fn scale_at(&self, point: Vec3) -> Option<f32> {
        let depth = -(self.to_view * (point - Vec3::from(self.camera.position))).z;
        (depth > 1e-4).then(|| if self.camera.projection.fov().is_some() { self.scale / depth } else { self.scale })
    }

    /// Also for a point beside the picture.
    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.to_view * (point - Vec3::from(self.camera.position));
        Some(self.rect.center() + vec2(seen.x, -seen.y) * self.scale_at(point)?)
    }

    /// The viewer's right, up and backward directions in the world.
    pub(super) fn axes(&self) -> Mat3 {
        self.to_view.transpose()
    }

    /// The way from `point` to the viewer, as a unit vector.
    pub(super) fn to_eye(&self, point: Vec3) -> Vec3 {
        let backward = self.axes().z_axis;
        if self.camera.projection.fov().is_some() {
            (Vec3::from(self.camera.position) - point).normalize_or(backward)
        } else {
            backward
        }
    }
}
