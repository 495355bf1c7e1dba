use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::visit::{visit_fields, visit_variants};

/// Starts sounds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AudioTrack {
    /// In any order. Those on one tick start as written.
    pub cues: Vec<AudioCue>,
}

visit_fields!(AudioTrack { cues: nested });

/// A sound that starts at a time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioCue {
    /// When it starts.
    pub time: Time,
    /// The game's name for it.
    pub sound: String,
    /// Linear, where 1 is as recorded.
    pub volume: f32,
    /// How long it lasts. By default, as long as the sink says, else until a seam or the finish.
    pub duration: Option<Time>,
    /// Having one makes it spatial.
    pub position: Option<SoundPosition>,
    /// Passed on to the sink as it is: a bus, looping and the like.
    pub params: String,
}

visit_fields!(AudioCue {
    time: instant,
    sound: plain,
    volume: plain,
    duration: plain,
    position: nested,
    params: plain,
});

/// Where a sound comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SoundPosition {
    /// A point in the sequence's space.
    Point([f32; 3]),
    /// A role, which the sound follows.
    Role(String),
}

visit_variants!(SoundPosition { Point(plain), Role(role) });

impl AudioTrack {
    /// A track with no cues.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cue.
    #[must_use]
    pub fn cue(mut self, cue: AudioCue) -> Self {
        self.cues.push(cue);
        self
    }
}

impl AudioCue {
    /// A sound at full volume, from nowhere in particular.
    pub fn new(time: impl IntoTime, sound: impl Into<String>) -> Self {
        let time = super::time(time);
        Self { time, sound: sound.into(), volume: 1.0, duration: None, position: None, params: String::new() }
    }

    /// Sets the linear volume.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets how long it lasts.
    #[must_use]
    pub fn duration(self, duration: impl IntoTime) -> Self {
        Self { duration: Some(super::time(duration)), ..self }
    }

    /// Places it at a point.
    #[must_use]
    pub fn at(self, point: impl Into<[f32; 3]>) -> Self {
        Self { position: Some(SoundPosition::Point(point.into())), ..self }
    }

    /// Makes it follow a role.
    #[must_use]
    pub fn at_role(self, role: impl Into<String>) -> Self {
        Self { position: Some(SoundPosition::Role(role.into())), ..self }
    }

    /// Sets the text that is passed on to the sink.
    #[must_use]
    pub fn params(self, params: impl Into<String>) -> Self {
        Self { params: params.into(), ..self }
    }
}
