//! Columns of values, and laying one value over another.

mod columns;
mod mix;
mod space;

pub(crate) use columns::{Axes, Columns, NONE, Row};
pub(crate) use mix::{Weight, mix_camera, mix_fade, mix_value};
pub(crate) use space::{Space, is_near_unit, narrow, quat, unit, widen};
