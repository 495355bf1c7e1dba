//! A scrollbar for content that is drawn by hand.

use egui::{Rect, Sense, Ui};

use crate::ui::theme;

pub(super) const WIDTH: f32 = 10.0;

/// Gives how far it was moved, in the units of its arguments.
pub(super) fn show(ui: &Ui, rect: Rect, offset: f64, shown: f64, total: f64) -> f64 {
    let (along, total) = (usize::from(rect.height() > rect.width()), total.max(offset + shown));
    if total <= shown {
        return 0.0;
    }
    let length = rect.size()[along];
    let size = (length * (shown / total) as f32).max(24.0).min(length - 1.0);
    let units_per_pixel = (total - shown) / f64::from(length - size);
    let mut thumb = rect.shrink(2.0);
    thumb.min[along] = rect.min[along] + (offset / units_per_pixel) as f32;
    thumb.max[along] = thumb.min[along] + size;
    let response = ui.interact(rect, ui.id().with(("scrollbar", along)), Sense::CLICK | Sense::DRAG);
    ui.painter().rect_filled(
        thumb,
        3.0,
        theme::DIM.gamma_multiply(if response.hovered() || response.dragged() { 0.9 } else { 0.45 }),
    );
    let jump =
        response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| at[along] - thumb.center()[along]);
    f64::from(jump.unwrap_or(response.drag_delta()[along])) * units_per_pixel
}
