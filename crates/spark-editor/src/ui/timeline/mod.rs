//! The timeline: a ruler and a track list, beside a dope sheet or curves.

mod arrows;
mod axis;
mod curves;
mod graph;
mod groups;
mod hit;
mod magnets;
mod marks;
mod pointer;
mod range;
mod rows;
mod ruler;
mod scrollbar;
mod sheet;
mod sheet_rows;
mod track_list;
mod waveform;

use egui::{Align, Frame, Id, Key, Layout, Margin, Rect, TextEdit, Ui, UiBuilder, WidgetType, pos2, vec2};
use spark_sequencer::Time;

use self::arrows::Arrows;
use self::axis::Axis;
use self::curves::Curves;
use self::magnets::Magnets;
use self::rows::Rows;
use self::sheet::Sheet;
use self::track_list::TrackList;
use super::command::Command;
use super::{menu, theme, transport_bar, widgets};
use crate::model::TrackId;
use crate::session::Session;

const RULER_HEIGHT: f32 = 24.0;

/// That of the field which searches the tracks.
pub(super) fn search_id() -> Id {
    Id::new("search")
}

#[derive(Debug, Default)]
pub(super) struct Timeline {
    pub(super) axis: Axis,
    pub(super) shows_curves: bool,
    arrows: Arrows,
    rows: Rows,
    list: TrackList,
    sheet: Sheet,
    curves: Curves,
    /// Whether the first build has set the zoom.
    is_fitted: bool,
    /// The selected track and the playhead as last shown. When they are changed elsewhere, the view follows.
    followed: (Option<TrackId>, Time),
    /// When the last item ends, as of an outline's generation.
    end: (u64, Time),
}

impl Timeline {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        Frame::new().inner_margin(Margin { left: 8, right: 8, top: 4, bottom: 0 }).show(ui, |ui| {
            ui.horizontal(|ui| {
                transport_bar::show(ui, session, commands);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.view_controls(ui, session, commands));
            });
        });
        let all = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(all);
        let split = all.left() + (all.width() * 0.24).clamp(200.0, 300.0).round();
        self.arrows.update(session.outline());
        let has_room = !self.shows_curves && self.arrows.height() < all.height() / 2.0;
        let band_top = all.top() + RULER_HEIGHT;
        let body = Rect::from_min_max(
            pos2(split, band_top + if has_room { self.arrows.height() } else { 0.0 }),
            all.max - vec2(scrollbar::WIDTH, scrollbar::WIDTH),
        );
        let ruler = Rect::from_x_y_ranges(body.x_range(), all.top()..=band_top);
        let band = Rect::from_x_y_ranges(body.x_range(), band_top..=body.top());
        let list = Rect::from_x_y_ranges(all.left()..=split, body.y_range());
        if !body.is_positive() {
            return;
        }
        self.axis.resize(body.x_range());
        self.rows.pixels = body.y_range();
        let corner = Rect::from_min_max(all.min + vec2(8.0, 1.0), ruler.left_bottom() - vec2(6.0, 2.0));
        self.corner(
            &mut ui.new_child(UiBuilder::new().max_rect(corner).layout(Layout::left_to_right(Align::Center))),
            session,
        );
        self.follow(session);
        self.wheel(ui, list, body.union(ruler));

        let (rows, axis) = (&self.rows, self.axis);
        let magnets = |session: &Session| Magnets::of_items(session, rows, &axis, false);
        ruler::scrub(ui, ruler, &mut self.axis, magnets, session);
        range::drag_ends(ui, ruler, &self.axis, magnets, session);
        self.list.show(ui, list, &mut self.rows, session, commands);
        self.rows.update(session.outline());
        ui.painter().rect_filled(body, 0.0, theme::CANVAS);
        match self.shows_curves {
            true => self.curves.show(ui, body, &mut self.axis, &self.rows, session, commands),
            false => self.sheet.show(ui, body, &mut self.axis, &mut self.rows, session, commands),
        }
        if has_room {
            let heading = Rect::from_x_y_ranges(list.x_range(), band.y_range());
            self.arrows.show(ui, heading, band, &self.axis, session);
        }
        range::paint(&ui.painter_at(ruler.union(body)), ruler, body, &self.axis, session);
        ruler::paint(ui, ruler, body, &self.axis, session);
        self.scrollbars(ui, body, session);
        self.followed = (session.selection.track, session.transport.playhead());
    }

    /// Over the track list.
    fn corner(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.menu_button("➕ Add track", |ui| menu::track_types(ui, session));
        let mut search = self.rows.search().to_owned();
        let field =
            ui.add(TextEdit::singleline(&mut search).id(search_id()).hint_text("Search").desired_width(f32::INFINITY));
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            search.clear();
        }
        widgets::named(field, WidgetType::TextEdit, "Search tracks");
        if search != self.rows.search() {
            self.rows.set_search(search);
        }
    }

    fn view_controls(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        let curves = Command::ToggleCurves.hint(ui.ctx());
        ui.selectable_value(&mut self.shows_curves, true, "Curves").on_hover_text(&curves);
        ui.selectable_value(&mut self.shows_curves, false, "Dope sheet").on_hover_text(curves);
        ui.separator();
        if ui.button("Fit").on_hover_text(Command::Fit.hint(ui.ctx())).clicked() {
            commands.push(Command::Fit);
        }
        if self.shows_curves {
            self.curves.graph.normalise_switch(ui);
        }
        ui.checkbox(&mut session.snaps, "Snap").on_hover_text(Command::ToggleSnap.hint(ui.ctx()));
    }

    fn follow(&mut self, session: &Session) {
        if !self.is_fitted {
            self.is_fitted = !session.is_building();
            self.axis.fit(session.end());
        }
        self.rows.update(session.outline());
        if let Some(track) = session.selection.track.filter(|track| Some(*track) != self.followed.0) {
            self.rows.reveal(session.outline(), track, session.selection.lane);
        }
        if session.transport.playhead() != self.followed.1 {
            self.axis.reveal(session.transport.playhead());
        }
    }

    fn wheel(&mut self, ui: &Ui, list: Rect, times: Rect) {
        let (scroll, zoom, pointer) =
            ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta(), input.pointer.hover_pos()));
        if let Some(pointer) = pointer.filter(|_| ui.rect_contains_pointer(times)) {
            if zoom != 1.0 {
                self.axis.zoom(zoom, pointer.x);
            }
            self.axis.pan(scroll.x);
            if self.shows_curves { self.curves.graph.zoom(scroll.y, pointer.y) } else { self.rows.scroll -= scroll.y }
        } else if ui.rect_contains_pointer(list) {
            self.rows.scroll -= scroll.y;
        }
    }

    fn scrollbars(&mut self, ui: &Ui, body: Rect, session: &Session) {
        let right = Rect::from_min_size(body.right_top(), vec2(scrollbar::WIDTH, body.height()));
        self.rows.scroll +=
            scrollbar::show(ui, right, self.rows.scroll.into(), body.height().into(), self.rows.height().into()) as f32;
        if self.end.0 != session.outline().generation {
            self.end = (session.outline().generation, session.outline().end());
        }
        let below = Rect::from_min_size(body.left_bottom(), vec2(body.width(), scrollbar::WIDTH));
        let moved = scrollbar::show(
            ui,
            below,
            self.axis.left.max(0.0),
            self.axis.seconds_shown(),
            self.end.1.as_secs_f64() * 1.05,
        );
        self.axis.pan((-moved * self.axis.pixels_per_second) as f32);
    }

    pub(super) fn y(&self, value: f64) -> f32 {
        self.curves.graph.y_on_first_curve(value)
    }

    pub(super) fn fit(&mut self, session: &Session) {
        self.axis.fit(session.end());
        self.curves.graph.refit();
    }

    pub(super) fn zoom(&mut self, session: &Session, factor: f32) {
        self.axis.zoom(factor, self.axis.pixels.clamp(self.axis.x(session.transport.playhead())));
    }

    /// Brings the selection into sight.
    pub(super) fn reveal(&mut self, session: &Session) {
        if let Some(track) = session.selection.track {
            self.rows.unfold(track, true);
            self.rows.reveal(session.outline(), track, session.selection.lane);
            self.axis.reveal(session.transport.playhead());
        }
    }

    pub(super) fn rename(&mut self, session: &Session) {
        self.followed.0 = None;
        session.selection.track.into_iter().for_each(|track| self.list.rename(session, track));
    }

    /// Puts the selected track in a new folder, and has its name typed.
    pub(super) fn new_folder(&mut self, session: &mut Session) {
        if let Some(name) = session.selection.track.and_then(|track| session.put_in_new_folder(track)) {
            self.list.rename_folder(&name);
        }
    }

    /// True if it was dragging.
    pub(super) fn stop_drag(&mut self) -> bool {
        self.sheet.stop() | self.curves.stop() | self.list.stop()
    }
}
