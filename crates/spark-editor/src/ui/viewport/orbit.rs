//! Moving a view with the pointer.

use egui::{PointerButton, Response, Ui, Vec2};
use glam::{Quat, Vec3};
use spark_preview::Orbit;
use spark_sequencer::{Camera, Projection};

const DEGREES_PER_PIXEL: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Motion {
    turn: Vec2,
    pan: Vec2,
    /// Of the distance.
    factor: f32,
}

impl Motion {
    /// `None` if the pointer did nothing.
    pub(super) fn read(ui: &Ui, response: &Response) -> Option<Self> {
        let (is_shifted, factor) = ui
            .input(|input| (input.modifiers.shift, (-input.smooth_scroll_delta.y * 0.003).exp() / input.zoom_delta()));
        let (drag, factor) = (response.drag_delta(), if response.hovered() { factor } else { 1.0 });
        let (turn, pan) = if response.dragged_by(PointerButton::Primary) && !is_shifted {
            (drag, Vec2::ZERO)
        } else {
            (Vec2::ZERO, drag)
        };
        (drag != Vec2::ZERO || factor != 1.0).then_some(Self { turn, pan, factor })
    }

    /// `height` is the picture's, so that panning keeps the target under the pointer.
    pub(super) fn apply(self, orbit: &mut Orbit, camera: &Camera, height: f32) {
        let seen = camera.projection.fov().map(|fov| 2.0 * orbit.distance * (fov / 2.0).to_radians().tan());
        let per_pixel = seen.or(camera.projection.ortho_height()).unwrap_or(1.0) / height.max(1.0);
        let pan = Quat::from_array(camera.rotation) * Vec3::new(-self.pan.x, self.pan.y, 0.0) * per_pixel;
        orbit.target = (Vec3::from(orbit.target) + pan).into();
        orbit.yaw -= self.turn.x * DEGREES_PER_PIXEL;
        orbit.pitch = (orbit.pitch + self.turn.y * DEGREES_PER_PIXEL).clamp(-89.0, 89.0);
        orbit.distance = (orbit.distance * self.factor).clamp(0.01, 1e6);
    }

    /// Moves a camera about what it looks at. It keeps its lens and its roll.
    pub(super) fn moved(self, camera: &Camera, height: f32) -> Camera {
        let back = Vec3::from(camera.position) - Vec3::from(camera.look_at);
        let (yaw, pitch) = (back.x.atan2(back.z).to_degrees(), back.y.atan2(back.x.hypot(back.z)).to_degrees());
        let mut orbit = Orbit { target: camera.look_at, yaw, pitch, distance: back.length() };
        let mut moved = camera.clone();
        match camera.projection.ortho_height() {
            Some(seen) => {
                Self { factor: 1.0, ..self }.apply(&mut orbit, camera, height);
                moved.projection = Projection::Orthographic { height: (seen * self.factor).clamp(0.01, 1e6) };
            }
            None => self.apply(&mut orbit, camera, height),
        }
        let level = orbit.camera();
        let rotation = Quat::from_array(level.rotation) * Quat::from_rotation_z(camera.roll.to_radians());
        (moved.position, moved.look_at, moved.rotation) = (level.position, level.look_at, rotation.into());
        moved
    }
}
