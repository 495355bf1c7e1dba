//! The builders of a whole draft.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{FrameRate, IntoTime, Ratio, Time};
use spark_timeline::LoopMode;

use super::{Draft, Length, Marker, Role, SequenceClip, SequenceTrack, Track, VariableValue, time};

impl Draft {
    /// An empty cutscene.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            fps: FrameRate::default(),
            duration: Length::Auto,
            loop_mode: LoopMode::None,
            loop_count: 0,
            blend_in: Time::ZERO,
            blend_out: Time::ZERO,
            cutscene: true,
            aspect: None,
            variables: BTreeMap::new(),
            roles: Vec::new(),
            markers: Vec::new(),
            tracks: Vec::new(),
        }
    }

    /// Adds a track under `name`, which may be empty. Shots pick cameras by it, and players disable tracks by it.
    #[must_use]
    pub fn track(mut self, name: impl Into<String>, track: impl Into<Track>) -> Self {
        if self.tracks.is_empty() {
            // Tracks are large, and most tweens have one.
            self.tracks.reserve_exact(1);
        }
        self.tracks.push(Track { name: name.into(), ..track.into() });
        self
    }

    /// Adds a track, named as `child` is, that plays it once from `start`. A [`SequenceTrack`] has more options.
    #[must_use]
    pub fn child(self, start: impl IntoTime, child: impl Into<Arc<Self>>) -> Self {
        let clip = SequenceClip::new(start, child);
        self.track(clip.sequence.name.clone(), SequenceTrack::new().clip(clip))
    }

    /// Adds a marker.
    #[must_use]
    pub fn marker(mut self, marker: Marker) -> Self {
        self.markers.push(marker);
        self
    }

    /// Gives a role a parent or a rest pose.
    #[must_use]
    pub fn role(mut self, role: Role) -> Self {
        self.roles.push(role);
        self
    }

    /// States the duration.
    #[must_use]
    pub fn duration(self, duration: impl IntoTime) -> Self {
        Self { duration: Length::Fixed(time(duration)), ..self }
    }

    /// Makes it last until it is stopped or skipped.
    #[must_use]
    pub fn endless(self) -> Self {
        Self { duration: Length::Endless, ..self }
    }

    /// Makes players start out looping. `count` is the total number of plays, where 0 is endless.
    #[must_use]
    pub fn looping(self, mode: LoopMode, count: u32) -> Self {
        Self { loop_mode: mode, loop_count: count, ..self }
    }

    /// Sets the times for blending in from the game and back out.
    #[must_use]
    pub fn blend(self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> Self {
        Self { blend_in: time(blend_in), blend_out: time(blend_out), ..self }
    }

    /// Sets the width over the height of its cameras' pictures: a [`Ratio`] or a number. `build` refuses one that is not
    /// above 0.
    #[must_use]
    pub fn aspect(self, aspect: impl TryInto<Ratio>) -> Self {
        Self { aspect: Some(aspect.try_into().unwrap_or(Ratio::ZERO)), ..self }
    }

    /// Says whether it is a cutscene, during which input should be locked.
    #[must_use]
    pub fn cutscene(self, cutscene: bool) -> Self {
        Self { cutscene, ..self }
    }

    /// Declares a variable, whose type is that of its default.
    #[must_use]
    pub fn variable(mut self, name: impl Into<String>, default: impl Into<VariableValue>) -> Self {
        self.variables.insert(name.into(), default.into());
        self
    }
}
