//! One widget for each kind of value. Each gives the new value when it changes, and shows a value that is not of its
//! kind as JSON, so that it can be mended.

use std::ops::RangeInclusive;

use egui::{Checkbox, ComboBox, DragValue, Id, ScrollArea, TextEdit, Ui, WidgetInfo, WidgetType};
use spark_formats::__internal::css_color;

use crate::json::Json;
use crate::model::{Shape, TimeBase, has_relative_times};
use crate::ui::widgets::{self, TimeEdit};
use crate::ui::words;

/// While it has the focus it keeps what was typed, which the value may not give back letter for letter.
pub(super) fn typed(ui: &mut Ui, label: Id, current: &str, hint: &str, has_lines: bool) -> Option<String> {
    let id = ui.id().with("text");
    let has_focus = |ui: &Ui| ui.memory(|memory| memory.has_focus(id));
    let mut text =
        ui.data(|data| data.get_temp::<String>(id)).filter(|_| has_focus(ui)).unwrap_or_else(|| current.into());
    let field =
        if has_lines { TextEdit::multiline(&mut text).desired_rows(3) } else { TextEdit::singleline(&mut text) };
    let response = ui.add(field.id(id).hint_text(hint).desired_width(f32::INFINITY)).labelled_by(label);
    if response.gained_focus() {
        widgets::select_text(ui, id, &text);
    }
    match has_focus(ui) {
        true => ui.data_mut(|data| _ = data.insert_temp(id, text.clone())),
        false => ui.data_mut(|data| data.remove::<String>(id)),
    }
    response.changed().then_some(text)
}

pub(super) fn text(ui: &mut Ui, label: Id, value: &Json, has_lines: bool) -> Option<Json> {
    typed(ui, label, &value.spelling().unwrap_or_default(), "", has_lines).map(|text| Json::text(&text))
}

/// What is typed counts as JSON if it is, and else as text.
pub(super) fn raw(ui: &mut Ui, label: Id, value: &Json) -> Option<Json> {
    let shown =
        value.as_text().filter(|text| Json::parse(text).is_err()).map_or_else(|| value.to_string(), String::from);
    typed(ui, label, &shown, "", shown.contains('\n'))
        .map(|text| Json::parse(&text).unwrap_or_else(|_| Json::text(&text)))
}

pub(super) fn name(ui: &mut Ui, label: Id, value: &Json, suggestions: impl FnOnce() -> Vec<String>) -> Option<Json> {
    let mut picked = None;
    let typed = ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - 32.0);
        text(ui, label, value, false)
    });
    ui.menu_button("⏷", |ui| picked = pick(ui, &suggestions()));
    typed.inner.or(picked.map(|name| Json::text(&name)))
}

/// A variable that is picked from the menu is joined to what is there.
pub(super) fn condition(ui: &mut Ui, label: Id, value: &Json, variables: impl FnOnce() -> Vec<String>) -> Option<Json> {
    let Some(current) = value.as_text() else { return raw(ui, label, value) };
    let typed = ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - 32.0);
        typed(ui, label, &current, "always", false)
    });
    let mut picked = None;
    widgets::named(
        ui.menu_button("⏷", |ui| picked = pick(ui, &variables())).response,
        WidgetType::Button,
        "Test a variable",
    );
    let joined = picked.map(|name| if current.trim().is_empty() { name } else { format!("{current} and {name}") });
    typed.inner.or(joined).map(|text| Json::text(&text))
}

/// The value of a variable, whose type stays.
pub(super) fn variable(ui: &mut Ui, label: Id, name: &str, value: &Json) -> Option<Json> {
    if value.as_text().is_some() {
        text(ui, label, value, false)
    } else if value.as_number().is_some() {
        numbers(ui, label, name, value, f64::MIN..=f64::MAX)
    } else {
        flag(ui, label, name, value)
    }
}

/// The inside of a menu of names.
pub(super) fn pick(ui: &mut Ui, names: &[String]) -> Option<String> {
    if names.is_empty() {
        ui.weak("None yet");
    }
    let list = ScrollArea::vertical().max_height(300.0);
    list.show(ui, |ui| names.iter().filter(|name| ui.button(*name).clicked()).min().cloned()).inner
}

/// Asks for the name and the type of another of a span's `values`. Gives an object with that one value.
pub(super) fn new_value(ui: &mut Ui, label: Id, values: Option<&Json>) -> Option<Json> {
    // Those whose type cannot be told from a value state it.
    const TYPES: [(&str, &str); 7] = [
        ("Number", "0"),
        ("Two numbers", "[0, 0]"),
        ("Three numbers", "[0, 0, 0]"),
        ("Quaternion", r#"{ "valueType": "quaternion", "keys": [0, 0, 0, 1] }"#),
        ("Colour", r##""#ffffff""##),
        ("True or false", "true"),
        ("Text", r#"{ "valueType": "text", "keys": "" }"#),
    ];
    new_member(ui, label, "value", &TYPES, values).map(|(name, start)| Json::object([(&*name, start)]))
}

/// Asks for a name that `object` lacks, and for one of `types`, each a title and the JSON that it starts as.
pub(super) fn new_member(
    ui: &mut Ui,
    label: Id,
    noun: &str,
    types: &[(&str, &str)],
    object: Option<&Json>,
) -> Option<(String, Json)> {
    let id = ui.id().with("new member");
    let mut name = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    let width = ui.available_width() - 44.0;
    let hint = format!("a new {noun}'s name");
    ui.add(TextEdit::singleline(&mut name).hint_text(hint).desired_width(width)).labelled_by(label);
    let is_new = !name.is_empty() && object.is_none_or(|object| object.get(&name).is_none());
    let mut added = None;
    let menu = ui.add_enabled_ui(is_new, |ui| {
        ui.menu_button("➕", |ui| {
            for (title, start) in types {
                if ui.button(*title).clicked() {
                    added = Some((std::mem::take(&mut name), Json::literal(start)));
                }
            }
        })
    });
    widgets::named(menu.inner.response, WidgetType::Button, &format!("Add a {noun}"));
    ui.data_mut(|data| data.insert_temp(id, name));
    added
}

/// Asks for a name to add to a list: one that is typed, or one of `known`.
pub(super) fn new_name(ui: &mut Ui, label: Id, noun: &str, known: impl FnOnce() -> Vec<String>) -> Option<String> {
    let id = ui.id().with("new name");
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    let width = ui.available_width() - 44.0;
    ui.add(TextEdit::singleline(&mut typed).hint_text(format!("another {noun}")).desired_width(width))
        .labelled_by(label);
    let mut added = None;
    let button = if typed.is_empty() {
        ui.menu_button("➕", |ui| added = pick(ui, &known())).response
    } else {
        let button = ui.button("➕");
        added = button.clicked().then(|| std::mem::take(&mut typed));
        button
    };
    widgets::named(button, WidgetType::Button, &format!("Add a {noun}"));
    ui.data_mut(|data| data.insert_temp(id, typed));
    added
}

/// One number, or a list of them.
pub(super) fn numbers(ui: &mut Ui, label: Id, name: &str, value: &Json, range: RangeInclusive<f64>) -> Option<Json> {
    let speed = if *range.end() == 1.0 { 0.005 } else { 0.05 };
    if let Some(number) = value.as_number() {
        ui.spacing_mut().interact_size.x = 64.0;
        let (response, edited) = widgets::number(ui, number, speed, range);
        response.labelled_by(label);
        return edited.map(Json::number);
    }
    let Some(numbers) = value.as_numbers().filter(|numbers| !numbers.is_empty()) else { return raw(ui, label, value) };
    let mut items: Vec<_> = value.items().iter().map(|item| item.value.clone()).collect();
    let mut is_changed = false;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.spacing_mut().interact_size.x =
            ((ui.available_width() + 3.0) / numbers.len().min(4) as f32 - 4.0).floor().clamp(30.0, 64.0);
        for (index, number) in numbers.iter().enumerate() {
            let (response, edited) = widgets::number(ui, *number, speed, range.clone());
            let part = ["X", "Y", "Z", "W"]
                .get(index)
                .filter(|_| numbers.len() <= 4)
                .map_or_else(|| index.to_string(), |axis| (*axis).into());
            widgets::named(response, WidgetType::DragValue, &format!("{name} {part}")).on_hover_text(part);
            if let Some(edited) = edited {
                (items[index], is_changed) = (Json::number(edited), true);
            }
        }
    });
    is_changed.then(|| Json::list(items))
}

pub(super) fn count(ui: &mut Ui, label: Id, value: &Json) -> Option<Json> {
    let Some(count) = value.as_number() else { return raw(ui, label, value) };
    ui.spacing_mut().interact_size.x = 64.0;
    let mut edited = count as u64;
    let response = widgets::add_drag(ui, DragValue::new(&mut edited).speed(0.1)).labelled_by(label);
    response.changed().then(|| Json::number(edited as f64))
}

pub(super) fn flag(ui: &mut Ui, label: Id, name: &str, value: &Json) -> Option<Json> {
    let Some(mut flag) = value.as_flag() else { return raw(ui, label, value) };
    let response = ui.add(Checkbox::without_text(&mut flag)).labelled_by(label);
    // Its own name, which is empty, would hide its label's from a screen reader.
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, response.enabled(), flag, name));
    response.changed().then(|| Json::flag(flag))
}

/// Dragging a relative time changes its offset. What is typed takes its place, whether that is relative or not.
pub(super) fn time(ui: &mut Ui, label: Id, value: &Json, base: &TimeBase) -> Option<Json> {
    let relative = value.as_text().filter(|_| has_relative_times(value));
    let current = base.read(value);
    if current.is_none() && relative.is_none() {
        return raw(ui, label, value);
    }
    ui.spacing_mut().interact_size.x = 64.0;
    let (response, edit) = widgets::time(ui, current.unwrap_or_default(), relative.as_deref(), base.fps);
    let help = "Drag, or type a time: 1.5, 36f, 250ms or 1:02. A point on the timeline may follow a marker: @name+12f";
    response.labelled_by(label).on_hover_text(help);
    ui.weak(current.map_or_else(|| "no such marker".into(), |time| format!("{}f", time.to_frames(base.fps))));
    match edit? {
        TimeEdit::Dragged(time) => current.map(|_| base.write(time, Some(value))),
        TimeEdit::Typed(time) => Some(base.write(time, Some(value).filter(|_| relative.is_none()))),
        TimeEdit::Relative(text) => Some(Json::text(&text)),
    }
}

pub(super) fn color(ui: &mut Ui, label: Id, value: &Json) -> Option<Json> {
    let parsed = value.as_text().and_then(|text| css_color(&text));
    let parts = parsed.map(|color| color.to_srgb().map(f64::from).to_vec()).or_else(|| value.as_numbers());
    let old = [0, 1, 2, 3].map(|index| {
        parts.as_ref().and_then(|parts| parts.get(index)).map_or(255, |part| (part * 255.0).round() as u8)
    });
    let mut new = old;
    let is_picked = ui.color_edit_button_srgba_unmultiplied(&mut new).changed() && new != old;
    raw(ui, label, value).or_else(|| is_picked.then(|| hex(new)))
}

/// An opaque colour has no alpha.
pub(super) fn hex(color: [u8; 4]) -> Json {
    let parts = &color[..if color[3] == 255 { 3 } else { 4 }];
    Json::text(&parts.iter().fold(String::from('#'), |hex, part| format!("{hex}{part:02x}")))
}

pub(super) fn choice<'a>(
    ui: &mut Ui,
    name: &str,
    value: &Json,
    choices: impl Iterator<Item = &'a str>,
) -> Option<Json> {
    let (current, mut picked) = (value.spelling().unwrap_or_default(), None);
    let combo = ComboBox::from_id_salt("choice")
        .width(120.0)
        .height(400.0)
        .selected_text(words::choice(&current))
        .show_ui(ui, |ui| {
            picked = choices
                .filter(|choice| {
                    let label = ui.selectable_label(choice.eq_ignore_ascii_case(&current), words::choice(choice));
                    label.on_hover_text(format!("\"{choice}\" in the file")).clicked()
                })
                .last();
        });
    widgets::named(combo.response, WidgetType::ComboBox, name);
    picked.map(Json::text)
}

pub(super) fn value(ui: &mut Ui, label: Id, name: &str, value: &Json, shape: Shape) -> Option<Json> {
    match shape {
        Shape::Number | Shape::Vector(_) | Shape::Quaternion => numbers(ui, label, name, value, f64::MIN..=f64::MAX),
        Shape::Color => color(ui, label, value),
        Shape::Flag => flag(ui, label, name, value),
        Shape::Text => text(ui, label, value, false),
    }
}
