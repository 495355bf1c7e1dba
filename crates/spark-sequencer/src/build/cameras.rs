//! Camera and shots tracks.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Noise;

use super::checker::item;
use super::planner::{CurveKind, Planner};
use crate::draft::{CAMERA_SCALARS, CameraScalar, CameraTrack, FramedRole, Framing, KeyRule, Shake, ShotsTrack};
use crate::error::PathStep::{Field, Index};
use crate::index::Lane;
use crate::sequence::{CameraRig, CompiledFraming, FocalLength, ShakeCurve, ShotCue, ShotList};

/// In millimetres.
const FULL_FRAME_WIDTH: f32 = 36.0;

impl<'a> Planner<'a> {
    pub(super) fn camera(&mut self, track: &'a CameraTrack, name: Option<Arc<str>>) {
        let scalars = core::array::from_fn(|row| self.camera_scalar(track, &CAMERA_SCALARS[row]));
        let screen = self.screen(track);
        let focal_length = self.focal_length(track);
        let mut cuts = self.camera_lanes.take_motion().cuts;

        let position = self.vector_lanes("position", &track.position, CurveKind::Camera);
        let attach = track.attach.as_ref().map(|role| self.role(&[Field("attach")], role));
        let is_turned = track.look_at.is_some() || !track.quaternion.is_empty();
        let path = track.path.as_ref().and_then(|path| self.path(path, &track.position, is_turned, CurveKind::Camera));
        let look_at = track.look_at.as_ref().and_then(|look_at| self.target(look_at, CurveKind::Camera));
        let motion = self.camera_lanes.take_motion();
        cuts.extend(motion.cuts);

        let quaternion = self.rotation_curve(&track.quaternion).map(|curve| self.camera_lanes.rotation(curve));
        cuts.extend(self.camera_lanes.take_motion().cuts);

        let shake = track.shake.as_ref().and_then(|shake| self.shake(shake));
        // A shake that starts suddenly is not a cut.
        self.camera_lanes.take_motion();

        let framing = track.frame.as_ref().map(|framing| self.framing(framing));
        let focus_role = track.focus_role.as_ref().map(|role| self.role(&[Field("focus")], role));
        self.checker.require(
            focus_role.is_none() || track.focus.is_empty(),
            &[Field("focus")],
            "a camera cannot focus on both a distance and a role",
        );
        if let Some(radius) = track.avoid {
            self.checker.size(&[Field("avoid")], radius, "a radius");
        }
        let aspect = self.checker.aspect(track.aspect);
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
            screen,
            framing,
            focal_length,
            focus_role,
            aspect,
            avoid: track.avoid,
        });
    }

    fn screen(&mut self, track: &CameraTrack) -> Option<[Lane; 2]> {
        let place = [Field("screen")];
        self.curve(&place, track.screen.clone())?;
        self.checker.require(
            track.look_at.is_some(),
            &place,
            "`screen` places the look-at point, so it needs `lookAt`",
        );
        self.checker.require(
            track.ortho_height.is_empty(),
            &place,
            "`screen` needs a perspective, and this camera is orthographic",
        );
        let [x, y] = [0, 1].map(|axis| self.curve(&place, track.screen.map(|point| point[axis])));
        Some([self.camera_lanes.number(x?), self.camera_lanes.number(y?)])
    }

    fn focal_length(&mut self, track: &CameraTrack) -> Option<FocalLength> {
        let sensor_width = track.sensor_width.unwrap_or(FULL_FRAME_WIDTH);
        self.checker.size(&[Field("sensorWidth")], sensor_width, "a sensor's width");
        let curve = self.curve_within(
            "focalLength",
            track.focal_length.clone(),
            |length| length > 0.0,
            "a focal length must be above 0",
        )?;
        self.checker.require(
            track.fov.is_empty(),
            &[Field("focalLength")],
            "a camera cannot have both `fov` and `focalLength`",
        );
        Some(FocalLength { lane: self.camera_lanes.number(curve), sensor_width })
    }

    fn framing(&mut self, framing: &'a Framing) -> CompiledFraming {
        self.checker.size(&[Field("frame"), Field("fill")], framing.fill, "a fill");
        self.checker.require(
            !framing.roles.is_empty(),
            &[Field("frame"), Field("roles")],
            "a frame needs a role to keep in it",
        );
        let spheres = framing.roles.iter().enumerate().map(|(index, FramedRole { role, radius })| {
            let place = [Field("frame"), Field("roles"), Index(index)];
            self.checker.size(&place, *radius, "a radius");
            (self.role(&place, role), *radius)
        });
        CompiledFraming { spheres: spheres.collect(), fill: framing.fill }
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
            let cameras = self.cameras_by_name.get(shot.camera.as_str()).cloned();
            match (shot.gameplay, shot.camera.as_str(), &cameras) {
                (true, "", _) | (false, _, Some(_)) => {
                    let cameras = cameras.filter(|_| !shot.gameplay);
                    shots.push(ShotCue {
                        time: shot.time,
                        cameras,
                        path: shot.path,
                        blend: shot.blend,
                        easing: shot.easing.clone(),
                    });
                }
                (true, _, _) => self
                    .checker
                    .report(&item("shots", index, "gameplay"), "a shot shows a `camera` or is `gameplay`, not both"),
                (false, "", None) => {
                    self.checker.report(&item("shots", index, "camera"), "a shot needs a `camera`, or to be `gameplay`")
                }
                (false, name, None) => {
                    let known: Vec<_> = self.cameras_by_name.keys().take(8).collect();
                    let message = format_args!("there is no camera track named {name:?}; there are {known:?}");
                    self.checker.report(&item("shots", index, "camera"), message);
                }
            }
        }
        shots.sort_by_key(|shot| shot.time);
        self.shots.push(ShotList { track: self.track, shots });
    }
}
