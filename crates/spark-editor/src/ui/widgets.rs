//! Small widgets that several panels use.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Button, Color32, DragValue, FontId, Id, Painter, Pos2, Response, RichText, Shape, Stroke, TextEdit, Ui, WidgetInfo,
    WidgetType, vec2,
};
use spark_sequencer::{FrameRate, Time};

use super::bidi::in_visual_order;
use super::sums;
use crate::model::time;

/// Gives a widget with no words of its own a name, for screen readers and tests.
pub(super) fn named(response: Response, kind: WidgetType, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), name));
    response
}

/// True if it was clicked.
pub(super) fn remove_button(ui: &mut Ui, what: &str) -> bool {
    let button = ui.add(Button::new(RichText::new("✖").weak()).frame(false));
    named(button, WidgetType::Button, &format!("Remove {what}")).on_hover_text("Remove").clicked()
}

/// One line, cut short to fit. `at` is the middle of its left edge. Gives its width.
pub(super) fn fitted_text(painter: &Painter, at: Pos2, width: f32, text: &str, font: FontId, color: Color32) -> f32 {
    let text: String = text.chars().take(200).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    let mut job = LayoutJob::simple_singleline(in_visual_order(&text).into(), font, color);
    // In steps, so that zooming does not lay out every caption anew on every frame.
    job.wrap = TextWrapping::truncate_at_width((width.min(600.0) / 8.0).floor() * 8.0);
    let galley = painter.layout_job(job);
    let size = galley.size();
    painter.galley(at - vec2(0.0, size.y / 2.0), galley, color);
    size.x
}

/// At most three decimals, and no zeros at the end.
pub(super) fn short(number: f64) -> String {
    ((number * 1e3).round() / 1e3 + 0.0).to_string()
}

pub(super) fn seconds(time: Time) -> String {
    format!("{} s", short(time.as_secs_f64()))
}

/// The diamond of a key.
pub(super) fn paint_key(painter: &Painter, center: Pos2, color: Color32) {
    let corners = [vec2(0.0, -5.0), vec2(5.0, 0.0), vec2(0.0, 5.0), vec2(-5.0, 0.0)].map(|corner| center + corner);
    painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
}

/// egui keeps the text that Escape has turned down, and would apply it in the next frame.
pub(super) fn add_drag(ui: &mut Ui, drag: DragValue<'_>) -> Response {
    let response = ui.add(drag);
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        ui.data_mut(|data| data.remove::<String>(response.id));
    }
    response
}

/// It takes sums. Entering and leaving it changes nothing, however many digits it hides.
pub(super) fn number(ui: &mut Ui, value: f64, speed: f64, range: RangeInclusive<f64>) -> (Response, Option<f64>) {
    let mut edited = value;
    let parse = |text: &str| sums::number(text).filter(|_| text != short(value));
    let drag = DragValue::new(&mut edited).speed(speed).range(range).clamp_existing_to_range(false).max_decimals(4);
    let response = add_drag(ui, drag.custom_formatter(|number, _| short(number)).custom_parser(parse));
    (response, (edited != value).then_some(edited))
}

/// What was done to a time.
pub(super) enum TimeEdit {
    Dragged(Time),
    Typed(Time),
    /// Text that starts with `@`.
    Relative(String),
}

/// Shows seconds, or else `spelling`, and takes every spelling that files do, and sums of them. Dragging it goes by frames.
pub(super) fn time(ui: &mut Ui, value: Time, spelling: Option<&str>, fps: FrameRate) -> (Response, Option<TimeEdit>) {
    let mut seconds = value.as_secs_f64();
    let typed = Cell::new(None);
    let show = |seconds: f64| spelling.map_or_else(|| format!("{} s", short(seconds)), String::from);
    // It gives no number, so that only a drag changes `seconds`.
    let keep_text = |text: &str| {
        typed.set(Some(text.trim().to_owned()));
        None
    };
    let drag = DragValue::new(&mut seconds).speed(1.0 / fps.as_f64()).max_decimals(4);
    let response = add_drag(ui, drag.custom_formatter(|seconds, _| show(seconds)).custom_parser(keep_text));
    let edit = match typed.take().filter(|text| *text != show(value.as_secs_f64())) {
        Some(text) if text.starts_with('@') => Some(TimeEdit::Relative(text)),
        Some(text) => {
            let time = sums::time(&text, fps).map(|time| time.max(Time::ZERO));
            time.filter(|time| *time != value || spelling.is_some()).map(TimeEdit::Typed)
        }
        None if seconds != value.as_secs_f64() => {
            let time = time::snap(time::from_seconds(seconds), fps).max(Time::ZERO);
            (time != value).then_some(TimeEdit::Dragged(time))
        }
        None => None,
    };
    (response, edit)
}

/// Selects the start of a text field, so that typing replaces it.
pub(super) fn select_text(ui: &Ui, field: Id, start: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(start.chars().count()))));
    state.store(ui.ctx(), field);
}
