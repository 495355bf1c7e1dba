//! The rendered picture. It is made on another thread, so that the window never waits for it.
//!
//! While the picture keeps changing it is drawn with as much detail as leaves it fluid. Once it has stood still for a moment,
//! it is drawn again in full.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{
    Align2, Color32, ColorImage, Context, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle,
    TextureOptions, Vec2,
};
use spark_preview::{Anchor, Canvas, Drawing, PosePair, Rgba, Stagehand, View};

use super::pace::Pace;
use crate::ui::bidi::in_visual_order;
use crate::worker::Worker;

/// How long the picture must stand still before it is refined, in seconds.
const IDLE: f64 = 0.15;

/// All that a picture depends on.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub(super) stagehand: Arc<Stagehand>,
    pub(super) poses: Arc<PosePair>,
    pub(super) view: View,
    pub(super) size: Vec2,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        let has_same_poses = Arc::ptr_eq(&self.poses, &other.poses) || self.poses == other.poses;
        Arc::ptr_eq(&self.stagehand, &other.stagehand)
            && self.view == other.view
            && self.size == other.size
            && has_same_poses
    }
}

#[derive(Debug)]
struct Rendered {
    drawing: Drawing,
    image: Option<ColorImage>,
    canvas: Canvas,
    cost: Duration,
}

pub(super) struct Picture {
    renderer: Worker<(Subject, Canvas), Result<Rendered, String>>,
    /// What was last asked for, how, and at what time.
    asked: Option<(Subject, Canvas, f64)>,
    shown: Option<(Drawing, Canvas)>,
    texture: Option<TextureHandle>,
    pace: Pace,
    pub(super) failure: Option<String>,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("pace", &self.pace).finish_non_exhaustive()
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            renderer: Worker::new(render),
            asked: None,
            shown: None,
            texture: None,
            pace: Pace::default(),
            failure: None,
        }
    }
}

fn render((subject, canvas): (Subject, Canvas)) -> Result<Rendered, String> {
    let start = Instant::now();
    let drawing =
        subject.stagehand.draw(&subject.poses, None, &subject.view, canvas).map_err(|error| error.to_string())?;
    let image = drawing.shapes.iter().find_map(|shape| {
        let spark_preview::Shape::Image { bitmap, .. } = shape else { return None };
        Some(ColorImage::from_rgba_premultiplied(bitmap.size.map(|side| side as usize), bitmap.pixels.as_flattened()))
    });
    Ok(Rendered { drawing, image, canvas, cost: start.elapsed() })
}

impl Picture {
    /// Asks for the picture of `subject` if that is new, or for a finer one if it is time.
    pub(super) fn update(&mut self, ctx: &Context, subject: Subject) {
        let now = ctx.input(|input| input.time);
        let full = Canvas { detail: ctx.pixels_per_point(), ..Canvas::new(subject.size.into()) };
        let wanted = match &self.asked {
            Some((asked, canvas, _)) if *asked == subject && *canvas == full => None,
            Some((asked, _, since)) if *asked == subject => (now - since >= IDLE).then_some(full),
            _ => Some(self.pace.canvas(full)),
        };
        if let Some(canvas) = wanted {
            self.renderer.send((subject.clone(), canvas));
            self.asked = Some((subject, canvas, now));
        }
        self.take(ctx, false);
        if self.renderer.is_busy() || self.asked.as_ref().is_some_and(|(_, canvas, _)| *canvas != full) {
            ctx.request_repaint_after(Duration::from_millis(20));
        }
    }

    /// Takes in what the other thread has finished. With `wait`, that is all that was asked of it.
    pub(super) fn take(&mut self, ctx: &Context, wait: bool) {
        let Some(outcome) = std::iter::from_fn(|| self.renderer.take(wait)).last() else { return };
        self.failure = outcome.as_ref().err().cloned();
        let Ok(Rendered { drawing, image, canvas, cost }) = outcome else { return };
        self.pace.note(canvas, ctx.pixels_per_point(), cost);
        match (image, &mut self.texture) {
            (Some(image), Some(texture)) => texture.set(image, TextureOptions::LINEAR),
            (Some(image), None) => self.texture = Some(ctx.load_texture("picture", image, TextureOptions::LINEAR)),
            (None, _) => {}
        }
        self.shown = Some((drawing, canvas));
    }

    /// `place` counts from the picture's corner.
    pub(super) fn role_at(&self, place: Vec2) -> Option<&str> {
        self.shown.as_ref()?.0.role_at(place.into())
    }

    /// The latest picture, over `rect`.
    pub(super) fn paint(&self, painter: &Painter, rect: Rect) {
        let Some((drawing, canvas)) = &self.shown else { return };
        let scale = rect.size() / Vec2::from(canvas.size);
        let point = |point: &[f32; 2]| rect.min + Vec2::from(*point) * scale;
        let paint = |[red, green, blue, alpha]: Rgba| Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        let shapes = drawing.shapes.iter().map(|shape| match shape {
            spark_preview::Shape::Image { .. } => {
                let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
                self.texture
                    .as_ref()
                    .map_or(Shape::Noop, |texture| Shape::image(texture.id(), rect, whole, Color32::WHITE))
            }
            spark_preview::Shape::Line { points, width, color } => {
                Shape::line(points.iter().map(point).collect(), (*width, paint(*color)))
            }
            spark_preview::Shape::Polygon { points, color } => {
                polygon(points.iter().map(point).collect(), paint(*color))
            }
            spark_preview::Shape::Text { position, text, size, anchor, color } => {
                let anchor = match anchor {
                    Anchor::Left => Align2::LEFT_CENTER,
                    Anchor::Center => Align2::CENTER_CENTER,
                    Anchor::Right => Align2::RIGHT_CENTER,
                };
                let galley = painter.layout_no_wrap(
                    in_visual_order(text).into(),
                    FontId::proportional(size.round()),
                    paint(*color),
                );
                Shape::galley(anchor.anchor_size(point(position), galley.size()).min, galley, paint(*color))
            }
        });
        painter.extend(shapes.collect::<Vec<_>>());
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
