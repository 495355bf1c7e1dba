//! The list of shortcuts.

use egui::{Align2, Context, Grid, RichText, Ui, Window};

use super::command::Command;
use super::theme;

const POINTER: &[(&str, &[(&str, &str)])] = &[
    (
        "Timeline",
        &[
            ("Add a key or cue", "Double-click"),
            ("Select several", "Drag a box"),
            ("Add to the selection", "Shift+click"),
            ("Change a length", "Drag an edge"),
            ("Change a fade or blend", "Drag a top corner"),
            ("Pass keys without snapping", "Alt+drag"),
            ("Scrub to keys", "Shift+drag the ruler"),
            ("Reorder tracks", "Drag a name"),
            ("Zoom", "Ctrl+wheel"),
            ("Pan", "Shift+wheel, middle drag"),
        ],
    ),
    (
        "Curves",
        &[("Zoom values", "Wheel"), ("Keep to one axis", "Shift+drag"), ("Show one curve", "Right-click its name")],
    ),
    (
        "Viewport",
        &[
            ("Orbit", "Drag"),
            ("Look around", "Right drag"),
            ("Fly", "Right button and WASD, Q, E"),
            ("Pan", "Middle drag, Shift+drag"),
            ("Move closer", "Wheel"),
            ("Select an actor", "Click it"),
            ("Key it", "Drag its handles"),
            ("Go by coarse steps", "Ctrl+drag"),
        ],
    ),
];

pub(super) fn show(ctx: &Context, is_open: &mut bool) {
    let window = Window::new("Shortcuts").open(is_open).collapsible(false).resizable(false);
    window.pivot(Align2::CENTER_CENTER).default_pos(ctx.content_rect().center()).show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = 15.0;
        ui.horizontal_top(|ui| {
            for (column, groups) in Command::GROUPS.chunks(2).enumerate() {
                Grid::new(("keys", column)).spacing([10.0, 3.0]).show(ui, |ui| {
                    for (title, commands) in groups {
                        let rows = commands.iter().map(|command| (command.label(), command.keys(ctx)));
                        group(ui, title, rows.filter(|(_, keys)| !keys.is_empty()));
                    }
                });
                ui.add_space(10.0);
            }
            Grid::new("pointer").spacing([10.0, 3.0]).show(ui, |ui| {
                POINTER
                    .iter()
                    .for_each(|(title, rows)| group(ui, title, rows.iter().map(|(what, how)| (*what, (*how).into()))));
            });
        });
    });
}

fn group<'a>(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (&'a str, String)>) {
    ui.label(RichText::new(title).color(theme::ACCENT));
    ui.end_row();
    for (what, how) in rows {
        ui.label(what);
        ui.weak(how);
        ui.end_row();
    }
    ui.end_row();
}
