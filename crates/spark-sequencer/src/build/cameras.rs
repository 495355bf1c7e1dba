//! Camera and shots tracks.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Noise;

use super::checker::item;
use super::planner::{CurveKind, Planner};
use crate::draft::{CAMERA_SCALARS, CameraScalar, CameraTrack, KeyRule, Shake, ShotsTrack};
use crate::error::PathStep::Field;
use crate::index::Lane;
use crate::sequence::{CameraRig, ShakeCurve, ShotCue, ShotList};

impl<'a> Planner<'a> {
    pub(super) fn camera(&mut self, track: &'a CameraTrack, name: Option<Arc<str>>) {
        let scalars = core::array::from_fn(|row| self.camera_scalar(track, &CAMERA_SCALARS[row]));
        let mut cuts = self.camera_lanes.take_motion().cuts;

        let position = self.vector_lanes("position", &track.position, CurveKind::Camera);
        let attach = track.attach.as_ref().map(|role| self.role(&[Field("attach")], role));
        let path = track.path.as_ref().and_then(|path| self.path(path, &track.position, CurveKind::Camera));
        let look_at = track.look_at.as_ref().and_then(|look_at| self.target(look_at, CurveKind::Camera));
        let motion = self.camera_lanes.take_motion();
        cuts.extend(motion.cuts);

        let quaternion = self.rotation_curve(&track.quaternion).map(|curve| self.camera_lanes.rotation(curve));
        cuts.extend(self.camera_lanes.take_motion().cuts);

        let shake = track.shake.as_ref().and_then(|shake| self.shake(shake));
        // A shake that starts suddenly is not a cut.
        self.camera_lanes.take_motion();

        self.cameras.push(CameraRig {
            track: self.track,
            name,
            attach,
            position,
            path,
            faces_along_path: track.path.as_ref().is_some_and(|path| path.orient),
            look_at,
            moves: motion.moves,
            quaternion,
            scalars,
            is_orthographic: !track.ortho_height.is_empty(),
            shake,
            cuts,
        });
    }

    /// The lane of one of a camera's numbers, if it has keys.
    fn camera_scalar(&mut self, track: &CameraTrack, scalar: &CameraScalar) -> Option<Lane> {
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
