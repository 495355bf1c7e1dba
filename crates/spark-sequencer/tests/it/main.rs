//! The sequencer, tested through its public API.

mod guarantees;
mod random;
mod support;
