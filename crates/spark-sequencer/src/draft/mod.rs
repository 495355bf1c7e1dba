//! The editable form of a sequence. Nothing here is checked: `build` does that.

mod audio;
mod camera;
mod camera_scalars;
mod child;
mod clip;
mod event;
mod fade;
mod into_keys;
mod marker;
mod motion;
mod property;
mod role;
mod shots;
mod subtitle;
mod track;
mod transform;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use audio::{AudioCue, AudioTrack, SoundPosition};
pub use camera::{CameraKey, CameraTrack, Shake};
pub use camera_scalars::{CAMERA_SCALARS, CameraScalar, KeyRule};
pub use child::{SequenceClip, SequenceTrack};
pub use clip::{Clip, ClipTrack};
pub use event::{Direction, EventCue, EventTrack};
pub use fade::FadeTrack;
pub use into_keys::IntoKeys;
pub use marker::{Goto, Marker};
pub use motion::{LookAt, Path, VectorKeys};
pub use property::PropertyTrack;
pub use role::Role;
pub use shots::{Shot, ShotsTrack};
use spark_curves::{FrameRate, IntoTime, Time};
use spark_timeline::LoopMode;
pub use subtitle::{SubtitleCue, SubtitleTrack};
pub use track::{OnEnd, Track, TrackKind};
pub use transform::TransformTrack;

/// A sequence that can be edited, and may be wrong. [`build`](Self::build) checks it.
///
/// The builder methods add to it; the public fields list, change and remove.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// What a director and the console call it.
    pub name: String,
    /// The rate at which frames are counted in text such as `36f`. Playback does not depend on it.
    pub fps: FrameRate,
    /// How long it lasts.
    pub duration: Length,
    /// How a player starts out looping.
    pub loop_mode: LoopMode,
    /// The total number of plays when looping, where 0 is endless.
    pub loop_count: u32,
    /// How long a player takes to blend in from what the game shows.
    pub blend_in: Time,
    /// How long it takes to blend back, after the finish.
    pub blend_out: Time,
    /// False for doors and ambience, which should not lock input.
    pub cutscene: bool,
    /// Hierarchy and rest poses. A role that needs neither can be left out.
    pub roles: Vec<Role>,
    /// Named times, holds and branches.
    pub markers: Vec<Marker>,
    /// Where two drive one value, the later wins.
    pub tracks: Vec<Track>,
}

/// How long a sequence lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// Until the last key, cue end or marker of any track, disabled ones too. An endless repeat counts one play.
    #[default]
    Auto,
    /// Exactly this long. What lies beyond is never reached.
    Fixed(Time),
    /// Until it is stopped or skipped.
    Endless,
}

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
            roles: Vec::new(),
            markers: Vec::new(),
            tracks: Vec::new(),
        }
    }

    /// Adds a track under `name`, which may be empty. Shots pick cameras by it, and players disable tracks by it.
    #[must_use]
    pub fn track(mut self, name: impl Into<String>, track: impl Into<Track>) -> Self {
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

    /// Says whether it is a cutscene, during which input should be locked.
    #[must_use]
    pub fn cutscene(self, cutscene: bool) -> Self {
        Self { cutscene, ..self }
    }
}

/// A time that is not finite becomes one that `build` refuses, so that builders need not fail.
pub(crate) fn time(time: impl IntoTime) -> Time {
    time.into_time().unwrap_or(Time::MIN)
}
