use alloc::string::String;

use spark_curves::{IntoTime, Time};

use super::visit::visit_fields;

/// A named time, which may hold playback or send it elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marker {
    /// Where it is.
    pub time: Time,
    /// What commands and `goto`s call it. It must be unique, or empty.
    pub name: String,
    /// Whether forward playback waits here until resumed.
    pub hold: bool,
    /// Whether a skip may pass the hold.
    pub skippable: bool,
    /// While holding, the range from this earlier time to the marker repeats.
    pub loop_from: Option<Time>,
    /// Where forward playback goes on from here.
    pub goto: Option<Goto>,
}

visit_fields!(Marker {
    time: instant,
    name: plain,
    hold: plain,
    skippable: plain,
    loop_from: optional_instant,
    goto: plain,
});

/// Where a [`Marker`] sends playback.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goto {
    /// A later marker, by name.
    Marker(String),
    /// The end of the sequence.
    End,
}

impl Marker {
    /// A plain named time.
    pub fn new(time: impl IntoTime, name: impl Into<String>) -> Self {
        Self { time: super::time(time), name: name.into(), hold: false, skippable: true, loop_from: None, goto: None }
    }

    /// Makes forward playback wait here until resumed.
    #[must_use]
    pub fn hold(self) -> Self {
        Self { hold: true, ..self }
    }

    /// Makes it a hold that a skip stops at, as a choice needs.
    #[must_use]
    pub fn unskippable(self) -> Self {
        Self { hold: true, skippable: false, ..self }
    }

    /// Makes it a hold that repeats the range from the earlier time `start` while it waits.
    #[must_use]
    pub fn loop_from(self, start: impl IntoTime) -> Self {
        Self { hold: true, loop_from: Some(super::time(start)), ..self }
    }

    /// Sends forward playback on to a later marker. It does so for whatever arrives on this tick, so the next branch
    /// must begin later.
    #[must_use]
    pub fn goto(self, marker: impl Into<String>) -> Self {
        Self { goto: Some(Goto::Marker(marker.into())), ..self }
    }

    /// Sends forward playback on to the end.
    #[must_use]
    pub fn goto_end(self) -> Self {
        Self { goto: Some(Goto::End), ..self }
    }
}
