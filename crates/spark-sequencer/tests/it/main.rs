//! The sequencer, tested through its public API.

mod guarantees;
mod random;
mod support;
mod cues;
mod holds;
mod children;
mod mixing;
mod rigs;
mod building;
mod saving;
mod console;
