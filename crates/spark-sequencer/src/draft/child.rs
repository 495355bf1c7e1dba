//! The builders of sequence tracks.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;

use spark_curves::{IntoTime, Ratio};
use spark_timeline::Repeat;

use super::{Draft, SequenceClip, SequenceTrack};

impl SequenceTrack {
    /// A track with no clips.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a clip.
    #[must_use]
    pub fn clip(mut self, clip: SequenceClip) -> Self {
        self.clips.push(clip);
        self
    }
}

impl SequenceClip {
    /// Plays `sequence` once, from `start`.
    pub fn new(start: impl IntoTime, sequence: impl Into<Arc<Draft>>) -> Self {
        let (start, sequence) = (super::time(start), sequence.into());
        Self { start, sequence, rate: Ratio::ONE, duration: None, repeat: Repeat::ONCE, roles: BTreeMap::new() }
    }

    /// Sets how fast it runs: a [`Ratio`] or a number. One that is not finite becomes 0, which `build` refuses.
    #[must_use]
    pub fn rate(self, rate: impl TryInto<Ratio>) -> Self {
        Self { rate: rate.try_into().unwrap_or(Ratio::ZERO), ..self }
    }

    /// Sets the length of one play, in the parent's time.
    #[must_use]
    pub fn duration(self, duration: impl IntoTime) -> Self {
        Self { duration: Some(super::time(duration)), ..self }
    }

    /// Sets how many times it plays: a [`Repeat`] or a number. `build` refuses one that is not finite and above 0.
    #[must_use]
    pub fn repeat(self, repeat: impl TryInto<Repeat>) -> Self {
        Self { repeat: repeat.try_into().unwrap_or(Repeat::Times(Ratio::ZERO)), ..self }
    }

    /// Gives the child's role `from` to the parent's role `to`.
    #[must_use]
    pub fn rename(mut self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.roles.insert(from.into(), to.into());
        self
    }
}
