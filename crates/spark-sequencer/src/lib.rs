//! A cutscene runtime that belongs to no engine.

#![no_std]
#![forbid(unsafe_code)]
#![allow(dead_code)]

extern crate alloc;

mod draft;
mod error;
mod ids;
mod value;

pub use draft::{
    AudioCue, AudioTrack, CameraKey, CameraTrack, Clip, ClipTrack, Direction, Draft, EventCue, EventTrack, FadeTrack,
    Goto, Length, LookAt, Marker, OnEnd, Path, PropertyTrack, Role, SequenceClip, SequenceTrack, Shake, Shot,
    ShotsTrack, SoundPosition, SubtitleCue, SubtitleTrack, Track, TrackKind, TransformTrack, VectorKeys,
};
pub use error::{Error, ErrorKind, PathStep, Problem};
pub use ids::{EntityId, PlayerId, PropertyId, SubtitleId, VoiceId};
pub use spark_curves::{
    Color, ColorSpace, Easing, EulerOrder, Extend, FrameRate, Handle, Interp, IntoTime, Key, Keys, Ratio, Rotation,
    SplineKind, Time,
};
pub use spark_timeline::{LoopMode, Repeat, Speed};
pub use value::{Fade, Transform, Value, ValueKind};
