//! The slopes that keys have, given or worked out from their neighbours.

use super::program::wide;
use super::segment::saturate;
use crate::animatable::{Animatable, sealed::Array};
use crate::quaternion::{arc, dot, normalized};
use crate::time::Time;
use crate::{key::Key, keys::Keys, modes::Extend, modes::Interp};
use alloc::vec::Vec;

/// Keys that are sorted and have no problems, with their components.
pub(super) struct Knots<'a, T: Animatable> {
    pub(super) keys: &'a [Key<T>],
    /// Rotations have unit length, and nothing is a negative zero.
    pub(super) values: Vec<T::Components>,
    /// Whether the ends are one key, whose neighbours lie on both sides of the seam.
    wraps: bool,
}

/// A key next to another, seen from that other.
#[derive(Clone, Copy)]
struct Neighbour<C> {
    value: C,
    seconds: f64,
}

impl<'a, T: Animatable> Knots<'a, T> {
    pub(super) fn new(keys: &'a Keys<T>) -> Self {
        let values = keys.keys.iter().map(|key| {
            let given = key.value.components();
            let unit = if T::IS_ROTATION { normalized(given.quaternion()) } else { None };
            let value = unit.map_or(given, T::Components::from_quaternion);
            T::Components::from_fn(|i| value.at(i) + 0.0)
        });
        let mut knots = Self { keys: &keys.keys, values: values.collect(), wraps: false };
        let repeats = |extend| matches!(extend, Extend::Repeat | Extend::Offset);
        let endless = repeats(keys.before) || (repeats(keys.after) && keys.count == 0);
        knots.wraps = endless && knots.same(0, knots.keys.len() - 1);
        knots
    }

    /// Whether two keys have the same value, or are the same rotation.
    pub(super) fn same(&self, a: usize, b: usize) -> bool {
        if T::IS_ROTATION { self.values[a] == self.seen_from(a, b) } else { self.keys[a].value == self.keys[b].value }
    }

    /// -1 if a rotation must change sign to lie on the same side as the one at `from`, otherwise 1.
    pub(super) fn sign(&self, from: usize, key: usize) -> f32 {
        if T::IS_ROTATION && dot(wide(&self.values[from]), wide(&self.values[key])) < 0.0 { -1.0 } else { 1.0 }
    }

    fn seen_from(&self, from: usize, key: usize) -> T::Components {
        let sign = self.sign(from, key);
        T::Components::from_fn(|i| self.values[key].at(i) * sign)
    }

    /// The length of the segment that starts at `key`.
    pub(super) fn seconds(&self, key: usize) -> f64 {
        (self.keys[key + 1].time - self.keys[key].time).as_secs_f64()
    }

    /// The keys before and after, unless there is an end or a cut in between.
    fn neighbours(&self, key: usize) -> [Option<Neighbour<T::Components>>; 2] {
        let last = self.keys.len() - 1;
        let before = if key == 0 && self.wraps { last } else { key }.checked_sub(1);
        let after = Some(if key == last && self.wraps { 0 } else { key }).filter(|&segment| segment < last);
        [(before, 0), (after, 1)].map(|(segment, end)| {
            let segment = segment.filter(|&at| self.keys[at].interp != Interp::Step && self.seconds(at) > 0.0)?;
            Some(Neighbour { value: self.seen_from(key, segment + end), seconds: self.seconds(segment) })
        })
    }

    /// The slope per second of each component at a key, for `Smooth` or `CatmullRom`.
    pub(super) fn automatic(&self, key: usize, interp: Interp) -> impl Fn(usize) -> f64 + use<T> {
        let here = Neighbour { value: self.values[key], seconds: 0.0 };
        let [before, after] = self.neighbours(key).map(|neighbour| neighbour.unwrap_or(here));
        move |i| {
            let [previous, value, next] = [before, here, after].map(|key| f64::from(key.value.at(i)));
            let (left, right) = (before.seconds, after.seconds);
            if interp == Interp::CatmullRom {
                if next == previous { 0.0 } else { (next - previous) / (left + right) }
            } else if (value - previous) * (next - value) > 0.0 {
                // Fritsch and Butland's weighted harmonic mean of the two secants.
                let weighted =
                    (2.0 * right + left) * left / (value - previous) + (right + 2.0 * left) * right / (next - value);
                3.0 * (left + right) / weighted
            } else {
                0.0
            }
        }
    }

    /// The slope per second with which a linear extension leaves the last key, or else the first: Blender's rule.
    pub(super) fn outward(&self, at_end: bool) -> T::Components {
        let index = if at_end { self.keys.len() - 1 } else { 0 };
        let (key, value) = (&self.keys[index], &self.values[index]);
        let flat = T::Components::from_fn(|_| 0.0);
        let line_to = |time: Time, other: &T::Components| {
            let seconds = (time - key.time).as_secs_f64();
            if seconds == 0.0 {
                flat
            } else if T::IS_ROTATION {
                let (toward, angle) = arc(wide(value), wide(other));
                T::Components::from_quaternion(toward.map(|part| saturate(part * angle / seconds)))
            } else {
                T::Components::from_fn(|i| saturate((f64::from(other.at(i)) - f64::from(value.at(i))) / seconds))
            }
        };
        match key.interp {
            Interp::Step | Interp::Smooth => flat,
            Interp::Linear => {
                let inner = if at_end { index.saturating_sub(1) } else { 1.min(self.keys.len() - 1) };
                line_to(self.keys[inner].time, &self.values[inner])
            }
            Interp::CatmullRom => {
                let slope = self.automatic(index, Interp::CatmullRom);
                T::Components::from_fn(|i| saturate(slope(i)))
            }
            Interp::Hermite => if at_end { key.out_tangent() } else { key.in_tangent() }.map_or(flat, T::components),
            Interp::Bezier => if at_end { key.out_handle() } else { key.in_handle() }
                .filter(|handle| (handle.time > key.time) == at_end)
                .map_or(flat, |handle| line_to(handle.time, &T::Components::from_fn(|_| handle.value))),
        }
    }
}
