//! The layout of one row of a form.

use egui::{Align, Id, Label, Layout, RichText, Ui, vec2};

use crate::edit::Change;
use crate::ui::{theme, widgets};

const LABEL_WIDTH: f32 = 88.0;
const REMOVE_WIDTH: f32 = 22.0;

/// `input` is given the id of the label.
pub(super) fn row(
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

/// With ids that do not depend on the rows before, which come and go.
pub(super) fn apart<T>(ui: &mut Ui, id: Id, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.scope_builder(egui::UiBuilder::new().id(id), content).inner
}
