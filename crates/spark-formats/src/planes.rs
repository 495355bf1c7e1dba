//! The warning about a camera whose near plane is beyond its far one. Most formats can say that, so it is looked for
//! in the finished draft.

use spark_curves::Curve;
use spark_sequencer::PathStep::Field;
use spark_sequencer::{CameraTrack, Time, TrackKind};

use crate::family::Family;
use crate::places::Place;
use crate::report::Report;
use crate::text::quote;

/// Once for each camera, in children too.
pub(crate) fn warn_of_crossed_planes(family: &Family<'_>, report: &Report) {
    for (track, place) in family.tracks() {
        if let TrackKind::Camera(camera) = &track.kind {
            warn(&track.name, camera, place, report);
        }
    }
}

fn warn(name: &str, camera: &CameraTrack, place: &Place, report: &Report) {
    let Some(Crossing { time, near, far }) = first_crossing(camera) else { return };
    let whose = if name.is_empty() { "the camera".into() } else { format!("the camera {}", quote(name)) };
    let is_animated = camera.near.keys.len() > 1 || camera.far.keys.len() > 1;
    let when = if is_animated { format!(" at {time}") } else { String::new() };
    let message =
        format!("the near plane, {near}, is at or beyond the far plane, {far}, so {whose} sees nothing{when}");
    place.warn(report, &[Field("near")], &message, "make near less than far");
}

struct Crossing {
    time: Time,
    near: f32,
    far: f32,
}

/// Looks at each key of either plane, and then at the tick before each, which differs at a step or a cut.
fn first_crossing(camera: &CameraTrack) -> Option<Crossing> {
    if camera.near.is_empty() || camera.far.is_empty() {
        return None;
    }
    // Building reports keys that make no curve, and a far plane that is not ahead.
    let near = Curve::new(camera.near.clone()).ok()?;
    let far = Curve::new(camera.far.clone()).ok()?;
    let crossing_at = |time| {
        let planes = Crossing { time, near: near.sample(time), far: far.sample(time) };
        (planes.far > 0.0 && planes.near >= planes.far).then_some(planes)
    };
    let times = near.keys().iter().chain(far.keys()).map(|key| key.time);
    let ticks_before = times.clone().filter(|time| *time > Time::ZERO).map(|time| time - Time::from_ticks(1));
    let at_a_key = times.filter_map(crossing_at).min_by_key(|crossing| crossing.time);
    at_a_key.or_else(|| ticks_before.filter_map(crossing_at).min_by_key(|crossing| crossing.time))
}
