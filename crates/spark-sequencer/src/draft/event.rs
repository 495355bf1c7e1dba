use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::visit::visit_fields;

/// Tells the game when things happen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventTrack {
    /// In any order. Those on one tick fire as written.
    pub cues: Vec<EventCue>,
}

visit_fields!(EventTrack { cues: nested });

/// Something that happens at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventCue {
    /// When it fires.
    pub time: Time,
    /// What the game knows it by.
    pub name: String,
    /// Passed on as it is.
    pub params: String,
    /// The role that it concerns.
    pub target: Option<String>,
    /// Whether a skip leaves it out.
    pub cosmetic: bool,
    /// Which way time must run for it to fire.
    pub direction: Direction,
    /// It counts only while this [condition](crate::VariableValue#conditions) holds.
    pub when: Option<String>,
}

visit_fields!(EventCue {
    time: instant,
    name: plain,
    params: plain,
    target: optional_role,
    cosmetic: plain,
    direction: plain,
    when: plain,
});

/// Which way time must run for an [`EventCue`] to fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Either way.
    #[default]
    Both,
    /// Forwards only.
    Forward,
    /// Backwards only.
    Backward,
}

impl EventTrack {
    /// A track with no cues.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cue.
    #[must_use]
    pub fn cue(mut self, cue: EventCue) -> Self {
        self.cues.push(cue);
        self
    }

    /// Adds a cue that has only a name.
    #[must_use]
    pub fn event(self, time: impl IntoTime, name: impl Into<String>) -> Self {
        self.cue(EventCue::new(time, name))
    }
}

impl EventCue {
    /// An event that fires in both directions, and when skipped.
    pub fn new(time: impl IntoTime, name: impl Into<String>) -> Self {
        let time = super::time(time);
        let name = name.into();
        Self {
            time,
            name,
            params: String::new(),
            target: None,
            cosmetic: false,
            direction: Direction::Both,
            when: None,
        }
    }

    /// Sets the text that is passed on.
    #[must_use]
    pub fn params(self, params: impl Into<String>) -> Self {
        Self { params: params.into(), ..self }
    }

    /// Names the role that it concerns.
    #[must_use]
    pub fn target(self, role: impl Into<String>) -> Self {
        Self { target: Some(role.into()), ..self }
    }

    /// Makes a skip leave it out.
    #[must_use]
    pub fn cosmetic(self) -> Self {
        Self { cosmetic: true, ..self }
    }

    /// Sets which way time must run for it to fire.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Makes it count only while a [condition](crate::VariableValue#conditions) holds.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }
}
