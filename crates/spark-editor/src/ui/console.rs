//! The lists of problems, of variables and of cues fired.

use egui::text::LayoutJob;
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, TextFormat, Ui, vec2};

use super::bidi::in_visual_order;
use super::{theme, variables};
use crate::builder::Problem;
use crate::session::Session;

/// More than this are no help, and would slow every frame.
const PROBLEMS_SHOWN: usize = 50;

/// True if a problem was clicked.
pub(super) fn show(ui: &mut Ui, session: &mut Session) -> bool {
    let mut clicked = None;
    ui.add_space(4.0);
    match session.problems().first() {
        None => ui.weak("No problems"),
        Some(worst) => ui.colored_label(theme::severity_color(worst.severity), summary(session.problems())),
    };
    ScrollArea::vertical().id_salt("problems").max_height(ui.available_height() * 0.6).show(ui, |ui| {
        ui.visuals_mut().widgets.hovered.weak_bg_fill = theme::GRID;
        for problem in session.problems().iter().take(PROBLEMS_SHOWN) {
            let mut job = LayoutJob::default();
            let color = theme::severity_color(problem.severity);
            job.append(&problem.message, 0.0, TextFormat::simple(theme::BODY, color));
            let track = problem.track.and_then(|track| session.outline().track(track));
            let place =
                track.map_or_else(|| problem.place.clone(), |track| format!("{}, {}", track.title, problem.place));
            for line in problem.help.iter().chain([&place]) {
                job.append(&format!("\n{line}"), 0.0, TextFormat::simple(theme::SMALL, theme::DIM));
            }
            let button = Button::new(job)
                .wrap()
                .right_text("")
                .frame_when_inactive(false)
                .min_size(vec2(ui.available_width(), 0.0));
            if ui.add(button).clicked() {
                clicked = Some(problem.clone());
            }
        }
    });
    ui.separator();
    variables::show(ui, &mut session.transport);
    log(ui, session);
    clicked.inspect(|problem| session.go_to(problem)).is_some()
}

/// Hints are counted apart, since a file that has only those is in order.
fn summary(problems: &[Problem]) -> String {
    let hints = problems.iter().filter(|problem| problem.is_hint()).count();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match (problems.len() - hints, hints) {
        (0, _) => counted(hints, "hint"),
        (others, 0) => format!("⚠ {}", counted(others, "problem")),
        (others, _) => format!("⚠ {}, {}", counted(others, "problem"), counted(hints, "hint")),
    }
}

fn log(ui: &mut Ui, session: &mut Session) {
    let log = &mut session.transport.log;
    ui.horizontal(|ui| {
        ui.label("Cues fired");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !log.is_empty() && ui.small_button("Clear").clicked() {
                log.clear();
            }
        });
    });
    if log.is_empty() {
        ui.weak("Play, and events, sounds and subtitles are listed here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ui.spacing().interact_size.y, log.len(), |ui, rows| {
        for line in log.range(rows) {
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(format!("{:5.2} {:8}", line.time.as_secs_f64(), line.kind))
                        .monospace()
                        .size(11.0)
                        .weak(),
                );
                ui.add(Label::new(in_visual_order(&line.text)).truncate());
            });
        }
    });
}
