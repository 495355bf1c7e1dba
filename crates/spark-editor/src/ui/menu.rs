//! The menu bar.

use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};

use super::command::Command;
use super::theme;
use crate::model::TrackType;
use crate::session::Session;

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    notice: Option<&str>,
    parent: Option<&str>,
    commands: &mut Vec<Command>,
) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (title, group) in Command::GROUPS {
            ui.menu_button(*title, |ui| {
                group
                    .iter()
                    .filter(|command| {
                        **command != Command::Help && (**command != Command::CloseChild || parent.is_some())
                    })
                    .for_each(|command| entry(ui, *command, session, commands));
                if *title == "Add" {
                    ui.menu_button("Track", |ui| track_types(ui, session));
                }
            });
        }
        ui.menu_button("Help", |ui| entry(ui, Command::Help, session, commands));
        if let Some(parent) = parent {
            ui.separator();
            let back = Button::new(RichText::new(format!("⬅ Back to {parent}")).color(theme::ACCENT));
            if ui.add(back).on_hover_text(Command::CloseChild.hint(ui.ctx())).clicked() {
                commands.push(Command::CloseChild);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let name = session.path().file_name().unwrap_or_default().to_string_lossy();
            let state = if session.has_unsaved_work() { " (unsaved)" } else { "" };
            ui.weak(format!("{name}{state}")).on_hover_text(session.path().to_string_lossy());
            if let Some(notice) = notice {
                ui.add_space(12.0);
                ui.add(Label::new(RichText::new(notice).color(theme::WARNING)).truncate());
            }
        });
    });
}

/// Greyed out if it would do nothing.
pub(super) fn entry(ui: &mut Ui, command: Command, session: &Session, commands: &mut Vec<Command>) {
    use Command::*;
    let (selection, document) = (&session.selection, session.document());
    let step = match command {
        Undo => document.undo_label(),
        Redo => document.redo_label(),
        _ => None,
    };
    let enabled = match command {
        Undo | Redo => step.is_some(),
        Cut | Copy | NudgeLeft | NudgeRight => selection.has_items(),
        Delete | Duplicate => selection.has_items() || selection.track.is_some(),
        AddItem | Rename | Mute | Solo | NewFolder | MoveUp | MoveDown => selection.track.is_some(),
        OpenChild => session.has_child_selected(),
        ClearRange => session.transport.range.is_some(),
        FrameSelected => session.selected_role().is_some(),
        Paste => session.can_paste(),
        _ => true,
    };
    let label =
        step.map_or_else(|| command.label().into(), |step| format!("{} {}", command.label(), step.to_lowercase()));
    command.entry(ui, &label, enabled, commands);
}

pub(super) fn track_types(ui: &mut Ui, session: &mut Session) {
    ui.set_min_width(290.0);
    for kind in TrackType::ALL {
        let label = RichText::new(kind.label()).color(theme::track_color(kind));
        if ui.add(Button::new(label).shortcut_text(kind.purpose())).clicked() {
            session.add_track(kind);
        }
    }
}
