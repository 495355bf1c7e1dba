//! Rotations over time, keyed as angles.

use crate::time::{IntoTime, Time};
use crate::{curve::Curve, error::Error, keys::Keys, modes::EulerOrder, rotation::Rotation};

/// A rotation keyed as degrees about X, Y and Z. Each angle is interpolated alone, so 0 to 720 spins twice.
#[derive(Clone, Debug, PartialEq)]
pub struct EulerCurve {
    degrees: Curve<[f32; 3]>,
    order: EulerOrder,
}

impl EulerCurve {
    /// A curve through keys in any order.
    ///
    /// # Errors
    /// As for [`Curve::new`].
    pub fn new(degrees: impl Into<Keys<[f32; 3]>>, order: EulerOrder) -> Result<Self, Error> {
        Ok(Self { degrees: Curve::new(degrees)?, order })
    }

    /// The rotation at a time.
    pub fn sample(&self, time: impl IntoTime) -> Rotation {
        Rotation::from_euler(self.degrees.sample(time), self.order)
    }

    /// The curve of the angles themselves.
    pub fn degrees(&self) -> &Curve<[f32; 3]> {
        &self.degrees
    }

    /// See [`Curve::end`].
    pub fn end(&self) -> Time {
        self.degrees.end()
    }
}
