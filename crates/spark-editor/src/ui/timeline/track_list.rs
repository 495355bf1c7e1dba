//! The names of tracks and lanes, with their switches.

use egui::{
    Align2, Key, Painter, PointerButton, Rect, Response, Sense, TextEdit, Ui, UiBuilder, WidgetType, pos2, vec2,
};

use super::pointer::overshoot;
use super::rows::{HEIGHT, Row, Rows};
use crate::edit;
use crate::json::Json;
use crate::model::{Selection, Track, TrackId};
use crate::session::Session;
use crate::ui::command::Command;
use crate::ui::{menu, theme, widgets};

#[derive(Debug, Default)]
pub(super) struct TrackList {
    /// The track whose name is being typed, that name, and whether its field has had the focus yet.
    renaming: Option<(TrackId, String, bool)>,
    dragged: Option<TrackId>,
}

impl TrackList {
    pub(super) fn rename(&mut self, session: &Session, id: TrackId) {
        let track = session.outline().track(id).filter(|_| matches!(id, TrackId::Own(_)));
        self.renaming = track.map(|track| (id, track.title.clone(), false));
    }

    /// True if it was dragging.
    pub(super) fn stop(&mut self) -> bool {
        self.dragged.take().is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        rows: &mut Rows,
        session: &mut Session,
        commands: &mut Vec<Command>,
    ) {
        let mut ui = ui.new_child(UiBuilder::new().id_salt("tracks").max_rect(rect));
        ui.shrink_clip_rect(rect);
        if ui.interact(rect, ui.id().with("background"), Sense::CLICK).clicked() {
            session.selection = Selection::default();
        }
        rows.update(session.outline());
        // Taken first, as a click on one row may change the outline under the next.
        let visible: Vec<_> = rows
            .within(rows.pixels)
            .map(|index| (index, rows.all[index], session.outline().tracks[rows.all[index].track].clone()))
            .collect();
        for (index, row, track) in visible {
            let place = rows.rect(index, rect.x_range());
            let response = self.row(&mut ui, place, row, &track, rows, session);
            if row.lane.is_none() && matches!(track.id, TrackId::Own(_)) {
                response.context_menu(|ui| {
                    use Command::*;
                    [Rename, Mute, MoveUp, MoveDown, Duplicate, Delete]
                        .into_iter()
                        .for_each(|command| menu::entry(ui, command, session, commands));
                });
            }
        }
        self.reorder(&ui, rect, rows, session);
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        row: Row,
        track: &Track,
        rows: &mut Rows,
        session: &mut Session,
    ) -> Response {
        let (id, painter) = (ui.id().with((track.id, row.lane)), ui.painter().clone());
        let lane = row.lane.map(|lane| &track.lanes[lane]);
        let name = lane
            .map_or_else(|| format!("track {}", track.title), |lane| format!("lane {} of {}", lane.label, track.title));
        let mut response = widgets::named(ui.interact(rect, id, Sense::CLICK | Sense::DRAG), WidgetType::Other, &name);
        let is_own = matches!(track.id, TrackId::Own(_));
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            session.selection = Selection::of_track(track.id, row.lane);
        }
        if is_own && lane.is_none() && response.drag_started_by(PointerButton::Primary) {
            self.dragged = Some(track.id);
        } else if lane.is_none() && response.double_clicked() {
            self.rename(session, track.id);
        }

        if row.is_chosen(track, &session.selection) {
            painter.rect_filled(rect, 0.0, theme::CHOSEN_ROW);
        } else if response.hovered() {
            painter.rect_filled(rect, 0.0, theme::GRID);
        }
        let color = theme::track_color(track.kind).gamma_multiply(if track.enabled { 1.0 } else { 0.35 });
        painter.rect_filled(Rect::from_min_size(rect.min, vec2(3.0, HEIGHT)), 0.0, color);
        let slot = |x: f32| Rect::from_min_size(pos2(x, rect.top()), vec2(20.0, HEIGHT));
        let switch = |x: f32, icon: &str, verb: &str| {
            let (response, name) = (ui.interact(slot(x), id.with(x as i32), Sense::CLICK), format!("{verb} {name}"));
            let color = if response.hovered() { theme::SELECTED } else { theme::DIM };
            painter.text(slot(x).center(), Align2::CENTER_CENTER, icon, theme::SMALL, color);
            widgets::named(response, WidgetType::Button, &name).on_hover_text(name).clicked()
        };
        if lane.is_none() && track.lanes.len() > 1 {
            let is_unfolded = rows.is_unfolded(track);
            if switch(
                rect.left() + 3.0,
                if is_unfolded { "⏷" } else { "⏵" },
                if is_unfolded { "Fold" } else { "Unfold" },
            ) {
                rows.unfold(track.id, !is_unfolded);
            }
        }
        if lane.is_none()
            && is_own
            && switch(
                rect.right() - 42.0,
                if track.enabled { "👁" } else { "🚫" },
                if track.enabled { "Mute" } else { "Unmute" },
            )
        {
            session.toggle_mute(track.id);
        }
        if let Some(file) = &track.source {
            painter.text(slot(rect.right() - 22.0).center(), Align2::CENTER_CENTER, "🔒", theme::SMALL, theme::DIM);
            response = response.on_hover_text(format!("Read-only: it comes from {file}"));
        } else if lane.or(track.lanes.first()).is_none_or(|lane| lane.kind.is_listed())
            && switch(rect.right() - 22.0, "➕", "Add at the playhead to")
        {
            session.add_item(track.id, row.lane, session.snapped(session.transport.playhead()));
        }

        let text = Rect::from_x_y_ranges(rect.left() + 23.0..=rect.right() - 44.0, rect.y_range());
        match lane {
            Some(lane) => {
                _ = widgets::fitted_text(
                    &painter,
                    text.left_center() + vec2(12.0, 0.0),
                    text.width(),
                    &lane.label,
                    theme::BODY,
                    theme::DIM,
                )
            }
            None if self.renaming.as_ref().is_some_and(|(id, ..)| *id == track.id) => {
                self.name_field(ui, text, track, session)
            }
            None => title(&painter, text, track, session),
        }
        response
    }

    fn name_field(&mut self, ui: &mut Ui, rect: Rect, track: &Track, session: &mut Session) {
        let Some((_, name, has_begun)) = &mut self.renaming else { return };
        let id = ui.id().with("rename");
        let field = ui.place(rect, TextEdit::singleline(name).id(id));
        if !std::mem::replace(has_begun, true) {
            field.request_focus();
            widgets::select_text(ui, id, name);
        } else if !ui.memory(|memory| memory.has_focus(id)) {
            if *name != track.title && !ui.input(|input| input.key_pressed(Key::Escape)) {
                session.set_track_field("Rename track", track.id, "name", (!name.is_empty()).then(|| Json::text(name)));
            }
            self.renaming = None;
        }
    }

    fn reorder(&mut self, ui: &Ui, rect: Rect, rows: &mut Rows, session: &mut Session) {
        let Some((dragged, pointer)) = self.dragged.zip(ui.ctx().pointer_latest_pos()) else { return };
        rows.scroll += overshoot(ui, rows.pixels, pointer.y);
        rows.update(session.outline());
        let tracks = &session.outline().tracks;
        let Some(last_own) = tracks.iter().rposition(|track| matches!(track.id, TrackId::Own(_))) else { return };
        let to = rows.at(rows.pixels.clamp(pointer.y)).map_or(last_own, |row| row.track.clamp(1, last_own));
        let (is_downwards, other) = (tracks[..to].iter().any(|track| track.id == dragged), tracks[to].id);
        if other != dragged {
            let gap = rows.all.partition_point(|row| row.track < to + usize::from(is_downwards));
            ui.painter().hline(rect.x_range(), rows.rect(gap, rect.x_range()).top(), (2.0, theme::ACCENT));
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.dragged = None;
            session.edit("Move track", |tree, _| edit::move_track(tree, dragged, other));
        }
    }
}

fn title(painter: &Painter, rect: Rect, track: &Track, session: &Session) {
    let color = match session.problems().iter().find(|problem| problem.track == Some(track.id)) {
        Some(problem) => theme::severity_color(problem.severity),
        None if track.enabled && track.is_editable() => theme::TEXT,
        None => theme::DIM,
    };
    let used = widgets::fitted_text(painter, rect.left_center(), rect.width(), &track.title, theme::BODY, color) + 8.0;
    let kind = (track.title != track.kind.label() && !track.kind.is_of_the_sequence())
        .then(|| track.kind.label().to_lowercase());
    let condition = track.json.text_of("when").map(|condition| format!("if {condition}"));
    let limits: Vec<_> = track.json.text_of("language").map(String::from).into_iter().chain(condition).collect();
    let note = if limits.is_empty() { kind } else { Some(limits.join(", ")) };
    if let Some(note) = note.filter(|_| rect.width() - used > 58.0) {
        let at = rect.left_center() + vec2(used, 0.5);
        widgets::fitted_text(painter, at, rect.width() - used, &note, theme::SMALL, theme::DIM.gamma_multiply(0.75));
    }
}
