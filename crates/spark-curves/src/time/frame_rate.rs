//! Frames per second, as an exact fraction.

use super::ratio::Ratio;
use crate::error::{Error, ErrorKind, quoted};
use alloc::format;
use core::{fmt, str::FromStr};

/// A positive, exact number of frames per second; 30 by default.
///
/// It parses from `24`, `30000/1001` or `29.97`, which is read as the NTSC rate that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameRate {
    numerator: u32,
    denominator: u32,
}

impl FrameRate {
    /// 24 frames a second: film.
    pub const FPS_24: Self = Self::whole(24);
    /// 25 frames a second: PAL.
    pub const FPS_25: Self = Self::whole(25);
    /// 30 frames a second.
    pub const FPS_30: Self = Self::whole(30);
    /// 48 frames a second.
    pub const FPS_48: Self = Self::whole(48);
    /// 50 frames a second.
    pub const FPS_50: Self = Self::whole(50);
    /// 60 frames a second.
    pub const FPS_60: Self = Self::whole(60);
    /// 120 frames a second.
    pub const FPS_120: Self = Self::whole(120);
    /// 24000/1001 frames a second: film on NTSC.
    pub const FPS_23_976: Self = Self::ntsc(24);
    /// 30000/1001 frames a second: NTSC.
    pub const FPS_29_97: Self = Self::ntsc(30);
    /// 60000/1001 frames a second.
    pub const FPS_59_94: Self = Self::ntsc(60);

    pub(super) const fn whole(frames: u32) -> Self {
        Self { numerator: frames, denominator: 1 }
    }

    pub(super) const fn ntsc(nominal: u32) -> Self {
        Self { numerator: nominal * 1000, denominator: 1001 }
    }

    /// `numerator` frames in `denominator` seconds, reduced.
    ///
    /// # Errors
    /// If either is zero.
    pub fn new(numerator: u32, denominator: u32) -> Result<Self, Error> {
        Self::from_ratio(Ratio::new(numerator.into(), denominator.into()).unwrap_or(Ratio::ZERO))
    }

    /// The rate that a number stands for: within 0.005 of an NTSC rate (23.976, 29.97, 47.952, 59.94, 119.88) it is
    /// that rate, and otherwise the simplest fraction that gives it back.
    ///
    /// # Errors
    /// If the number is not positive and finite, or is too large or small for 32-bit terms.
    pub fn from_f64(fps: f64) -> Result<Self, Error> {
        let mut ntsc = [24, 30, 48, 60, 120].into_iter().map(Self::ntsc);
        if let Some(rate) = ntsc.find(|rate| (rate.as_f64() - fps).abs() < 0.005) {
            return Ok(rate);
        }
        let convert = |ratio: Result<Ratio, Error>| Self::from_ratio(ratio.unwrap_or(Ratio::ZERO));
        convert(Ratio::from_f64(fps)).or_else(|_| convert(Ratio::from_f32(fps as f32)))
    }

    fn from_ratio(ratio: Ratio) -> Result<Self, Error> {
        match (u32::try_from(ratio.numerator()), u32::try_from(ratio.denominator())) {
            (Ok(numerator @ 1..), Ok(denominator)) => Ok(Self { numerator, denominator }),
            _ => Err(Error::new(ErrorKind::FrameRate, "a frame rate must be a positive number, such as 24 or 29.97")),
        }
    }

    /// The number of frames in [`denominator`](Self::denominator) seconds.
    #[inline]
    pub const fn numerator(self) -> u32 {
        self.numerator
    }

    /// The number of seconds that [`numerator`](Self::numerator) frames take.
    #[inline]
    pub const fn denominator(self) -> u32 {
        self.denominator
    }

    /// Frames per second as a float.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The frames that a second of timecode counts: 30 for 29.97.
    pub(super) fn nominal(self) -> u32 {
        self.numerator.div_ceil(self.denominator)
    }
}

impl Default for FrameRate {
    fn default() -> Self {
        Self::FPS_30
    }
}

impl fmt::Display for FrameRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => self.numerator.fmt(f),
            denominator => f.pad(&format!("{}/{denominator}", self.numerator)),
        }
    }
}

impl FromStr for FrameRate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let ratio: Ratio = text.parse().map_err(|_| {
            let message = format!("{} is not a frame rate such as 24, 29.97 or 30000/1001", quoted(text));
            Error::new(ErrorKind::FrameRate, message)
        })?;
        if text.contains('/') { Self::from_ratio(ratio) } else { Self::from_f64(ratio.as_f64()) }
    }
}
