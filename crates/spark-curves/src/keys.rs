//! The editable form of a curve.

use crate::key::Key;
use crate::modes::{Extend, Interp};
use crate::time::{IntoTime, Time};
use alloc::vec::Vec;

/// Keys in any order, and how to continue outside them. They may be wrong until a `Curve` is made of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Keys<T> {
    /// The keys. Those with equal times keep their order, and the last of them wins at that instant.
    pub keys: Vec<Key<T>>,
    /// How the curve continues before its first key.
    pub before: Extend,
    /// How the curve continues after its last key.
    pub after: Extend,
    /// The total number of plays if `after` repeats, after which the curve holds where it ended; 0 is endless.
    pub count: u32,
}

impl<T> Keys<T> {
    /// No keys yet, holding at both ends.
    pub const fn new() -> Self {
        Self { keys: Vec::new(), before: Extend::Hold, after: Extend::Hold, count: 0 }
    }

    /// One key, at time zero.
    pub fn constant(value: T) -> Self {
        Self::from([Key::new(Time::ZERO, value)])
    }

    /// Adds a linear key.
    #[must_use]
    pub fn key(self, time: impl IntoTime, value: T) -> Self {
        self.with(Key::new(time, value))
    }

    /// Adds any key.
    #[must_use]
    pub fn with(mut self, key: Key<T>) -> Self {
        self.keys.push(key);
        self
    }

    /// Sets how the curve continues before its first key.
    #[must_use]
    pub fn before(self, before: Extend) -> Self {
        Self { before, ..self }
    }

    /// Sets how the curve continues after its last key.
    #[must_use]
    pub fn after(self, after: Extend) -> Self {
        Self { after, ..self }
    }

    /// Sets the total number of plays; 0 is endless.
    #[must_use]
    pub fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Gives every key so far this interpolation.
    #[must_use]
    pub fn interp(mut self, interp: Interp) -> Self {
        self.keys.iter_mut().for_each(|key| key.interp = interp);
        self
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The same keys with their values and tangents converted.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Keys<U> {
        let keys = self.keys.iter().map(|key| key.map(&mut convert)).collect();
        Keys { keys, before: self.before, after: self.after, count: self.count }
    }
}

impl<T> Default for Keys<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> From<Vec<Key<T>>> for Keys<T> {
    fn from(keys: Vec<Key<T>>) -> Self {
        Self { keys, ..Self::new() }
    }
}

impl<T, K: Into<Key<T>>, const N: usize> From<[K; N]> for Keys<T> {
    fn from(keys: [K; N]) -> Self {
        keys.into_iter().collect()
    }
}

impl<T, K: Into<Key<T>>> FromIterator<K> for Keys<T> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        keys.into_iter().map(Into::into).collect::<Vec<_>>().into()
    }
}
