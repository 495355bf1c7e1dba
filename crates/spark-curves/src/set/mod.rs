//! Many curves sampled at once.
//!
//! The segments of all ordinary curves of one kind form a `stream`, sorted by start. A cursor keeps each curve's current
//! segment in a `block` of four, and refreshes only those that the stream says have changed. Curves baked at the same
//! times form a `grid`, and all other curves keep their `Track`, in which a cursor has a `bookmark`.

mod block;
mod bookmark;
mod builder;
mod curve_set;
mod grid;
mod group;
mod playhead;
mod stream;

pub use builder::CurveSetBuilder;
pub use curve_set::{CurveSet, SetCursor};
