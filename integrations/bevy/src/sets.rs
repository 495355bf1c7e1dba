//! Where the plugin's systems run.

use bevy_ecs::prelude::*;

/// The plugin's work in `PostUpdate`, in order. A system there that moves the camera or an actor goes before
/// [`Pose`](Self::Pose).
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SparkSystems {
    /// Before Bevy's animation. In a frame with clips, time passes here.
    Advance,
    /// After Bevy's animation, and before transforms propagate. It writes entities, delivers events, and writes the camera.
    Pose,
    /// Brings sound and the screen up to date. Put your own subtitles here, so that they are not a frame late.
    Present,
}
