//! The open choices of a hold, over the picture as a game would show them.

use egui::{Align, Button, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, pos2, vec2};

use crate::transport::Transport;
use crate::ui::bidi::in_visual_order;
use crate::ui::theme;

const WIDTH: f32 = 240.0;
const MARGIN: f32 = 8.0;

/// At the top right of `rect`, clear of the subtitles.
pub(super) fn show(ui: &mut Ui, rect: Rect, transport: &mut Transport) {
    let Some(player) = transport.player() else { return };
    let choices = player.choices();
    let time_left = player.time_left();
    if choices.is_empty() && time_left.is_none() {
        return;
    }
    let rect = rect.shrink(MARGIN);
    let column = Rect::from_min_max(pos2(rect.left().max(rect.right() - WIDTH), rect.top()), rect.max);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(column).layout(Layout::top_down(Align::Max)));
    if let Some(left) = time_left {
        let text = format!(" {:.1} s left ", left.as_secs_f64());
        ui.label(RichText::new(text).monospace().color(theme::WARNING).background_color(theme::CANVAS));
    }
    ScrollArea::vertical().id_salt("choices").show(&mut ui, |ui| {
        for choice in &choices {
            let text: &str = if choice.text.is_empty() { &choice.id } else { &choice.text };
            let note = RichText::new(if choice.is_default { "default" } else { "" }).weak().small();
            let button = Button::new(in_visual_order(text)).right_text(note).wrap().stroke((1.0, theme::CHOICE));
            let hint = format!("Choose \"{}\"", choice.id);
            if ui.add(button.min_size(vec2(column.width(), 24.0))).on_hover_text(hint).clicked() {
                transport.choose(&choice.id);
            }
        }
    });
}
