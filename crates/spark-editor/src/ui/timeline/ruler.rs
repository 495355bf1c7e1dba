//! The ruler, the playhead and the end of the sequence.

use egui::{Align2, Color32, CursorIcon, Painter, Rect, Sense, Shape, Stroke, Ui, WidgetType, pos2, vec2};
use spark_preview::Tick;
use spark_sequencer::FrameRate;

use super::axis::Axis;
use super::magnets::Magnets;
use super::pointer::overshoot;
use crate::session::Session;
use crate::ui::{theme, widgets};

/// With Shift, the playhead is drawn to keys.
pub(super) fn scrub(
    ui: &Ui,
    rect: Rect,
    axis: &mut Axis,
    magnets: impl Fn(&Session) -> Magnets,
    session: &mut Session,
) {
    let response = ui
        .interact(rect, ui.id().with("ruler"), Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = widgets::named(response, WidgetType::Other, "Ruler").interact_pointer_pos() {
        axis.pan(-overshoot(ui, axis.pixels, pointer.x));
        let at = axis.time(axis.pixels.clamp(pointer.x));
        let pull = ui.input(|input| input.modifiers.shift).then(|| magnets(session).pull([at], axis)).flatten();
        session.transport.seek(pull.map_or_else(|| session.snapped(at), |(magnet, _)| magnet));
    }
}

pub(super) fn grid(painter: &Painter, rect: Rect, axis: &Axis, fps: FrameRate) {
    for tick in axis.ticks(fps).filter(|tick| tick.label.is_some()) {
        painter.vline(axis.x(tick.time), rect.y_range(), (1.0, theme::GRID));
    }
}

pub(super) fn paint(ui: &Ui, ruler: Rect, body: Rect, axis: &Axis, session: &Session) {
    let (painter, fps) = (ui.painter_at(ruler.union(body)), session.outline().base.fps);
    for Tick { time, label } in axis.ticks(fps) {
        let Some(label) = label else {
            painter.vline(axis.x(time), ruler.bottom() - 4.0..=ruler.bottom(), (1.0, theme::DIM.gamma_multiply(0.5)));
            continue;
        };
        painter.vline(axis.x(time), ruler.top() + 6.0..=ruler.bottom(), (1.0, theme::DIM.gamma_multiply(0.7)));
        let color = if label.ends_with('f') { theme::DIM } else { theme::TEXT };
        painter.text(pos2(axis.x(time) + 4.0, ruler.top() + 2.0), Align2::LEFT_TOP, label, theme::SMALL, color);
    }
    if let Some(end) = session
        .scene()
        .and_then(|scene| scene.sequence.duration())
        .map(|end| axis.x(end))
        .filter(|end| *end < body.right())
    {
        painter.rect_filled(
            Rect::from_x_y_ranges(end..=body.right(), body.y_range()),
            0.0,
            Color32::from_black_alpha(50),
        );
    }
    let tip = pos2(axis.x(session.transport.playhead()), ruler.bottom());
    painter.vline(tip.x, tip.y - 2.0..=body.bottom(), (1.5, theme::ACCENT));
    let head = [(0.0, 0.0), (-6.0, -6.0), (-6.0, -11.0), (6.0, -11.0), (6.0, -6.0)].map(|(x, y)| tip + vec2(x, y));
    painter.add(Shape::convex_polygon(head.into(), theme::ACCENT, Stroke::NONE));
}
