//! Picking a role or a variable, and typing its new name.

use egui::{Button, ComboBox, TextEdit, Ui, WidgetType};

use crate::ui::widgets;

/// What has been picked and typed so far.
#[derive(Debug, Default)]
pub(super) struct Renamer {
    old: String,
    new: String,
}

/// A name, and the one that should take its place.
pub(super) struct Rename {
    pub(super) old: String,
    pub(super) new: String,
}

impl Renamer {
    /// `noun` has a capital. `names` gives all that there are.
    pub(super) fn show(&mut self, ui: &mut Ui, noun: &str, names: impl FnOnce() -> Vec<String>) -> Option<Rename> {
        let title = format!("Rename a {}", noun.to_lowercase());
        ui.collapsing(title, |ui| self.form(ui, noun, &names())).body_returned.flatten()
    }

    fn form(&mut self, ui: &mut Ui, noun: &str, names: &[String]) -> Option<Rename> {
        let picker = ComboBox::from_id_salt(noun).width(140.0).selected_text(&self.old).show_ui(ui, |ui| {
            for name in names {
                ui.selectable_value(&mut self.old, name.clone(), name);
            }
        });
        widgets::named(picker.response, WidgetType::ComboBox, &format!("{noun} to rename"));
        let button = ui.horizontal(|ui| {
            name_field(ui, &mut self.new, "its new name");
            let can_rename = names.contains(&self.old) && !self.new.is_empty() && !names.contains(&self.new);
            ui.add_enabled(can_rename, Button::new("Rename"))
        });
        let take = || Rename { old: std::mem::take(&mut self.old), new: std::mem::take(&mut self.new) };
        button.inner.clicked().then(take)
    }
}

pub(super) fn name_field(ui: &mut Ui, name: &mut String, hint: &str) {
    let field = ui.add(TextEdit::singleline(name).hint_text(hint).desired_width(140.0));
    widgets::named(field, WidgetType::TextEdit, hint);
}
