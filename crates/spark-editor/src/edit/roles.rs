//! Renaming a role.

use crate::json::{Cursor, Json, Tree};
use crate::model::{Control, Form, Input, Names, TrackType, form, reference};

/// Renames it wherever this file names it. What an included file or a child calls its own roles stays as it is.
pub fn rename_role(tree: &mut Tree, old: &str, new: &str) -> Option<()> {
    let renaming = Renaming { old, new };
    let mut root = tree.cursor();
    if let Some(mut roles) = root.fork().field("roles") {
        roles.rename_field(old, new);
    }
    if let Some(mut models) = root.fork().path(&["preview", "models"]) {
        models.rename_field(old, new);
    }
    root.for_each_in("roles", |role| renaming.object(role, form("role")));
    root.for_each_in("include", |include| renaming.object(include, form("include")));
    root.for_each_in("tracks", |track| {
        let form = TrackType::of(&track).form();
        renaming.object(track, form);
    });
    Some(())
}

struct Renaming<'a> {
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    /// The form tells which fields name roles, so a new kind of track needs nothing here.
    fn object(&self, mut object: Cursor<'_>, fields: &Form) {
        for control in &fields.controls {
            self.field(object.fork(), control);
        }
        if let Some(items) = fields.items {
            object.for_each_in(items.name, |item| self.object(item, form(items.item)));
        }
    }

    fn field(&self, mut object: Cursor<'_>, control: &Control) -> Option<()> {
        match control.input {
            Input::Name(Names::Roles) => self.name(object.field(control.name)?),
            Input::Role(_) => self.reference(object.field(control.name)?),
            Input::Roles(_) => object.for_each_in(control.name, |item| self.reference(item)),
            Input::NumbersByRole => object.field(control.name)?.rename_field(self.old, self.new),
            Input::Group(form) => self.object(object.field(control.name)?, form()),
            _ if control.name == "roles" => object.for_each_in(control.name, |name_here| self.name(name_here)),
            _ => {}
        }
        Some(())
    }

    fn reference(&self, mut value: Cursor<'_>) {
        if value.as_text().as_deref() == Some(self.old) {
            value.replace(reference::to_role(self.new));
        } else if value.get("role").is_some() {
            value.field("role").into_iter().for_each(|name| self.name(name));
        }
    }

    fn name(&self, mut name: Cursor<'_>) {
        if name.as_text().as_deref() == Some(self.old) {
            name.replace(Json::text(self.new));
        }
    }
}
