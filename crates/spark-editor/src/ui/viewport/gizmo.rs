//! Handles on the selected actor, which key its position, rotation or scale when they are dragged.

use egui::{CursorIcon, Painter, Pos2, Rect, Sense, Ui, Vec2, WidgetType};
use glam::{Mat3, Quat, Vec3};
use spark_preview::Placement;
use spark_sequencer::Transform;

use super::handles::{self, Handle};
use super::screen::Screen;
use crate::edit::{Actor, TransformField};

use crate::session::Session;
use crate::ui::widgets;

/// How near the pointer must be to take a handle, in pixels.
const REACH: f32 = 10.0;

/// What Ctrl makes the steps of a move, of a turn in degrees, and of a scale.
const COARSE_STEPS: [f32; 3] = [0.5, 15.0, 0.25];

#[derive(Debug, Default)]
pub(super) struct Gizmo {
    pub(super) field: TransformField,
    drag: Option<Drag>,
}

/// The actor and the handle are as they were before, like the tree that each frame of the drag starts from.
#[derive(Debug)]
struct Drag {
    actor: Actor,
    placement: Placement,
    handle: Handle,
    origin: Pos2,
    /// The viewer's right, up and backward directions.
    view: Mat3,
    /// The last that were keyed, from which the next go on, so that a turn can pass 180 degrees.
    angles: [f32; 3],
    /// How far the pointer has gone round a ring that is seen from its face, in radians, and where it was last.
    swept: (f32, Pos2),
    has_keyed: bool,
}

impl Gizmo {
    /// True if it was dragging.
    pub(super) fn stop(&mut self) -> bool {
        self.drag.take().is_some()
    }

    pub(super) fn show(&mut self, ui: &Ui, painter: &Painter, screen: &Screen, role: &str, session: &mut Session) {
        let pointer = ui.input(|input| input.pointer.press_origin().or(input.pointer.hover_pos()));
        let placed = session.actor(role);
        let all = placed.as_ref().map(|(_, placement)| handles::all(self.field, placement, screen)).unwrap_or_default();
        let distance =
            |handle: &Handle| pointer.map_or(f32::MAX, |pointer| handle.grip(Some(pointer)).distance(pointer));
        let nearest =
            all.iter().filter(|handle| distance(handle) <= REACH).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        for handle in &all {
            let is_nearest = nearest.is_some_and(|nearest| nearest.axis == handle.axis);
            // The handle that is nearest comes to the pointer. The others are too small to be in its way.
            let place = match pointer.filter(|_| is_nearest) {
                Some(pointer) => Rect::from_center_size(pointer, Vec2::splat(2.0 * REACH)),
                None => Rect::from_center_size(
                    handle.grip(None),
                    Vec2::splat(if nearest.is_some() { 0.0 } else { 2.0 * REACH }),
                ),
            };
            let place = place.intersect(painter.clip_rect());
            let response = ui.interact(place, ui.id().with(("handle", handle.axis)), Sense::DRAG);
            let response =
                widgets::named(response, WidgetType::Other, &handle.name()).on_hover_cursor(CursorIcon::Grab);
            let is_active = self.drag.as_ref().map_or(is_nearest, |drag| drag.handle.axis == handle.axis);
            handle.paint(painter, is_active);
            if let Some(origin) = pointer.filter(|_| response.drag_started_by(egui::PointerButton::Primary)) {
                self.drag = Drag::begin(role, handle, origin, screen, session);
            }
        }
        let at = ui.input(|input| input.pointer.latest_pos().filter(|_| input.pointer.primary_down()));
        if let Some((drag, at)) = self.drag.as_mut().zip(at) {
            drag.go_on(at, ui.input(|input| input.modifiers.command), session);
        } else if self.stop() {
            session.commit();
            session.select_keyed_track();
        }
    }
}

impl Drag {
    fn begin(role: &str, handle: &Handle, origin: Pos2, screen: &Screen, session: &mut Session) -> Option<Self> {
        session.commit();
        session.transport.seek(session.now());
        let (actor, placement) = session.actor(role)?;
        if let Some(why) = actor.refusal(handle.field) {
            session.notice = Some(why.into());
            return None;
        }
        session.selection.role = Some(role.into());
        Some(Self {
            angles: actor.own_angles(),
            actor,
            placement,
            handle: handle.clone(),
            origin,
            view: screen.axes(),
            swept: (0.0, origin),
            has_keyed: false,
        })
    }

    fn go_on(&mut self, at: Pos2, is_coarse: bool, session: &mut Session) {
        if at == self.origin && !self.has_keyed {
            return;
        }
        let field = self.handle.field;
        let coarse = is_coarse.then_some(COARSE_STEPS[field as usize]);
        let mut goal = self.actor.present;
        match field {
            TransformField::Position => goal.position = self.moved(at - self.origin, coarse).into(),
            TransformField::Scale => goal.scale = self.scaled(at - self.origin, coarse).into(),
            TransformField::Rotation => {
                let rotation = self.turned(at, coarse);
                self.angles = self.actor.angles_for(rotation, self.angles);
                goal.rotation = rotation.into();
            }
        }
        let Transform { position, rotation, scale, .. } = goal;
        if position.iter().chain(&rotation).chain(&scale).all(|number| number.is_finite()) {
            self.has_keyed = true;
            session.preview(&format!("Key {}", field.name()), |tree| {
                self.actor.key(tree, field, goal, self.angles).map(drop)
            });
        }
    }

    /// Where a direction in the world leads on the screen, with its length if it lies across the view.
    fn on_screen(&self, direction: Vec3) -> Vec2 {
        Vec2::new(direction.dot(self.view.x_axis), -direction.dot(self.view.y_axis))
    }

    fn moved(&self, by: Vec2, coarse: Option<f32>) -> Vec3 {
        let Handle { axis, direction, root, scale, .. } = self.handle;
        // To the round number that a pixel allows.
        let rounded = |distance: f32, pixels: f32| {
            stepped(distance, coarse.unwrap_or(10_f32.powf((2.0 / pixels).log10().floor())))
        };
        let in_world = match axis {
            Some(_) => {
                let unit = (self.handle.points[0].0 - root) * scale / handles::LENGTH;
                direction * rounded(by.dot(unit) / unit.length_sq(), unit.length())
            }
            None => ((self.view.x_axis * by.x - self.view.y_axis * by.y) / scale).map(|part| rounded(part, scale)),
        };
        Vec3::from(self.actor.present.position) + self.placement.parent_to_world.inverse().transform_vector3(in_world)
    }

    fn scaled(&self, by: Vec2, coarse: Option<f32>) -> Vec3 {
        let arm = self.handle.points[0].0 - self.handle.root;
        let (growth, along) = match self.handle.axis {
            Some(axis) => (by.dot(arm) / arm.length_sq(), Vec3::AXES[axis]),
            None => ((by.x - by.y) / handles::LENGTH, Vec3::ONE),
        };
        let factor = stepped(1.0 + growth, coarse.unwrap_or(0.01)).max(0.01);
        Vec3::from(self.actor.present.scale) * (Vec3::ONE + along * (factor - 1.0))
    }

    /// A ring that is seen from its face is turned like a wheel, and one that is seen from its edge is pushed like a belt.
    fn turned(&mut self, at: Pos2, coarse: Option<f32>) -> Quat {
        let Handle { direction, root, .. } = self.handle;
        let facing = direction.dot(self.view.z_axis);
        let radians = if facing.abs() > 0.4 {
            let [from, to] = [self.swept.1 - root, at - root];
            // Y points down on the screen, so this is clockwise.
            self.swept = (self.swept.0 + (from.x * to.y - from.y * to.x).atan2(from.dot(to)), at);
            -self.swept.0 * facing.signum()
        } else {
            (at - self.origin).dot(self.on_screen(direction.cross(self.view.z_axis)).normalized()) / handles::LENGTH
        };
        let angle = stepped(radians.to_degrees(), coarse.unwrap_or(1.0)).to_radians();
        let to_parent = self.placement.parent_to_world.inverse();
        // A mirror reverses the sense of a turn.
        let axis = to_parent.transform_vector3(direction).normalize() * to_parent.matrix3.determinant().signum();
        Quat::from_axis_angle(axis.normalize_or(direction), angle) * Quat::from_array(self.actor.present.rotation)
    }
}

fn stepped(number: f32, step: f32) -> f32 {
    (number / step).round() * step
}
