//! Finds the tick on which something changes, by bisection.

use spark_curves::{Curve, Time};

/// Narrows `(from, to]` to one tick. `is_in_first_half` is given the start, middle and end of what is left.
pub(crate) fn halve(mut from: Time, mut to: Time, mut is_in_first_half: impl FnMut(Time, Time, Time) -> bool) -> Time {
    while to - from > Time::from_ticks(1) {
        let middle = Time::from_ticks(from.ticks().midpoint(to.ticks()));
        if is_in_first_half(from, middle, to) {
            to = middle;
        } else {
            from = middle;
        }
    }
    to
}

/// The first tick after `from` on which a curve jumps, or else `to`.
pub(crate) fn first_cut(curve: &Curve<f32>, from: Time, to: Time) -> Time {
    if !curve.cuts_between(from, to) {
        return to;
    }
    halve(from, to, |before, middle, _| curve.cuts_between(before, middle))
}
