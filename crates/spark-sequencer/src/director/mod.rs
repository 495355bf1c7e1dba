//! A library of named sequences, and the players that run them.

mod library;
mod players;
mod saving;
mod start;
mod state;

pub use start::Start;
pub use state::Director;
