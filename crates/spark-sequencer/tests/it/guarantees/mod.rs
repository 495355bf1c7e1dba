//! The playback guarantees of `docs/playback.md`, over random sequences and random commands. The seventh is in
//! `determinism`.
//!
//! `alone` plays one player. The others play several on shared entities, in a `Theatre`. Each compares two runs that a
//! guarantee says are equal, but for `leftovers`, which has a model, and `endings`, which watches the sinks.

mod alone;
mod endings;
mod frame_rate;
mod jumps;
mod leftovers;
mod model;
mod skipping;
mod snapshots;
mod theatre;
mod withholding;
mod world;
