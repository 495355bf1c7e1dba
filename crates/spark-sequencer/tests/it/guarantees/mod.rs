//! The playback guarantees of `docs/playback.md`, over random sequences and random commands. The seventh is in
//! `determinism`.
//!
//! `alone`, `sampling` and `timing` play one player. The others play several on shared entities, in a `Theatre`. Each
//! compares two runs that a guarantee says are equal, but for `leftovers` and `timing`, which have the models `model`
//! and `timetable`, and `endings`, which watches the sinks.

mod alone;
mod directing;
mod endings;
mod entity;
mod exceptions;
mod frame_rate;
mod heard;
mod jumps;
mod leftovers;
mod live;
mod model;
mod sampling;
mod skipping;
mod snapshots;
mod solo;
mod spawns;
mod theatre;
mod timetable;
mod timing;
mod withholding;
mod world;
