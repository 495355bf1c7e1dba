//! The loop range, along the top of the ruler.

use egui::{Color32, CursorIcon, Painter, Rect, Sense, Ui, WidgetType, pos2, vec2};

use super::axis::Axis;
use super::magnets::Magnets;
use crate::session::Session;
use crate::ui::{theme, widgets};

const HEIGHT: f32 = 5.0;

/// Lets its ends be dragged.
pub(super) fn drag_ends(
    ui: &Ui,
    ruler: Rect,
    axis: &Axis,
    magnets: impl Fn(&Session) -> Magnets,
    session: &mut Session,
) {
    let Some(range) = session.transport.range.clone() else { return };
    for (name, time, other) in
        [("Start of the loop", range.start, range.end), ("End of the loop", range.end, range.start)]
    {
        let place = Rect::from_center_size(pos2(axis.x(time), ruler.top() + 6.0), vec2(12.0, 12.0));
        let response = ui.interact(place.intersect(ruler), ui.id().with(name), Sense::DRAG);
        let response =
            widgets::named(response, WidgetType::Other, name).on_hover_cursor(CursorIcon::Grab).on_hover_text(name);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let at = axis.time(axis.pixels.clamp(pointer.x));
            session.transport.range = None;
            let moved = magnets(session).pull([at], axis).map_or_else(|| session.snapped(at), |(magnet, _)| magnet);
            let new = if time == range.start { moved..other } else { other..moved };
            session.transport.range = Some(if new.is_empty() { range.clone() } else { new });
        }
    }
}

pub(super) fn paint(painter: &Painter, ruler: Rect, body: Rect, axis: &Axis, session: &Session) {
    let Some(range) = &session.transport.range else { return };
    let [start, end] = [range.start, range.end].map(|time| axis.x(time));
    painter.rect_filled(Rect::from_x_y_ranges(start..=end, ruler.y_range()), 0.0, theme::CHOICE.gamma_multiply(0.14));
    painter.rect_filled(Rect::from_x_y_ranges(start..=end, ruler.top()..=ruler.top() + 2.0), 0.0, theme::CHOICE);
    for x in [start, end] {
        painter.rect_filled(
            Rect::from_center_size(pos2(x, ruler.top() + HEIGHT), vec2(6.0, 2.0 * HEIGHT)),
            2.0,
            theme::CHOICE,
        );
        painter.vline(x, ruler.top()..=body.bottom(), (1.0, theme::CHOICE.gamma_multiply(0.6)));
    }
    for outside in [body.left()..=start, end..=body.right()] {
        painter.rect_filled(Rect::from_x_y_ranges(outside, body.y_range()), 0.0, Color32::from_black_alpha(60));
    }
}
