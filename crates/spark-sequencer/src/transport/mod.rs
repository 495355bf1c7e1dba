//! States, holds, branches and skip. It moves the playhead and writes down what it did; it delivers nothing.

mod holds;
mod play;
mod run;
mod skip;
mod state;
mod timed;

pub(crate) use holds::Story;
pub(crate) use state::{Run, Transport};
