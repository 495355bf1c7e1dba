use alloc::string::String;

use glam::DVec3;
use spark_curves::{Easing, Extend, Interp, IntoTime, Key, Keys, Time};

use crate::draft::{Draft, OnEnd, PropertyTrack, Track, TransformTrack, VectorKeys, time};
use crate::pose::widen;
use crate::value::{Transform, Value};

/// The curve repeats and the player does not loop, since a loop's seam is flagged as a jump.
fn ambient(name: &str, track: impl Into<Track>) -> Draft {
    Draft::new(name).cutscene(false).endless().track(name, Track::new(track).on_end(OnEnd::Restore))
}

/// Spreads the keys' values evenly over one period.
fn cycle<T, const N: usize>(values: [T; N], period: Time, shape: impl Fn(usize, Key<T>) -> Key<T>) -> Keys<T> {
    let at = |index| Time::from_ticks((i128::from(period.ticks()) * index as i128 / (N as i128 - 1)) as i64);
    let keys = values.into_iter().enumerate().map(|(index, value)| shape(index, Key::new(at(index), value)));
    Keys::from_iter(keys).after(Extend::Repeat)
}

/// Swings a property smoothly from `low` to `high` and back, once in each `period`.
///
/// It is endless and not a cutscene, and gives the value back when it is stopped.
pub fn pulse<T: Into<Value>>(
    role: impl Into<String>,
    property: impl Into<String>,
    low: T,
    high: T,
    period: impl IntoTime,
) -> Draft {
    let low: Value = low.into();
    let keys = cycle([low.clone(), high.into(), low], time(period), |_, key| key.interp(Interp::Smooth));
    ambient("pulse", PropertyTrack::new(role, property).keys(keys))
}

/// Turns a role at a steady rate, anticlockwise as seen from the tip of `axis`, once in each `period`. It starts
/// unturned, and `axis` must not be zero.
///
/// It is endless and not a cutscene, and gives the rotation back when it is stopped.
pub fn spin(role: impl Into<String>, axis: impl Into<[f32; 3]>, period: impl IntoTime) -> Draft {
    let axis: DVec3 = widen(axis.into());
    // Half of a third of a turn has the sine √3/2 and the cosine 1/2.
    let [x, y, z] = (axis * libm::sqrt(0.75 / axis.length_squared())).as_vec3().to_array();
    let rest = Transform::IDENTITY.rotation;
    let keys = cycle([rest, [x, y, z, 0.5], [x, y, z, -0.5], rest], time(period), |_, key| key);
    ambient("spin", TransformTrack::new(role).quaternion(keys))
}

/// Bounces a role like a ball, from Y = `ground` up by `height` and down again, once in each `period`. X and Z stay the
/// game's.
///
/// It is endless and not a cutscene, and gives the height back when it is stopped.
pub fn bounce(role: impl Into<String>, ground: f32, height: f32, period: impl IntoTime) -> Draft {
    let fall = |index, key: Key<f32>| key.easing(if index == 0 { Easing::OUT_QUAD } else { Easing::IN_QUAD });
    let keys = cycle([ground, ground + height, ground], time(period), fall);
    ambient("bounce", TransformTrack::new(role).position(VectorKeys::y(keys)))
}
