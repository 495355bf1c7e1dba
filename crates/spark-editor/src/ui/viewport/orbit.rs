//! Moving a view with the pointer, and flying it with the keys.

use egui::{Key, PointerButton, Response, Ui, Vec2};
use glam::{Quat, Vec3};
use spark_preview::Orbit;
use spark_sequencer::{Camera, Projection};

const DEGREES_PER_PIXEL: f32 = 0.3;

/// Each key that flies, with its way: right, up and backward.
const FLYING: [(Key, Vec3); 6] = [
    (Key::W, Vec3::NEG_Z),
    (Key::S, Vec3::Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];

/// How far a second's flight goes, in distances to what is looked at, and how much further with Shift.
const FLYING_SPEED: f32 = 0.8;
const HURRY: f32 = 3.0;

/// A camera that is aimed at nothing is turned about a point this far ahead, unless it has a focus.
const USUAL_DISTANCE: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Motion {
    /// About what is looked at.
    turn: Vec2,
    /// About the eye.
    look: Vec2,
    pan: Vec2,
    /// Of the distance.
    factor: f32,
    /// In distances: right, up in the world, and backward.
    flight: Vec3,
}

impl Motion {
    const NONE: Self = Self { turn: Vec2::ZERO, look: Vec2::ZERO, pan: Vec2::ZERO, factor: 1.0, flight: Vec3::ZERO };

    /// `None` if the pointer and the keys did nothing. They fly while the right button is down.
    pub(super) fn read(ui: &Ui, response: &Response) -> Option<Self> {
        let mut motion = Self::NONE;
        let is_shifted = ui.input(|input| input.modifiers.shift);
        if response.hovered() {
            motion.factor = ui.input(|input| (-input.smooth_scroll_delta.y * 0.003).exp() / input.zoom_delta());
        }
        if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down()) {
            let way: Vec3 =
                ui.input(|input| FLYING.iter().filter(|(key, _)| input.key_down(*key)).map(|(_, way)| way).sum());
            let speed = FLYING_SPEED * if is_shifted { HURRY } else { 1.0 };
            motion.flight = way.normalize_or_zero() * speed * ui.input(|input| input.stable_dt).min(0.1);
            motion.look = response.drag_delta();
            ui.ctx().request_repaint();
        } else if response.dragged_by(PointerButton::Primary) && !is_shifted {
            motion.turn = response.drag_delta();
        } else {
            motion.pan = response.drag_delta();
        }
        (motion != Self::NONE).then_some(motion)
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
        if self.look != Vec2::ZERO || self.flight != Vec3::ZERO {
            self.fly(orbit);
        }
    }

    /// The eye stays where it is while the view turns, and then flies. What it looks at goes along.
    fn fly(self, orbit: &mut Orbit) {
        let eye = Vec3::from(orbit.camera().position);
        orbit.yaw -= self.look.x * DEGREES_PER_PIXEL / 2.0;
        orbit.pitch = (orbit.pitch + self.look.y * DEGREES_PER_PIXEL / 2.0).clamp(-89.0, 89.0);
        let turned = orbit.camera();
        let way = Quat::from_array(turned.rotation) * self.flight.with_y(0.0) + Vec3::Y * self.flight.y;
        orbit.target = (Vec3::from(orbit.target) + eye - Vec3::from(turned.position) + way * orbit.distance).into();
    }

    /// Moves a camera about what it looks at. It keeps its lens and its roll.
    pub(super) fn moved(self, camera: &Camera, height: f32) -> Camera {
        let back = Vec3::from(camera.position) - Vec3::from(camera.look_at);
        let (yaw, pitch) = (back.x.atan2(back.z).to_degrees(), back.y.atan2(back.x.hypot(back.z)).to_degrees());
        let mut orbit = Orbit { target: camera.look_at, yaw, pitch, distance: back.length() };
        // A camera that is not aimed says that it looks one unit ahead.
        if (orbit.distance - 1.0).abs() < 1e-4 {
            orbit.distance = camera.focus.unwrap_or(USUAL_DISTANCE);
            orbit.target = (Vec3::from(camera.position) - back * orbit.distance).into();
        }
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
