use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Color, IntoTime, Time};

use super::visit::visit_fields;

/// Shows lines of text.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SubtitleTrack {
    /// In any order. They may overlap.
    pub cues: Vec<SubtitleCue>,
}

visit_fields!(SubtitleTrack { cues: nested });

/// Text that shows over `[start, end)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SubtitleCue {
    /// When it appears.
    pub start: Time,
    /// When it is gone.
    pub end: Time,
    /// Plain text, which may have several lines. `{name}` stands for a variable, if one has that name.
    pub text: String,
    /// Who says it.
    pub speaker: Option<String>,
    /// The colour of the text, if not the game's usual one.
    pub color: Option<Color>,
    /// A key for the game's own translation table.
    pub id: Option<String>,
    /// It counts only while this [condition](crate::VariableValue#conditions) holds.
    pub when: Option<String>,
}

visit_fields!(SubtitleCue {
    start: instant,
    end: instant,
    text: plain,
    speaker: plain,
    color: plain,
    id: plain,
    when: plain
});

impl SubtitleTrack {
    /// A track with no cues.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cue.
    #[must_use]
    pub fn cue(mut self, cue: SubtitleCue) -> Self {
        self.cues.push(cue);
        self
    }
}

impl SubtitleCue {
    /// Text with no speaker.
    pub fn new(start: impl IntoTime, end: impl IntoTime, text: impl Into<String>) -> Self {
        Self {
            start: super::time(start),
            end: super::time(end),
            text: text.into(),
            speaker: None,
            color: None,
            id: None,
            when: None,
        }
    }

    /// Says who says it.
    #[must_use]
    pub fn speaker(self, speaker: impl Into<String>) -> Self {
        Self { speaker: Some(speaker.into()), ..self }
    }

    /// Sets the colour of the text.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets the key for a translation table.
    #[must_use]
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Makes it count only while a [condition](crate::VariableValue#conditions) holds.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }
}
