//! The editable form of a sequence. Nothing here is checked: `build` does that.

mod attach;
mod audio;
mod camera;
mod camera_scalars;
mod child;
mod clip;
mod event;
mod fade;
mod follow;
mod framing;
mod into_keys;
mod layer;
mod marker;
mod motion;
mod property;
mod role;
mod sequence;
mod shake;
mod shots;
mod span;
mod spawn;
mod specimen;
mod subtitle;
mod time_scale;
mod track;
mod transform;
mod tree;
mod variable;
mod visit;
mod walks;

pub use attach::{AfterAttach, AttachOffset, AttachTrack, Attachment};
pub use audio::{AudioCue, AudioTrack, Duck, SoundPosition, VoiceClock};
pub use camera::{CameraKey, CameraTrack, Shake};
pub(crate) use camera_scalars::LEAST_SIZE;
pub use camera_scalars::{CAMERA_SCALARS, CameraScalar, KeyRule};
pub use clip::{Clip, ClipTrack};
pub use event::{Direction, EventCue, EventTrack};
pub use fade::FadeTrack;
pub use follow::{FollowSource, FollowTrack};
pub use framing::{FramedRole, Framing};
pub use into_keys::IntoKeys;
pub use layer::{BlendMode, TrackLayer};
pub use marker::{Choice, Goto, Marker};
pub use motion::{Aim, LookAt, Path, VectorKeys};
pub use property::PropertyTrack;
pub use role::Role;
pub use shake::{ShakeCenter, ShakeTrack};
pub use shots::{Shot, ShotPath, ShotsTrack};
pub use span::{SpanCue, SpanTrack, SpanValue};
use spark_curves::{IntoTime, Time};
pub use spawn::Spawn;
pub use specimen::specimen;
pub use subtitle::{SubtitleCue, SubtitleTrack};
pub use time_scale::TimeScaleTrack;
pub use transform::TransformTrack;
pub use tree::{Draft, Length, OnEnd, SequenceClip, SequenceTrack, Track, TrackKind};
pub(crate) use variable::VariableKind;
pub use variable::VariableValue;
pub use walks::{
    count_instants, count_keys, for_each_role, for_each_role_mut, for_each_role_of_track, shift_instants, shift_keys,
    step_segments,
};

/// A time that is not finite becomes one that `build` refuses, so that builders need not fail.
pub(crate) fn time(time: impl IntoTime) -> Time {
    time.into_time().unwrap_or(Time::MIN)
}
