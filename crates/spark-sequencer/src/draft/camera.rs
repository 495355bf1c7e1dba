use alloc::string::String;

use spark_curves::{Easing, Interp, IntoTime, Key, Keys, Ratio, Time};

use super::visit::visit_fields;
use super::{Framing, IntoKeys, LookAt, Path, VectorKeys};

/// A camera. Every part is optional: by default it stands at the origin, looks down -Z and sees 60 degrees.
///
/// Its orientation comes from `look_at`, else from `quaternion`, else from a path that orients.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CameraTrack {
    /// In the space of the role that it is attached to, else the sequence's.
    pub position: VectorKeys,
    /// Instead of `position`.
    pub path: Option<Path>,
    /// What it looks at.
    pub look_at: Option<LookAt>,
    /// Its orientation, in the same space as `position`.
    pub quaternion: Keys<[f32; 4]>,
    /// The vertical field of view, in degrees.
    pub fov: Keys<f32>,
    /// Degrees about its own Z axis: positive tips its top to its left.
    pub roll: Keys<f32>,
    /// The height of the view in world units. Having keys makes the camera orthographic.
    pub ortho_height: Keys<f32>,
    /// The distance of the near plane.
    pub near: Keys<f32>,
    /// The distance of the far plane.
    pub far: Keys<f32>,
    /// The role that carries it.
    pub attach: Option<String>,
    /// Noise added to its orientation.
    pub shake: Option<Shake>,
    /// Where the look-at point stands in the picture, from -1 to 1, right and up. It needs `look_at` and a perspective.
    pub screen: Keys<[f32; 2]>,
    /// A group that it moves to keep in the picture.
    pub frame: Option<Framing>,
    /// Instead of `fov`: the lens, in millimetres.
    pub focal_length: Keys<f32>,
    /// The width of the sensor behind that lens, in millimetres. By default 36.
    pub sensor_width: Option<f32>,
    /// The distance along the view that is sharp.
    pub focus: Keys<f32>,
    /// Instead of `focus`: a role that is kept sharp.
    pub focus_role: Option<String>,
    /// The aperture. The lower it is, the more is blurred.
    pub f_stop: Keys<f32>,
    /// The picture's width over its height, if not the sequence's.
    pub aspect: Option<Ratio>,
    /// The radius of a sphere that is [swept](crate::CameraSink::sweep) from the look-at point, to keep out of walls.
    pub avoid: Option<f32>,
}

visit_fields!(CameraTrack {
    position: nested,
    path: nested,
    look_at: nested,
    quaternion: curve,
    fov: curve,
    roll: curve,
    ortho_height: curve,
    near: curve,
    far: curve,
    attach: optional_role,
    shake: nested,
    screen: curve,
    frame: nested,
    focal_length: curve,
    sensor_width: plain,
    focus: curve,
    focus_role: optional_role,
    f_stop: curve,
    aspect: plain,
    avoid: plain,
});

/// Seeded noise on a camera's pitch, yaw and roll. It depends on the time alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shake {
    /// The greatest angle, in degrees.
    pub amplitude: Keys<f32>,
    /// In hertz.
    pub frequency: f32,
    /// Picks the noise.
    pub seed: u64,
}

visit_fields!(Shake { amplitude: curve, frequency: plain, seed: plain });

/// Several of a camera's values at one time. A value left out is not keyed there.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct CameraKey {
    time: Time,
    position: Option<[f32; 3]>,
    look_at: Option<[f32; 3]>,
    fov: Option<f32>,
    roll: Option<f32>,
    interp: Interp,
    easing: Easing,
}

impl CameraTrack {
    /// A camera with no keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a key to each value that `key` names. A look-at point replaces a look-at role.
    #[must_use]
    pub fn key(mut self, key: CameraKey) -> Self {
        if let Some(position) = key.position {
            self.position.push(key.holding(position));
        }
        match (key.look_at, &mut self.look_at) {
            (Some(point), Some(LookAt::Point(keys))) => keys.push(key.holding(point)),
            (Some(point), other) => *other = Some(Keys::new().with(key.holding(point)).into()),
            (None, _) => {}
        }
        self.fov.keys.extend(key.fov.map(|fov| key.holding(fov)));
        self.roll.keys.extend(key.roll.map(|roll| key.holding(roll)));
        self
    }

    /// Keeps it at one position.
    #[must_use]
    pub fn at(self, position: impl Into<[f32; 3]>) -> Self {
        self.position(Keys::constant(position.into()))
    }

    /// Sets the keys of its position.
    #[must_use]
    pub fn position(self, keys: impl Into<VectorKeys>) -> Self {
        Self { position: keys.into(), ..self }
    }

    /// Moves it along a path.
    #[must_use]
    pub fn path(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// Makes it look at a role, by name, or at a point.
    #[must_use]
    pub fn look_at(self, target: impl Into<LookAt>) -> Self {
        Self { look_at: Some(target.into()), ..self }
    }

    /// Sets the keys of its orientation.
    #[must_use]
    pub fn quaternion(self, keys: impl IntoKeys<[f32; 4]>) -> Self {
        Self { quaternion: keys.into_keys(), ..self }
    }

    /// Sets the keys of its vertical field of view, in degrees.
    #[must_use]
    pub fn fov(self, keys: impl IntoKeys<f32>) -> Self {
        Self { fov: keys.into_keys(), ..self }
    }

    /// Sets the keys of its roll, in degrees.
    #[must_use]
    pub fn roll(self, keys: impl IntoKeys<f32>) -> Self {
        Self { roll: keys.into_keys(), ..self }
    }

    /// Makes it orthographic, with these keys for the height of the view.
    #[must_use]
    pub fn ortho_height(self, keys: impl IntoKeys<f32>) -> Self {
        Self { ortho_height: keys.into_keys(), ..self }
    }

    /// Fixes the distances of the near and far planes.
    #[must_use]
    pub fn planes(self, near: f32, far: f32) -> Self {
        Self { near: Keys::constant(near), far: Keys::constant(far), ..self }
    }

    /// Puts it on a role, in whose space it then moves.
    #[must_use]
    pub fn attach(self, role: impl Into<String>) -> Self {
        Self { attach: Some(role.into()), ..self }
    }

    /// Sets the keys of where the look-at point stands in the picture.
    #[must_use]
    pub fn screen(self, keys: impl IntoKeys<[f32; 2]>) -> Self {
        Self { screen: keys.into_keys(), ..self }
    }

    /// Makes it move to keep a group in the picture.
    #[must_use]
    pub fn frame(self, framing: Framing) -> Self {
        Self { frame: Some(framing), ..self }
    }

    /// Sets the keys of its focal length, in millimetres.
    #[must_use]
    pub fn focal_length(self, keys: impl IntoKeys<f32>) -> Self {
        Self { focal_length: keys.into_keys(), ..self }
    }

    /// Sets the width of its sensor, in millimetres.
    #[must_use]
    pub fn sensor_width(self, width: f32) -> Self {
        Self { sensor_width: Some(width), ..self }
    }

    /// Sets the keys of the distance that is sharp.
    #[must_use]
    pub fn focus(self, keys: impl IntoKeys<f32>) -> Self {
        Self { focus: keys.into_keys(), ..self }
    }

    /// Keeps a role sharp.
    #[must_use]
    pub fn focus_on(self, role: impl Into<String>) -> Self {
        Self { focus_role: Some(role.into()), ..self }
    }

    /// Sets the keys of its aperture.
    #[must_use]
    pub fn f_stop(self, keys: impl IntoKeys<f32>) -> Self {
        Self { f_stop: keys.into_keys(), ..self }
    }

    /// Sets its picture's width over its height: a [`Ratio`] or a number. `build` refuses one that is not above 0.
    #[must_use]
    pub fn aspect(self, aspect: impl TryInto<Ratio>) -> Self {
        Self { aspect: Some(aspect.try_into().unwrap_or(Ratio::ZERO)), ..self }
    }

    /// Keeps it out of walls, by this radius.
    #[must_use]
    pub fn avoid(self, radius: f32) -> Self {
        Self { avoid: Some(radius), ..self }
    }

    /// Shakes it.
    #[must_use]
    pub fn shake(self, shake: Shake) -> Self {
        Self { shake: Some(shake), ..self }
    }
}

impl Shake {
    /// A shake of up to `amplitude` degrees at 10 hertz, with seed 0.
    pub fn new(amplitude: impl IntoKeys<f32>) -> Self {
        Self { amplitude: amplitude.into_keys(), frequency: 10.0, seed: 0 }
    }

    /// Sets the frequency, in hertz.
    #[must_use]
    pub fn frequency(self, frequency: f32) -> Self {
        Self { frequency, ..self }
    }

    /// Picks another noise.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl CameraKey {
    /// A Catmull-Rom key with no values yet.
    pub fn new(time: impl IntoTime) -> Self {
        let (interp, easing) = (Interp::CatmullRom, Easing::LINEAR);
        Self { time: super::time(time), position: None, look_at: None, fov: None, roll: None, interp, easing }
    }

    /// Keys the position.
    pub fn position(self, position: impl Into<[f32; 3]>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    /// Keys the point looked at.
    pub fn look_at(self, point: impl Into<[f32; 3]>) -> Self {
        Self { look_at: Some(point.into()), ..self }
    }

    /// Keys the vertical field of view, in degrees.
    pub fn fov(self, degrees: f32) -> Self {
        Self { fov: Some(degrees), ..self }
    }

    /// Keys the roll, in degrees.
    pub fn roll(self, degrees: f32) -> Self {
        Self { roll: Some(degrees), ..self }
    }

    /// Shapes the segments that start here.
    pub fn interp(self, interp: Interp) -> Self {
        Self { interp, ..self }
    }

    /// Eases the segments that start here.
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    fn holding<T>(&self, value: T) -> Key<T> {
        Key::new(self.time, value).interp(self.interp).easing(self.easing.clone())
    }
}
