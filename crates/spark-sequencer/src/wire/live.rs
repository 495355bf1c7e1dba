//! The bodies of the chunks in which a snapshot keeps what is live. They are converted in `snapshot/live.rs`.
//!
//! As with version 1, nothing that is stored here may change once it is released. Roles, instances and the like are
//! numbered as `build` numbers them, and count only against a sequence with the same fingerprint.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::pack::{wire_enums, wire_structs};
use crate::value::{PartialTransform, Transform};

wire_structs! {
    /// `ANCH` is a list of these.
    struct Anchor { edge: SavedEdge, tick: Time, pose: Transform }

    /// `SEEN` is a list of these.
    struct Sighting { role: u32, transform: PartialTransform, is_in_world: bool, parent: Option<Transform> }

    /// `TRAL` is a list of these. `clock` is counted from the moment of the save.
    struct Trail { source: u32, history: Vec<[f32; 3]>, time: Time, clock: Time, position: [f32; 3] }

    /// `VIEW`.
    struct Camera { checkpoints: Vec<Checkpoint>, turn: Option<LiveTurn>, pull: Option<(f32, Time)> }

    struct LiveTurn { turn: Turn, under: SavedSide, over: SavedSide }

    /// A camera is an instance and a place among its cameras, or none for the game's.
    struct Checkpoint { from: Option<(u32, u32)>, to: Option<(u32, u32)>, tick: Time, trimmed: Option<(u32, Time)>, turn: Turn }

    struct Turn { is_same_subject: bool, yaw: f64, bank: f64, roll: f64, orbit: f64 }
}

wire_enums! {
    /// Spans are numbered by role and then by start, and drivers by track and then as position, rotation and scale.
    enum SavedEdge { 0 => Start { span: u32 }, 1 => End { span: u32 }, 2 => LookEnd { driver: u32 } }

    enum SavedSide { 0 => Blend, 1 => Camera { name: Option<Arc<str>> } }
}
