use alloc::string::String;

use glam::DVec3;
use spark_curves::{Easing, Interp, IntoTime, Key, Keys, Time};

use crate::camera::Projection;
use crate::draft::{CameraTrack, Draft, LookAt, Shake, ShakeTrack, time};
use crate::pose::widen;

/// Follows a motion with `pieces` Hermite segments. `motion` gives the position at a progress from 0 to 1, and its
/// derivative by that progress.
fn trace(duration: Time, pieces: u16, motion: impl Fn(f64) -> (DVec3, DVec3)) -> Keys<[f32; 3]> {
    let per_second = if duration > Time::ZERO { 1.0 / duration.as_secs_f64() } else { 0.0 };
    let pieces = if duration > Time::ZERO { pieces.max(1) } else { 1 };
    let keys = (0..=pieces).map(|piece| {
        let (position, slope) = motion(f64::from(piece) / f64::from(pieces));
        let ticks = i128::from(duration.ticks()) * i128::from(piece) / i128::from(pieces);
        let velocity = (slope * per_second).as_vec3().to_array();
        let key = Key::new(Time::from_ticks(ticks as i64), position.as_vec3().to_array());
        key.interp(Interp::Hermite).tangents(velocity, velocity)
    });
    keys.collect()
}

/// Circles the camera round the upright axis through `center`, at a steady rate, looking at `center`.
///
/// It starts at `from` and goes `degrees` anticlockwise as seen from above. For up to 2,700 turns it strays from the
/// circle by less than 0.002% of the radius.
pub fn orbit(from: impl Into<[f32; 3]>, center: impl Into<[f32; 3]>, degrees: f32, duration: impl IntoTime) -> Draft {
    let center = center.into();
    let (arm, sweep) = (widen(from.into()) - widen(center), f64::from(degrees).to_radians());
    let keys = trace(time(duration), libm::ceilf(degrees.abs() / 15.0) as u16, |progress| {
        let (sin, cos) = libm::sincos(sweep * progress);
        let (x, z) = (arm.x * cos + arm.z * sin, arm.z * cos - arm.x * sin);
        (widen(center) + DVec3::new(x, arm.y, z), DVec3::new(z, 0.0, -x) * sweep)
    });
    Draft::new("orbit").track("Orbit", CameraTrack::new().position(keys).look_at(LookAt::point(center)))
}

/// Zooms steadily from `from_fov` to `to_fov` degrees, and moves the camera along its line of sight so that `subject`
/// keeps its size. It starts at `from`. Between 5 and 150 degrees, the size holds to 0.3%.
pub fn dolly_zoom(
    from: impl Into<[f32; 3]>,
    subject: impl Into<[f32; 3]>,
    from_fov: f32,
    to_fov: f32,
    duration: impl IntoTime,
) -> Draft {
    let (subject, duration) = (subject.into(), time(duration));
    let [first, last] = [from_fov, to_fov].map(|fov| f64::from(fov).to_radians() / 2.0);
    let reach = (widen(from.into()) - widen(subject)) * libm::tan(first);
    let keys = trace(duration, 64, |progress| {
        let (sin, cos) = libm::sincos(first + (last - first) * progress);
        (widen(subject) + reach * (cos / sin), reach * ((first - last) / (sin * sin)))
    });
    let camera = CameraTrack::new().position(keys).look_at(LookAt::point(subject));
    Draft::new("dolly_zoom").track("Dolly zoom", camera.fov([(Time::ZERO, from_fov), (duration, to_fov)]))
}

/// Shakes the view during play, by up to `degrees` at first and dying away over `duration`. It is not a cutscene.
///
/// The camera rides on `role`, which should be the game's own camera, with that camera's `projection`. [`impact`] needs
/// neither, and also shakes a cutscene's camera.
pub fn shake(role: impl Into<String>, projection: Projection, degrees: f32, duration: impl IntoTime) -> Draft {
    let camera = CameraTrack::new().attach(role).shake(Shake::new(decay(degrees, time(duration))).frequency(18.0));
    let camera = match projection {
        Projection::Perspective { fov } => camera.fov(Keys::constant(fov)),
        Projection::Orthographic { height } => camera.ortho_height(Keys::constant(height)),
    };
    Draft::new("shake").cutscene(false).track("Shake", camera)
}

/// Shakes whichever camera is live, a cutscene's or the game's, by up to `degrees` at first and dying away over
/// `duration`. It is not a cutscene, and several add up.
pub fn impact(degrees: f32, duration: impl IntoTime) -> Draft {
    let shake = ShakeTrack::new().rotation(decay(degrees, time(duration))).frequency(14.0);
    Draft::new("impact").cutscene(false).track("Impact", shake)
}

fn decay(degrees: f32, duration: Time) -> [Key<f32>; 2] {
    [Key::new(Time::ZERO, degrees).easing(Easing::OUT_QUAD), Key::new(duration, 0.0)]
}
