//! The compiled content of one draft. A child that is used many times has one part and many instances.
//!
//! Tracks and roles here are numbered as in that draft; an [`Instance`](super::Instance) maps them to the program's.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{ColorCurve, Curve, CurveSet, Easing, Noise, Time};

use super::{CueTable, Cuts, Route, Spans, Target, VectorLanes};
use crate::draft::{CAMERA_SCALARS, Clip};

#[derive(Debug)]
pub(crate) struct Part {
    /// Where its time is clamped; [`Time::MAX`] if it is endless.
    pub(crate) length: Time,
    /// The curves of transforms and properties, sampled together.
    pub(crate) curves: CurveSet,
    /// The curves of cameras, sampled one by one, because most cameras are not live.
    pub(crate) camera_curves: CurveSet,
    pub(crate) cameras: Vec<CameraRig>,
    pub(crate) shots: Vec<ShotList>,
    pub(crate) fades: Vec<FadeCurve>,
    pub(crate) clips: Vec<ClipList>,
    pub(crate) cues: CueTable,
    /// `(track, role)` of every transform track.
    pub(crate) movers: Vec<(u32, u32)>,
    /// `(track, role, curve)` of every transform curve that jumps somewhere.
    pub(crate) cuts: Vec<(u32, u32, Cuts)>,
}

#[derive(Debug)]
pub(crate) struct CameraRig {
    pub(crate) track: u32,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) attach: Option<u32>,
    pub(crate) position: Option<VectorLanes>,
    pub(crate) route: Option<Arc<Route>>,
    pub(crate) orient: bool,
    pub(crate) look_at: Option<Target>,
    pub(crate) quaternion: Option<u32>,
    /// The lane of each row of [`CAMERA_SCALARS`] that has keys.
    pub(crate) scalars: [Option<u32>; CAMERA_SCALARS.len()],
    pub(crate) is_orthographic: bool,
    pub(crate) shake: Option<ShakeCurve>,
    pub(crate) cuts: Vec<Cuts>,
}

#[derive(Debug)]
pub(crate) struct ShakeCurve {
    pub(crate) amplitude: u32,
    pub(crate) frequency: f32,
    /// Pitch, yaw and roll.
    pub(crate) noise: [Noise; 3],
}

#[derive(Debug)]
pub(crate) struct ShotList {
    pub(crate) track: u32,
    /// By time, then as written.
    pub(crate) shots: Vec<ShotCue>,
}

#[derive(Debug)]
pub(crate) struct ShotCue {
    pub(crate) time: Time,
    /// The cameras with the shot's name, of which the first that is live is used.
    pub(crate) cameras: Arc<[u32]>,
    pub(crate) blend: Time,
    pub(crate) easing: Easing,
}

#[derive(Debug)]
pub(crate) struct FadeCurve {
    pub(crate) track: u32,
    pub(crate) opacity: Curve<f32>,
    pub(crate) color: ColorCurve,
}

#[derive(Debug)]
pub(crate) struct ClipList {
    pub(crate) track: u32,
    pub(crate) role: u32,
    pub(crate) clips: Vec<(Arc<str>, Clip)>,
    pub(crate) spans: Spans,
}
