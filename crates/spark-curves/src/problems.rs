//! What stops keys from making a curve.

use crate::animatable::{Animatable, sealed::Array};
use crate::error::{Error, ErrorKind};
use crate::quaternion::normalized;
use crate::{key::Key, keys::Keys, modes::Interp, time::Time};
use alloc::vec::Vec;

impl<T: Animatable> Keys<T> {
    /// Everything that is wrong, each with the index of its key. It is empty exactly when a curve can be made.
    pub fn problems(&self) -> Vec<Error> {
        let mut problems = Vec::new();
        if self.is_empty() {
            problems.push(Error::new(ErrorKind::NoKeys, "a curve needs at least one key"));
        }
        let earliest = self.keys.iter().map(|key| key.time).filter(|&time| time != Time::MIN).min().unwrap_or_default();
        for (index, key) in self.keys.iter().enumerate() {
            check(key, earliest, |kind, message| problems.push(Error::new(kind, message).at_key(index)));
        }
        problems
    }
}

fn check<T: Animatable>(key: &Key<T>, earliest: Time, mut report: impl FnMut(ErrorKind, &'static str)) {
    let finite = |value: &T| value.components().as_ref().iter().all(|part| part.is_finite());
    if key.time == Time::MIN {
        report(ErrorKind::Time, "the key's time is not a finite number");
    } else if key.time.ticks().checked_sub(earliest.ticks()).is_none() {
        report(ErrorKind::Time, "the key is more than 414 years after the first");
    }
    if !finite(&key.value) {
        report(ErrorKind::Value, "the key's value is not finite");
    } else if T::IS_ROTATION && normalized(key.value.components().quaternion()).is_none() {
        report(ErrorKind::Value, "the key's quaternion has zero length, so it is not a rotation");
    }
    if ![key.in_tangent(), key.out_tangent()].into_iter().flatten().all(finite) {
        report(ErrorKind::Value, "the key's tangent is not finite");
    }
    if [key.in_handle(), key.out_handle()].iter().flatten().any(|at| at.time == Time::MIN || !at.value.is_finite()) {
        report(ErrorKind::Value, "the key's handle is not finite");
    }
    if key.interp == Interp::Bezier && T::Components::LEN > 1 {
        report(ErrorKind::Interp, "bezier interpolation is only for single numbers; key each axis, or use hermite");
    }
}
