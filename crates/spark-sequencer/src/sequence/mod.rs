//! The immutable program that `build` makes and players share.

mod assets;
mod clip_time;
mod compiled;
mod condition;
mod cue_table;
mod driver;
mod envelope;
mod halving;
mod handle;
mod intervals;
mod language;
mod markers;
mod path;
mod program;
mod selection;
mod sound;
mod staged;
mod times;
mod track_set;
mod variables;
mod warp;

pub use assets::Assets;
pub(crate) use clip_time::{ClipPlay, ClipTime, Shift};
pub(crate) use compiled::{
    CameraRig, ClipList, CompiledDraft, CompiledFraming, CompiledShake, FadeCurve, FocalLength, Mover, ShakeAt,
    ShakeCurve, ShotCue, ShotList,
};
pub(crate) use condition::{Comparison, Expression};
pub(crate) use cue_table::{CueData, CueEntry, CueTable};
pub(crate) use driver::{
    CompiledFollow, CutCurve, Drive, Driver, FOLLOW_CELL, FollowedRole, PropertyCurve, PropertyDriver, RolePoint,
    Target, VectorLanes,
};
pub(crate) use envelope::{CompiledLayer, Envelope};
pub(crate) use halving::{first_cut, halve};
pub use handle::Sequence;
pub(crate) use intervals::{Interval, IntervalTree};
pub use language::{language_key, language_serves};
pub(crate) use markers::{CompiledChoice, CompiledGoto, Hold, Markers, Stop, TimeLimit};
pub(crate) use path::{CompiledPath, PathFacing};
pub(crate) use program::{
    CameraRef, Instance, ParentLink, Program, RigPhase, RigStep, RoleInfo, RoleProperty, TrackInfo, TrailSource,
};
pub use selection::TrackRef;
pub(crate) use selection::{Selection, TrackKey};
pub(crate) use sound::{CompiledDuck, CompiledSound};
pub(crate) use staged::{Actor, AttachSpan, SpawnRange, TimeScaleCurve};
pub(crate) use times::{Extreme, TrimmedTime};
pub(crate) use track_set::{Gate, TrackSet};
pub(crate) use variables::{Values, Variables};
pub(crate) use warp::{Knot, Warp};
