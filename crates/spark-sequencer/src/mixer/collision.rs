//! Keeps the camera out of walls. It is pulled towards its look-at point at once, and eases back out.

use spark_curves::Time;

use crate::camera::Camera;
use crate::pose::{Avoid, narrow, ramp, widen};
use crate::sink::CameraSink;

const EASE_OUT: Time = Time::from_millis(500);

/// The last time that something pulled the camera in. It is live.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pull {
    /// How much of the way from the look-at point was clear.
    pub(crate) fraction: f32,
    pub(crate) elapsed: Time,
}

impl Pull {
    /// How much of the way the camera has got back. It starts briskly, so that it keeps up with a wall that recedes.
    fn reach(self) -> f32 {
        let left = 1.0 - ramp(self.elapsed, EASE_OUT);
        1.0 - (1.0 - self.fraction) * left * left
    }
}

/// Moves `camera`, and gives the pull for the next update. `last` is this one's, and `step` the time since.
pub(super) fn keep_out(
    camera: &mut Camera,
    avoid: Avoid,
    last: Option<Pull>,
    step: Time,
    sink: Option<&mut dyn CameraSink>,
) -> Option<Pull> {
    let eased = last.map(|pull| Pull { elapsed: pull.elapsed + step, ..pull }).filter(|pull| pull.elapsed < EASE_OUT);
    let hit = sink.and_then(|sink| sink.sweep(camera.look_at, camera.position, avoid.radius));
    let pull = match hit.filter(|fraction| *fraction < eased.map_or(1.0, Pull::reach)) {
        Some(fraction) => Pull { fraction: fraction.max(0.0), elapsed: Time::ZERO },
        None => eased?,
    };
    let inwards = widen(camera.look_at) - widen(camera.position);
    camera.position = narrow(widen(camera.position) + inwards * f64::from((1.0 - pull.reach()) * avoid.share));
    Some(pull)
}
