//! From elapsed time to a place in something that repeats.

use super::ticks::Time;

/// Where an elapsed time falls in something that repeats.
///
/// ```
/// use spark_curves::{Fold, Time};
///
/// let fold = Fold::new(Time::from_secs(5), Time::from_secs(4), true);
/// assert_eq!((fold.lap, fold.time, fold.backwards), (1, Time::from_secs(3), true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fold {
    /// Which play this is: 0 for the first, and negative before it. On a seam it is the new play.
    pub lap: i64,
    /// The local time: in `0..length` on a forward lap, and from `length` down to just above 0 on a backward one.
    pub time: Time,
    /// Whether local time runs backwards, as it does on the odd laps of a ping-pong.
    pub backwards: bool,
}

impl Fold {
    /// Folds `elapsed` into laps of `length`. A length of zero or less gives lap 0 and time 0.
    #[inline]
    pub const fn new(elapsed: Time, length: Time, ping_pong: bool) -> Self {
        let (elapsed, length) = (elapsed.ticks(), length.ticks());
        if length <= 0 {
            return Self { lap: 0, time: Time::ZERO, backwards: false };
        }
        let (lap, rest) = (elapsed.div_euclid(length), elapsed.rem_euclid(length));
        let backwards = ping_pong && lap & 1 == 1;
        Self { lap, time: Time::from_ticks(if backwards { length - rest } else { rest }), backwards }
    }
}
