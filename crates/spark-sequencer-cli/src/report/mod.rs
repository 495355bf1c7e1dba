//! What sequences and sinks hold, as lines of output.

pub(crate) mod pose;
pub(crate) mod trace;
