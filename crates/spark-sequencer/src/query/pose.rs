//! What a query gives.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use spark_curves::Time;

use crate::camera::Camera;
use crate::draft::{AudioCue, EventCue, SpanCue, SubtitleCue};
use crate::index::NameHash;
use crate::sink::SampledSpan;
use crate::value::{Fade, PartialTransform, Value};

/// Everything that a sequence drives at one time. What is not driven is absent.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The time, clamped to the duration.
    pub time: Time,
    /// The live camera.
    pub camera: Option<Camera>,
    /// In the order of [`Sequence::roles`](crate::Sequence::roles).
    pub roles: Vec<RolePose>,
    /// By start.
    pub subtitles: Vec<Arc<SubtitleCue>>,
    /// The colour over the screen.
    pub fade: Option<Fade>,
    /// The spans that last, by start.
    pub spans: Vec<SampledSpan>,
    /// The pace of the game, if a track gives it.
    pub time_scale: Option<f32>,
    pub(super) by_name: NameIndex,
}

/// The places in a pose's `roles`, each with the hash of its name, in order of that. It only speeds up a search, so it is no part of the
/// pose's value.
#[derive(Clone, Default)]
pub(super) struct NameIndex(pub(super) Vec<(NameHash, usize)>);

impl PartialEq for NameIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for NameIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// What a [`Pose`] holds for one role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RolePose {
    /// The role.
    pub name: Arc<str>,
    /// The driven channels in the parent's space, or all of them in the world if that was asked for.
    pub transform: PartialTransform,
    /// Paths and values, in the order of their first tracks.
    pub properties: Vec<(Arc<str>, Value)>,
    /// The game's own clips that it plays.
    pub clips: Vec<SampledClip>,
    /// The prefab, if the role is spawned. Such a role is in a pose for as long as it exists, driven or not.
    pub prefab: Option<Arc<str>>,
}

/// One of the game's own animation clips, in a [`Pose`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SampledClip {
    /// The game's name for it.
    pub clip: Arc<str>,
    /// The clip's own time.
    pub time: Time,
    /// From 0 to 1.
    pub weight: f32,
}

impl Pose {
    /// What is driven of the role called `name`.
    ///
    /// A role that is there is found by a binary search. To be sure that one is not takes a look at each, since
    /// [`roles`](Self::roles) may have been edited.
    pub fn role(&self, name: &str) -> Option<&RolePose> {
        let mut candidates = NameHash::of(name).matches(&self.by_name.0).filter_map(|place| self.roles.get(place));
        // `roles` is public, so the index may be out of date.
        candidates.find(|role| &*role.name == name).or_else(|| self.roles.iter().find(|role| &*role.name == name))
    }
}

impl RolePose {
    /// The value of the property at `path`.
    pub fn property(&self, path: &str) -> Option<&Value> {
        self.properties.iter().find(|(own, _)| &**own == path).map(|(_, value)| value)
    }
}

/// A cue, and when the sequence reaches it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimedCue {
    /// In the sequence's own time, also for a child's cue.
    pub time: Time,
    /// The cue as written, with the times and roles of the draft that holds it.
    pub cue: Cue,
}

/// A cue of any kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// An event that fires.
    Event(Arc<EventCue>),
    /// A sound that starts.
    Audio(Arc<AudioCue>),
    /// A subtitle that appears.
    Subtitle(Arc<SubtitleCue>),
    /// A span that begins.
    Span(Arc<SpanCue>),
}
