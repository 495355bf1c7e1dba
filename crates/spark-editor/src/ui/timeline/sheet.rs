//! The dope sheet. Only the rows and the times in sight cost anything.

use egui::{Align2, CursorIcon, Mesh, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetType, pos2};
use spark_sequencer::Time;

use super::axis::Axis;
use super::marks::Marks;
use super::pointer::{REACH, drag_origin, is_adding, item_menu, overshoot, paint_box};
use super::rows::Rows;
use super::ruler;
use crate::edit::{Edge, Targets};
use crate::model::{Item, ItemKind, Outline, Selection, TrackId};
use crate::session::Session;
use crate::ui::command::Command;
use crate::ui::{theme, widgets};

#[derive(Debug, Default)]
pub(super) struct Sheet {
    drag: Option<Drag>,
}

#[derive(Debug)]
enum Drag {
    /// `anchor` is the time that snaps to frames, and `grip` where the pointer took hold.
    Items { targets: Targets, edge: Option<Edge>, anchor: Time, grip: Time },
    /// From a time and a height among the rows, so that the view can scroll meanwhile.
    Box { from: (Time, f32), before: Selection },
}

/// What is under the pointer.
struct Hit {
    track: TrackId,
    lane: Option<usize>,
    /// Several on a track's own row, if its lanes have keys at one time.
    items: Vec<Item>,
    edge: Option<Edge>,
}

impl Hit {
    /// Of items that cover each other it takes the selected one, or with `cycles` the one after that.
    fn at(at: Pos2, axis: &Axis, rows: &Rows, outline: &Outline, selection: &Selection, cycles: bool) -> Option<Self> {
        let row = rows.at(at.y)?;
        let track = &outline.tracks[row.track];
        // The inside of a bar is only just in reach, so that what lies on it comes first.
        let distance = |item: &Item| (axis.x(item.start) - at.x).max(at.x - axis.x(item.end)).max(1.0 - REACH).abs();
        let nearest = row.lanes(track).iter().filter_map(|lane| {
            let near = lane.between(axis.time(at.x - REACH), axis.time(at.x + REACH));
            let least = near.iter().map(distance).fold(REACH, f32::min);
            let pile: Vec<_> = near.iter().filter(|item| distance(item) == least).collect();
            let selected = pile.iter().position(|item| selection.contains(track.id, item.id));
            Some((lane.kind, **pile.get(selected.map_or(0, |index| (index + usize::from(cycles)) % pile.len()))?))
        });
        let mut found: Vec<_> = nearest.collect();
        found.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        let edge = found.first().and_then(|(kind, item)| match (at.x - axis.x(item.start), axis.x(item.end) - at.x) {
            (left, right) if left + right < 14.0 => None,
            (_, ..5.0) => Some(Edge::End),
            (..5.0, _) if kind.has_start_edge() => Some(Edge::Start),
            _ => None,
        });
        let items = found.iter().map(|(_, item)| *item).filter(|item| item.start == found[0].1.start).collect();
        Some(Self { track: track.id, lane: row.lane, items, edge })
    }

    fn is_selected(&self, selection: &Selection) -> bool {
        !self.items.is_empty() && self.items.iter().all(|item| selection.contains(self.track, item.id))
    }

    fn select(&self, selection: &mut Selection, is_adding: bool) {
        if !is_adding {
            selection.clear_items();
        }
        (selection.track, selection.lane) = (Some(self.track), self.lane);
        self.items.iter().for_each(|item| selection.add(self.track, item.id));
    }
}

impl Sheet {
    /// True if it was dragging.
    pub(super) fn stop(&mut self) -> bool {
        self.drag.take().is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        axis: &mut Axis,
        rows: &mut Rows,
        session: &mut Session,
        commands: &mut Vec<Command>,
    ) {
        let response = widgets::named(
            ui.interact(rect, ui.id().with("sheet"), Sense::CLICK | Sense::DRAG),
            WidgetType::Other,
            "Keys and cues",
        );
        if response.dragged_by(PointerButton::Middle) {
            axis.pan(response.drag_delta().x);
            rows.scroll -= response.drag_delta().y;
        }
        if let Some(origin) = drag_origin(&response) {
            self.drag = begin(origin, is_adding(ui), axis, rows, session);
        } else if let Some(at) =
            response.hover_pos().or(response.interact_pointer_pos()).filter(|_| self.drag.is_none())
        {
            click(ui, &response, at, axis, rows, session);
        }
        let band = ui.ctx().pointer_latest_pos().and_then(|at| self.go_on(ui, at, axis, rows, session));
        if !ui.input(|input| input.pointer.primary_down()) && self.stop() {
            session.commit();
        }
        item_menu(&response, session, commands);
        rows.update(session.outline());
        paint(ui, rect, axis, rows, session);
        band.into_iter().for_each(|band| paint_box(&ui.painter_at(rect), band));
    }

    /// Gives the box, if that is what is dragged.
    fn go_on(&self, ui: &Ui, at: Pos2, axis: &mut Axis, rows: &mut Rows, session: &mut Session) -> Option<Rect> {
        let drag = self.drag.as_ref()?;
        axis.pan(-overshoot(ui, axis.pixels, at.x));
        match drag {
            Drag::Items { targets, edge, anchor, grip } => {
                let moved = axis.time(at.x) - *grip;
                let by = if moved == Time::ZERO { moved } else { session.snapped(*anchor + moved) - *anchor };
                match edge {
                    Some(edge) => session.preview("Resize", |tree| targets.resize(tree, *edge, by)),
                    None => session.preview("Move", |tree| targets.shift(tree, by)),
                }
                None
            }
            Drag::Box { from, before } => {
                rows.scroll += overshoot(ui, rows.pixels, at.y);
                rows.update(session.outline());
                let band = Rect::from_two_pos(pos2(axis.x(from.0), from.1 - rows.scroll), at);
                let (first, last, mut selection) =
                    (axis.time(band.left() - 3.0), axis.time(band.right() + 3.0), before.clone());
                for index in rows.within(band.y_range()) {
                    let (row, track) = (rows.all[index], &session.outline().tracks[rows.all[index].track]);
                    let items = row.lanes(track).iter().flat_map(|lane| lane.between(first, last));
                    items.filter(|item| item.end >= first).for_each(|item| selection.add(track.id, item.id));
                }
                selection.track = selection.track.or(selection.first(session.outline()).map(|(track, ..)| track.id));
                session.selection = selection;
                Some(band)
            }
        }
    }
}

fn begin(origin: Pos2, is_adding: bool, axis: &Axis, rows: &Rows, session: &mut Session) -> Option<Drag> {
    session.commit();
    let Some(hit) =
        Hit::at(origin, axis, rows, session.outline(), &session.selection, false).filter(|hit| !hit.items.is_empty())
    else {
        let before = if is_adding { session.selection.clone() } else { Selection::default() };
        return Some(Drag::Box { from: (axis.time(origin.x), origin.y + rows.scroll), before });
    };
    let keeps_others = is_adding || hit.is_selected(&session.selection);
    hit.select(&mut session.selection, keeps_others);
    let anchor = if hit.edge == Some(Edge::End) { hit.items[0].end } else { hit.items[0].start };
    Some(Drag::Items { targets: session.targets()?, edge: hit.edge, anchor, grip: axis.time(origin.x) })
}

fn click(ui: &Ui, response: &Response, at: Pos2, axis: &Axis, rows: &Rows, session: &mut Session) {
    let Some(hit) = Hit::at(at, axis, rows, session.outline(), &session.selection, response.clicked()) else {
        if response.clicked() {
            session.selection = Selection::default();
        }
        return;
    };
    if !hit.items.is_empty() {
        ui.ctx().set_cursor_icon(if hit.edge.is_some() {
            CursorIcon::ResizeHorizontal
        } else {
            CursorIcon::PointingHand
        });
    }
    let is_selected = hit.is_selected(&session.selection);
    // A click shortly before a double-click makes egui count three.
    let is_double = (response.double_clicked() || response.triple_clicked()) && !is_adding(ui);
    match hit.items.first() {
        Some(item) if is_double && is_selected => session.transport.seek(item.start),
        None if is_double => session.add_item(hit.track, hit.lane, session.snapped(axis.time(at.x))),
        _ if response.clicked() && is_adding(ui) && is_selected => {
            hit.items.iter().for_each(|item| session.selection.remove(hit.track, item.id))
        }
        _ if response.clicked() || (response.secondary_clicked() && !is_selected) => {
            hit.select(&mut session.selection, is_adding(ui))
        }
        _ => {}
    }
}

fn paint(ui: &Ui, rect: Rect, axis: &Axis, rows: &Rows, session: &Session) {
    let (painter, outline, mut mesh) = (ui.painter_at(rect), session.outline(), Mesh::default());
    let visible = || {
        rows.within(rows.pixels)
            .map(|index| (rows.rect(index, rect.x_range()), rows.all[index], &outline.tracks[rows.all[index].track]))
    };
    for (place, row, track) in visible() {
        if row.is_chosen(track, &session.selection) {
            painter.rect_filled(place, 0.0, theme::CHOSEN_ROW.gamma_multiply(0.55));
        } else if row.track % 2 == 0 {
            painter.rect_filled(place, 0.0, theme::STRIPE);
        }
    }
    ruler::grid(&painter, rect, axis, outline.base.fps);
    for (place, row, track) in visible() {
        let is_summary = row.lane.is_none() && rows.is_unfolded(track) && track.main_lanes().len() > 1;
        let strength = if !track.enabled {
            0.3
        } else if is_summary || !track.is_editable() {
            0.6
        } else {
            1.0
        };
        let dimmed = |color| theme::CANVAS.lerp_to_gamma(color, strength);
        let (color, radius) = (dimmed(theme::track_color(track.kind)), if is_summary { 4.0 } else { 6.0 });
        let marks = Marks {
            painter: &painter,
            axis,
            row: place,
            color,
            ink: dimmed(theme::TEXT),
            radius,
            fps: outline.base.fps,
            selected: session.selection.in_track(track.id),
        };
        if let Some(layer) = track.lanes.last().filter(|lane| lane.kind == ItemKind::Layer && row.lane.is_none()) {
            marks.backdrop(layer);
        }
        row.lanes(track).iter().for_each(|lane| marks.lane(&mut mesh, lane));

        let is_invited = session.selection.track == Some(track.id) && track.is_editable() && !is_summary;
        let note = match row.lanes(track) {
            [lane] if lane.constant().is_some() => lane.constant().map(|value| format!("always {value}")),
            [lane] if is_invited && lane.items.is_empty() => {
                Some(format!("Double-click for a new {}", lane.kind.noun()))
            }
            _ => None,
        };
        if let Some(note) = note {
            let origin = row.lanes(track).first().map_or(Time::ZERO, |lane| lane.origin);
            widgets::fitted_text(
                &painter,
                pos2(axis.x(origin).max(place.left() + 16.0) + 8.0, place.center().y),
                400.0,
                &note,
                theme::SMALL,
                theme::DIM.gamma_multiply(0.8),
            );
        }
    }
    painter.add(mesh);
    if outline.tracks.len() == 1 {
        let hint = "Start with Add track, or frame a view above and key the camera.";
        painter.text(rect.center(), Align2::CENTER_CENTER, hint, theme::BODY, theme::DIM);
    }
}
