//! The sequencer, tested through its public API.

#![allow(clippy::disallowed_methods, reason = "the standard library is an independent answer")]

mod building;
mod children;
mod console;
mod cues;
mod ends;
mod guarantees;
mod holds;
mod jumps;
mod layers;
mod leaving;
mod limits;
mod mirrors;
mod missing_sinks;
mod mixing;
mod presets;
mod random;
mod recasting;
mod rigs;
mod saving;
mod support;
