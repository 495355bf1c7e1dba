//! The compiled form of a curve, which knows only arrays of numbers.

mod buckets;
mod compile;
mod cuts;
mod laps;
mod program;
mod segment;
mod slopes;
mod velocity;

pub(crate) use laps::Laps;
pub(crate) use program::{Sample, Track};
pub(crate) use segment::{Form, Segment, progress};
