//! From keys to segments.

use super::buckets::Buckets;
use super::program::{Cut, End, Track, wide};
use super::segment::{Detail, Form, Segment};
use super::slopes::Knots;
use crate::animatable::{Animatable, sealed::Array};
use crate::bezier::{GentleWarp, UnitCubic};
use crate::quaternion::{arc, narrow};
use crate::time::Time;
use crate::{key::Handle, keys::Keys, modes::Extend, modes::Interp};
use alloc::{boxed::Box, vec::Vec};

/// Terms up to this size leave room for the furthest that an easing can carry a line.
const TAME: f64 = 1e30;

impl<C: Array> Track<C> {
    /// Compiles keys that are sorted and have no problems.
    pub(crate) fn new<T: Animatable<Components = C>>(keys: &Keys<T>) -> Self {
        const { assert!(!T::IS_ROTATION || C::LEN == 4, "a rotation has four components") };
        let knots = Knots::new(keys);
        let last = knots.keys.len() - 1;
        let (mut segments, mut cuts) = (Vec::with_capacity(last), Vec::new());
        // The key whose value the curve is about to reach, if it is any key's.
        let mut arrival = Some(0);
        let mut last_jumps = false;
        for (index, key) in knots.keys.iter().enumerate() {
            if knots.keys.get(index + 1).is_some_and(|next| next.time == key.time) {
                continue;
            }
            let time = key.time.ticks();
            last_jumps = !arrival.is_some_and(|arrival| knots.same(arrival, index));
            if last_jumps {
                cuts.push(Cut { first: time, last: time, segment: None });
            }
            if index == last {
                break;
            }
            let segment = knots.segment(index);
            let final_tick = segment.length - 1;
            if !segment.constant && final_tick > 0 && key.easing.jumps_between(0, final_tick, segment.length) {
                cuts.push(Cut { first: time + 1, last: time + final_tick, segment: Some(segments.len()) });
            }
            arrival = match key.easing.arrival() {
                _ if segment.constant => Some(index),
                0.0 => Some(index),
                1.0 => Some(index + 1),
                _ => None,
            };
            segments.push(segment);
        }
        let end = |key: usize, extend: Extend, at_end: bool| {
            let extend = match extend {
                Extend::Repeat | Extend::PingPong | Extend::Offset if segments.is_empty() => Extend::Hold,
                Extend::Offset if C::LEN == 0 => Extend::Repeat,
                other => other,
            };
            let slope = if extend == Extend::Linear { knots.outward(at_end) } else { C::from_fn(|_| 0.0) };
            End { time: knots.keys[key].time.ticks(), value: knots.values[key], extend, key, slope }
        };
        let opening = segments.first().map_or(last, |segment| segment.key);
        Self {
            buckets: Buckets::new(&segments),
            first: end(0, keys.before, false),
            last: end(last, keys.after, true),
            count: keys.count,
            is_rotation: T::IS_ROTATION,
            repeat_jumps: !arrival.is_some_and(|arrival| knots.same(arrival, opening)),
            offset_jumps: last_jumps,
            segments,
            cuts,
        }
    }
}

impl<T: Animatable> Knots<'_, T> {
    /// The segment from a key to the next, which is later.
    fn segment(&self, index: usize) -> Segment<T::Components> {
        let (key, next) = (&self.keys[index], &self.keys[index + 1]);
        let (from, length) = (self.values[index], (next.time - key.time).ticks());
        let filled = |value: f32| T::Components::from_fn(|_| value);
        let mut segment = Segment {
            start: key.time.ticks(),
            length,
            reciprocal: (1.0 / length as f64) as f32,
            form: Form::Line,
            constant: false,
            terms: [from, filled(0.0), filled(0.0), filled(0.0)],
            bounds: [filled(f32::MIN), filled(f32::MAX)],
            detail: None,
            key: index,
        };
        let mut detail = Detail { easing: key.easing.clone(), warp: None, gentle_warp: None, scale: None };
        // glTF's cubic spline takes its keys' signs as they are.
        let sign = if key.interp == Interp::Hermite { 1.0 } else { self.sign(index, index + 1) };
        let to = T::Components::from_fn(|i| self.values[index + 1].at(i) * sign + 0.0);
        let rise = |i: usize| f64::from(to.at(i)) - f64::from(from.at(i));
        // From the slopes at both ends, per whole segment.
        let cubic = |i: usize, out: f64, into: f64| [out, 3.0 * rise(i) - 2.0 * out - into, out + into - 2.0 * rise(i)];
        let seconds = self.seconds(index);
        if key.interp != Interp::Linear {
            segment.form = if T::IS_ROTATION { Form::Turn } else { Form::Cubic };
        }
        match key.interp {
            Interp::Step => {}
            Interp::Linear if T::IS_ROTATION => {
                let (toward, angle) = arc(wide(&from), wide(&to));
                segment.form = Form::Arc;
                segment.terms[1] = T::Components::from_quaternion(narrow(toward));
                segment.terms[2] = T::Components::from_quaternion([angle as f32, 0.0, 0.0, 0.0]);
            }
            Interp::Linear => detail.scale = segment.set_terms(|i| [rise(i), 0.0, 0.0]),
            Interp::Smooth | Interp::CatmullRom => {
                let (out, into) = (self.automatic(index, key.interp), self.automatic(index + 1, key.interp));
                detail.scale = segment.set_terms(|i| cubic(i, out(i) * seconds, into(i) * seconds * f64::from(sign)));
                if key.interp == Interp::Smooth {
                    segment.bounds =
                        [f32::min, f32::max].map(|pick| T::Components::from_fn(|i| pick(from.at(i), to.at(i))));
                }
            }
            Interp::Hermite => {
                let [out, into] =
                    [key.out_tangent(), next.in_tangent()].map(|given| given.map_or(filled(0.0), T::components));
                detail.scale =
                    segment.set_terms(|i| cubic(i, f64::from(out.at(i)) * seconds, f64::from(into.at(i)) * seconds));
            }
            Interp::Bezier if T::Components::LEN == 0 => {}
            Interp::Bezier => {
                let (out_run, out_rise) = reach(key.out_handle(), key.time, from.at(0), length);
                let (in_run, in_rise) = reach(next.in_handle(), next.time, to.at(0), -length);
                detail.scale = segment.set_terms(|i| cubic(i, 3.0 * out_rise, -3.0 * in_rise));
                detail.warp = Some(UnitCubic::new(out_run, 1.0 - in_run));
                if detail.scale.is_none() && detail.easing.is_linear() {
                    detail.gentle_warp = GentleWarp::new(out_run, in_run);
                }
            }
        }
        segment.constant = segment.terms[1..].iter().all(|term| *term == filled(0.0));
        if segment.constant {
            segment.form = Form::Line;
        } else if !detail.easing.is_linear() || detail.warp.is_some() || detail.scale.is_some() {
            segment.detail = Some(Box::new(detail));
        }
        segment
    }
}

/// How far a handle reaches into a segment of signed length `length`: as a fraction of that, and in value.
fn reach(handle: Option<Handle>, time: Time, value: f32, length: i64) -> (f64, f64) {
    let Some(handle) = handle else { return (1.0 / 3.0, 0.0) };
    let run = (handle.time - time).ticks() as f64 / length as f64;
    let rise = f64::from(handle.value) - f64::from(value);
    if run > 1.0 { (1.0, rise / run) } else { (if run > 0.0 { run } else { 0.0 }, rise) }
}

impl<C: Array> Segment<C> {
    /// Stores each component's linear, square and cubic terms, and returns the factor that was taken out, if any.
    fn set_terms(&mut self, terms: impl Fn(usize) -> [f64; 3]) -> Option<f64> {
        let sizes = (0..C::LEN).flat_map(|i| terms(i).into_iter().chain([self.terms[0].at(i).into()]));
        let largest = sizes.map(f64::abs).fold(0.0, f64::max);
        // A power of two, which costs no precision.
        let scale = (largest > TAME).then(|| libm::ldexp(1.0, libm::ilogb(largest / TAME) + 1));
        for power in 0..3 {
            self.terms[power + 1] =
                C::from_fn(|i| scale.map_or(terms(i)[power], |scale| terms(i)[power] / scale) as f32);
        }
        scale
    }
}
