#![doc = include_str!("../README.md")]
//!
//! # The three forms
//!
//! | Type | Is | Made by |
//! |---|---|---|
//! | [`Draft`] | editable, and may be wrong | code, `spark-formats`, or [`Draft::from_bytes`] |
//! | [`Sequence`] | checked, immutable and shared | [`Draft::build`] |
//! | [`Player`], or a [`Director`]'s players | one playing of a sequence, commanded through [`Playback`] | [`Player::new`], [`Director::start`] |
//!
//! Output goes to a [`Stage`], which offers any of six sinks: [`CameraSink`], [`EntitySink`], [`AudioSink`],
//! [`EventSink`], [`ScreenSink`] and [`SpanSink`]. A game that prefers polling reads the camera, subtitles, spans, fade
//! and events from the player or director. [`Recorder`] is a stage for tests.
//!
//! # Conventions
//!
//! - Space is right-handed with Y up, and cameras look down -Z. Quaternions are `[x, y, z, w]`.
//! - Angles are in degrees, a field of view is vertical, and volume is linear.
//! - Vectors go in as `impl Into<[f32; N]>` and come out as arrays, so any maths library fits.
//! - A time is a [`Time`], a `Duration`, or seconds as a float.
//!
//! # Panics
//!
//! Nothing here panics, whatever the input. What is wrong with a draft, a file or a name is an [`Error`], and once a
//! sequence is built nothing that is done with it can fail or give NaN.
//!
//! # Features
//!
//! - `std` (default): faster checksums and square roots. Without it the crate needs only `alloc`, and gives the same bits.
//! - `serde`: `Serialize` and `Deserialize` for [`Snapshot`], [`PlayerId`] and [`Time`].

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod build;
mod camera;
mod cast;
mod console;
mod cues;
mod director;
mod draft;
mod engine;
mod error;
mod eval;
pub mod field;
mod ids;
mod index;
mod mixer;
mod playback;
mod player;
mod pose;
pub mod presets;
mod query;
mod sequence;
mod sink;
mod snapshot;
mod standard;
mod transport;
mod value;
mod wire;

pub use camera::{Camera, Fit, Fitted, Projection};
pub use console::{Info, Reply};
pub use director::{Director, Start};
pub use draft::{
    AfterAttach, Aim, AttachOffset, AttachTrack, Attachment, AudioCue, AudioTrack, BlendMode, CameraKey, CameraTrack,
    Choice, Clip, ClipTrack, Direction, Draft, Duck, EventCue, EventTrack, FadeTrack, FollowSource, FollowTrack,
    FramedRole, Framing, Goto, IntoKeys, Length, LookAt, Marker, OnEnd, Path, PropertyTrack, Role, SequenceClip,
    SequenceTrack, Shake, ShakeCenter, ShakeTrack, Shot, ShotPath, ShotsTrack, SoundPosition, SpanCue, SpanTrack,
    SpanValue, Spawn, SubtitleCue, SubtitleTrack, TimeScaleTrack, Track, TrackKind, TrackLayer, TransformTrack,
    VariableValue, VectorKeys, VoiceClock,
};
pub use error::{Error, ErrorKind, PathStep, Problem};
pub use ids::{ClipId, EntityId, IntoEntityId, PlayerId, PropertyId, SpanId, SpawnId, SubtitleId, VoiceId};
pub use playback::{OpenChoice, Playback, State};
pub use player::Player;
pub use query::{Cue, Pose, RolePose, SampledClip, SampledVoice, Sampler, TimedCue};
pub use sequence::{Assets, Sequence, TrackRef};
pub use sink::{
    ActiveClip, Audio, AudioSink, CameraSink, Cameras, ChosenBy, Delivery, Entities, EntitySink, Event, EventSink,
    Events, MissingCause, Notice, NoticeKind, Properties, Property, PropertyItem, RecordedEntity, Recorder, RoleSpawn,
    SampledSpan, Screen, ScreenSink, Sinks, Source, Span, SpanPhase, SpanSink, Spans, Stage, StopReason, Subtitle,
    TransformItem, Transforms, Voice,
};
pub use snapshot::{Restored, Snapshot};
pub use spark_curves::{
    Color, ColorSpace, Easing, EulerOrder, Extend, FrameRate, Handle, Interp, IntoTime, Key, Keys, Ratio, Rotation,
    SplineKind, Time,
};
pub use spark_timeline::{LoopMode, Repeat, Speed};
pub use value::{Fade, PartialTransform, Transform, Value, ValueKind};

// What Spark's other crates need from this one, and games must not rely on. It may change in any release, so those
// crates depend on this one's exact version.
#[doc(hidden)]
pub mod __internal {
    pub use super::build::{build_child, is_in_variable_name};
    pub use super::draft::{
        CAMERA_SCALARS, CameraScalar, KeyRule, count_instants, count_keys, for_each_role, for_each_role_mut,
        for_each_role_of_track, shift_instants, shift_keys, specimen, step_segments,
    };
    pub use super::pose::Space;
    pub use super::sequence::{language_key, language_serves};
    pub use super::standard::{MATERIAL_ROLE_PREFIX, StandardProperty, sound_files};
}
