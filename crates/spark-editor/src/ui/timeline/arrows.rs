//! The band under the ruler, in which `goto`s and choices are arrows.

use egui::{Color32, CursorIcon, Painter, Rect, Sense, Shape, Stroke, Ui, WidgetType, pos2, vec2};

use super::axis::Axis;
use crate::model::{Branch, BranchKind, Outline, Selection, TrackType, branches};
use crate::session::Session;
use crate::ui::{theme, widgets};

const LEVEL_HEIGHT: f32 = 16.0;
const HEAD: f32 = 6.0;
/// The length of the arrow of a choice that only resumes.
const ONWARD: f32 = 16.0;

#[derive(Debug, Default)]
pub(super) struct Arrows {
    branches: Vec<Branch>,
    levels: usize,
    /// That of the outline which they stand for.
    generation: Option<u64>,
}

impl Arrows {
    pub(super) fn update(&mut self, outline: &Outline) {
        if self.generation.replace(outline.generation) != Some(outline.generation) {
            self.branches = branches(outline);
            self.levels = self.branches.iter().map(|branch| branch.level + 1).max().unwrap_or_default();
        }
    }

    /// Nothing, if there are no arrows.
    pub(super) fn height(&self) -> f32 {
        if self.levels == 0 { 0.0 } else { self.levels as f32 * LEVEL_HEIGHT + 6.0 }
    }

    /// `heading` is the part of the band that lies over the track list.
    pub(super) fn show(&self, ui: &Ui, heading: Rect, band: Rect, axis: &Axis, session: &mut Session) {
        if self.branches.is_empty() {
            return;
        }
        let title = heading.left_center() + vec2(23.0, 0.0);
        widgets::fitted_text(ui.painter(), title, heading.width(), "Branches", theme::BODY, theme::DIM);
        let painter = ui.painter_at(band);
        painter.rect_filled(band, 0.0, theme::CANVAS);
        painter.hline(band.x_range(), band.bottom() - 0.5, (1.0, theme::GRID));
        let mut in_sight = Vec::new();
        for (index, branch) in self.branches.iter().enumerate() {
            let middle = (band.bottom() - 4.0 - (branch.level as f32 + 0.5) * LEVEL_HEIGHT).floor() + 0.5;
            let from = pos2(axis.x(branch.from), middle);
            let line = Rect::from_two_pos(from, pos2(axis.x(branch.to), middle));
            let place = line.expand2(vec2(2.0, LEVEL_HEIGHT / 2.0)).intersect(band);
            if !place.is_positive() {
                continue;
            }
            let name = if branch.kind == BranchKind::Goto { "goto" } else { "choice" };
            let name = format!("{name} {}", branch.label);
            let response = ui.interact(place, ui.id().with(("arrow", index)), Sense::CLICK);
            let response = widgets::named(response, WidgetType::Button, &format!("arrow of {name}"));
            if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(name).clicked() {
                session.selection = Selection::of_track(branch.track, None);
                session.selection.add(branch.track, branch.marker);
            }
            let color = match branch.kind {
                _ if session.selection.contains(branch.track, branch.marker) => theme::SELECTED,
                BranchKind::Goto => theme::track_color(TrackType::Markers),
                BranchKind::Choice | BranchKind::Onward => theme::CHOICE,
            };
            let tip = if branch.kind == BranchKind::Onward { from.x + ONWARD } else { axis.x(branch.to) };
            paint_arrow(&painter, branch, from.x, tip, middle, color);
            in_sight.push((branch, place, color));
        }
        // Last, so that no leg of a higher arrow crosses one out.
        for (branch, place, color) in in_sight {
            paint_label(&painter, branch, place, color);
        }
    }
}

/// It stands on legs, which lead down to its markers. One with a condition is dashed.
fn paint_arrow(painter: &Painter, branch: &Branch, tail: f32, tip: f32, y: f32, color: Color32) {
    let band = painter.clip_rect();
    let leg = Stroke::new(1.0, color.gamma_multiply(0.4));
    painter.vline(tail, y..=band.bottom(), leg);
    if branch.kind != BranchKind::Onward {
        painter.vline(tip, y..=band.bottom(), leg);
    }
    // Dashes far out of sight would cost as much as those in it.
    let ends = [tail, tip].map(|x| pos2(band.x_range().clamp(x), y));
    if branch.is_conditional {
        painter.extend(Shape::dashed_line(&ends, (1.0, color), 5.0, 3.0));
    } else {
        painter.line_segment(ends, (1.0, color));
    }
    painter.circle_filled(pos2(tail, y), 2.5, color);
    let back = if tip < tail { HEAD } else { -HEAD };
    let head = vec![pos2(tip, y), pos2(tip + back, y - back * 0.6), pos2(tip + back, y + back * 0.6)];
    painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
}

/// On the line, which it interrupts.
fn paint_label(painter: &Painter, branch: &Branch, place: Rect, color: Color32) {
    let lead = if branch.kind == BranchKind::Onward { ONWARD + 6.0 } else { 14.0 };
    let width = place.width() - lead - HEAD - 4.0;
    if branch.label.is_empty() || width < 16.0 {
        return;
    }
    let at = place.left_center() + vec2(lead, 0.0);
    let plate = painter.add(Shape::Noop);
    let used = widgets::fitted_text(painter, at, width, &branch.label, theme::SMALL, color);
    let behind = Rect::from_x_y_ranges(at.x - 2.0..=at.x + used + 2.0, place.y_range().shrink(2.0));
    painter.set(plate, Shape::rect_filled(behind, 0.0, theme::CANVAS));
}
