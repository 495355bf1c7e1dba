//! Functions that reshape progress.

mod formula;
mod function;
mod named;
mod steps;
mod stops;
mod table;
mod text;

pub use function::Easing;
pub(crate) use function::{BELOW_ONE, SharedTable};
pub use steps::StepPosition;
pub(crate) use table::Table;
