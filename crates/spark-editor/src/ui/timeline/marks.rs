//! Drawing the items of one lane.

use std::collections::BTreeSet;

use egui::{Color32, Mesh, Painter, Pos2, Rect, StrokeKind, pos2, vec2};

use super::axis::Axis;
use crate::json::{Id, Json};
use crate::model::{ItemKind, Lane};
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
    pub(super) selected: Option<&'a BTreeSet<Id>>,
}

impl Marks<'_> {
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
            if item.end > item.start {
                let bar = Rect::from_x_y_ranges(start..=end.max(start + 2.0), row.y_range().shrink(2.0));
                painter.rect(
                    bar,
                    3.0,
                    color.gamma_multiply(if is_selected { 0.5 } else { 0.28 }),
                    (1.0, ink),
                    StrokeKind::Inside,
                );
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
    marker.get("hold").and_then(Json::as_flag).unwrap_or(marker.get("loopFrom").is_some())
}
