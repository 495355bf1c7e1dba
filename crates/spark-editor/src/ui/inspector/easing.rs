//! Picking an easing by its shape.

use egui::{
    Align2, Color32, FontId, Painter, Popup, PopupCloseBehavior, Rect, Sense, Shape, Ui, WidgetType, pos2, vec2,
};
use spark_sequencer::Easing;

use super::inputs;
use crate::json::Json;
use crate::ui::{theme, widgets, words};

const COLUMNS: usize = 6;

pub(super) fn picker(ui: &mut Ui, value: &Json) -> Option<Json> {
    let name = value.spelling().unwrap_or_default();
    let current = name.parse::<Easing>().ok();
    let (rect, button) = ui.allocate_exact_size(vec2(ui.available_width().min(190.0), 36.0), Sense::click());
    let button = widgets::named(button, WidgetType::Button, "Pick an easing");
    ui.painter().rect_filled(rect, 3.0, ui.style().interact(&button).weak_bg_fill);
    current.iter().for_each(|easing| {
        shape(
            ui.painter(),
            Rect::from_min_size(rect.min, vec2(48.0, 36.0)).shrink2(vec2(7.0, 8.0)),
            easing,
            theme::ACCENT,
        )
    });
    widgets::fitted_text(
        ui.painter(),
        rect.left_center() + vec2(50.0, 0.0),
        rect.width() - 52.0,
        &words::sentence(&name),
        theme::BODY,
        theme::TEXT,
    );

    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let mut picked = None;
        // The odd ones have rows of their own, so that each family's In, Out and InOut stand together.
        let (families, others): (Vec<_>, Vec<_>) = Easing::names().partition(|name| in_family(name).is_some());
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for names in others.chunks(COLUMNS).chain(families.chunks(COLUMNS)) {
            ui.horizontal(|ui| {
                picked = names.iter().filter(|name| tile(ui, name, current.as_ref())).min().copied().or(picked)
            });
        }
        if picked.is_some() {
            ui.close();
        }
        let typed = ui.horizontal(|ui| {
            ui.set_max_width(COLUMNS as f32 * 89.0 - 3.0);
            let label = ui.weak("Or type one").id;
            inputs::typed(
                ui,
                label,
                if name.contains('(') { &name } else { "" },
                "cubic-bezier(0.3, 0, 0.2, 1), steps(4), linear(0, 0.8, 1)",
                false,
            )
        });
        picked.map(String::from).or(typed.inner.filter(|text| text.parse::<Easing>().is_ok()))
    });
    shown?.inner.map(|name| Json::text(&name))
}

/// `InOutSine` for `easeInOutSine`.
fn in_family(name: &str) -> Option<&str> {
    name.strip_prefix("ease").filter(|rest| rest.len() > "InOut".len() && !rest.contains('-'))
}

/// True if it was clicked.
fn tile(ui: &mut Ui, name: &str, current: Option<&Easing>) -> bool {
    let Ok(easing) = name.parse::<Easing>() else { return false };
    let (rect, response) = ui.allocate_exact_size(vec2(86.0, 58.0), Sense::click());
    let fill = if current == Some(&easing) {
        ui.visuals().selection.bg_fill
    } else if response.hovered() {
        theme::GRID
    } else {
        theme::CANVAS
    };
    ui.painter().rect_filled(rect, 3.0, fill);
    shape(
        ui.painter(),
        Rect::from_min_max(rect.min + vec2(18.0, 10.0), rect.max - vec2(18.0, 22.0)),
        &easing,
        theme::TEXT,
    );
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        in_family(name).map_or_else(|| name.into(), words::sentence),
        FontId::proportional(11.0),
        if current == Some(&easing) { theme::SELECTED } else { theme::DIM },
    );
    widgets::named(response, WidgetType::Button, name).clicked()
}

fn shape(painter: &Painter, rect: Rect, easing: &Easing, color: Color32) {
    let point = |step: u8| {
        let progress = f32::from(step) / 60.0;
        pos2(
            rect.left() + progress * rect.width(),
            rect.bottom() - easing.apply(progress).clamp(-0.5, 1.5) * rect.height(),
        )
    };
    painter.add(Shape::line((0..=60).map(point).collect(), (1.5, color)));
}
