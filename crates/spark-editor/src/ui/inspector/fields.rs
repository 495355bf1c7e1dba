//! The rows of a form: a label, an input, and a way to add or remove what is optional.

use std::borrow::Cow;

use egui::collapsing_header::CollapsingState;
use egui::{Align, Id, Label, Layout, RichText, Ui, WidgetType};

use super::initial::{Initial, new_choice};
use super::row::{apart, row};
use super::{easing, inputs, models, names, story};
use crate::edit::Change;
use crate::json::{Json, Step};
use crate::model::{self, Control, Form, Input, Need, Shape, Track, is_row_for, reference};
use crate::session::Session;
use crate::ui::bidi::in_visual_order;
use crate::ui::widgets;

/// The rest of a longer list of points or roles is edited in the file.
const ITEMS_SHOWN: usize = 200;

pub(super) struct Edit {
    pub(super) id: Id,
    pub(super) label: String,
    pub(super) path: Vec<Step>,
    pub(super) change: Change,
}

pub(super) struct Fields<'a> {
    session: &'a Session,
    /// Differs from one subject to the next, so that text being typed never lands in another.
    id: Id,
    /// That of the key which is shown.
    pub(super) shape: Option<Shape>,
    /// Whether that key ends its curve.
    pub(super) is_last: bool,
    /// Whether other items are selected too.
    pub(super) is_one_of_many: bool,
    /// The track which is shown.
    pub(super) track: Option<&'a Track>,
    pub(super) edit: Option<Edit>,
}

fn then(path: &[Step], step: Step) -> Vec<Step> {
    path.iter().cloned().chain([step]).collect()
}

impl<'a> Fields<'a> {
    pub(super) fn new(session: &'a Session, id: Id) -> Self {
        Self { session, id, shape: None, is_last: false, is_one_of_many: false, track: None, edit: None }
    }

    pub(super) fn change(&mut self, label: &str, path: &[Step], change: Change) {
        self.edit = Some(Edit { id: self.id.with(path), label: label.to_lowercase(), path: path.into(), change });
    }

    pub(super) fn object(&mut self, ui: &mut Ui, form: &Form, object: &Json, path: &[Step]) {
        for field in &form.controls {
            if object.get(field.name).is_none_or(|value| is_row_for(form, field, value) || offers_keys(field, value)) {
                apart(ui, self.id.with((path, field.label)), |ui| {
                    self.control(ui, field, object, &then(path, Step::Field(field.name.into())))
                });
            }
        }
        if object.is_object() {
            self.strays(ui, form, object, path);
        }
    }

    /// Fields that the form lacks: handles, and mistakes that must be removable.
    fn strays(&mut self, ui: &mut Ui, form: &Form, object: &Json, path: &[Step]) {
        for (index, entry) in object.entries().iter().enumerate() {
            let name = entry.name();
            if !model::is_shown_elsewhere(name) && form.controls.iter().all(|field| field.name != name) {
                let path = then(path, Step::Field(name.into()));
                apart(ui, self.id.with((&path, index)), |ui| {
                    let change =
                        row(ui, name, None, true, |ui, label| inputs::raw(ui, label, &entry.value).map(Change::Set));
                    change.into_iter().for_each(|change| self.change(name, &path, change));
                });
            }
        }
    }

    pub(super) fn removable(&mut self, ui: &mut Ui, title: &str, form: &Form, object: &Json, path: &[Step]) {
        // A hold has few choices, and they are what it is selected for.
        let is_open = path.first().and_then(Step::name) == Some("choices");
        let header =
            CollapsingState::load_with_default_open(ui.ctx(), self.id.with(path), is_open).show_header(ui, |ui| {
                let removed = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let removed = widgets::remove_button(ui, title);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(title).truncate()));
                    removed
                });
                removed.inner
            });
        if header.body_unindented(|ui| self.object(ui, form, object, path)).1.inner {
            self.change(title, path, Change::Remove);
        }
    }

    /// The fields of a story have rows of their own, unless they are of the wrong shape and must be mended as JSON.
    fn control(&mut self, ui: &mut Ui, field: &Control, object: &Json, path: &[Step]) {
        let value = object.get(field.name);
        let is_object = value.is_none_or(Json::is_object);
        let part = match field.input {
            Input::Variables if is_object => story::variables(ui, field, value),
            Input::FilesByName(kind) if is_object => models::files_by_name(ui, self.session, field, kind, value),
            Input::Assignments if is_object => story::assignments(ui, self.session, field, value),
            Input::Translated if !value.is_some_and(Json::is_list) => story::translated(ui, self.session, field, value),
            // A change to the second choice of one hold means nothing for another.
            Input::Choices(_) if self.is_one_of_many => None,
            Input::Choices(form) if value.is_none_or(Json::is_list) => return self.choices(ui, form(), object, path),
            _ => return self.field(ui, field, object, path),
        };
        if let Some(part) = part {
            self.change(field.label, &[path, part.path.as_slice()].concat(), part.change);
        }
    }

    fn choices(&mut self, ui: &mut Ui, form: &Form, marker: &Json, path: &[Step]) {
        let choices = marker.items_of("choices");
        for (index, choice) in choices.iter().enumerate().take(ITEMS_SHOWN) {
            ui.separator();
            let title = format!("Choice {}", choice.value.text_of("id").unwrap_or_default());
            self.removable(ui, &title, form, &choice.value, &then(path, Step::Index(index)));
        }
        ui.separator();
        if ui.button("Add a choice").clicked() {
            self.change("choices", &then(path, Step::Index(choices.len())), Change::Set(new_choice(marker)));
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &Control, object: &Json, path: &[Step]) {
        let value = object.get(field.name).filter(|value| !offers_keys(field, value));
        let mut default = Json::literal(&field.default);
        if field.name == "onEnd" && self.track.is_some_and(Track::adds) {
            default = Json::text("restore");
        }
        let is_in_keys =
            value.is_none() && object.items_of("keys").first().is_some_and(|key| key.value.get(field.name).is_some());
        if is_in_keys && matches!(field.input, Input::Name(_) | Input::Role(_)) {
            return;
        }
        let has_options = matches!(field.input, Input::Role(_)) && value.is_some_and(Json::is_object);
        let is_removable = has_options || (field.need == Need::Optional && value.is_some());
        let change = row(ui, field.label, Some(&field.about), is_removable, |ui, label| match value {
            _ if matches!(field.input, Input::NamedCurves) => inputs::new_value(ui, label, value).map(Change::Set),
            None if is_in_keys => {
                ui.weak("in the keys");
                None
            }
            None if field.need != Need::Defaulted => {
                let add = widgets::named(ui.small_button("➕"), WidgetType::Button, &format!("Add {}", field.label));
                add.clicked().then(|| Change::Set(self.initial().value(field, object)))
            }
            _ => self.input(ui, label, field, object, value.unwrap_or(&default)),
        });
        let is_default = |json: &Json| {
            field.need == Need::Defaulted
                && (json.means(&default) || json.as_text().is_some_and(|text| text.is_empty()))
        };
        match change {
            Some(Change::Set(added)) if matches!(field.input, Input::NamedCurves) => {
                for value in added.entries() {
                    self.change("value", &then(path, value.name().into()), Change::Set(value.value.clone()));
                }
            }
            Some(Change::Set(name)) if has_options => {
                self.change(field.label, &then(path, "role".into()), Change::Set(name));
            }
            // The shot needs a camera again, which takes the place of the flag.
            Some(Change::Set(flag)) if field.name == "gameplay" && flag.as_flag() == Some(false) => {
                self.change(field.label, &["camera".into()], Change::Set(self.initial().first_camera()));
            }
            Some(Change::Set(name)) if matches!(field.input, Input::Roles(_)) && value.is_some_and(Json::is_list) => {
                let end = Step::Index(object.items_of(field.name).len());
                self.change(field.label, &then(path, end), Change::Set(name));
            }
            Some(Change::Set(name))
                if matches!(field.input, Input::NumbersByRole) && value.is_some_and(Json::is_object) =>
            {
                let role = Step::Field(name.as_text().unwrap_or_default().into());
                self.change(field.label, &then(path, role), Change::Set(Json::number(1.0)));
            }
            Some(Change::Set(json)) if is_default(&json) && field.name != "fps" => {
                self.change(field.label, path, Change::Remove)
            }
            Some(change) => self.change(field.label, path, change),
            None => {}
        }
        if let Some(value) = value {
            self.beneath(ui, field, value, path);
            // A field must keep its letters in the order of their typing, so this shows how they read.
            if let Some(Cow::Owned(shown)) = value.as_text().as_deref().map(in_visual_order) {
                ui.weak(shown);
            }
        }
        if matches!(field.input, Input::Easing) && self.is_last {
            ui.weak("These two shape the way to the next key, and this is the last.");
        }
    }

    fn initial(&self) -> Initial<'a> {
        Initial { outline: self.session.outline(), track: self.track, shape: self.shape }
    }

    fn role_names(&self) -> Vec<String> {
        self.session.role_names().map(String::from).collect()
    }

    fn input(&self, ui: &mut Ui, label: Id, field: &Control, object: &Json, value: &Json) -> Option<Change> {
        let outline = self.session.outline();
        let set = match field.input {
            Input::Text => inputs::text(ui, label, value, false),
            Input::Lines => inputs::text(ui, label, value, true),
            Input::File if value.is_object() => {
                inputs::typed(ui, label, "", "written here; or name a file", false).map(|file| Json::text(&file))
            }
            Input::File if field.name == "set" => inputs::name(ui, label, value, || models::nearby(self.session)),
            Input::File | Input::Folder => inputs::text(ui, label, value, false),
            Input::Name(_) if value.is_object() => inputs::raw(ui, label, value),
            Input::Name(kind) => inputs::name(ui, label, value, || names::suggestions(self.session, kind, object)),
            Input::Condition => {
                inputs::condition(ui, label, value, || names::variables(self.session).into_keys().collect())
            }
            Input::Number | Input::Vector => inputs::numbers(ui, label, field.label, value, f64::MIN..=f64::MAX),
            Input::Fraction => inputs::numbers(ui, label, field.label, value, 0.0..=1.0),
            Input::Count => inputs::count(ui, label, value),
            Input::Flag => inputs::flag(ui, label, field.label, value),
            Input::Time => inputs::time(ui, label, value, &outline.base),
            Input::Color => inputs::color(ui, label, value),
            Input::Choice(choices) => {
                let has_handles = self.shape.is_none_or(|shape| shape == Shape::Number);
                inputs::choice(
                    ui,
                    field.label,
                    value,
                    choices().iter().map(String::as_str).filter(|choice| *choice != "bezier" || has_handles),
                )
            }
            Input::Easing => easing::picker(ui, value),
            Input::Value => inputs::value(ui, label, field.label, value, self.shape.unwrap_or(Shape::Number)),
            Input::Word | Input::Raw => inputs::raw(ui, label, value),
            Input::FilesByName(_) | Input::Variables | Input::Assignments | Input::Translated | Input::Choices(_) => {
                inputs::raw(ui, label, value)
            }
            Input::Curve(value_type) => match key_count(value) {
                Some(count) => {
                    show_key_count(ui, count);
                    let has_axes = value_type.is_some_and(|value_type| Shape::of_curve(field, value_type).has_axes());
                    let can_split = has_axes && count > 0;
                    let hint = "Give X, Y and Z their own keys, which can have Bézier handles";
                    return (can_split && ui.small_button("Split axes").on_hover_text(hint).clicked())
                        .then_some(Change::SplitAxes);
                }
                None if value.is_object() => {
                    ui.weak("by axis");
                    None
                }
                None => {
                    let shape = value_type
                        .map_or_else(|| self.initial().track_shape(), |value_type| Shape::of_curve(field, value_type));
                    inputs::value(ui, label, field.label, value, shape)
                }
            },
            Input::Role(_) => self.role_name(ui, label, value),
            Input::Roles(_) if value.is_list() => {
                inputs::new_name(ui, label, "role", || self.role_names()).map(|name| Json::text(&name))
            }
            Input::NumbersByRole if value.is_object() => {
                let is_new = |name: &String| value.get(name).is_none();
                let others = || self.role_names().into_iter().filter(is_new).collect();
                inputs::new_name(ui, label, "role", others).filter(is_new).map(|name| Json::text(&name))
            }
            Input::Roles(_) | Input::NumbersByRole => inputs::raw(ui, label, value),
            Input::Points | Input::Group(_) | Input::NamedCurves => None,
        };
        set.map(Change::Set)
    }

    /// The rows that belong to a field with parts.
    fn beneath(&mut self, ui: &mut Ui, field: &Control, value: &Json, path: &[Step]) {
        match field.input {
            Input::Group(form) => _ = ui.indent("group", |ui| self.object(ui, form(), value, path)),
            Input::Role(form) => self.role_options(ui, form(), value, path),
            Input::Roles(form) => {
                for (index, item) in value.items().iter().enumerate().take(ITEMS_SHOWN) {
                    let path = then(path, Step::Index(index));
                    apart(ui, self.id.with(&path), |ui| self.listed_role(ui, index, form(), &item.value, &path));
                }
            }
            Input::NumbersByRole if value.is_object() => {
                for (index, entry) in value.entries().iter().enumerate().take(ITEMS_SHOWN) {
                    let path = then(path, entry.name().into());
                    let input = |ui: &mut Ui, label| {
                        inputs::numbers(ui, label, entry.name(), &entry.value, f64::MIN..=f64::MAX).map(Change::Set)
                    };
                    let change = apart(ui, self.id.with((&path, index)), |ui| {
                        ui.indent("role", |ui| row(ui, entry.name(), Some(&field.about), true, input)).inner
                    });
                    change.into_iter().for_each(|change| self.change(field.label, &path, change));
                }
            }
            // A rate always holds outside its keys.
            Input::Curve(_) if field.name == "rate" => {}
            Input::Curve(Some(_)) if key_count(value).is_some_and(|count| count > 1) => {
                ui.collapsing(RichText::new("Outside its keys").weak(), |ui| {
                    self.object(ui, model::form("curve"), value, path)
                });
            }
            Input::Curve(Some(_)) if value.is_object() => {
                for axis in value.entries().iter().filter(|axis| key_count(&axis.value).is_some_and(|count| count > 1))
                {
                    let (title, path) = (
                        format!("Outside the keys of {}", axis.name().to_uppercase()),
                        then(path, Step::Field(axis.name().into())),
                    );
                    ui.collapsing(RichText::new(title).weak(), |ui| {
                        self.object(ui, model::form("curve"), &axis.value, &path)
                    });
                }
            }
            Input::NamedCurves if value.is_object() => {
                for (index, curve) in value.entries().iter().enumerate() {
                    let path = then(path, curve.name().into());
                    apart(ui, self.id.with((&path, index)), |ui| {
                        ui.indent("value", |ui| self.named_curve(ui, curve.name(), &curve.value, &path))
                    });
                }
            }
            Input::Points => {
                for (index, point) in value.items().iter().enumerate().take(ITEMS_SHOWN) {
                    let name = format!("Point {}", index + 1);
                    let input = |ui: &mut Ui, label| {
                        inputs::numbers(ui, label, &name, &point.value, f64::MIN..=f64::MAX).map(Change::Set)
                    };
                    let change = ui.push_id(index, |ui| row(ui, &name, None, true, input)).inner;
                    change.into_iter().for_each(|change| self.change("point", &then(path, Step::Index(index)), change));
                }
                if ui.small_button("Add point").clicked() {
                    let last = value.items().last().and_then(|last| last.value.as_numbers()).unwrap_or(vec![0.0; 3]);
                    let next = Json::list(
                        last.iter().enumerate().map(|(axis, part)| Json::rounded(part + f64::from(axis == 0))),
                    );
                    self.change("points", &then(path, Step::Index(value.items().len())), Change::Set(next));
                }
            }
            _ => {}
        }
    }

    /// Gives a new name for a reference that is an object, and else a new reference.
    fn role_name(&self, ui: &mut Ui, label: Id, value: &Json) -> Option<Json> {
        let Some(name) = reference::name_in(value) else { return inputs::raw(ui, label, value) };
        let name = inputs::name(ui, label, name, || self.role_names())?;
        Some(if value.is_object() { name } else { reference::to_role(&name.as_text()?) })
    }

    /// The rest of a reference to a role. A bare name becomes an object when it is given an option.
    fn role_options(&mut self, ui: &mut Ui, form: &Form, value: &Json, path: &[Step]) {
        ui.indent("options", |ui| {
            for option in form.controls.iter().filter(|option| option.name != "role") {
                let option_path = then(path, option.name.into());
                apart(ui, self.id.with(&option_path), |ui| self.field(ui, option, value, &option_path));
                if let Some(edit) = self.edit.as_mut().filter(|edit| edit.path == option_path && value.is_scalar())
                    && let Change::Set(setting) = &edit.change
                {
                    edit.change = Change::Set(Json::object([("role", value.clone()), (option.name, setting.clone())]));
                    edit.path = path.into();
                }
            }
            if value.is_object() {
                self.strays(ui, form, value, path);
            }
        });
    }

    fn listed_role(&mut self, ui: &mut Ui, index: usize, form: &Form, value: &Json, path: &[Step]) {
        let title = format!("Source {}", index + 1);
        match row(ui, &title, None, true, |ui, label| self.role_name(ui, label, value).map(Change::Set)) {
            Some(set @ Change::Set(_)) if value.get("role").is_some() => {
                self.change("source", &then(path, "role".into()), set)
            }
            Some(change) => self.change("source", path, change),
            None => {}
        }
        self.role_options(ui, form, value, path);
    }

    /// One of a span's values. A constant is edited here, and keys in their lane.
    fn named_curve(&mut self, ui: &mut Ui, name: &str, curve: &Json, path: &[Step]) {
        let typed_keys = curve.get("keys");
        let change = row(ui, name, None, true, |ui, label| match key_count(curve) {
            Some(count) => {
                show_key_count(ui, count);
                None
            }
            None => {
                let shape = model::shape_of_span_value(name, curve);
                inputs::value(ui, label, name, typed_keys.unwrap_or(curve), shape).map(Change::Set)
            }
        });
        match change {
            Some(set @ Change::Set(_)) if typed_keys.is_some() => self.change(name, &then(path, "keys".into()), set),
            Some(change) => self.change(name, path, change),
            None => {}
        }
        if !curve.is_scalar() {
            ui.collapsing(RichText::new(format!("Type and ends of {name}")).weak(), |ui| {
                self.object(ui, model::form("typedCurve"), curve, path)
            });
        }
    }
}

/// A sound's constant volume keeps the row that turns it into a curve.
fn offers_keys(field: &Control, value: &Json) -> bool {
    field.name == "volume" && matches!(field.input, Input::Curve(_)) && value.as_number().is_some()
}

fn show_key_count(ui: &mut Ui, count: usize) {
    ui.weak(format!("{count} key{}", if count == 1 { "" } else { "s" }));
}

/// `None` for a constant, and for a curve by axes.
fn key_count(curve: &Json) -> Option<usize> {
    let list = curve.get("keys").unwrap_or(curve);
    (list.is_list() && list.items().first().is_none_or(|key| key.value.is_object())).then(|| list.items().len())
}
