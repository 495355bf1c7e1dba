//! The sequencer, tested through its public API.

#![allow(clippy::disallowed_methods, reason = "the standard library is an independent answer")]

mod attaching;
mod batches;
mod building;
mod camera_faults;
mod camera_live;
mod camera_properties;
mod children;
mod conditions;
mod console;
mod cues;
mod directing;
mod ends;
mod guarantees;
mod holds;
mod instances;
mod jumps;
mod layers;
mod leaving;
mod limits;
mod mirrors;
mod missing_sinks;
mod mixing;
mod preset_shots;
mod presets;
mod random;
mod recasting;
mod rigs;
mod saving;
mod sound;
mod spans;
mod spawning;
mod staging_faults;
mod stories;
mod story_faults;
mod story_properties;
mod support;
mod track_layers;
mod voice_faults;
mod warps;
