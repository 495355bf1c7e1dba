//! The form for inserting, deleting and scaling time.

use egui::{Grid, Ui};
use spark_sequencer::Time;

use super::widgets::{self, TimeEdit};
use crate::edit::Retiming;
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Insert,
    Delete,
    Scale,
}

#[derive(Debug)]
pub(super) struct RetimeForm {
    purpose: Purpose,
    retiming: Retiming,
}

impl RetimeForm {
    /// It starts with the loop range, or else the selection, or else a second from the playhead.
    pub(super) fn new(purpose: Purpose, session: &Session) -> Self {
        let now = session.now();
        let second = Time::from_secs(1);
        let selected =
            session.selection.span(session.outline()).map(|(from, to)| from..to).filter(|span| !span.is_empty());
        let range = session.transport.range.clone().or(selected).unwrap_or(now..now + second);
        let retiming = match purpose {
            Purpose::Insert => Retiming { from: now, to: now, length: second },
            Purpose::Delete => Retiming { from: range.start, to: range.end, length: Time::ZERO },
            Purpose::Scale => Retiming { from: range.start, to: range.end, length: range.end - range.start },
        };
        Self { purpose, retiming }
    }

    pub(super) fn verb(&self) -> &'static str {
        match self.purpose {
            Purpose::Insert => "Insert",
            Purpose::Delete => "Delete",
            Purpose::Scale => "Scale",
        }
    }

    /// `None` while it makes no sense.
    pub(super) fn retiming(&self) -> Option<Retiming> {
        let Retiming { from, to, length } = self.retiming;
        let has_stretch = self.purpose == Purpose::Insert || from < to;
        (has_stretch && (self.purpose == Purpose::Delete || length > Time::ZERO)).then_some(self.retiming)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        ui.heading(format!("{} time", self.verb()));
        let Retiming { from, to, length } = &mut self.retiming;
        Grid::new("times").spacing([14.0, 6.0]).show(ui, |ui| {
            time_row(ui, if self.purpose == Purpose::Insert { "At" } else { "From" }, from, session);
            match self.purpose {
                Purpose::Insert => *to = *from,
                Purpose::Delete | Purpose::Scale => time_row(ui, "To", to, session),
            }
            match self.purpose {
                Purpose::Insert => time_row(ui, "Length", length, session),
                Purpose::Scale => time_row(ui, "New length", length, session),
                Purpose::Delete => {}
            }
        });
        ui.label(match self.purpose {
            Purpose::Insert => "Everything from there on happens that much later.",
            Purpose::Delete => "The keys and cues in between are deleted, and everything after them happens earlier.",
            Purpose::Scale => "The keys and cues in between are spread to fit, and everything after them moves along.",
        });
        if session.outline().tracks.iter().any(|track| !track.is_editable()) {
            ui.weak("An included file moves only as a whole, and what follows its markers goes with it.");
        }
    }
}

fn time_row(ui: &mut Ui, name: &str, time: &mut Time, session: &Session) {
    let base = &session.outline().base;
    let label = ui.label(name);
    let (response, edit) = widgets::time(ui, *time, None, base.fps);
    response.labelled_by(label.id);
    *time = match edit {
        Some(TimeEdit::Dragged(new) | TimeEdit::Typed(new)) => new,
        Some(TimeEdit::Relative(text)) => base.markers.resolve(&text, base.fps).unwrap_or(*time).max(Time::ZERO),
        None => *time,
    };
    ui.weak(format!("{}f", time.to_frames(base.fps)));
    ui.end_row();
}
