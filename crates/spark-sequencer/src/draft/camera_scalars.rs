//! The numbers of a camera that each have a curve of their own.
//!
//! Checking, evaluating, blending, the file formats, the plot and the editor all loop over [`CAMERA_SCALARS`]. To add
//! such a number, give [`CameraTrack`] and [`Camera`] a field each, and add a row at the end of the table.

use spark_curves::Keys;

use super::camera::CameraTrack;
use crate::camera::{Camera, Projection};
use crate::value::{Transform, all_finite, lerp_wide};

/// One number of a camera, from its keys in a draft to its place in a pose.
#[derive(Clone, Copy, Debug)]
pub struct CameraScalar {
    /// Its field in sequence files, and in the paths of problems.
    pub name: &'static str,
    /// What the editor calls it.
    pub label: &'static str,
    /// A sentence for the schema and the editor.
    pub about: &'static str,
    /// What a camera without keys for it has. With `None`, such a camera leaves it to the game.
    pub default: Option<f32>,
    /// What the editor starts it at.
    pub typical: f32,
    /// What the value of each key must be, if not just any finite number.
    pub rule: Option<KeyRule>,
    /// Brings a value into the range that a game can use, whatever a curve or a blend overshoots to.
    pub clamp: fn(f32) -> f32,
    /// The value at `share` of a blend from `under` to `over`. With `None`, the blend has that of `over`.
    pub mix: fn(under: Option<f32>, over: Option<f32>, share: f32) -> Option<f32>,
    /// Its keys.
    pub keys: fn(&CameraTrack) -> &Keys<f32>,
    /// Its keys, to change.
    pub keys_mut: fn(&mut CameraTrack) -> &mut Keys<f32>,
    /// Its value, if the camera has one.
    pub get: fn(&Camera) -> Option<f32>,
    /// Gives the camera a value.
    pub set: fn(&mut Camera, f32),
}

/// A condition on the values of keys.
#[derive(Clone, Copy, Debug)]
pub struct KeyRule {
    /// Whether a finite value meets it.
    pub allows: fn(f32) -> bool,
    /// The condition, as `build` reports it.
    pub message: &'static str,
}

/// Values are set in this order, so `orthoHeight` takes the projection from `fov`.
pub const CAMERA_SCALARS: &[CameraScalar] = &[
    CameraScalar {
        name: "fov",
        label: "Field of view",
        about: "The vertical field of view, in degrees.",
        default: Some(Projection::DEFAULT_FOV),
        typical: Projection::DEFAULT_FOV,
        rule: Some(KeyRule {
            allows: |fov| 0.0 < fov && fov < 180.0,
            message: "a field of view lies between 0 and 180 degrees",
        }),
        clamp: |fov| fov.clamp(1e-3, 179.999),
        mix: mix_if_both,
        keys: |track| &track.fov,
        keys_mut: |track| &mut track.fov,
        get: |camera| camera.projection.fov(),
        set: |camera, fov| camera.projection = Projection::Perspective { fov },
    },
    CameraScalar {
        name: "roll",
        label: "Roll",
        about: "Degrees about its line of sight.",
        default: Some(0.0),
        typical: 0.0,
        rule: None,
        clamp: |roll| roll,
        mix: mix_if_both,
        keys: |track| &track.roll,
        keys_mut: |track| &mut track.roll,
        get: |camera| Some(camera.roll),
        set: |camera, roll| camera.roll = roll,
    },
    CameraScalar {
        name: "orthoHeight",
        label: "Ortho height",
        about: "The height of the view, which makes the camera orthographic.",
        default: None,
        typical: 10.0,
        rule: Some(KeyRule { allows: |height| height > 0.0, message: "a height must be above 0" }),
        clamp: |height| height.max(1e-6),
        mix: mix_if_both,
        keys: |track| &track.ortho_height,
        keys_mut: |track| &mut track.ortho_height,
        get: |camera| camera.projection.ortho_height(),
        set: |camera, height| camera.projection = Projection::Orthographic { height },
    },
    CameraScalar {
        name: "near",
        label: "Near",
        about: "The distance of the near plane.",
        default: None,
        typical: 0.1,
        rule: Some(KeyRule { allows: |near| near >= 0.0, message: "a near plane cannot be behind the camera" }),
        clamp: |near| near.max(0.0),
        mix: mix_if_both,
        keys: |track| &track.near,
        keys_mut: |track| &mut track.near,
        get: |camera| camera.near,
        set: |camera, near| camera.near = Some(near),
    },
    CameraScalar {
        name: "far",
        label: "Far",
        about: "The distance of the far plane.",
        default: None,
        typical: 1000.0,
        rule: Some(KeyRule { allows: |far| far > 0.0, message: "a far plane must be ahead of the camera" }),
        clamp: |far| far.max(0.0),
        mix: mix_if_both,
        keys: |track| &track.far,
        keys_mut: |track| &mut track.far,
        get: |camera| camera.far,
        set: |camera, far| camera.far = Some(far),
    },
    CameraScalar {
        name: "focus",
        label: "Focus",
        about: "The distance along the view that is sharp.",
        default: None,
        typical: 5.0,
        rule: Some(KeyRule { allows: |focus| focus > 0.0, message: "a focus distance must be above 0" }),
        clamp: |focus| focus.clamp(LEAST_SIZE, f32::MAX),
        mix: |under, over, share| Some(mix_reciprocals(1.0 / under.or(over)?, 1.0 / over.or(under)?, share)),
        keys: |track| &track.focus,
        keys_mut: |track| &mut track.focus,
        get: |camera| camera.focus,
        set: |camera, focus| camera.focus = Some(focus),
    },
    CameraScalar {
        name: "fStop",
        label: "F-stop",
        about: "The aperture. The lower it is, the more is blurred.",
        default: None,
        typical: 2.8,
        rule: Some(KeyRule { allows: |stop| stop > 0.0, message: "an f-stop must be above 0" }),
        clamp: |stop| stop.clamp(LEAST_SIZE, f32::MAX),
        mix: |under, over, share| {
            let opening = |stop: Option<f32>| stop.map_or(0.0, |stop| 1.0 / stop);
            under.or(over).map(|_| mix_reciprocals(opening(under), opening(over), share))
        },
        keys: |track| &track.f_stop,
        keys_mut: |track| &mut track.f_stop,
        get: |camera| camera.f_stop,
        set: |camera, stop| camera.f_stop = Some(stop),
    },
];

/// What a curve of a size that divides is kept above.
pub(crate) const LEAST_SIZE: f32 = 1e-4;

fn mix_if_both(under: Option<f32>, over: Option<f32>, share: f32) -> Option<f32> {
    Some(lerp_wide(under?, over?, share))
}

/// Blur follows the reciprocals of the focus and the f-stop, so those are what change evenly.
fn mix_reciprocals(under: f32, over: f32, share: f32) -> f32 {
    // An easing that overshoots would take a reciprocal through 0.
    1.0 / lerp_wide(under, over, share.clamp(0.0, 1.0)).max(f32::MIN_POSITIVE)
}

impl Camera {
    /// Whether a camera that the game describes is fit to blend with.
    pub(crate) fn is_valid(&self) -> bool {
        Transform::at(self.position).with_rotation(self.rotation).is_valid()
            && all_finite(&self.look_at)
            && CAMERA_SCALARS.iter().filter_map(|scalar| (scalar.get)(self)).all(f32::is_finite)
            && [self.focus, self.f_stop, self.aspect]
                .into_iter()
                .flatten()
                .all(|size| size >= LEAST_SIZE && size.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_reads_what_it_writes_and_no_other_row_does() {
        for written in CAMERA_SCALARS {
            let mut track = CameraTrack::new();
            *(written.keys_mut)(&mut track) = Keys::constant(7.0);
            let mut camera = Camera::default();
            (written.set)(&mut camera, 7.0);
            for read in CAMERA_SCALARS {
                let is_same = read.name == written.name;
                assert_eq!(!(read.keys)(&track).is_empty(), is_same, "{} and {}", written.name, read.name);
                assert_eq!((read.get)(&camera) == Some(7.0), is_same, "{} and {}", written.name, read.name);
            }
        }
    }
}
