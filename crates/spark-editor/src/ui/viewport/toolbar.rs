//! The row of controls over the picture.

use egui::{Align, Button, ComboBox, Layout, Ui, WidgetType};

use super::guides::Guides;
use crate::edit::TransformField;
use crate::session::Session;
use crate::ui::command::Command;
use crate::ui::widgets;

const LIVE: &str = "Live camera";

/// What the viewport looks through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ViewMode {
    pub(super) is_free: bool,
    /// The camera that the camera view shows, if not the live one.
    pub(super) camera: Option<String>,
}

pub(super) struct Toolbar<'a> {
    pub(super) mode: &'a mut ViewMode,
    pub(super) tool: &'a mut TransformField,
    pub(super) guides: &'a mut Guides,
    /// What the button that resets the view is called, if there is anything to reset.
    pub(super) reset: Option<&'static str>,
}

impl Toolbar<'_> {
    /// True if the view is to be reset.
    pub(super) fn show(self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) -> bool {
        ui.spacing_mut().item_spacing.x = 3.0;
        let hint = Command::ToggleView.hint(ui.ctx());
        ui.selectable_value(&mut self.mode.is_free, true, "Free view").on_hover_text(&hint);
        ui.selectable_value(&mut self.mode.is_free, false, "Camera view").on_hover_text(hint);
        cameras(ui, self.mode, session);
        ui.separator();
        let tools = [("Move", Command::MoveTool), ("Rotate", Command::RotateTool), ("Scale", Command::ScaleTool)];
        for (field, (name, command)) in TransformField::ALL.into_iter().zip(tools) {
            let tool = ui.selectable_value(self.tool, field, name).on_hover_text(command.hint(ui.ctx()));
            widgets::named(tool, WidgetType::Button, command.label());
        }
        ui.separator();
        ui.menu_button("Guides", |ui| self.guides.menu(ui, session));
        let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (text, command) in [("⛶", Command::Maximise), ("Key camera", Command::KeyCamera)] {
                let button = widgets::named(ui.add(Button::new(text)), WidgetType::Button, command.label());
                if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                    commands.push(command);
                }
            }
            self.reset.is_some_and(|reset| ui.button(reset).clicked())
        });
        right.inner
    }
}

fn cameras(ui: &mut Ui, mode: &mut ViewMode, session: &Session) {
    let shown = mode.camera.as_deref().unwrap_or(LIVE).to_owned();
    let combo = ComboBox::from_id_salt("camera").width(96.0).truncate().selected_text(shown).show_ui(ui, |ui| {
        for camera in [None].into_iter().chain(session.outline().camera_names().map(Some)) {
            if ui.selectable_label(mode.camera == camera, camera.as_deref().unwrap_or(LIVE)).clicked() {
                *mode = ViewMode { is_free: false, camera };
            }
        }
    });
    widgets::named(combo.response, WidgetType::ComboBox, "Look through").on_hover_text("Look through any camera");
}
