//! The types of track, each described in a file of its own.

pub(super) mod attach;
pub(super) mod audio;
pub(super) mod camera;
pub(super) mod camera_keys;
pub(super) mod children;
pub(super) mod clip;
pub(super) mod event;
pub(super) mod fade;
pub(super) mod follow;
pub(super) mod framing;
pub(super) mod layer;
pub(super) mod lens;
mod list;
pub(super) mod motion;
pub(super) mod property;
mod shake;
pub(super) mod shots;
pub(super) mod span;
pub(super) mod subtitle;
mod time_scale;
mod track_type;
pub(super) mod transform;

pub(super) use list::{TRACK_TYPES, read_track, write_track};
pub(super) use track_type::ON_END;
pub use track_type::TrackType;
