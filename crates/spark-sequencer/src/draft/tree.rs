//! A draft holds tracks, and a sequence track holds drafts. The types on that loop are defined together here, and
//! their builders are in `sequence.rs`, `track.rs` and `child.rs`.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{FrameRate, Keys, Ratio, Time};
use spark_timeline::{LoopMode, Repeat};

use super::visit::{visit_fields, visit_variants};
use super::{
    AttachTrack, AudioTrack, CameraTrack, ClipTrack, EventTrack, FadeTrack, FollowTrack, Marker, PropertyTrack, Role,
    ShakeTrack, ShotsTrack, SpanTrack, SubtitleTrack, TimeScaleTrack, TransformTrack, VariableValue,
};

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
    /// The width over the height of its cameras' pictures. By default its parent's, or else 16/9.
    pub aspect: Option<Ratio>,
    /// Each variable with its default. Children share them by name, and the outermost default wins.
    pub variables: BTreeMap<String, VariableValue>,
    /// Hierarchy and rest poses. A role that needs neither can be left out.
    pub roles: Vec<Role>,
    /// Named times, holds and branches.
    pub markers: Vec<Marker>,
    /// Where two drive one value, the later wins.
    pub tracks: Vec<Track>,
}

visit_fields!(Draft {
    name: plain,
    fps: plain,
    duration: plain,
    loop_mode: plain,
    loop_count: plain,
    blend_in: plain,
    blend_out: plain,
    cutscene: plain,
    aspect: plain,
    variables: plain,
    roles: nested,
    markers: nested,
    tracks: nested,
});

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

/// One track of a [`Draft`](super::Draft): its content, and the settings that every kind shares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Track {
    /// May be empty.
    pub name: String,
    /// Whether players start with it on. A disabled track still counts towards the duration.
    pub enabled: bool,
    /// If set, it plays only in this language.
    pub language: Option<String>,
    /// What becomes of its values at the end.
    pub on_end: OnEnd,
    /// It counts only while this [condition](crate::VariableValue#conditions) holds.
    pub when: Option<String>,
    /// Its keys or cues.
    pub kind: TrackKind,
}

visit_fields!(Track { name: plain, enabled: plain, language: plain, on_end: plain, when: plain, kind: nested });

/// What becomes of a track's values when its sequence ends or is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OnEnd {
    /// They stay.
    #[default]
    Keep,
    /// The track drops out, so that an earlier track shows, or the value that was found there.
    Restore,
}

/// The content of a [`Track`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TrackKind {
    /// A camera.
    Camera(Box<CameraTrack>),
    /// Which camera is live.
    Shots(ShotsTrack),
    /// A role's position, rotation and scale.
    Transform(Box<TransformTrack>),
    /// A named value on a role.
    Property(PropertyTrack),
    /// The game's own animation clips.
    Clip(ClipTrack),
    /// Sounds.
    Audio(AudioTrack),
    /// Events for the game.
    Event(EventTrack),
    /// Subtitles.
    Subtitle(SubtitleTrack),
    /// A colour over the screen.
    Fade(FadeTrack),
    /// Child sequences.
    Sequence(SequenceTrack),
    /// Which roles carry a role.
    Attach(AttachTrack),
    /// Things of the game's own that last for a time.
    Span(SpanTrack),
    /// The pace of the game.
    TimeScale(TimeScaleTrack),
    /// A role's position, from others'.
    Follow(FollowTrack),
    /// Noise on whichever camera is live.
    Shake(ShakeTrack),
}

visit_variants!(TrackKind {
    Camera(nested),
    Shots(nested),
    Transform(nested),
    Property(nested),
    Clip(nested),
    Audio(nested),
    Event(nested),
    Subtitle(nested),
    Fade(nested),
    Sequence(nested), Attach(nested), Span(nested), TimeScale(nested), Follow(nested), Shake(nested),
});

/// Plays other sequences inside this one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SequenceTrack {
    /// They may overlap. Where two drive one value, the one that starts later wins.
    pub clips: Vec<SequenceClip>,
}

visit_fields!(SequenceTrack { clips: nested });

/// A child sequence, which follows its parent's time. Its own loop, holds and `goto`s are ignored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SequenceClip {
    /// When it begins.
    pub start: Time,
    /// The child. One that is shared among clips is built once.
    pub sequence: Arc<Draft>,
    /// How fast it runs, which must not be 0. At a negative rate it plays backwards, in silence.
    pub rate: Ratio,
    /// The length of one play in the parent's time. By default, it lasts until the child's end.
    pub duration: Option<Time>,
    /// How many times it plays.
    pub repeat: Repeat,
    /// From the child's name for a role to the parent's. Roles not listed keep their names.
    pub roles: BTreeMap<String, String>,
    /// Where in the child each play begins, as a seek would. At a negative rate it ends there.
    pub offset: Time,
    /// How long the weight of the child's transforms, properties and camera takes to rise from 0.
    pub blend_in: Time,
    /// How long it takes to fall to 0 at the end of the last play.
    pub blend_out: Time,
    /// Instead of `rate`: a rate that changes, timed from `start`. It holds outside its keys, counts as 0 below 0, and
    /// allows no `repeat`.
    pub rate_curve: Keys<f32>,
    /// It counts only while this [condition](crate::VariableValue#conditions) holds.
    pub when: Option<String>,
}

visit_fields!(SequenceClip {
    start: instant,
    sequence: plain,
    rate: plain,
    duration: plain,
    repeat: plain,
    roles: role_values,
    offset: plain,
    blend_in: plain,
    blend_out: plain,
    rate_curve: local_curve,
    when: plain,
});
