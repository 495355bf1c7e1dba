//! Painting a pose.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{Mat3, Quat, Vec3};
use spark_preview::{Anchor, Rgba, Stagehand, View};
use spark_sequencer::{Camera, Pose, RolePose};

use crate::ui::theme;

/// Of a crowd, this many of the nearest in sight are drawn in full and the rest as dots, so that a frame's cost is bounded.
const MOST_IN_FULL: usize = 64;

/// A camera and the part of the screen that it fills.
pub(super) struct Picture {
    rect: Rect,
    camera: Camera,
    to_view: Mat3,
    /// Pixels for a unit of the world: at a distance of one, unless the camera is orthographic.
    scale: f32,
}

impl Picture {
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

    pub(super) fn paint(
        &self,
        painter: &Painter,
        stagehand: &Stagehand,
        pose: &Pose,
        view: View,
        fades: bool,
        selected: Option<&str>,
    ) {
        let mut shown = Pose::default();
        (shown.time, shown.subtitles, shown.fade) = (pose.time, pose.subtitles.clone(), pose.fade.filter(|_| fades));
        shown.spans = pose.spans.clone();
        shown.time_scale = pose.time_scale;
        shown.camera = if view == View::Live { Some(self.camera.clone()) } else { pose.camera.clone() };
        let (near, far) = self.divide(pose, selected);
        shown.roles = near.into_iter().cloned().collect();

        let offset = self.rect.min.to_vec2();
        let place = |points: Vec<[f32; 2]>| points.into_iter().map(|point| Pos2::from(point) + offset).collect();
        let paint = |[red, green, blue, alpha]: Rgba| Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        let shapes = stagehand.draw(&shown, &view, self.rect.size().into()).into_iter().map(|shape| match shape {
            spark_preview::Shape::Line { points, width, color } => Shape::line(place(points), (width, paint(color))),
            spark_preview::Shape::Polygon { points, color } => polygon(place(points), paint(color)),
            spark_preview::Shape::Text { position, text, size, anchor, color } => {
                let anchor = match anchor {
                    Anchor::Left => Align2::LEFT_CENTER,
                    Anchor::Center => Align2::CENTER_CENTER,
                    Anchor::Right => Align2::RIGHT_CENTER,
                };
                let galley = painter.layout_no_wrap(text, FontId::proportional(size.round()), paint(color));
                Shape::galley(
                    anchor.anchor_size(Pos2::from(position) + offset, galley.size()).min,
                    galley,
                    paint(color),
                )
            }
        });
        painter.extend(shapes.collect::<Vec<_>>());

        let cover = shown.fade.filter(|_| view == View::Live).map_or(0.0, |fade| fade.opacity);
        let (mut dots, color) = (Mesh::default(), theme::DIM.gamma_multiply(0.7 * (1.0 - cover).clamp(0.0, 1.0)));
        far.into_iter().for_each(|at| dots.add_colored_rect(Rect::from_center_size(at, vec2(2.0, 2.0)), color));
        painter.add(dots);
    }

    /// The roles to draw in full, in their own order, and the places of the others.
    fn divide<'a>(&self, pose: &'a Pose, selected: Option<&str>) -> (Vec<&'a RolePose>, Vec<Pos2>) {
        if pose.roles.len() <= MOST_IN_FULL {
            return (pose.roles.iter().collect(), Vec::new());
        }
        let in_sight = pose.roles.iter().enumerate().filter_map(|(index, role)| {
            let position = Vec3::from(role.transform.position?);
            let reach = Vec3::from(role.transform.scale?).length() * self.scale_at(position)?;
            let at = self.project(position).filter(|at| self.rect.expand(reach).contains(*at))?;
            Some((if selected == Some(&*role.name) { f32::INFINITY } else { reach }, index, at))
        });
        let mut near: Vec<_> = in_sight.collect();
        let mut far = Vec::new();
        if near.len() > MOST_IN_FULL {
            near.select_nth_unstable_by(MOST_IN_FULL, |a, b| b.0.total_cmp(&a.0));
            far.extend(near.drain(MOST_IN_FULL..).map(|(.., at)| at));
        }
        near.sort_unstable_by_key(|(_, index, _)| *index);
        (near.into_iter().map(|(_, index, _)| &pose.roles[index]).collect(), far)
    }
}

/// egui smooths a polygon's edges by pushing its corners out, which makes spikes of a sliver's.
fn polygon(mut points: Vec<Pos2>, color: Color32) -> Shape {
    points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
    let corner = |index: usize| [0, 1, 2].map(|step| points[(index + step) % points.len()]);
    let is_sharp = |[a, b, c]: [Pos2; 3]| (a - b).normalized().dot((c - b).normalized()) > 0.95;
    if !(0..points.len()).map(corner).any(is_sharp) {
        let area: f32 = (0..points.len()).map(corner).map(|[a, b, _]| a.x * b.y - b.x * a.y).sum();
        if area < 0.0 {
            points.reverse();
        }
        return Shape::convex_polygon(points, color, Stroke::NONE);
    }
    let mut mesh = Mesh::default();
    points.iter().for_each(|point| mesh.colored_vertex(*point, color));
    (2..points.len() as u32).for_each(|index| mesh.add_triangle(0, index - 1, index));
    // Lines smooth its edges instead. They would show through a colour that is not opaque.
    let edges = (0..points.len())
        .filter(|_| color.is_opaque())
        .map(corner)
        .map(|[a, b, _]| Shape::line_segment([a, b], (1.0, color)));
    Shape::Vec([Shape::mesh(mesh)].into_iter().chain(edges).collect())
}
