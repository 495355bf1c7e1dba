//! `Time` itself: conversions and arithmetic.

use super::frame_rate::FrameRate;
use crate::error::{Error, ErrorKind};
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};
use core::time::Duration;

/// The rates whose frame boundaries an `f32` snaps to, the likeliest first.
const COMMON_RATES: [FrameRate; 15] = [
    FrameRate::FPS_24,
    FrameRate::FPS_25,
    FrameRate::FPS_30,
    FrameRate::FPS_60,
    FrameRate::FPS_48,
    FrameRate::FPS_50,
    FrameRate::FPS_23_976,
    FrameRate::FPS_29_97,
    FrameRate::FPS_59_94,
    FrameRate::whole(100),
    FrameRate::FPS_120,
    FrameRate::whole(90),
    FrameRate::whole(144),
    FrameRate::whole(240),
    FrameRate::whole(1000),
];

/// Three rates that between them have every frame boundary of the common ones, to rule most times out quickly.
const FINEST_RATES: [f64; 3] = [3600.0, 1000.0, 120_000.0 / 1001.0];

/// An instant or a span, as a whole number of ticks, of which a second has 705,600,000.
///
/// Film, NTSC and audio rates all divide that exactly, so frames add up without drift. The range is about 414 years
/// either way, and arithmetic saturates at its ends. It prints in seconds, as `1.5s`, with the fewest digits that parse
/// back to the same tick, or with the precision asked for.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    /// The number of ticks in a second.
    pub const TICKS_PER_SECOND: i64 = 705_600_000;
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// The earliest time.
    pub const MIN: Self = Self(i64::MIN);
    /// The latest time.
    pub const MAX: Self = Self(i64::MAX);

    /// A number of ticks.
    #[inline]
    pub const fn from_ticks(ticks: i64) -> Self {
        Self(ticks)
    }

    /// The number of ticks.
    #[inline]
    pub const fn ticks(self) -> i64 {
        self.0
    }

    /// Whole seconds, saturating.
    #[inline]
    pub const fn from_secs(seconds: i64) -> Self {
        Self(seconds.saturating_mul(Self::TICKS_PER_SECOND))
    }

    /// Whole milliseconds, saturating.
    #[inline]
    pub const fn from_millis(milliseconds: i64) -> Self {
        Self(milliseconds.saturating_mul(Self::TICKS_PER_SECOND / 1000))
    }

    pub(super) const fn saturating(ticks: i128) -> Self {
        if ticks > i64::MAX as i128 {
            Self::MAX
        } else if ticks < i64::MIN as i128 {
            Self::MIN
        } else {
            Self(ticks as i64)
        }
    }

    /// The tick nearest to a number of seconds, saturating.
    ///
    /// # Errors
    /// If the number is NaN or infinite.
    #[inline]
    pub fn from_secs_f64(seconds: f64) -> Result<Self, Error> {
        if !seconds.is_finite() {
            return Err(Error::new(ErrorKind::Time, "a time must be a finite number"));
        }
        if seconds.abs() > 1e11 {
            return Ok(if seconds < 0.0 { Self::MIN } else { Self::MAX });
        }
        // Whole seconds go apart, so that the product never has more bits than an f64.
        let whole = seconds as i64;
        let part = (seconds - whole as f64) * Self::TICKS_PER_SECOND as f64;
        Ok(Self::from_secs(whole) + Self((part + 0.5f64.copysign(part)) as i64))
    }

    /// Like [`from_secs_f64`](Self::from_secs_f64), but the `f32` nearest to a frame boundary of a common rate, or to
    /// a whole millisecond, gives exactly that: `0.04f32` is one frame at 25 fps. Order is always kept.
    ///
    /// # Errors
    /// If the number is NaN or infinite.
    pub fn from_secs_f32(seconds: f32) -> Result<Self, Error> {
        let plain = Self::from_secs_f64(seconds.into())?;
        let near_a_boundary = |fps: &f64| {
            let frame = f64::from(seconds.abs()) * fps;
            (frame - (frame + 0.5) as i64 as f64).abs() <= frame * f64::from(f32::EPSILON)
        };
        if seconds.abs() >= 8_388_608.0 || !FINEST_RATES.iter().any(near_a_boundary) {
            return Ok(plain);
        }
        let boundaries = COMMON_RATES.iter().map(|rate| {
            let frame = f64::from(seconds) * f64::from(rate.numerator()) / f64::from(rate.denominator());
            let length = Self::TICKS_PER_SECOND as u32 / rate.numerator() * rate.denominator();
            Self((frame + 0.5f64.copysign(frame)) as i64 * i64::from(length))
        });
        Ok({ boundaries }.find(|boundary| boundary.as_secs_f32() == seconds).unwrap_or(plain))
    }

    /// The time in seconds.
    #[inline]
    pub const fn as_secs_f64(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_SECOND as f64
    }

    /// The time in seconds, rounded to an `f32`.
    #[inline]
    pub const fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// The first tick of a frame, counting from frame 0 at time zero; saturating.
    pub const fn from_frames(frames: i64, rate: FrameRate) -> Self {
        let ticks = frames as i128 * Self::TICKS_PER_SECOND as i128 * rate.denominator() as i128;
        Self::saturating(-(-ticks).div_euclid(rate.numerator() as i128))
    }

    /// The frame in which this time lies, rounding down; saturating.
    pub const fn to_frames(self, rate: FrameRate) -> i64 {
        let second = Self::TICKS_PER_SECOND as i128 * rate.denominator() as i128;
        Self::saturating((self.0 as i128 * rate.numerator() as i128).div_euclid(second)).0
    }

    /// The time without its sign, saturating.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

impl From<Duration> for Time {
    /// The nearest tick, saturating.
    #[inline]
    fn from(duration: Duration) -> Self {
        let part = (i64::from(duration.subsec_nanos()) * Self::TICKS_PER_SECOND + 500_000_000) / 1_000_000_000;
        Self::from_secs(duration.as_secs().try_into().unwrap_or(i64::MAX)) + Self(part)
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Time {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// What can stand for a [`Time`] in an argument: a `Time`, a `Duration`, or seconds as a float.
pub trait IntoTime {
    /// The time.
    ///
    /// # Errors
    /// If a float is NaN or infinite.
    fn into_time(self) -> Result<Time, Error>;
}

impl IntoTime for Time {
    #[inline]
    fn into_time(self) -> Result<Time, Error> {
        Ok(self)
    }
}

impl IntoTime for Duration {
    #[inline]
    fn into_time(self) -> Result<Time, Error> {
        Ok(self.into())
    }
}

impl IntoTime for f32 {
    #[inline]
    fn into_time(self) -> Result<Time, Error> {
        Time::from_secs_f32(self)
    }
}

impl IntoTime for f64 {
    #[inline]
    fn into_time(self) -> Result<Time, Error> {
        Time::from_secs_f64(self)
    }
}
