//! States, holds, branches and skip. It moves the playhead and writes down what it did; it knows no cues and no sinks.

mod run;
mod skip;
mod state;

pub(crate) use state::{Run, Transport};
