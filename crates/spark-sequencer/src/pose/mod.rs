//! Columns of values, blending one value over another, and hierarchy maths.

mod axes;
mod columns;
mod mix;
mod same;
mod space;
mod weight;

pub(crate) use axes::{Axes, Channel};
pub(crate) use columns::{Cells, ColumnSizes, Columns, NO_CELL, Row};
pub(crate) use mix::{mix_camera, mix_fade, mix_value};
pub(crate) use same::{same_channels, same_value};
pub use space::Space;
pub(crate) use space::{is_near_unit, narrow, quat, unit, widen};
pub(crate) use weight::Weight;
