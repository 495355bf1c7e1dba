//! Exact time, easings, keyframe curves, splines and colours for animation.

#![no_std]
#![forbid(unsafe_code)]
#![expect(dead_code, unused_imports, reason = "the curves that use these parts are not here yet")]

extern crate alloc;

mod bezier;
mod color;
mod easing;
mod error;
mod key;
mod keys;
mod modes;
mod quaternion;
mod rotation;
mod time;

pub use color::Color;
pub use easing::{Easing, StepPosition};
pub use error::{Error, ErrorKind};
pub use key::{Handle, Key};
pub use keys::Keys;
pub use modes::{ColorSpace, EulerOrder, Extend, Interp, SplineKind};
pub use rotation::Rotation;
pub use time::{Fold, FrameRate, IntoTime, Ratio, Time};
