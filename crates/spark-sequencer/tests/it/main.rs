//! The sequencer, tested through its public API.

#![allow(clippy::disallowed_methods, reason = "the standard library is an independent answer")]

mod building;
mod children;
mod console;
mod cues;
mod guarantees;
mod holds;
mod layers;
mod mixing;
mod presets;
mod random;
mod rigs;
mod saving;
mod support;
