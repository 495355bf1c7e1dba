//! One playing of one sequence: the commands and queries that a lone player and a director's players share.

mod blend;
mod commands;
mod entrance;
mod queue;
mod settings;
mod state;
mod story;
mod update;

pub(crate) use blend::{Blend, BlendOut, length_of};
pub(crate) use entrance::{Entrance, Queued};
pub(crate) use queue::Turn;
pub(crate) use state::Lifetime;
pub use state::{Playback, State};
pub use story::OpenChoice;
