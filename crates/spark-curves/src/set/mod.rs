//! Many curves sampled at once.
//!
//! Curves whose segments have the same `shape`, and which repeat at the same times, form a `bank`. All the segments of a
//! bank are `record`s in one `stream`, sorted by start. A cursor has a `playhead` in each stream, which keeps each curve's
//! current segment in a block of four, and refreshes only those that the stream says have changed.
//!
//! ```text
//! stream     a0 b0 c0 d0 | b1 a1 d1 | c1 b2 a2 ...     in order of start
//!                                   ^ playhead
//! block      [a1 b1 c0 d1] --sample four at once--> values
//! ```
//!
//! Curves baked at the same times form a `grid` instead. The few that fit neither keep their `Track`, in which a cursor
//! has a `bookmark`. A `group` is all of these for one kind of value.

mod bank;
mod bookmark;
mod builder;
mod colors;
mod curve_set;
mod gather;
mod grid;
mod group;
mod playhead;
mod record;
mod shape;
mod stream;

pub use builder::CurveSetBuilder;
pub use curve_set::{CurveSet, SetCursor, is_tiny};
