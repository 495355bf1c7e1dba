//! How much a layer or a blended child counts, over time.

use core::ops::Range;

use spark_curves::{Curve, Easing, Time};

use crate::draft::BlendMode;

/// A ramp up from `start`, times a ramp down to `end`. It holds from `end` on.
///
/// ```text
///          ___________
///         /           \
///  ______/             \______
///      start           end
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Envelope {
    pub(crate) start: Time,
    /// [`Time::MAX`] if it has none.
    pub(crate) end: Time,
    pub(crate) blend_in: Time,
    pub(crate) blend_out: Time,
    pub(crate) easing: Easing,
}

#[derive(Debug)]
pub(crate) struct CompiledLayer {
    pub(crate) envelope: Envelope,
    pub(crate) weight: Option<Curve<f32>>,
    pub(crate) mode: BlendMode,
}

impl Envelope {
    pub(crate) fn weight_at(&self, time: Time) -> f32 {
        let time = time.min(self.end);
        self.ramp(time - self.start, self.blend_in) * self.ramp(self.end - time, self.blend_out)
    }

    fn ramp(&self, distance: Time, length: Time) -> f32 {
        let distance = distance.max(Time::ZERO);
        if distance >= length { 1.0 } else { self.easing.apply_between(distance, length).clamp(0.0, 1.0) }
    }

    /// Whether both ramps are at 1. Like [`is_faded_at`](Self::is_faded_at), it changes only on the
    /// [`edges`](Self::edges).
    pub(crate) fn is_full_at(&self, time: Time) -> bool {
        let is_falling = self.blend_out > Time::ZERO && time >= self.end - self.blend_out;
        time.min(self.end) >= self.start + self.blend_in && !is_falling
    }

    /// Whether it is yet to blend in, or has blended out.
    pub(crate) fn is_faded_at(&self, time: Time) -> bool {
        (time < self.start && self.blend_in > Time::ZERO) || (time >= self.end && self.blend_out > Time::ZERO)
    }

    /// The ramp that `time` lies in, or both if they overlap.
    pub(crate) fn ramp_around(&self, time: Time) -> Range<Time> {
        let [start, risen, falling, end] = self.edges();
        if risen > falling {
            start..end
        } else if time < risen {
            start..risen
        } else {
            falling..end
        }
    }

    pub(crate) fn edges(&self) -> [Time; 4] {
        [self.start, self.start + self.blend_in, self.end - self.blend_out, self.end]
    }
}

impl CompiledLayer {
    pub(crate) fn weight_at(&self, time: Time) -> f32 {
        let keyed = self.weight.as_ref().map_or(1.0, |curve| curve.sample(time.min(self.envelope.end)));
        keyed.clamp(0.0, 1.0) * self.envelope.weight_at(time)
    }

    /// Whether nothing of what lies under it shows.
    pub(crate) fn is_opaque_at(&self, time: Time) -> bool {
        self.mode == BlendMode::Override && self.weight.is_none() && self.envelope.is_full_at(time)
    }
}
