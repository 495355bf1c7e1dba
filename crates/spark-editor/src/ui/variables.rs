//! The variables as the preview has them, where other values can be tried.

use egui::{Checkbox, CollapsingHeader, Label, RichText, ScrollArea, TextEdit, Ui, WidgetType};
use spark_sequencer::VariableValue;

use super::{theme, widgets};
use crate::transport::Transport;

const NAME_WIDTH: f32 = 80.0;

/// Nothing, if there are no variables.
pub(super) fn show(ui: &mut Ui, transport: &mut Transport) {
    let Some(sequence) = transport.player().map(|player| player.sequence().clone()) else { return };
    let defaults: Vec<_> = sequence.variables().collect();
    if defaults.is_empty() {
        return;
    }
    let height = ui.available_height() * 0.4;
    CollapsingHeader::new("Variables in the preview").default_open(true).show_unindented(ui, |ui| {
        let area = ScrollArea::vertical().id_salt("variables").max_height(height).auto_shrink([false, true]);
        area.show_rows(ui, ui.spacing().interact_size.y, defaults.len(), |ui, rows| {
            for (name, default) in &defaults[rows] {
                ui.push_id(name, |ui| ui.horizontal(|ui| row(ui, name, default, transport)));
            }
        });
        let hint = "Forget what was tried here, and what choices have set";
        if transport.has_overrides() && ui.small_button("Back to the defaults").on_hover_text(hint).clicked() {
            transport.reset_variables();
        }
    });
    ui.separator();
}

fn row(ui: &mut Ui, name: &str, default: &VariableValue, transport: &mut Transport) {
    let Some(value) = transport.player().and_then(|player| player.variable(name)) else { return };
    let color = if value == default { theme::DIM } else { theme::WARNING };
    ui.scope(|ui| {
        ui.set_width(NAME_WIDTH);
        let label = ui.add(Label::new(RichText::new(name).color(color)).truncate());
        label.on_hover_text(format!("The file's default is {default}. What you try here is not saved."));
    });
    if let Some(tried) = input(ui, &format!("Try {name}"), value) {
        transport.try_variable(name, tried);
    }
}

fn input(ui: &mut Ui, name: &str, value: &VariableValue) -> Option<VariableValue> {
    match value {
        VariableValue::Bool(flag) => {
            let mut flag = *flag;
            let response = widgets::named(ui.add(Checkbox::without_text(&mut flag)), WidgetType::Checkbox, name);
            response.changed().then_some(VariableValue::Bool(flag))
        }
        VariableValue::Number(number) => {
            let (response, edited) = widgets::number(ui, *number, 0.1, f64::MIN..=f64::MAX);
            widgets::named(response, WidgetType::DragValue, name);
            edited.map(VariableValue::Number)
        }
        VariableValue::Text(text) => {
            let mut text = text.to_string();
            let field = ui.add(TextEdit::singleline(&mut text).desired_width(f32::INFINITY));
            if field.gained_focus() {
                widgets::select_text(ui, field.id, &text);
            }
            widgets::named(field, WidgetType::TextEdit, name).changed().then(|| VariableValue::Text(text.into()))
        }
        _ => None,
    }
}
