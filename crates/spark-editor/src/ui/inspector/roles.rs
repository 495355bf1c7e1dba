//! The part of the sequence's inspector that lists, adds and renames roles.

use egui::{Button, CollapsingHeader, Ui};

use super::fields::Fields;
use super::renamer::{Rename, Renamer, name_field};
use crate::edit::Change;
use crate::json::{Json, Step};
use crate::model;
use crate::session::Session;

/// What has been typed and picked so far.
#[derive(Debug, Default)]
pub(super) struct Roles {
    to_add: String,
    renamer: Renamer,
}

impl Roles {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, fields: &mut Fields<'_>) -> Option<Rename> {
        let roles = session.document().tree().root().fields_of("roles");
        let path = |name: &str| [Step::from("roles"), Step::from(name)];
        let header = CollapsingHeader::new(format!("Parents, rest poses and spawns ({})", roles.len()));
        header.id_salt("roles").show(ui, |ui| {
            for role in roles {
                let is_virtual = role.value.get("virtual").and_then(Json::as_flag) == Some(true);
                let title = if is_virtual { format!("{} (virtual)", role.name()) } else { role.name().into() };
                fields.removable(ui, &title, model::form("role"), &role.value, &path(role.name()));
            }
            ui.horizontal(|ui| {
                name_field(ui, &mut self.to_add, "a role's name");
                let is_new = !self.to_add.is_empty() && roles.iter().all(|role| role.name() != self.to_add);
                if ui.add_enabled(is_new, Button::new("Add role")).clicked() {
                    fields.change("role", &path(&std::mem::take(&mut self.to_add)), Change::Set(Json::object([])));
                }
            });
        });
        self.renamer.show(ui, "Role", || session.role_names().map(String::from).collect())
    }
}
