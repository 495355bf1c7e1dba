//! The fields of whatever is selected.

mod actor;
mod easing;
mod fields;
mod initial;
mod inputs;
mod models;
mod names;
mod renamer;
mod roles;
mod row;
mod story;

use egui::style::ScrollStyle;
use egui::{Id, Key, RichText, ScrollArea, Ui};

use self::fields::{Edit, Fields};
use self::renamer::Renamer;
use self::roles::Roles;
use super::command::Command;
use super::{theme, widgets};
use crate::edit::{self, Change, Subject, Targets};
use crate::json::{Json, Step};
use crate::model::{self, ItemKind, Selection, Track, TrackId};
use crate::session::Session;

#[derive(Debug, Default)]
pub(super) struct Inspector {
    /// The field that is being dragged or typed in, and what had the focus then. All of that is one step to undo.
    gesture: Option<(Id, Option<Id>)>,
    /// The actor as it was when that gesture began, if it keys one.
    actor_before: Option<actor::Before>,
    roles: Roles,
    variables: Renamer,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        ui.add_space(4.0);
        // A floating bar would cover the buttons at the ends of rows, and take their clicks.
        ui.spacing_mut().scroll = ScrollStyle::solid();
        // A field shows what is typed at once, so Escape has to take that back.
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let role = session.selected_role().filter(|_| !session.selection.has_items());
            if let Some(keying) = role.as_ref().and_then(|role| actor::show(ui, session, role)) {
                self.begin(ui, session, keying.id);
                keying.apply(session, &mut self.actor_before);
            }
            if role.is_some() {
                ui.separator();
            }
            match session.selection.track.and_then(|track| session.outline().track(track)).cloned() {
                _ if session.selection.has_items() => self.items(ui, session, commands),
                Some(track) if !track.kind.is_of_the_sequence() => self.track(ui, session, &track),
                _ if role.is_some() => {
                    _ = ui.weak("It has no track in this file. Change a value, or drag its handles, to make one.")
                }
                _ => self.sequence(ui, session, commands),
            }
        });
        let is_over = |(_, focus): &mut (Id, Option<Id>)| {
            let has_lost_focus = focus.is_none() || *focus != ui.memory(|memory| memory.focused());
            is_escaped || (has_lost_focus && !ui.input(|input| input.pointer.any_down()))
        };
        if self.gesture.take_if(is_over).is_some() {
            self.actor_before = None;
            if is_escaped {
                session.cancel()
            } else {
                session.commit()
            }
            session.select_keyed_track();
        }
    }

    fn items(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        let Some((track, lane, item)) = session.selection.first(session.outline()) else { return };
        if lane.kind == ItemKind::Layer {
            // Its fields are its track's.
            let track = track.clone();
            return self.track(ui, session, &track);
        }
        let (count, kind, id, path) = (session.selection.count(), lane.kind, track.id, lane.path.clone());
        let mut title = if count == 1 { kind.noun().to_owned() } else { format!("{count} selected") };
        title[..1].make_ascii_uppercase();
        ui.heading(title);
        let is_one_of_several = lane.is_detail() || track.main_lanes().len() > 1 || kind == ItemKind::Spawn;
        let within = if is_one_of_several { format!("{}: {}", track.title, lane.label) } else { track.title.clone() };
        let goes_up = ui
            .link(RichText::new(format!("in {within}")).color(theme::track_color(track.kind)))
            .on_hover_text("Show the track")
            .clicked();
        if count > 1 {
            ui.weak("This is the first. A change applies to all of its kind.");
        }
        if lane.owner.is_some() {
            ui.weak(format!("Its time counts from {}.", lane.origin));
        }
        if kind == ItemKind::Child && ui.button(Command::OpenChild.label()).clicked() {
            commands.push(Command::OpenChild);
        } else if kind == ItemKind::Audio {
            ui.weak(about_sound(session, lane.object(&item)));
        }
        let mut fields = Fields::new(session, Id::new((id, item.id)));
        fields.shape = if let ItemKind::Key(shape) = kind { Some(shape) } else { None };
        fields.is_one_of_many = count > 1;
        fields.is_last = kind.is_key() && count == 1 && lane.items.last().is_some_and(|last| last.id == item.id);
        read_only_note(ui, track);
        ui.separator();
        ui.add_enabled_ui(track.is_editable(), |ui| fields.object(ui, kind.form(), lane.object(&item), &[]));

        if let Some(edit) = fields.edit {
            let targets = Targets::new(&session.selection, session.outline());
            if edit.path == [Step::Field(kind.start_field().into())] {
                let start = if let Change::Set(json) = &edit.change { json.clone() } else { Json::number(0.0) };
                self.begin(ui, session, edit.id);
                session
                    .preview("Move", |tree| targets.move_to(tree, (id, &path, item.index), kind.start_field(), &start));
            } else {
                self.apply(ui, session, &Subject::Items { targets, shown: kind }, edit);
            }
        } else if goes_up {
            session.selection = Selection::of_track(id, None);
        }
    }

    fn track(&mut self, ui: &mut Ui, session: &mut Session, track: &Track) {
        ui.heading(RichText::new(format!("{} track", track.kind.label())).color(theme::track_color(track.kind)));
        let goes_up = ui.link("in the sequence").on_hover_text("Show the sequence's settings").clicked();
        read_only_note(ui, track);
        ui.separator();
        let mut fields = Fields::new(session, Id::new(track.id));
        fields.track = Some(track);
        ui.add_enabled_ui(matches!(track.id, TrackId::Own(_)), |ui| {
            fields.object(ui, track.kind.form(), &track.json, &[])
        });
        if let Some(edit) = fields.edit {
            self.apply(ui, session, &Subject::Track(track.id), edit);
        } else if goes_up {
            session.selection = Selection::default();
        }
    }

    fn sequence(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        ui.heading("Sequence");
        ui.weak("Select a track or a key to see its fields here.");
        ui.separator();
        let root = session.document().tree().root();
        let mut fields = Fields::new(session, Id::new("sequence"));
        fields.object(ui, model::form("sequence"), root, &[]);
        let mut new_variable_name = None;
        if root.get("variables").is_some() {
            new_variable_name = self.variables.show(ui, "Variable", || names::variables(session).into_keys().collect());
        }

        ui.separator();
        for (index, include) in root.items_of("include").iter().enumerate() {
            let title = format!("Includes {}", include.value.text_of("file").unwrap_or_default());
            fields.removable(
                ui,
                &title,
                model::form("include"),
                &include.value,
                &[Step::Field("include".into()), Step::Index(index)],
            );
        }
        if ui.button(Command::Include.label()).clicked() {
            commands.push(Command::Include);
        }
        ui.separator();
        let rename = self.roles.show(ui, session, &mut fields);
        if let Some(edit) = fields.edit {
            self.apply(ui, session, &Subject::Sequence, edit);
        } else if let Some(rename) = rename {
            session.rename_role(&rename.old, &rename.new);
        } else if let Some(rename) = new_variable_name {
            session.rename_variable(&rename.old, &rename.new);
        }
    }

    /// `field` is the one that is changed. Another than before ends that one's step.
    fn begin(&mut self, ui: &Ui, session: &mut Session, field: Id) {
        let focus = ui.memory(|memory| memory.focused());
        let before = self.gesture.replace((field, focus));
        if before.is_none_or(|(old_field, old_focus)| old_field != field || (focus.is_some() && old_focus != focus)) {
            session.commit();
            self.actor_before = None;
        }
        ui.ctx().request_repaint();
    }

    fn apply(&mut self, ui: &Ui, session: &mut Session, subject: &Subject, edit: Edit) {
        self.begin(ui, session, edit.id);
        session
            .preview(&format!("Change {}", edit.label), |tree| edit::change(tree, subject, &edit.path, &edit.change));
    }
}

fn about_sound(session: &Session, cue: &Json) -> String {
    let recording = session.scene().and_then(|scene| scene.soundtrack.recordings.get(&*cue.text_of("sound")?));
    match recording {
        Some(recording) => format!("Its file lasts {}.", widgets::seconds(recording.sound().length())),
        None => "It has no WAV, Ogg, FLAC or MP3 file beside the sequence, or in the folder at Sounds in.".into(),
    }
}

fn read_only_note(ui: &mut Ui, track: &Track) {
    if let Some(file) = &track.source {
        ui.colored_label(theme::WARNING, format!("🔒 Comes from {file}. Edit that file, and it is reloaded here."));
    }
}
