//! Columns of values, blending one value over another, and hierarchy maths.

mod affine;
mod angles;
mod axes;
mod columns;
mod layer;
mod mix;
mod same;
mod shake;
mod space;
mod span;
mod view;
mod weight;

pub(crate) use affine::{Affine, Origin, Placing};
pub(crate) use angles::{Angles, about, has_heading};
pub(crate) use axes::{Axes, Channel};
pub(crate) use columns::{Cells, ColumnSizes, Columns, NO_CELL, Row};
pub(crate) use layer::{lay_transform, lay_value, set_to_zero};
pub(crate) use mix::{mix_fade, mix_value};
pub(crate) use same::{same_axes, same_channels, same_value};
pub(crate) use shake::{ShakeSample, ShakeSource, shake_camera};
pub use space::Space;
pub(crate) use space::{is_near_unit, narrow, quat, unit, widen};
pub(crate) use span::CompiledSpan;
pub(crate) use view::{Avoid, Subject, Turn, View, mix_views, screen_slopes};
pub(crate) use weight::{Weight, ramp};
