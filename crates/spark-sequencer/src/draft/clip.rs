use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Ratio, Time};

use super::visit::visit_fields;

/// Says which of the game's own animation clips a role plays, at what time and weight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipTrack {
    /// The role.
    pub target: String,
    /// They may overlap.
    pub clips: Vec<Clip>,
}

visit_fields!(ClipTrack { target: role, clips: nested });

/// One of the game's animation clips, playing over `[start, end)`, and on `end` too if the sequence ends there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clip {
    /// When it begins.
    pub start: Time,
    /// When it ends.
    pub end: Time,
    /// The game's name for it.
    pub clip: String,
    /// The clip's own time at `start`.
    pub offset: Time,
    /// How fast its own time runs.
    pub rate: Ratio,
    /// How long its weight takes to rise from 0.
    pub blend_in: Time,
    /// How long its weight takes to fall to 0 at `end`.
    pub blend_out: Time,
}

visit_fields!(Clip {
    start: instant,
    end: instant,
    clip: plain,
    offset: plain,
    rate: plain,
    blend_in: plain,
    blend_out: plain,
});

impl ClipTrack {
    /// A track for the role `target`, with no clips.
    pub fn new(target: impl Into<String>) -> Self {
        Self { target: target.into(), clips: Vec::new() }
    }

    /// Adds a clip.
    #[must_use]
    pub fn clip(mut self, clip: Clip) -> Self {
        self.clips.push(clip);
        self
    }
}

impl Clip {
    /// Plays `clip` from its beginning, at full weight.
    pub fn new(start: impl IntoTime, end: impl IntoTime, clip: impl Into<String>) -> Self {
        Self {
            start: super::time(start),
            end: super::time(end),
            clip: clip.into(),
            offset: Time::ZERO,
            rate: Ratio::ONE,
            blend_in: Time::ZERO,
            blend_out: Time::ZERO,
        }
    }

    /// Starts part-way into the clip.
    #[must_use]
    pub fn offset(self, offset: impl IntoTime) -> Self {
        Self { offset: super::time(offset), ..self }
    }

    /// Sets how fast the clip runs: a [`Ratio`] or a number. One that is not finite becomes 0, which holds it still.
    #[must_use]
    pub fn rate(self, rate: impl TryInto<Ratio>) -> Self {
        Self { rate: rate.try_into().unwrap_or(Ratio::ZERO), ..self }
    }

    /// Sets how long its weight takes to rise and to fall.
    #[must_use]
    pub fn blend(self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> Self {
        Self { blend_in: super::time(blend_in), blend_out: super::time(blend_out), ..self }
    }
}
