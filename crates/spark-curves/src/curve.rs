//! The checked form of a curve.

use crate::animatable::Animatable;
use crate::easing::Easing;
use crate::error::{Error, ErrorKind};
use crate::time::{IntoTime, Time};
use crate::track::{Sample, Track};
use crate::{key::Key, keys::Keys};
use alloc::format;
use core::fmt;

/// A value that changes over time, through keys.
///
/// It is exact on its keys, and gives a finite value at every time, with the same bits on every platform.
///
/// ```
/// use spark_curves::{Curve, Easing, Extend, Key, Keys};
///
/// let keys = Keys::new().with(Key::new(0.0, 0.0).easing(Easing::IN_QUAD)).key(2.0, 8.0).after(Extend::PingPong);
/// let height: Curve<f32> = Curve::new(keys)?;
/// assert_eq!(height.sample(1.0), 2.0);
/// assert_eq!(height.sample(3.0), 2.0);
/// # Ok::<(), spark_curves::Error>(())
/// ```
#[derive(Clone)]
pub struct Curve<T: Animatable> {
    keys: Keys<T>,
    pub(crate) track: Track<T::Components>,
}

/// Remembers where a curve was last sampled, to make nearby samples quicker.
///
/// It is only a hint: any cursor gives the right value for any curve at any time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor(u32);

/// The ticks at which to sample. A float that is not finite counts as zero.
#[inline]
fn ticks(time: impl IntoTime) -> i64 {
    time.into_time().map_or(0, Time::ticks)
}

impl<T: Animatable> Curve<T> {
    /// A curve from one value at time 0 to another at `duration`, at the pace of `easing`.
    ///
    /// ```
    /// # use spark_curves::{Curve, Easing};
    /// assert_eq!(Curve::tween(0.0, 8.0, 2.0, Easing::IN_QUAD)?.sample(1.0), 2.0);
    /// # Ok::<(), spark_curves::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a value or the duration is not finite.
    pub fn tween(from: T, to: T, duration: impl IntoTime, easing: Easing) -> Result<Self, Error> {
        let duration = duration.into_time()?.max(Time::ZERO);
        Self::new([Key::new(Time::ZERO, from).easing(easing), Key::new(duration, to)])
    }

    /// A curve through keys in any order. Keys with equal times keep their order, and the last wins at that instant.
    ///
    /// # Errors
    /// The first of the keys' [`problems`](Keys::problems): there are none, a time, value, tangent or handle is not
    /// finite, a quaternion has no length, or [`Interp::Bezier`](crate::Interp::Bezier) is used on several numbers.
    pub fn new(keys: impl Into<Keys<T>>) -> Result<Self, Error> {
        let mut keys = keys.into();
        if let Some(problem) = keys.problems().into_iter().next() {
            return Err(problem);
        }
        if !keys.keys.is_sorted_by_key(|key| key.time) {
            keys.keys.sort_by_key(|key| key.time);
        }
        Ok(Self { track: Track::new(&keys), keys })
    }

    /// The value at a time. A float that is not finite counts as time zero.
    #[inline]
    pub fn sample(&self, time: impl IntoTime) -> T {
        let time = ticks(time);
        self.track.sample_in(self.track.segment_at(time), time, |sample| self.value(sample))
    }

    /// The same as [`sample`](Self::sample), but quicker when the time is near the cursor's last one.
    #[inline]
    pub fn sample_with(&self, cursor: &mut Cursor, time: impl IntoTime) -> T {
        let time = ticks(time);
        self.track.sample_in(self.track.segment_near(&mut cursor.0, time), time, |sample| self.value(sample))
    }

    #[inline]
    fn value(&self, sample: Sample<T::Components>) -> T {
        let key = &self.keys.keys[if T::IS_COMPONENTS { 0 } else { sample.key }].value;
        if sample.on_key && !T::IS_COMPONENTS && !T::IS_ROTATION {
            key.clone()
        } else {
            key.with_components(sample.components)
        }
    }

    /// The change per second just after a time, taking no notice of jumps, and saturating.
    ///
    /// It has the form of a tangent: for a rotation it is the derivative of the quaternion's four numbers. A value
    /// that only steps has no rate of change, and gives itself.
    pub fn velocity(&self, time: impl IntoTime) -> T {
        let time = ticks(time);
        self.keys.keys[self.track.sample(time).key].value.with_components(self.track.velocity(time))
    }

    /// The first key's time.
    pub fn start(&self) -> Time {
        Time::from_ticks(self.track.first.time)
    }

    /// The last key's time, or the end of the last counted play. An endless repeat counts one play.
    pub fn end(&self) -> Time {
        self.track.end()
    }

    /// Whether the value [jumps](Self::cuts_between) at any time.
    pub fn has_cuts(&self) -> bool {
        self.track.has_cuts()
    }

    /// Whether the value jumps after the earlier of two times, up to and including the later one. Takes O(log n).
    ///
    /// It jumps where step keys or keys with equal times change it, where a `steps()` or `linear()` easing jumps, and
    /// on the seams of a repeat whose ends differ.
    pub fn cuts_between(&self, a: Time, b: Time) -> bool {
        self.track.cuts_between(a.ticks(), b.ticks())
    }

    /// The keys as they were given, in order of time.
    pub fn keys(&self) -> &[Key<T>] {
        &self.keys.keys
    }

    /// The editable form, in order of time. For many edits, change that and make one new curve.
    pub fn into_keys(self) -> Keys<T> {
        self.keys
    }

    /// Adds a key, after any with the same time, and returns its index. Takes O(n).
    ///
    /// # Errors
    /// If [`new`](Self::new) would refuse the key. The curve stays as it was.
    pub fn insert(&mut self, key: impl Into<Key<T>>) -> Result<usize, Error> {
        let key = key.into();
        let index = self.keys().partition_point(|other| other.time <= key.time);
        self.keys.keys.insert(index, key);
        if let Some(problem) = self.keys.problems().into_iter().next() {
            self.keys.keys.remove(index);
            return Err(problem);
        }
        self.track = Track::new(&self.keys);
        Ok(index)
    }

    /// Removes and returns the key at an index of [`keys`](Self::keys). Takes O(n).
    ///
    /// # Errors
    /// If there is no such key, or it is the only one. The curve stays as it was.
    pub fn remove(&mut self, index: usize) -> Result<Key<T>, Error> {
        match self.keys().len() {
            count if index >= count => Err(Error::new(ErrorKind::NoSuchKey, format!("the curve has no key {index}"))),
            1 => Err(Error::new(ErrorKind::NoKeys, "a curve needs at least one key").at_key(index)),
            _ => {
                let key = self.keys.keys.remove(index);
                self.track = Track::new(&self.keys);
                Ok(key)
            }
        }
    }
}

/// Two times, one on each side of `time`, between which a curve has no [cuts](Curve::cuts_between).
pub fn span_without_cuts<T: Animatable>(curve: &Curve<T>, time: Time) -> [Time; 2] {
    curve.track.span_without_cuts(time.ticks()).map(Time::from_ticks)
}

impl<T: Animatable> PartialEq for Curve<T> {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys
    }
}

impl<T: Animatable + fmt::Debug> fmt::Debug for Curve<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Curve").field(&self.keys).finish()
    }
}
