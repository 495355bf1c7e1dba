//! The parts of a gizmo that can be taken hold of: where they are on the screen, and how they look.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};
use glam::Vec3;
use spark_preview::Placement;

use super::screen::Screen;
use crate::edit::TransformField;
use crate::ui::theme;

/// Of an arrow that lies across the view, in pixels.
pub(super) const LENGTH: f32 = 80.0;
const RING_POINTS: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Handle {
    pub(super) field: TransformField,
    /// `None` for the one in the middle, which moves across the view or scales evenly.
    pub(super) axis: Option<usize>,
    /// That axis in the world, as a unit vector.
    pub(super) direction: Vec3,
    /// The actor, on the screen.
    pub(super) root: Pos2,
    /// How many pixels a unit of the world takes up there.
    pub(super) scale: f32,
    /// Where it ends. For a ring, its points, each with whether it is on the near side.
    pub(super) points: Vec<(Pos2, bool)>,
}

/// Moving and turning go by the world's axes, and scaling by the actor's own.
pub(super) fn all(field: TransformField, placement: &Placement, screen: &Screen) -> Vec<Handle> {
    let position = Vec3::from(placement.to_world.translation);
    let Some((root, scale)) = screen.project(position).zip(screen.scale_at(position)) else { return Vec::new() };
    let reach = LENGTH / scale;
    let along = |axis: usize| {
        let own = Vec3::from(placement.to_world.matrix3.col(axis)).normalize_or(Vec3::AXES[axis]);
        let direction = if field == TransformField::Scale { own } else { Vec3::AXES[axis] };
        let points = match field {
            TransformField::Rotation => ring(position, axis, 0.85 * reach, screen)?,
            // One that points at the viewer cannot be dragged along.
            _ => vec![(screen.project(position + direction * reach).filter(|tip| tip.distance(root) >= 16.0)?, true)],
        };
        Some(Handle { field, axis: Some(axis), direction, root, scale, points })
    };
    let middle =
        Handle { field, axis: None, direction: screen.to_eye(position), root, scale, points: vec![(root, true)] };
    (0..3).filter_map(along).chain((field != TransformField::Rotation).then_some(middle)).collect()
}

fn ring(center: Vec3, axis: usize, radius: f32, screen: &Screen) -> Option<Vec<(Pos2, bool)>> {
    let to_eye = screen.to_eye(center);
    let point = |step: usize| {
        let (sin, cos) = (TAU * step as f32 / RING_POINTS as f32).sin_cos();
        let out = Vec3::AXES[(axis + 1) % 3] * cos + Vec3::AXES[(axis + 2) % 3] * sin;
        Some((screen.project(center + out * radius)?, out.dot(to_eye) > -0.2))
    };
    (0..=RING_POINTS).map(point).collect()
}

impl Handle {
    /// For screen readers and tests.
    pub(super) fn name(&self) -> String {
        match (self.field, self.axis.map(|axis| ["X", "Y", "Z"][axis])) {
            (TransformField::Position, Some(axis)) => format!("Move along {axis}"),
            (TransformField::Position, None) => "Move across the view".into(),
            (TransformField::Rotation, axis) => format!("Turn about {}", axis.unwrap_or_default()),
            (TransformField::Scale, Some(axis)) => format!("Scale along {axis}"),
            (TransformField::Scale, None) => "Scale evenly".into(),
        }
    }

    /// Where on it the pointer is nearest. With no pointer, a place that no other handle shares.
    pub(super) fn grip(&self, pointer: Option<Pos2>) -> Pos2 {
        let near_side = || self.points.iter().filter(|(_, is_near)| *is_near).map(|(point, _)| *point);
        let lone = || {
            self.points
                .iter()
                .skip(RING_POINTS / 8)
                .step_by(RING_POINTS / 4)
                .find(|(_, is_near)| *is_near)
                .map(|(point, _)| *point)
        };
        let nearest = match pointer {
            Some(pointer) if self.field == TransformField::Rotation => {
                near_side().min_by(|a, b| a.distance(pointer).total_cmp(&b.distance(pointer)))
            }
            // Anywhere on the outer part of an arrow will do.
            Some(pointer) if self.axis.is_some() => {
                let arm = self.points[0].0 - self.root;
                Some(self.root + arm * ((pointer - self.root).dot(arm) / arm.length_sq()).clamp(0.4, 1.0))
            }
            _ => lone(),
        };
        nearest.unwrap_or(self.points[0].0)
    }

    pub(super) fn paint(&self, painter: &Painter, is_active: bool) {
        let color = match self.axis {
            _ if is_active => theme::WARNING,
            Some(axis) => theme::channel_color(axis),
            None => Color32::WHITE,
        };
        let outline = Color32::from_black_alpha(150);
        let line = |points: Vec<Pos2>| {
            painter.add(Shape::line(points.clone(), (4.5, outline)));
            painter.add(Shape::line(points, (2.5, color)));
        };
        let tip = self.points[0].0;
        if self.field == TransformField::Rotation {
            for arc in self.points.chunk_by(|a, b| a.1 == b.1) {
                let points = arc.iter().map(|(point, _)| *point).collect();
                if arc[0].1 {
                    line(points)
                } else {
                    _ = painter.add(Shape::line(points, (1.0, color.gamma_multiply(0.45))))
                }
            }
            return;
        }
        if self.axis.is_some() {
            line(vec![self.root, tip]);
        }
        match (self.field, self.axis) {
            (TransformField::Position, Some(_)) => {
                let along = (tip - self.root).normalized() * 6.0;
                let corners = vec![tip + along * 1.5, tip - along - along.rot90(), tip - along + along.rot90()];
                painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.0, outline)));
            }
            (TransformField::Position, None) => _ = painter.circle(tip, 5.5, color, (1.5, outline)),
            _ => {
                _ = painter.rect(
                    Rect::from_center_size(tip, Vec2::splat(11.0)),
                    1.0,
                    color,
                    (1.0, outline),
                    egui::StrokeKind::Outside,
                )
            }
        }
    }
}
