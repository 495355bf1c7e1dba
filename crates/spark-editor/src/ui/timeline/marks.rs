//! Drawing the items of one lane.

use std::collections::BTreeSet;

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use spark_sequencer::{FrameRate, Time};

use super::axis::Axis;
use crate::json::{Id, Json};
use crate::model::{Item, ItemKind, Lane, time};
use crate::ui::{theme, widgets};

/// Items closer than this would only cover each other, in pixels.
const CROWD: f32 = 3.0;

/// Keys go into one mesh, as there may be thousands in sight.
pub(super) fn diamond(mesh: &mut Mesh, centre: Pos2, radius: f32, color: Color32) {
    let first = mesh.vertices.len() as u32;
    for (x, y) in [(0.0, -radius), (radius, 0.0), (0.0, radius), (-radius, 0.0)] {
        // From a pixel's middle, so that no edge passes through one and all four come out alike.
        mesh.colored_vertex(centre.floor() + vec2(0.5, 0.5) + vec2(x, y) * (1.0 - 0.5 / radius), color);
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}

pub(super) struct Marks<'a> {
    pub(super) painter: &'a Painter,
    pub(super) axis: &'a Axis,
    pub(super) row: Rect,
    pub(super) color: Color32,
    /// Of the captions.
    pub(super) ink: Color32,
    pub(super) radius: f32,
    pub(super) fps: FrameRate,
    pub(super) selected: Option<&'a BTreeSet<Id>>,
}

impl Marks<'_> {
    /// A layer's range, faintly, behind the keys of its track's own row.
    pub(super) fn backdrop(&self, layer: &Lane) {
        for item in &layer.items {
            self.envelope(layer, item, self.color.gamma_multiply(0.14));
        }
    }

    /// The weight of an item over its length, as the height of a shape.
    fn envelope(&self, lane: &Lane, item: &Item, fill: Color32) {
        let (blend_in, blend_out) = self.blends(lane, item);
        let heights = self.row.y_range().shrink(3.0);
        let corner = |time: Time, y: f32| pos2(self.axis.x(time), y);
        let mut corners = vec![corner(item.start, heights.max)];
        if blend_in + blend_out < item.end - item.start {
            corners.extend([corner(item.start + blend_in, heights.min), corner(item.end - blend_out, heights.min)]);
        } else {
            // The ramps meet before the weight is full.
            let height = (item.end - item.start).as_secs_f64() / (blend_in + blend_out).as_secs_f64();
            let peak = item.start + Time::from_ticks((blend_in.ticks() as f64 * height) as i64);
            corners.push(corner(peak, heights.max - heights.span() * height as f32));
        }
        corners.push(corner(item.end, heights.max));
        self.polygon(&corners, fill);
    }

    /// A mesh, since egui's smoothing would make spikes of the sharp corners.
    fn polygon(&self, corners: &[Pos2], fill: Color32) {
        let mut mesh = Mesh::default();
        corners.iter().for_each(|corner| mesh.colored_vertex(*corner, fill));
        (2..corners.len() as u32).for_each(|index| mesh.add_triangle(0, index - 1, index));
        self.painter.add(mesh);
    }

    fn blends(&self, lane: &Lane, item: &Item) -> (Time, Time) {
        let length = |name| time::field(lane.object(item), name, self.fps).unwrap_or_default().max(Time::ZERO);
        let [rise, fall] = lane.kind.ramp_fields().map(length);
        // What never ends never falls.
        (rise, if item.is_open { Time::ZERO } else { fall })
    }

    /// Only the game knows how long such a sound lasts, so its fade in is all that can be drawn.
    fn fade_of_unknown_length(&self, lane: &Lane, item: &Item) {
        let (rise, _) = self.blends(lane, item);
        if rise > Time::ZERO {
            let heights = self.row.y_range().shrink(3.0);
            let full = self.axis.x(item.start + rise);
            let corners =
                [pos2(self.axis.x(item.start), heights.max), pos2(full, heights.min), pos2(full, heights.max)];
            self.polygon(&corners, self.color.gamma_multiply(0.28));
        }
    }

    fn bar(&self, lane: &Lane, item: &Item, fill: Color32, ink: Color32) {
        let start = self.axis.x(item.start);
        let bar = Rect::from_x_y_ranges(start..=self.axis.x(item.end).max(start + 2.0), self.row.y_range().shrink(2.0));
        if self.blends(lane, item) == (Time::ZERO, Time::ZERO) {
            self.painter.rect(bar, 3.0, fill, (1.0, ink), StrokeKind::Inside);
        } else {
            self.painter.rect_stroke(bar, 3.0, (1.0, ink), StrokeKind::Inside);
            self.envelope(lane, item, fill);
        }
        if item.is_open {
            // An arrowhead says that it goes on.
            let tip = bar.right_center() + vec2(8.0, 0.0);
            let corners = vec![tip, tip + vec2(-6.0, 5.0), tip + vec2(-6.0, -5.0)];
            self.painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
        }
    }

    pub(super) fn lane(&self, mesh: &mut Mesh, lane: &Lane) {
        let Self { painter, axis, row, color, radius, .. } = *self;
        let middle = row.center().y;
        if let [first, .., last] = &lane.items[..]
            && lane.kind.is_key()
        {
            painter.hline(axis.x(first.start)..=axis.x(last.start), middle, (1.0, color.gamma_multiply(0.35)));
        }
        // From a little further left, where a caption that reaches into sight may begin.
        let reach = if lane.kind.caption_field().is_some() { 300.0 } else { 10.0 };
        let items = lane.between(axis.time(row.left() - reach), axis.time(row.right() + 10.0));
        let extent =
            items.first().zip(items.last()).map_or(0.0, |(first, last)| axis.x(last.start) - axis.x(first.start));
        // Baked keys, one to a frame, would merge into a saw.
        let radius = if items.len() > 16 && extent < 10.0 * items.len() as f32 { 3.0 } else { radius };
        let mut last_drawn = [(f32::NEG_INFINITY, f32::NEG_INFINITY); 2];
        for (index, item) in items.iter().enumerate() {
            let is_selected = self.selected.is_some_and(|ids| ids.contains(&item.id));
            let (start, end, last) = (axis.x(item.start), axis.x(item.end), &mut last_drawn[usize::from(is_selected)]);
            if start - last.0 < CROWD && (end - last.1).abs() < CROWD {
                continue;
            }
            *last = (start, end);
            // Those at the same time share a caption.
            let together = items[index..].partition_point(|other| other.start == item.start);
            let next = items.get(index + together).map_or(row.right() + reach, |next| axis.x(next.start));
            let ink = if is_selected { theme::SELECTED } else { color };
            let mut caption = start + 9.0..next - 8.0;
            if lane.kind == ItemKind::Audio && item.end == item.start {
                self.fade_of_unknown_length(lane, item);
            }
            if item.end > item.start {
                self.bar(lane, item, color.gamma_multiply(if is_selected { 0.5 } else { 0.28 }), ink);
                // A shot's bar is only its blend, and the shot goes on after it.
                caption = if lane.kind == ItemKind::Shot {
                    end + 5.0..next - 8.0
                } else {
                    start.max(row.left()) + 5.0..end.min(next) - 2.0
                };
            } else if lane.kind == ItemKind::Marker && is_hold(lane.object(item)) {
                for left in [start - 4.0, start + 1.0] {
                    mesh.add_colored_rect(Rect::from_min_size(pos2(left, middle - 6.0).round(), vec2(3.0, 12.0)), ink);
                }
            } else if is_selected {
                diamond(mesh, pos2(start, middle), radius + 2.0, ink);
                diamond(mesh, pos2(start, middle), radius - 1.0, color);
            } else {
                diamond(mesh, pos2(start, middle), radius, ink);
            }
            let is_first = index == 0 || items[index - 1].start != item.start;
            if is_first && caption.end - caption.start > 20.0 && lane.kind.caption_field().is_some() {
                let text: Vec<_> =
                    items[index..].iter().take(together.min(8)).filter_map(|item| lane.caption(item)).collect();
                let ink = self.ink;
                widgets::fitted_text(
                    painter,
                    pos2(caption.start, middle),
                    caption.end - caption.start,
                    &text.join(", "),
                    theme::SMALL,
                    ink,
                );
            }
        }
    }
}

fn is_hold(marker: &Json) -> bool {
    marker.get("hold").and_then(Json::as_flag) == Some(true)
}
