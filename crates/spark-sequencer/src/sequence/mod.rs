//! The immutable program that `build` makes and players share.

mod compiled;
mod cue_table;
mod driver;
mod handle;
mod intervals;
mod markers;
mod program;
mod selection;

pub(crate) use compiled::{CameraRig, ClipList, CompiledDraft, FadeCurve, Mover, ShakeCurve, ShotCue, ShotList};
pub(crate) use cue_table::{CueData, CueEntry, CueTable};
pub(crate) use driver::{CompiledPath, CutCurve, Drive, Driver, PropertyCurve, PropertyDriver, Target, VectorLanes};
pub use handle::Sequence;
pub(crate) use intervals::{Interval, IntervalTree};
pub(crate) use markers::{Hold, Markers, Stop};
pub(crate) use program::{CameraRef, Instance, ParentLink, Program, RoleInfo, RoleProperty, TrackInfo};
pub use selection::TrackRef;
pub(crate) use selection::{Selection, TrackKey, TrackSet};
