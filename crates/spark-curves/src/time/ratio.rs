//! Exact ratios, for rates of play.

use super::decimal::{Fraction, gcd, split_sign};
use crate::error::{Error, ErrorKind, quoted};
use alloc::format;
use core::{cmp::Ordering, fmt, str::FromStr};

/// The largest term that is made from a float.
const MAX_TERM: u128 = 1 << 40;

/// An exact fraction in lowest terms. It parses from `1.5` or `3/2`, and prints as `3/2`, or as `3` if it is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratio {
    numerator: i64,
    denominator: i64,
}

impl Ratio {
    /// The ratio 0.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// The ratio 1.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// `numerator / denominator`, reduced.
    ///
    /// # Errors
    /// If the denominator is zero, or a term is still `i64::MIN` when reduced.
    pub fn new(numerator: i64, denominator: i64) -> Result<Self, Error> {
        if denominator == 0 {
            return Err(Error::new(ErrorKind::Ratio, "a ratio cannot have a denominator of zero"));
        }
        let negative = (numerator < 0) != (denominator < 0);
        Self::reduced(negative, numerator.unsigned_abs().into(), denominator.unsigned_abs().into())
    }

    fn reduced(negative: bool, above: u128, below: u128) -> Result<Self, Error> {
        let common = gcd(above, below);
        match (i64::try_from(above / common), i64::try_from(below / common)) {
            (Ok(size), Ok(denominator)) => Ok(Self { numerator: if negative { -size } else { size }, denominator }),
            _ => Err(Error::new(ErrorKind::Ratio, "the ratio is too large")),
        }
    }

    /// The simplest ratio that gives the float back, so `1.0 / 3.0` is one third. If its terms would pass 2^40, the
    /// nearest ratio whose terms do not, which for tiny values is zero. From 2^40 on, the nearest whole number.
    ///
    /// # Errors
    /// If the value is not finite, or does not fit an `i64`.
    pub fn from_f64(value: f64) -> Result<Self, Error> {
        Self::simplest(value, |candidate| candidate == value.abs())
    }

    /// Like [`from_f64`](Self::from_f64), so `0.1f32` is one tenth.
    ///
    /// # Errors
    /// If the value is not finite, or does not fit an `i64`.
    pub fn from_f32(value: f32) -> Result<Self, Error> {
        Self::simplest(value.into(), |candidate| candidate as f32 == value.abs())
    }

    /// Walks the continued fraction of `value` until a step gives it back.
    fn simplest(value: f64, gives_back: impl Fn(f64) -> bool) -> Result<Self, Error> {
        if !value.is_finite() {
            return Err(Error::new(ErrorKind::Ratio, "a ratio must be a finite number"));
        }
        let (negative, size) = (value < 0.0, value.abs());
        if size >= MAX_TERM as f64 || libm::round(size) == size {
            return Self::reduced(negative, libm::round(size) as u128, 1);
        }
        let quotient = |(above, below): (u128, u128)| above as f64 / below as f64;
        let (mut rest, mut divisor) = ((size * (1u128 << 87) as f64) as u128, 1u128 << 87);
        let (mut older, mut newer) = ((0, 1), (1, 0));
        while divisor != 0 {
            let step = |times: u128| (older.0 + times * newer.0, older.1 + times * newer.1);
            let room = |old: u128, new: u128| (MAX_TERM - old).checked_div(new).unwrap_or(MAX_TERM);
            let term = rest / divisor;
            let most = term.min(room(older.0, newer.0)).min(room(older.1, newer.1));
            if gives_back(quotient(step(most))) {
                // The steps near the value from one side, so the first that is close enough can be bisected for.
                let (mut low, mut high) = (0, most);
                while high - low > 1 {
                    let middle = (low + high) / 2;
                    *if gives_back(quotient(step(middle))) { &mut high } else { &mut low } = middle;
                }
                newer = step(high);
                break;
            }
            if most < term {
                newer = if 2 * most > term { step(most) } else { newer };
                break;
            }
            (older, newer) = (newer, step(term));
            (rest, divisor) = (divisor, rest % divisor);
        }
        Self::reduced(negative, newer.0, newer.1)
    }

    /// The numerator, which carries the sign.
    #[inline]
    pub const fn numerator(self) -> i64 {
        self.numerator
    }

    /// The denominator, always positive.
    #[inline]
    pub const fn denominator(self) -> i64 {
        self.denominator
    }

    /// The ratio as a float.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The ratio without its sign.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self { numerator: self.numerator.abs(), ..self }
    }
}

impl TryFrom<f32> for Ratio {
    type Error = Error;

    fn try_from(value: f32) -> Result<Self, Error> {
        Self::from_f32(value)
    }
}

impl TryFrom<f64> for Ratio {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self, Error> {
        Self::from_f64(value)
    }
}

impl From<i32> for Ratio {
    fn from(whole: i32) -> Self {
        Self { numerator: whole.into(), denominator: 1 }
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| i128::from(a.numerator) * i128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => self.numerator.fmt(f),
            denominator => f.pad(&format!("{}/{denominator}", self.numerator)),
        }
    }
}

impl FromStr for Ratio {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (negative, size) = split_sign(text.trim());
        let Fraction { numerator, denominator } = Fraction::parse(size).ok_or_else(|| {
            Error::new(ErrorKind::Ratio, format!("{} is not a ratio such as 1.5 or 3/2", quoted(text)))
        })?;
        Self::reduced(negative, numerator, denominator).or_else(|_| {
            let size = numerator as f64 / denominator as f64;
            Self::from_f64(if negative { -size } else { size })
        })
    }
}
