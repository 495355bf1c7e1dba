//! Camera and shots tracks.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Noise;

use super::checker::item;
use super::plan::Planner;
use crate::draft::{CAMERA_SCALARS, CameraScalar, CameraTrack, Draft, KeyRule, Shake, ShotsTrack, TrackKind};
use crate::error::PathStep::Field;
use crate::sequence::{CameraRig, ShakeCurve, ShotCue, ShotList};

/// For each name, which of the draft's cameras have it. A shot may come before its camera, so this is known first.
pub(super) fn by_name(draft: &Draft) -> BTreeMap<&str, Arc<[u32]>> {
    let mut named: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let cameras = draft.tracks.iter().filter(|track| matches!(track.kind, TrackKind::Camera(_)));
    for (track, index) in cameras.zip(0..).filter(|(track, _)| !track.name.is_empty()) {
        named.entry(track.name.as_str()).or_default().push(index);
    }
    named.into_iter().map(|(name, cameras)| (name, cameras.into())).collect()
}

impl<'a> Planner<'a> {
    pub(super) fn camera(&mut self, track: &'a CameraTrack, name: Option<Arc<str>>) {
        let scalars = core::array::from_fn(|row| self.camera_scalar(track, &CAMERA_SCALARS[row]));
        let position = self.vector_curves("position", &track.position);
        let rig = CameraRig {
            track: self.track,
            name,
            attach: track.attach.as_ref().map(|role| self.role(&[Field("attach")], role)),
            position: position.map(|curves| curves.into_lanes(&mut self.camera_lanes)),
            route: self.route(track.path.as_ref(), &track.position, |planner| &mut planner.camera_lanes),
            orient: track.path.as_ref().is_some_and(|path| path.orient),
            look_at: self.target(track.look_at.as_ref(), |planner| &mut planner.camera_lanes),
            quaternion: self.rotation_curve(&track.quaternion).map(|curve| self.camera_lanes.rotation(curve)),
            scalars,
            is_orthographic: !track.ortho_height.is_empty(),
            cuts: core::mem::take(&mut self.camera_lanes.cuts),
            shake: track.shake.as_ref().and_then(|shake| self.shake(shake)),
        };
        // A shake that starts suddenly is not a cut.
        self.camera_lanes.cuts.clear();
        self.cameras.push(rig);
    }

    /// The lane of one of a camera's numbers, if it has keys.
    fn camera_scalar(&mut self, track: &CameraTrack, scalar: &CameraScalar) -> Option<u32> {
        let keys = (scalar.keys)(track).clone();
        let curve = match scalar.rule {
            Some(KeyRule { allows, message }) => self.curve_within(scalar.name, keys, allows, message),
            None => self.curve(&[Field(scalar.name)], keys),
        };
        Some(self.camera_lanes.number(curve?))
    }

    fn shake(&mut self, shake: &Shake) -> Option<ShakeCurve> {
        let usable = shake.frequency.is_finite() && shake.frequency >= 0.0;
        self.checker.require(
            usable,
            &[Field("shake"), Field("frequency")],
            "a frequency must be finite and not negative",
        );
        let amplitude = self.curve(&[Field("shake"), Field("amplitude")], shake.amplitude.clone())?;
        let noise = [0, 1, 2].map(|axis| Noise::new(shake.seed.wrapping_mul(3).wrapping_add(axis)));
        Some(ShakeCurve { amplitude: self.camera_lanes.number(amplitude), frequency: shake.frequency, noise })
    }

    pub(super) fn shots(&mut self, track: &ShotsTrack) {
        let mut shots = Vec::new();
        for (index, shot) in track.shots.iter().enumerate() {
            self.checker.time(&item("shots", index, "time"), shot.time);
            self.checker.time(&item("shots", index, "blend"), shot.blend);
            self.reach(shot.time + shot.blend);
            match self.cameras_by_name.get(shot.camera.as_str()).cloned() {
                Some(cameras) => {
                    shots.push(ShotCue { time: shot.time, cameras, blend: shot.blend, easing: shot.easing.clone() })
                }
                None => {
                    let known: Vec<_> = self.cameras_by_name.keys().take(8).collect();
                    let message = format_args!("there is no camera track named {:?}; there are {known:?}", shot.camera);
                    self.checker.report(&item("shots", index, "camera"), message);
                }
            }
        }
        shots.sort_by_key(|shot| shot.time);
        self.shots.push(ShotList { track: self.track, shots });
    }
}
