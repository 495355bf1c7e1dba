//! The names of groups, tracks and lanes, with their switches.

use egui::{
    Align2, Color32, Id, Key, Painter, PointerButton, Rect, Response, Sense, TextEdit, Ui, UiBuilder, WidgetType, pos2,
    vec2,
};

use super::groups::Group;
use super::pointer::overshoot;
use super::rows::{Content, HEIGHT, Rows, TrackRow};
use crate::edit;
use crate::json::Json;
use crate::model::{Selection, Track, TrackId};
use crate::session::Session;
use crate::ui::command::Command;
use crate::ui::{menu, theme, widgets};

const INDENT: f32 = 12.0;
const SWITCH_WIDTH: f32 = 19.0;

#[derive(Debug, Default)]
pub(super) struct TrackList {
    renaming: Option<Renaming>,
    dragged: Option<TrackId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Named {
    Track(TrackId),
    Folder(String),
}

#[derive(Debug)]
struct Renaming {
    subject: Named,
    old: String,
    typed: String,
    /// Whether its field has had the focus yet.
    has_begun: bool,
}

/// One row's place, and what it is called by those who cannot see it.
struct Line<'a> {
    ui: &'a Ui,
    rect: Rect,
    id: Id,
    name: String,
}

impl Line<'_> {
    /// True if it was clicked. `x` is its left edge.
    fn switch(&self, x: f32, icon: &str, verb: &str, lit: Option<Color32>) -> bool {
        let place = Rect::from_min_size(pos2(x, self.rect.top()), vec2(SWITCH_WIDTH, HEIGHT));
        let response = self.ui.interact(place, self.id.with((x - self.rect.left()) as i32), Sense::CLICK);
        let color = lit.unwrap_or(if response.hovered() { theme::SELECTED } else { theme::DIM });
        self.ui.painter().text(place.center(), Align2::CENTER_CENTER, icon, theme::SMALL, color);
        let name = format!("{verb} {}", self.name);
        widgets::named(response, WidgetType::Button, &name).on_hover_text(name).clicked()
    }

    fn fold_switch(&self, is_unfolded: bool) -> bool {
        let (icon, verb) = if is_unfolded { ("⏷", "Fold") } else { ("⏵", "Unfold") };
        self.switch(self.rect.left() + 3.0, icon, verb, None)
    }

    /// The left edge of a switch, counted from the right.
    fn slot(&self, number: u8) -> f32 {
        self.rect.right() - 2.0 - f32::from(number) * SWITCH_WIDTH
    }

    fn text(&self, switches: u8) -> Rect {
        Rect::from_x_y_ranges(self.rect.left() + 23.0..=self.slot(switches), self.rect.y_range())
    }

    fn lock(&self) {
        let at = pos2(self.slot(1) + SWITCH_WIDTH / 2.0, self.rect.center().y);
        self.ui.painter().text(at, Align2::CENTER_CENTER, "🔒", theme::SMALL, theme::DIM);
    }
}

impl TrackList {
    pub(super) fn rename(&mut self, session: &Session, id: TrackId) {
        if let Some(track) = session.outline().track(id).filter(|_| matches!(id, TrackId::Own(_))) {
            self.begin_renaming(Named::Track(id), &track.title);
        }
    }

    pub(super) fn rename_folder(&mut self, name: &str) {
        self.begin_renaming(Named::Folder(name.into()), name);
    }

    fn begin_renaming(&mut self, subject: Named, old: &str) {
        self.renaming = Some(Renaming { subject, old: old.into(), typed: old.into(), has_begun: false });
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
        let tracks = session.outline().tracks.clone();
        let visible: Vec<_> = rows.within(rows.pixels).map(|index| (index, rows.all[index].clone())).collect();
        for (index, row) in visible {
            let place = rows.rect(index, rect.x_range());
            let place = place.with_min_x(place.left() + f32::from(row.depth) * INDENT);
            let (subject, text) = match row.content {
                Content::Track(row) => {
                    let track = &tracks[row.track];
                    let text = self.track(&ui, place, row, track, rows, session, commands);
                    (Named::Track(track.id), text.filter(|_| row.lane.is_none()))
                }
                Content::Group { group, tracks, is_unfolded } => {
                    let subject = Named::Folder(group.title());
                    (subject, Some(self.group(&ui, place, group, tracks.len(), is_unfolded, rows)))
                }
            };
            if let Some(text) = text.filter(|_| self.is_renaming(&subject)) {
                self.name_field(&mut ui, text, session);
            }
        }
        self.reorder(&ui, rect, rows, session);
    }

    fn is_renaming(&self, subject: &Named) -> bool {
        self.renaming.as_ref().is_some_and(|renaming| renaming.subject == *subject)
    }

    /// Gives the place of its name.
    fn group(&mut self, ui: &Ui, rect: Rect, group: Group, count: usize, is_unfolded: bool, rows: &mut Rows) -> Rect {
        let title = group.title();
        let line = Line { ui, rect, id: ui.id().with(&group), name: format!("group {title}") };
        let response = widgets::named(ui.interact(rect, line.id, Sense::CLICK), WidgetType::Other, &line.name);
        ui.painter().rect_filled(rect, 0.0, if response.hovered() { theme::GRID } else { theme::GROUP_ROW });
        let is_folder = matches!(group, Group::Folder(_));
        if matches!(group, Group::File(_)) {
            line.lock();
        }
        let text = line.text(1);
        let used = widgets::fitted_text(
            ui.painter(),
            text.left_center(),
            text.width() - 24.0,
            &title,
            theme::BODY,
            theme::TEXT,
        );
        ui.painter().text(
            text.left_center() + vec2(used + 8.0, 0.5),
            Align2::LEFT_CENTER,
            count,
            theme::SMALL,
            theme::DIM,
        );
        if is_folder && response.double_clicked() {
            self.rename_folder(&title);
        } else if line.fold_switch(is_unfolded) || (response.clicked() && !is_folder) {
            rows.unfold_group(group, !is_unfolded);
        }
        text
    }

    /// Gives the place of its name.
    #[expect(clippy::too_many_arguments, reason = "a row acts on all of these")]
    fn track(
        &mut self,
        ui: &Ui,
        rect: Rect,
        row: TrackRow,
        track: &Track,
        rows: &mut Rows,
        session: &mut Session,
        commands: &mut Vec<Command>,
    ) -> Option<Rect> {
        let lane = row.lane.map(|lane| &track.lanes[lane]);
        let name = lane
            .map_or_else(|| format!("track {}", track.title), |lane| format!("lane {} of {}", lane.label, track.title));
        let line = Line { ui, rect, id: ui.id().with((track.id, row.lane)), name };
        let response =
            widgets::named(ui.interact(rect, line.id, Sense::CLICK | Sense::DRAG), WidgetType::Other, &line.name);
        self.respond(&response, row, track, session, commands);

        if row.is_chosen(track, &session.selection) {
            ui.painter().rect_filled(rect, 0.0, theme::CHOSEN_ROW);
        } else if response.hovered() {
            ui.painter().rect_filled(rect, 0.0, theme::GRID);
        }
        let color = theme::track_color(track.kind).gamma_multiply(if track.enabled { 1.0 } else { 0.35 });
        ui.painter().rect_filled(Rect::from_min_size(rect.min, vec2(3.0, HEIGHT)), 0.0, color);
        if let Some(file) = &track.source {
            line.lock();
            response.on_hover_text(format!("Read-only: it comes from {file}"));
        } else if lane.or(track.lanes.first()).is_none_or(|lane| lane.kind.is_listed())
            && line.switch(line.slot(1), "➕", "Add at the playhead to", None)
        {
            session.add_item(track.id, row.lane, session.now());
        }
        if let Some(lane) = lane {
            let text = line.text(1);
            widgets::fitted_text(
                ui.painter(),
                text.left_center() + vec2(12.0, 0.0),
                text.width(),
                &lane.label,
                theme::BODY,
                theme::DIM,
            );
            return None;
        }
        switches(&line, track, rows, session);
        title(ui.painter(), line.text(3), track, session);
        Some(line.text(3))
    }

    fn respond(
        &mut self,
        response: &Response,
        row: TrackRow,
        track: &Track,
        session: &mut Session,
        commands: &mut Vec<Command>,
    ) {
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            session.selection = Selection::of_track(track.id, row.lane);
        }
        if row.lane.is_some() || !matches!(track.id, TrackId::Own(_)) {
            return;
        }
        if response.drag_started_by(PointerButton::Primary) {
            self.dragged = Some(track.id);
        } else if response.double_clicked() {
            self.rename(session, track.id);
        }
        response.context_menu(|ui| {
            use Command::*;
            for command in [Rename, Mute, Solo, NewFolder, MoveUp, MoveDown, Duplicate, Delete] {
                menu::entry(ui, command, session, commands);
            }
        });
    }

    fn name_field(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        let Some(Renaming { subject, old, typed, has_begun }) = &mut self.renaming else { return };
        let id = ui.id().with("rename");
        let field = ui.place(rect, TextEdit::singleline(typed).id(id));
        if !std::mem::replace(has_begun, true) {
            field.request_focus();
            widgets::select_text(ui, id, typed);
        } else if !ui.memory(|memory| memory.has_focus(id)) {
            match subject {
                _ if typed == old || ui.input(|input| input.key_pressed(Key::Escape)) => {}
                Named::Track(track) => {
                    session.set_track_field(
                        "Rename track",
                        *track,
                        "name",
                        (!typed.is_empty()).then(|| Json::text(typed)),
                    );
                }
                Named::Folder(_) => session.rename_folder(old, typed),
            }
            self.renaming = None;
        }
    }

    /// A track that is dropped on another takes its place and its folder. One that is dropped on a folder only joins it.
    fn reorder(&mut self, ui: &Ui, rect: Rect, rows: &mut Rows, session: &mut Session) {
        let Some((dragged, pointer)) = self.dragged.zip(ui.ctx().pointer_latest_pos()) else { return };
        rows.scroll += overshoot(ui, rows.pixels, pointer.y);
        rows.update(session.outline());
        let tracks = &session.outline().tracks;
        let takes_drops = |index: &usize| match &rows.all[*index].content {
            Content::Track(row) => matches!(tracks[row.track].id, TrackId::Own(_)),
            Content::Group { group, .. } => matches!(group, Group::Folder(_)),
        };
        let under = rows.index_at(rows.pixels.clamp(pointer.y)).unwrap_or(rows.all.len());
        let Some(index) = (0..rows.all.len()).filter(takes_drops).min_by_key(|index| index.abs_diff(under)) else {
            return;
        };
        let place = rows.rect(index, rect.x_range());
        let (other, folder) = match &rows.all[index].content {
            Content::Group { group, .. } => {
                ui.painter().rect_filled(place, 0.0, theme::ACCENT.gamma_multiply(0.25));
                (dragged, Some(group.title()))
            }
            Content::Track(row) => {
                let other = &tracks[row.track];
                let is_downwards = tracks[..row.track].iter().any(|track| track.id == dragged);
                if other.id != dragged {
                    ui.painter().hline(
                        rect.x_range(),
                        if is_downwards { place.bottom() } else { place.top() },
                        (2.0, theme::ACCENT),
                    );
                }
                // Above or below all the tracks is outside every folder.
                (other.id, other.folder().filter(|_| index == under).map(String::from))
            }
        };
        if !ui.input(|input| input.pointer.primary_down()) {
            self.dragged = None;
            session.edit("Move track", |tree, _| {
                edit::put_in_folder(tree, dragged, folder.as_deref())?;
                edit::move_track(tree, dragged, other)
            });
        }
    }
}

/// Those of a track's own row.
fn switches(line: &Line<'_>, track: &Track, rows: &mut Rows, session: &mut Session) {
    if track.lanes.len() > 1 && line.fold_switch(rows.is_unfolded(track)) {
        rows.unfold(track.id, !rows.is_unfolded(track));
    }
    let (icon, verb) = if track.enabled { ("👁", "Mute") } else { ("🚫", "Unmute") };
    if matches!(track.id, TrackId::Own(_)) && line.switch(line.slot(2), icon, verb, None) {
        session.toggle_mute(track.id);
    }
    let is_solo = session.is_solo(track.id);
    let verb = if is_solo { "Stop soloing" } else { "Solo" };
    if !track.kind.is_of_the_sequence() && line.switch(line.slot(3), "S", verb, is_solo.then_some(theme::WARNING)) {
        session.toggle_solo(track.id);
    }
}

fn title(painter: &Painter, rect: Rect, track: &Track, session: &Session) {
    let color = match session.problems().iter().find(|problem| problem.track == Some(track.id)) {
        Some(problem) => theme::severity_color(problem.severity),
        None if track.enabled && track.is_editable() && !session.is_silenced(track) => theme::TEXT,
        None => theme::DIM,
    };
    let used = widgets::fitted_text(painter, rect.left_center(), rect.width(), &track.title, theme::BODY, color) + 8.0;
    let is_named = track.title != track.kind.label() && !track.kind.is_of_the_sequence();
    let kind = is_named.then(|| track.kind.label().to_lowercase());
    let condition = track.json.text_of("when").map(|condition| format!("if {condition}"));
    let limits = ["language", "bus"].into_iter().filter_map(|name| Some(track.json.text_of(name)?.into()));
    let limits: Vec<_> = limits.chain(condition).collect();
    let note = if limits.is_empty() { kind } else { Some(limits.join(", ")) };
    if let Some(note) = note.filter(|_| rect.width() - used > 40.0) {
        let at = rect.left_center() + vec2(used, 0.5);
        widgets::fitted_text(painter, at, rect.width() - used, &note, theme::SMALL, theme::DIM.gamma_multiply(0.75));
    }
}
