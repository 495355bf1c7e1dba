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
mod sequence;
mod shots;
mod specimen;
mod subtitle;
mod track;
mod transform;
mod tree;
mod visit;
mod walks;

pub use audio::{AudioCue, AudioTrack, SoundPosition};
pub use camera::{CameraKey, CameraTrack, Shake};
pub use camera_scalars::{CAMERA_SCALARS, CameraScalar, KeyRule};
pub use clip::{Clip, ClipTrack};
pub use event::{Direction, EventCue, EventTrack};
pub use fade::FadeTrack;
pub use into_keys::IntoKeys;
pub use marker::{Goto, Marker};
pub use motion::{LookAt, Path, VectorKeys};
pub use property::PropertyTrack;
pub use role::Role;
pub use shots::{Shot, ShotsTrack};
use spark_curves::{IntoTime, Time};
pub use specimen::specimen;
pub use subtitle::{SubtitleCue, SubtitleTrack};
pub use transform::TransformTrack;
pub use tree::{Draft, Length, OnEnd, SequenceClip, SequenceTrack, Track, TrackKind};
pub use walks::{count_instants, count_keys, for_each_role, for_each_role_mut, shift_instants};

/// A time that is not finite becomes one that `build` refuses, so that builders need not fail.
pub(crate) fn time(time: impl IntoTime) -> Time {
    time.into_time().unwrap_or(Time::MIN)
}
