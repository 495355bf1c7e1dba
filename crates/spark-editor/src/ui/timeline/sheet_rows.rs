//! Painting the dope sheet. Only the rows and the times in sight cost anything.

use egui::{Align2, Mesh, Painter, Rect, Ui, pos2};
use spark_sequencer::Time;

use super::axis::Axis;
use super::marks::Marks;
use super::rows::{Content, Rows, TrackRow};
use super::ruler;
use crate::model::{ItemKind, Outline};
use crate::session::Session;
use crate::ui::{theme, widgets};

pub(super) fn paint(ui: &Ui, rect: Rect, axis: &Axis, rows: &Rows, session: &Session) {
    let painter = ui.painter_at(rect);
    let outline = session.outline();
    let visible = || rows.within(rows.pixels).map(|index| (rows.rect(index, rect.x_range()), &rows.all[index].content));
    for (place, content) in visible() {
        let fill = match content {
            Content::Group { .. } => theme::GROUP_ROW,
            Content::Track(row) if row.is_chosen(&outline.tracks[row.track], &session.selection) => {
                theme::CHOSEN_ROW.gamma_multiply(0.55)
            }
            Content::Track(row) if row.track % 2 == 0 => theme::STRIPE,
            Content::Track(_) => continue,
        };
        painter.rect_filled(place, 0.0, fill);
    }
    ruler::grid(&painter, rect, axis, outline.base.fps);
    let mut keys = Mesh::default();
    for (place, content) in visible() {
        match content {
            Content::Track(row) => {
                let shows_handles = ui.rect_contains_pointer(place.intersect(rect));
                paint_track(&painter, &mut keys, place, (*row, shows_handles), axis, rows, session);
            }
            Content::Group { tracks, is_unfolded: false, .. } => paint_summary(&painter, place, tracks, axis, outline),
            Content::Group { .. } => {}
        }
    }
    painter.add(keys);
    let hint = match () {
        () if outline.tracks.len() == 1 => "Start with Add track, or frame a view above and key the camera.",
        () if rows.all.is_empty() => "No track has those words.",
        () => return,
    };
    painter.text(rect.center(), Align2::CENTER_CENTER, hint, theme::BODY, theme::DIM);
}

/// The stretches in which a folded group's tracks have anything.
fn paint_summary(painter: &Painter, place: Rect, tracks: &[usize], axis: &Axis, outline: &Outline) {
    let lanes = tracks.iter().flat_map(|track| &outline.tracks[*track].lanes);
    let mut spans: Vec<_> =
        lanes.filter_map(|lane| Some((lane.items.first()?.start, lane.items.last()?.end))).collect();
    spans.sort_unstable();
    spans.dedup_by(|later, earlier| {
        let overlaps = later.0 <= earlier.1;
        earlier.1 = if overlaps { earlier.1.max(later.1) } else { earlier.1 };
        overlaps
    });
    for (start, end) in spans {
        let bar = Rect::from_x_y_ranges(axis.x(start) - 1.0..=axis.x(end) + 1.0, place.y_range().shrink(8.0));
        painter.rect_filled(bar, 2.0, theme::DIM.gamma_multiply(0.45));
    }
}

/// The row comes with whether the pointer is on it.
fn paint_track(
    painter: &Painter,
    keys: &mut Mesh,
    place: Rect,
    (row, is_hovered): (TrackRow, bool),
    axis: &Axis,
    rows: &Rows,
    session: &Session,
) {
    let outline = session.outline();
    let track = &outline.tracks[row.track];
    let is_summary = row.lane.is_none() && rows.is_unfolded(track) && track.main_lanes().len() > 1;
    let strength = match () {
        () if !track.enabled || session.is_silenced(track) => 0.3,
        () if is_summary || !track.is_editable() => 0.7,
        () => 1.0,
    };
    let dimmed = |color| theme::CANVAS.lerp_to_gamma(color, strength);
    let marks = Marks {
        painter,
        axis,
        row: place,
        color: dimmed(theme::track_color(track.kind)),
        ink: dimmed(theme::TEXT),
        strength,
        radius: if is_summary { 4.0 } else { 6.0 },
        selected: session.selection.in_track(track.id),
        is_editable: track.is_editable(),
        is_hovered,
        outline,
        soundtrack: session.scene().map(|scene| &*scene.soundtrack),
    };
    if let Some(layer) = track.lanes.last().filter(|lane| lane.kind == ItemKind::Layer && row.lane.is_none()) {
        marks.backdrop(layer);
    }
    for lane in row.lanes(track) {
        if lane.kind == ItemKind::FadeKey {
            marks.fade(track, lane);
        }
        marks.lane(keys, lane);
    }

    let is_invited = session.selection.track == Some(track.id) && track.is_editable() && !is_summary;
    let note = match row.lanes(track) {
        [lane] if lane.constant().is_some() => lane.constant().map(|value| format!("always {value}")),
        [lane] if is_invited && lane.items.is_empty() => Some(format!("Double-click for a new {}", lane.kind.noun())),
        _ => None,
    };
    if let Some(note) = note {
        let origin = row.lanes(track).first().map_or(Time::ZERO, |lane| lane.origin);
        let at = pos2(axis.x(origin).max(place.left() + 16.0) + 8.0, place.center().y);
        widgets::fitted_text(painter, at, 400.0, &note, theme::SMALL, theme::DIM.gamma_multiply(0.8));
    }
}
