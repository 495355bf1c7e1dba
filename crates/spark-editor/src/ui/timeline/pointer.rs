//! What the pointer does alike in the dope sheet and among the curves.

use egui::{Painter, PointerButton, Pos2, Rangef, Rect, Response, StrokeKind, Ui};

use crate::session::Session;
use crate::ui::command::Command;
use crate::ui::{menu, theme};

/// How near the pointer must be to take something, in pixels.
pub(super) const REACH: f32 = 7.0;

/// How far to scroll in this frame, for a drag that has left the range.
pub(super) fn overshoot(ui: &Ui, range: Rangef, at: f32) -> f32 {
    let beyond = (at - range.clamp(at)).clamp(-60.0, 60.0);
    if beyond != 0.0 {
        ui.ctx().request_repaint();
    }
    beyond * 12.0 * ui.input(|input| input.stable_dt).min(0.05)
}

/// Where the button went down, if a drag that selects or moves begins in this frame.
pub(super) fn drag_origin(response: &Response) -> Option<Pos2> {
    response
        .ctx
        .input(|input| input.pointer.press_origin())
        .filter(|_| response.drag_started_by(PointerButton::Primary))
}

/// Whether a click or a box adds to the selection.
pub(super) fn is_adding(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}

pub(super) fn item_menu(response: &Response, session: &Session, commands: &mut Vec<Command>) {
    use Command::*;
    response.context_menu(|ui| {
        for command in [AddItem, Cut, Copy, Paste, SelectAll] {
            menu::entry(ui, command, session, commands);
        }
        if session.has_child_selected() {
            menu::entry(ui, OpenChild, session, commands);
        }
        for command in [Duplicate, Delete] {
            command.entry(ui, command.label(), session.selection.has_items(), commands);
        }
    });
}

pub(super) fn paint_box(painter: &Painter, rect: Rect) {
    painter.rect(rect, 0.0, theme::ACCENT.gamma_multiply(0.12), (1.0, theme::ACCENT), StrokeKind::Inside);
}
