use spark_curves::Time;

use crate::error::{Error, ErrorKind};

/// How fast a [`Clock`] runs: an integer over [`Speed::DENOMINATOR`], so thousandths and thirds are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Speed(i64);

impl Speed {
    /// Divisible by 1,000 and by every whole number up to 16.
    pub const DENOMINATOR: i64 = 720_720_000;
    /// Standing still.
    pub const ZERO: Self = Self(0);
    /// Real time.
    pub const NORMAL: Self = Self(Self::DENOMINATOR);

    /// The speed `numerator / DENOMINATOR`.
    pub const fn from_numerator(numerator: i64) -> Self {
        Self(numerator)
    }

    /// This speed times [`Speed::DENOMINATOR`].
    pub const fn numerator(self) -> i64 {
        self.0
    }

    /// The nearest speed. Huge values saturate.
    ///
    /// # Errors
    /// If `factor` is not finite.
    pub fn from_f64(factor: f64) -> Result<Self, Error> {
        if !factor.is_finite() {
            return Err(Error::new(ErrorKind::Speed, "a speed must be a finite number"));
        }
        Ok(Self(round(factor * Self::DENOMINATOR as f64)))
    }

    /// Like [`Speed::from_f64`], but the `f32` nearest to a thousandth or a third of one gives exactly that.
    ///
    /// # Errors
    /// If `factor` is not finite.
    pub fn from_f32(factor: f32) -> Result<Self, Error> {
        const GRID: f64 = 3000.0;
        let snapped = round(f64::from(factor) * GRID) as f64 / GRID;
        Self::from_f64(if snapped as f32 == factor { snapped } else { f64::from(factor) })
    }

    /// This speed as a factor, where 1 is real time.
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / Self::DENOMINATOR as f64
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl TryFrom<f32> for Speed {
    type Error = Error;

    fn try_from(factor: f32) -> Result<Self, Error> {
        Self::from_f32(factor)
    }
}

impl TryFrom<f64> for Speed {
    type Error = Error;

    fn try_from(factor: f64) -> Result<Self, Error> {
        Self::from_f64(factor)
    }
}

fn round(value: f64) -> i64 {
    (value + 0.5_f64.copysign(value)) as i64
}

/// Scales steps of time by a [`Speed`] without drift: any split of a step gives the same total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    speed: Speed,
    /// The part of a tick not yet handed out, in `0..DENOMINATOR`.
    remainder: u32,
}

impl Clock {
    /// A clock at `speed`.
    pub const fn new(speed: Speed) -> Self {
        Self { speed, remainder: 0 }
    }

    /// The current speed.
    pub const fn speed(&self) -> Speed {
        self.speed
    }

    /// Changes the speed. The remainder is kept.
    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    /// The part of a tick that is carried to the next step, over [`Speed::DENOMINATOR`].
    pub const fn remainder(&self) -> u32 {
        self.remainder
    }

    /// Sets the remainder, to restore a saved clock or to clear it after a jump. Whole ticks are dropped.
    pub fn set_remainder(&mut self, remainder: u32) {
        self.remainder = remainder % Speed::DENOMINATOR as u32;
    }

    /// How far the clock moves in `step`: negative at a negative speed. A negative step counts as zero.
    #[inline]
    pub fn advance(&mut self, step: Time) -> Time {
        let step = step.max(Time::ZERO);
        if self.speed == Speed::NORMAL {
            return step;
        }
        let scaled = i128::from(step.ticks()) * i128::from(self.speed.0) + i128::from(self.remainder);
        self.remainder = scaled.rem_euclid(Speed::DENOMINATOR.into()) as u32;
        saturate(scaled.div_euclid(Speed::DENOMINATOR.into()))
    }

    /// The shortest step in which the clock moves by `distance`, whichever way it runs. `None` if it never does.
    pub fn step_to_cover(&self, distance: Time) -> Option<Time> {
        let (whole, speed) = (i128::from(Speed::DENOMINATOR), i128::from(self.speed.0));
        if distance <= Time::ZERO {
            return Some(Time::ZERO);
        }
        let in_hand = if speed > 0 { i128::from(self.remainder) } else { whole - 1 - i128::from(self.remainder) };
        let needed = i128::from(distance.ticks()) * whole - in_hand;
        (speed != 0).then(|| saturate((needed + speed.abs() - 1) / speed.abs()))
    }
}

pub(crate) fn saturate(ticks: i128) -> Time {
    Time::from_ticks(ticks.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}
