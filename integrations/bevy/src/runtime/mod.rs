//! Runs one `Director` for the whole app. The files are in the order in which they build on each other.
//!
//! | File | Job |
//! |---|---|
//! | `library` | the loaded cutscenes, as the director's sequences |
//! | `state` | the director, and which entity each of its players belongs to |
//! | `outbox` | what an update has to tell the game, once it is over |
//! | `stage` | the sinks |
//! | `phases` | telling the game that a player has begun or ended |
//! | `readiness`, `starting` | when a player may start; starting and stopping it |
//! | `warnings` | faults, for the log |
//! | `frame` | the systems, which put those in order |
//! | `commands` | the game's handle on it all |

mod commands;
mod frame;
mod library;
mod outbox;
mod phases;
mod readiness;
mod stage;
mod starting;
mod state;
mod warnings;

pub use commands::{Cutscenes, CutscenesRef, cutscene_active};
pub(crate) use frame::{advance, note_ready_scene, pose};
pub use stage::SoundLengths;
pub(crate) use state::Runtime;
