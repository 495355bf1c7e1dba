#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod animatable;
mod bezier;
mod color;
mod color_curve;
mod curve;
mod easing;
mod error;
mod euler;
mod euler_curve;
mod key;
mod keys;
mod lanes;
mod modes;
mod noise;
mod problems;
mod quaternion;
mod rotation;
#[cfg(feature = "serde")]
mod serde_impls;
mod set;
mod spline;
mod time;
mod track;

pub use animatable::{Animatable, Components, Stepped};
pub use color::Color;
pub use color_curve::ColorCurve;
pub use curve::{Cursor, Curve};
pub use easing::{Easing, StepPosition};
pub use error::{Error, ErrorKind};
pub use euler_curve::EulerCurve;
pub use key::{Handle, Key};
pub use keys::Keys;
pub use modes::{ColorSpace, EulerOrder, Extend, Interp, SplineKind};
pub use noise::Noise;
pub use rotation::Rotation;
pub use set::{CurveSet, CurveSetBuilder, SetCursor};
pub use spline::Spline;
pub use time::{Fold, FrameRate, IntoTime, Ratio, Time};

/// For Spark's own crates. It may change in any version.
#[doc(hidden)]
pub mod __internal {
    pub use crate::curve::span_without_cuts;
    pub use crate::euler::four_from_euler;
    pub use crate::set::is_tiny;
}
