//! The builders of sequence tracks.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;

use spark_curves::{IntoTime, Keys, Ratio, Time};
use spark_timeline::Repeat;

use super::{Draft, IntoKeys, SequenceClip, SequenceTrack};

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
        Self {
            start: super::time(start),
            sequence: sequence.into(),
            rate: Ratio::ONE,
            duration: None,
            repeat: Repeat::ONCE,
            roles: BTreeMap::new(),
            offset: Time::ZERO,
            blend_in: Time::ZERO,
            blend_out: Time::ZERO,
            rate_curve: Keys::new(),
            when: None,
        }
    }

    /// Sets how fast it runs: a [`Ratio`] or a number. One that is not finite becomes 0, which `build` refuses.
    #[must_use]
    pub fn rate(self, rate: impl TryInto<Ratio>) -> Self {
        Self { rate: rate.try_into().unwrap_or(Ratio::ZERO), ..self }
    }

    /// Makes its rate change over time, as for slow motion. The keys are timed from the clip's start.
    #[must_use]
    pub fn rate_curve(self, keys: impl IntoKeys<f32>) -> Self {
        Self { rate_curve: keys.into_keys(), ..self }
    }

    /// Starts each play part-way into the child.
    #[must_use]
    pub fn offset(self, offset: impl IntoTime) -> Self {
        Self { offset: super::time(offset), ..self }
    }

    /// Sets how long the child's weight takes to rise and to fall.
    #[must_use]
    pub fn blend(self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> Self {
        Self { blend_in: super::time(blend_in), blend_out: super::time(blend_out), ..self }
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

    /// Makes it count only while a [condition](crate::VariableValue#conditions) holds.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }
}
