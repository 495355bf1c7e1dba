//! The fields that are objects with names of the user's own: variables, what a choice sets, and its translations.

use egui::{Id, Ui, WidgetType};
use spark_formats::__internal::ANY_LANGUAGE;

use super::row::{apart, row};
use super::{inputs, names};
use crate::edit::Change;
use crate::json::{Json, Step};
use crate::model::Control;
use crate::session::Session;
use crate::ui::widgets;

/// The rest of a longer object is edited in the file.
const MEMBERS_SHOWN: usize = 200;

/// A change to a field, or to one of its members.
pub(super) struct Part {
    /// From the field.
    pub(super) path: Option<Step>,
    pub(super) change: Change,
}

impl Part {
    fn whole(change: Change) -> Self {
        Self { path: None, change }
    }

    pub(super) fn member(name: &str, change: Change) -> Self {
        Self { path: Some(name.into()), change }
    }
}

/// `value` is the field's, if it is there.
pub(super) fn variables(ui: &mut Ui, field: &Control, value: Option<&Json>) -> Option<Part> {
    const TYPES: &[(&str, &str)] = &[("True or false", "false"), ("Number", "0"), ("Text", r#""""#)];
    let mut added = None;
    row(ui, field.label, Some(&field.about), false, |ui, label| {
        let declared = inputs::new_member(ui, label, "variable", TYPES, value);
        added = declared.map(|(name, default)| Part::member(&name, Change::Set(default)));
        None
    });
    members(ui, value, inputs::variable).or(added)
}

pub(super) fn assignments(ui: &mut Ui, session: &Session, field: &Control, value: Option<&Json>) -> Option<Part> {
    let mut added = None;
    row(ui, field.label, Some(&field.about), false, |ui, _| {
        let menu = ui.menu_button("➕", |ui| {
            let mut variables = names::variables(session);
            variables.retain(|name, _| value.is_none_or(|set| set.get(name).is_none()));
            let Some(name) = inputs::pick(ui, &variables.keys().cloned().collect::<Vec<_>>()) else { return };
            // A flag is set in order to change it.
            let default = &variables[&name];
            let start = default.as_flag().map_or_else(|| default.clone(), |flag| Json::flag(!flag));
            added = Some(Part::member(&name, Change::Set(start)));
        });
        widgets::named(menu.response, WidgetType::Button, "Set a variable");
        None
    });
    members(ui, value, inputs::variable).or(added)
}

pub(super) fn translated(ui: &mut Ui, session: &Session, field: &Control, value: Option<&Json>) -> Option<Part> {
    let translations = value.filter(|value| value.is_object());
    let plain = value.cloned().unwrap_or_else(|| Json::text(""));
    let mut typed = None;
    if translations.is_none() {
        let input = |ui: &mut Ui, label| inputs::text(ui, label, &plain, false).map(Change::Set);
        typed = row(ui, field.label, Some(&field.about), false, input).map(Part::whole);
    }
    let is_new = |language: &String| plain.get(language).is_none();
    let mut language = None;
    let title = if translations.is_some() { field.label } else { "Translate" };
    apart(ui, ui.id().with("language"), |ui| {
        row(ui, title, Some(&field.about), false, |ui, label| {
            let others = || names::languages(session).into_iter().filter(is_new).collect();
            language = inputs::new_name(ui, label, "language", others).filter(is_new);
            None
        })
    });
    let added = language.map(|language| match value {
        // What was there stays, for when no translation suits.
        Some(text) if translations.is_none() => {
            Part::whole(Change::Set(Json::object([(ANY_LANGUAGE, text.clone()), (&*language, text.clone())])))
        }
        _ => Part::member(&language, Change::Set(Json::text(""))),
    });
    members(ui, translations, |ui, label, _, text| inputs::text(ui, label, text, false)).or(added).or(typed)
}

/// A row for each member of `object`. Removing the last removes the field.
pub(super) fn members(
    ui: &mut Ui,
    object: Option<&Json>,
    input: impl Fn(&mut Ui, Id, &str, &Json) -> Option<Json>,
) -> Option<Part> {
    let entries = object?.entries();
    let mut part = None;
    for entry in entries.iter().take(MEMBERS_SHOWN) {
        let name = entry.name();
        let title = if name == ANY_LANGUAGE { "otherwise" } else { name };
        let input = |ui: &mut Ui, label| input(ui, label, name, &entry.value).map(Change::Set);
        match apart(ui, ui.id().with(entry.id), |ui| ui.indent("member", |ui| row(ui, title, None, true, input)).inner)
        {
            Some(Change::Remove) if entries.len() == 1 => part = Some(Part::whole(Change::Remove)),
            Some(change) => part = Some(Part::member(name, change)),
            None => {}
        }
    }
    part
}
