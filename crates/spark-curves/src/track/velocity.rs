//! The rate of change of a compiled curve.

use super::program::{Track, wide};
use super::segment::{Form, Segment, saturate};
use crate::animatable::sealed::Array;
use crate::quaternion::{across, along_arc, dot, without_half_turns};
use crate::time::Time;
use core::f64::consts::FRAC_PI_2;

impl<C: Array> Track<C> {
    /// The derivative per second just after `time`.
    pub(crate) fn velocity(&self, time: i64) -> C {
        let place = self.place(time);
        // Running backwards, what comes next is the tick before.
        let local = place.time - i64::from(place.direction < 0);
        let slope = match self.buckets.find(&self.segments, local) {
            Some(index) => self.segments[index].velocity(local),
            None if self.is_rotation => {
                let end = self.side(local);
                let (toward, rate) = across(wide(&end.value), wide(&end.slope));
                let ahead =
                    along_arc(toward, wide(&end.value).map(|part| -part), rate * Self::seconds_past(end, local));
                C::from_quaternion(ahead.map(|part| saturate(part * rate)))
            }
            None => self.side(local).slope,
        };
        let slope = C::from_fn(|i| slope.at(i) * f32::from(place.direction) + 0.0);
        match self.offset(place.lap) {
            Some(from) if self.is_rotation => self.shifted(&slope, from, place.lap),
            _ => slope,
        }
    }
}

impl<C: Array> Segment<C> {
    fn velocity(&self, time: i64) -> C {
        let elapsed = time - self.start;
        let mut s = elapsed as f64 / self.length as f64;
        let mut rate = Time::TICKS_PER_SECOND as f64 / self.length as f64;
        let mut scale = 1.0;
        if let Some(detail) = &self.detail {
            if !detail.easing.is_linear() {
                rate *= detail.easing.slope(s);
                s = self.eased(&detail.easing, elapsed).into();
            }
            if let Some(warp) = detail.warp.filter(|_| (0.0..=1.0).contains(&s)) {
                // A handle without length stops both coordinates at its key; their ratio just beside it is the slope.
                s = warp.solve(s).clamp(1e-7, 1.0 - 1e-7);
                rate /= warp.slope(s).max(1e-15);
            }
            scale = detail.scale.unwrap_or(1.0);
        }
        if self.form == Form::Arc {
            let angle = f64::from(without_half_turns(self.angle() * s as f32));
            let ahead = along_arc(wide(&self.terms[0]), wide(&self.terms[1]), angle + FRAC_PI_2);
            return C::from_quaternion(ahead.map(|part| saturate(part * f64::from(self.angle()) * rate)));
        }
        let at = |i: usize| {
            let [a, b, c, d] = self.terms.each_ref().map(|term| f64::from(term.at(i)));
            (a + scale * s * (b + s * (c + s * d)), scale * rate * (b + s * (2.0 * c + s * 3.0 * d)))
        };
        if self.form == Form::Turn {
            let [value, slope] = [core::array::from_fn(|i| at(i).0), core::array::from_fn(|i| at(i).1)];
            let length = libm::sqrt(dot(value, value));
            let (toward, speed) = if length > 1e-100 { across(value, slope) } else { return C::from_fn(|_| 0.0) };
            return C::from_quaternion(toward.map(|part| saturate(part * speed / length)));
        }
        C::from_fn(|i| {
            let (value, slope) = at(i);
            let clamped =
                !(0.0..=1.0).contains(&s) && !(self.bounds[0].at(i)..=self.bounds[1].at(i)).contains(&(value as f32));
            if clamped { 0.0 } else { saturate(slope) }
        })
    }
}
