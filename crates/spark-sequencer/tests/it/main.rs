//! The sequencer, tested through its public API.

mod building;
mod children;
mod console;
mod cues;
mod guarantees;
mod holds;
mod mixing;
mod presets;
mod random;
mod rigs;
mod saving;
mod support;
