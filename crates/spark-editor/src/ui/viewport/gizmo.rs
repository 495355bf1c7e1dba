//! Arrows on the selected actor, which key its position when they are dragged.

use std::sync::Arc;

use egui::{CursorIcon, Painter, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetType};
use glam::{Quat, Vec3};
use spark_sequencer::{Pose, Time, Transform};

use super::picture::Picture;
use crate::edit::key_curve;
use crate::json::Json;
use crate::model::{Channel, TimeBase, Track, TrackType};
use crate::session::Session;
use crate::ui::{theme, widgets};

/// Of an arrow that lies across the view, in pixels.
const LENGTH: f32 = 80.0;

#[derive(Debug, Default)]
pub(super) struct Gizmo {
    drag: Option<Drag>,
}

#[derive(Debug)]
struct Drag {
    /// As it was before, like the tree that each frame of the drag starts from.
    track: Arc<Track>,
    time: Time,
    /// In the parent's space, like `direction`.
    from: Vec3,
    direction: Vec3,
    /// How far a unit along the arrow is on the screen.
    pixels: Vec2,
}

impl Gizmo {
    /// True if it was dragging.
    pub(super) fn stop(&mut self) -> bool {
        self.drag.take().is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        picture: &Picture,
        pose: &Pose,
        track: &Arc<Track>,
        session: &mut Session,
    ) {
        let is_movable = track.kind == TrackType::Transform
            && track.is_editable()
            && track.enabled
            && track.json.get("path").is_none();
        let position = track
            .json
            .text_of("target")
            .filter(|_| is_movable)
            .and_then(|role| pose.role(&role)?.transform.position)
            .map(Vec3::from);
        let seen =
            position.and_then(|position| Some((position, picture.project(position)?, picture.scale_at(position)?)));
        for (index, axis) in Vec3::AXES.into_iter().enumerate() {
            let Some((position, root, scale)) = seen else { break };
            let Some(tip) = picture.project(position + axis * LENGTH / scale) else { continue };
            // One that points at the viewer cannot be dragged along.
            if tip.distance(root) < 12.0 || !painter.clip_rect().contains(tip) {
                continue;
            }
            let response = ui.interact(
                Rect::from_center_size(tip, Vec2::splat(24.0)),
                ui.id().with(("arrow", index)),
                Sense::DRAG,
            );
            let response =
                widgets::named(response, WidgetType::Other, ["Move along X", "Move along Y", "Move along Z"][index])
                    .on_hover_cursor(CursorIcon::Grab);
            let color =
                if response.hovered() || response.dragged() { theme::SELECTED } else { theme::channel_color(index) };
            let along = (tip - root).normalized() * 6.0;
            painter.line_segment([root, tip], (4.0, theme::CANVAS));
            painter.line_segment([root, tip], (2.0, color));
            painter.add(Shape::convex_polygon(
                vec![tip + along * 1.5, tip - along - along.rot90(), tip - along + along.rot90()],
                color,
                Stroke::NONE,
            ));
            if response.drag_started() {
                session.commit();
                session.transport.seek(session.now());
                self.drag = Drag::new(track, axis, (tip - root) * scale / LENGTH, session);
            }
        }

        let moved = ui.input(|input| Some(input.pointer.latest_pos()? - input.pointer.press_origin()?));
        match (&self.drag, moved) {
            (Some(Drag { track, time, from, direction, pixels }), Some(moved)) if moved != Vec2::ZERO => {
                // To the round number that a pixel allows.
                let step = 10f32.powf((2.0 / pixels.length()).log10().floor());
                let value = Json::vector(
                    &(*from + *direction * (moved.dot(*pixels) / pixels.length_sq() / step).round() * step).to_array(),
                );
                session.preview("Key position", |tree| key_curve(tree, track, "position", &value, *time).map(drop));
            }
            (Some(_), None) => {
                self.drag = None;
                session.commit();
            }
            _ => {}
        }
    }
}

/// What a track's own keys say at a time, for each axis that they drive.
fn own_position(track: &Track, time: Time, base: &TimeBase) -> [Option<f32>; 3] {
    let mut position = [None; 3];
    for lane in track.lanes.iter().filter(|lane| lane.field() == Some("position")) {
        let sampled = || Channel::sample_field(&Channel::all(track, lane, base), "value", time);
        let Some(value) = lane.constant().cloned().or_else(sampled) else { continue };
        match lane.axis() {
            Some(axis) => position[axis] = value.as_number(),
            None => position = [0, 1, 2].map(|axis| value.items().get(axis)?.value.as_number()),
        }
    }
    position.map(|number| Some(number? as f32))
}

impl Drag {
    fn new(track: &Arc<Track>, axis: Vec3, pixels: Vec2, session: &mut Session) -> Option<Self> {
        let (pose, role, sequence) =
            (session.transport.pose()?, track.json.text_of("target")?, &session.scene()?.sequence);
        let rest = sequence.draft().roles.into_iter().find(|own| own.name == role);
        let parent = rest.as_ref().and_then(|rest| pose.role(rest.parent.as_ref()?));
        let parent = parent.map_or(Transform::IDENTITY, |parent| parent.transform.unwrap_or(Transform::IDENTITY));
        let direction = Quat::from_array(parent.rotation).inverse() * axis / Vec3::from(parent.scale);
        let driven = sequence.sample(session.now()).role(&role).and_then(|role| role.transform.position);
        let unkeyed = driven.or(rest.map(|role| role.rest.position)).filter(|_| !track.adds()).unwrap_or_default();
        // The track's own value is keyed, which layers and attachments make differ from where the role is.
        let own = own_position(track, session.now(), &session.outline().base);
        let from = Vec3::from_array([0, 1, 2].map(|axis| own[axis].unwrap_or(unkeyed[axis])));
        direction.is_finite().then(|| Self { track: track.clone(), time: session.now(), from, direction, pixels })
    }
}
