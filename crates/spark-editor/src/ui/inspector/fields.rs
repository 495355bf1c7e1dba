//! The rows of a form: a label, an input, and a way to add or remove what is optional.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Id, Label, Layout, RichText, Ui, WidgetType, vec2};
use spark_formats::__internal::ValueType;

use super::{easing, inputs};
use crate::edit::Change;
use crate::json::{Json, Step};
use crate::model::{self, Control, Form, Input, ItemKind, Names, Need, Shape, Track};
use crate::session::Session;
use crate::ui::{theme, widgets};

const LABEL_WIDTH: f32 = 88.0;
const REMOVE_WIDTH: f32 = 22.0;
/// The rest of a longer path is edited in the file.
const POINTS_SHOWN: usize = 200;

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
    /// The track which is shown.
    pub(super) track: Option<&'a Track>,
    pub(super) edit: Option<Edit>,
}

fn then(path: &[Step], step: Step) -> Vec<Step> {
    path.iter().cloned().chain([step]).collect()
}

/// With ids that do not depend on the rows before, which come and go.
fn apart<T>(ui: &mut Ui, id: Id, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.scope_builder(egui::UiBuilder::new().id(id), content).inner
}

impl<'a> Fields<'a> {
    pub(super) fn new(session: &'a Session, id: Id) -> Self {
        Self { session, id, shape: None, is_last: false, track: None, edit: None }
    }

    pub(super) fn change(&mut self, label: &str, path: &[Step], change: Change) {
        self.edit = Some(Edit { id: self.id.with(path), label: label.to_lowercase(), path: path.into(), change });
    }

    pub(super) fn object(&mut self, ui: &mut Ui, form: &Form, object: &Json, path: &[Step]) {
        for field in &form.controls {
            let value = object.get(field.name);
            // Two rows share a field that holds either a role's name or numbers.
            let is_shared = form.controls.iter().filter(|other| other.name == field.name).count() > 1;
            if !(is_shared
                && value.is_some_and(|value| value.as_text().is_some() != matches!(field.input, Input::Name(_))))
            {
                apart(ui, self.id.with((path, field.label)), |ui| {
                    self.field(ui, field, object, &then(path, Step::Field(field.name.into())))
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
        let header =
            CollapsingState::load_with_default_open(ui.ctx(), self.id.with(path), false).show_header(ui, |ui| {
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

    fn field(&mut self, ui: &mut Ui, field: &Control, object: &Json, path: &[Step]) {
        let value = object.get(field.name);
        let mut default = Json::literal(&field.default);
        if field.name == "hold" {
            default = Json::flag(object.get("loopFrom").is_some());
        }
        let is_in_keys =
            value.is_none() && object.items_of("keys").first().is_some_and(|key| key.value.get(field.name).is_some());
        if is_in_keys && matches!(field.input, Input::Name(_)) {
            return;
        }
        let is_removable = field.need == Need::Optional && value.is_some();
        let change = row(ui, field.label, Some(&field.about), is_removable, |ui, label| match value {
            None if is_in_keys => {
                ui.weak("in the keys");
                None
            }
            None if field.need != Need::Defaulted => {
                let add = widgets::named(ui.small_button("➕"), WidgetType::Button, &format!("Add {}", field.label));
                add.clicked().then(|| Change::Set(self.initial(field)))
            }
            _ => self.input(ui, label, field, value.unwrap_or(&default)),
        });
        let is_default = |json: &Json| {
            field.need == Need::Defaulted
                && (json.means(&default) || json.as_text().is_some_and(|text| text.is_empty()))
        };
        match change {
            Some(Change::Set(json)) if is_default(&json) && field.name != "fps" => {
                self.change(field.label, path, Change::Remove)
            }
            Some(change) => self.change(field.label, path, change),
            None => {}
        }
        if let Some(value) = value {
            self.beneath(ui, field, value, path);
        }
        if matches!(field.input, Input::Easing) && self.is_last {
            ui.weak("These two shape the way to the next key, and this is the last.");
        }
    }

    fn initial(&self, field: &Control) -> Json {
        match field.input {
            Input::Group(form) => Json::object(
                form()
                    .controls
                    .iter()
                    .filter(|own| own.need == Need::Required)
                    .map(|own| (own.name, self.initial(own))),
            ),
            Input::Curve(None) => self.track_shape().zero(),
            Input::Value => self.shape.unwrap_or(Shape::Number).zero(),
            _ => Json::literal(&field.default),
        }
    }

    fn track_shape(&self) -> Shape {
        match self.track.and_then(|track| track.lanes.first()).map(|lane| lane.kind) {
            Some(ItemKind::Key(shape)) => shape,
            _ => Shape::Number,
        }
    }

    fn input(&self, ui: &mut Ui, label: Id, field: &Control, value: &Json) -> Option<Change> {
        let outline = self.session.outline();
        let set = match field.input {
            Input::Text => inputs::text(ui, label, value, false),
            Input::Lines => inputs::text(ui, label, value, true),
            Input::File if value.is_object() => {
                inputs::typed(ui, label, "", "written here; or name a file", false).map(|file| Json::text(&file))
            }
            Input::File => inputs::text(ui, label, value, false),
            Input::Name(_) if value.is_object() => inputs::raw(ui, label, value),
            Input::Name(names) => inputs::name(ui, label, value, || match names {
                Names::Roles => {
                    self.session.scene().iter().flat_map(|scene| scene.sequence.roles()).map(String::from).collect()
                }
                Names::Cameras => outline.camera_names().collect(),
                Names::Markers => outline.marker_names().chain(["end".into()]).collect(),
            }),
            Input::Number | Input::Vector => inputs::numbers(ui, label, field.label, value, f64::MIN..=f64::MAX),
            Input::Fraction => inputs::numbers(ui, label, field.label, value, 0.0..=1.0),
            Input::Count => inputs::count(ui, label, value),
            Input::Flag => inputs::flag(ui, label, value),
            Input::Time => inputs::time(ui, label, value, outline.fps),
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
            Input::Curve(value_type) => match key_count(value) {
                Some(count) => {
                    ui.weak(format!("{count} key{}", if count == 1 { "" } else { "s" }));
                    let can_split = value_type == Some(ValueType::Vector) && count > 0;
                    let hint = "Give X, Y and Z their own keys, which can have Bézier handles";
                    return (can_split && ui.small_button("Split axes").on_hover_text(hint).clicked())
                        .then_some(Change::SplitAxes);
                }
                None if value.is_object() => {
                    ui.weak("by axis");
                    None
                }
                None => {
                    let shape =
                        value_type.map_or_else(|| self.track_shape(), |value_type| Shape::new(value_type, None));
                    inputs::value(ui, label, field.label, value, shape)
                }
            },
            Input::Points | Input::Group(_) => None,
        };
        set.map(Change::Set)
    }

    /// The rows that belong to a field with parts.
    fn beneath(&mut self, ui: &mut Ui, field: &Control, value: &Json, path: &[Step]) {
        match field.input {
            Input::Group(form) => _ = ui.indent("group", |ui| self.object(ui, form(), value, path)),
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
            Input::Points => {
                for (index, point) in value.items().iter().enumerate().take(POINTS_SHOWN) {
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
}

/// `None` for a constant, and for a curve by axes.
fn key_count(curve: &Json) -> Option<usize> {
    let list = curve.get("keys").unwrap_or(curve);
    (list.is_list() && list.items().first().is_none_or(|key| key.value.is_object())).then(|| list.items().len())
}

/// `input` is given the id of the label.
fn row(
    ui: &mut Ui,
    name: &str,
    about: Option<&str>,
    is_removable: bool,
    input: impl FnOnce(&mut Ui, Id) -> Option<Change>,
) -> Option<Change> {
    let (height, centred) = (ui.spacing().interact_size.y, Layout::left_to_right(Align::Center));
    let row = ui.horizontal_top(|ui| {
        let label = ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, height), centred, |ui| {
            ui.set_min_size(vec2(LABEL_WIDTH, height));
            let label = ui.add(Label::new(RichText::new(name).color(theme::DIM)).truncate());
            about.into_iter().fold(label, |label, about| label.on_hover_text(about)).id
        });
        let width = (ui.available_width() - if is_removable { REMOVE_WIDTH } else { 0.0 }).max(40.0);
        let change = ui.allocate_ui_with_layout(vec2(width, height), centred, |ui| {
            ui.set_min_width(width);
            input(ui, label.inner)
        });
        (is_removable && widgets::remove_button(ui, name)).then_some(Change::Remove).or(change.inner)
    });
    row.inner
}
