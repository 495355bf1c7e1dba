//! The compiled content of one draft. A child that is used many times is compiled once, and has many instances.
//!
//! Tracks and roles here are numbered as in that draft; an [`Instance`](super::Instance) maps them to the program's.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{ColorCurve, Curve, CurveSet, Easing, Noise, Time};

use super::cue_table::CueTable;
use super::driver::{CutCurve, Target, VectorLanes};
use super::intervals::IntervalTree;
use super::path::CompiledPath;
use super::staged::TimeScaleCurve;
use crate::draft::{CAMERA_SCALARS, Clip, ShotPath};
use crate::index::{Lane, LocalCamera, LocalRole, LocalTrack, Table};

#[derive(Debug)]
pub(crate) struct CompiledDraft {
    /// Where its time is clamped; [`Time::MAX`] if it is endless.
    pub(crate) length: Time,
    /// The curves of transforms and properties, sampled together.
    pub(crate) curves: CurveSet,
    /// The curves of cameras, sampled one by one, because most cameras are not live. `None` if it has no cameras.
    pub(crate) camera_curves: Option<CurveSet>,
    pub(crate) cameras: Table<LocalCamera, CameraRig>,
    pub(crate) shots: Vec<ShotList>,
    pub(crate) shakes: Vec<CompiledShake>,
    pub(crate) aspect: Option<f32>,
    pub(crate) fades: Vec<FadeCurve>,
    pub(crate) clips: Vec<ClipList>,
    pub(crate) cues: CueTable,
    /// Every transform track. Their roles jump at a seam.
    pub(crate) movers: Vec<Mover>,
    /// Every transform curve that jumps somewhere.
    pub(crate) cuts: Vec<(Mover, CutCurve)>,
    pub(crate) time_scales: Vec<TimeScaleCurve>,
    /// The times at which a layer, a child's blend or an attachment may start, end or stop hiding what lies under it. Sorted.
    pub(crate) switch_times: Vec<Time>,
}

/// A transform track, and the role that it moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub(crate) track: LocalTrack,
    pub(crate) role: LocalRole,
}

/// A camera track.
#[derive(Debug)]
pub(crate) struct CameraRig {
    pub(crate) track: LocalTrack,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) attach: Option<LocalRole>,
    pub(crate) position: Option<VectorLanes>,
    pub(crate) path: Option<Arc<CompiledPath>>,
    pub(crate) faces_along_path: bool,
    pub(crate) look_at: Option<Target>,
    /// Whether its position or its look-at point has more than one key.
    pub(crate) moves: bool,
    pub(crate) quaternion: Option<Lane>,
    /// For each row of [`CAMERA_SCALARS`].
    pub(crate) scalars: [Option<Lane>; CAMERA_SCALARS.len()],
    pub(crate) is_orthographic: bool,
    pub(crate) shake: Option<ShakeCurve>,
    pub(crate) cuts: Vec<CutCurve>,
    pub(crate) screen: Option<[Lane; 2]>,
    pub(crate) framing: Option<CompiledFraming>,
    pub(crate) focal_length: Option<FocalLength>,
    pub(crate) focus_role: Option<LocalRole>,
    pub(crate) aspect: Option<f32>,
    pub(crate) avoid: Option<f32>,
}

impl CameraRig {
    /// Every role whose place it needs.
    pub(crate) fn roles(&self) -> impl Iterator<Item = LocalRole> {
        let framed = self.framing.iter().flat_map(|framing| &framing.spheres).map(|(role, _)| *role);
        [self.attach, self.look_at.and_then(Target::role), self.focus_role].into_iter().flatten().chain(framed)
    }
}

#[derive(Debug)]
pub(crate) struct CompiledFraming {
    /// Each with its radius.
    pub(crate) spheres: Vec<(LocalRole, f32)>,
    pub(crate) fill: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FocalLength {
    pub(crate) lane: Lane,
    pub(crate) sensor_width: f32,
}

/// A shake track.
#[derive(Debug)]
pub(crate) struct CompiledShake {
    pub(crate) track: LocalTrack,
    pub(crate) rotation: Option<Curve<f32>>,
    pub(crate) position: Option<Curve<f32>>,
    pub(crate) frequency: f32,
    /// For the three angles, and for the three axes.
    pub(crate) noise: [[Noise; 3]; 2],
    pub(crate) at: Option<ShakeAt>,
    pub(crate) radius: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ShakeAt {
    Point([f32; 3]),
    Role(LocalRole),
}

#[derive(Debug)]
pub(crate) struct ShakeCurve {
    pub(crate) amplitude: Lane,
    pub(crate) frequency: f32,
    /// Pitch, yaw and roll.
    pub(crate) noise: [Noise; 3],
}

#[derive(Debug)]
pub(crate) struct ShotList {
    pub(crate) track: LocalTrack,
    /// By time, then as written.
    pub(crate) shots: Vec<ShotCue>,
}

#[derive(Debug)]
pub(crate) struct ShotCue {
    pub(crate) time: Time,
    /// The cameras with the shot's name, of which the first that is live is used. `None` for the game's own.
    pub(crate) cameras: Option<Arc<[LocalCamera]>>,
    pub(crate) path: ShotPath,
    pub(crate) blend: Time,
    pub(crate) easing: Easing,
}

#[derive(Debug)]
pub(crate) struct FadeCurve {
    pub(crate) track: LocalTrack,
    pub(crate) opacity: Curve<f32>,
    pub(crate) color: ColorCurve,
}

#[derive(Debug)]
pub(crate) struct ClipList {
    pub(crate) track: LocalTrack,
    pub(crate) role: LocalRole,
    /// Each with its name in a form that a sink can be given without allocating.
    pub(crate) clips: Vec<(Arc<str>, Clip)>,
    /// Places in `clips`.
    pub(crate) by_time: IntervalTree<usize>,
}
