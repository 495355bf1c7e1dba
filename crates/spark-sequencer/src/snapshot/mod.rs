//! Saved players, and hot reload, which is a save that is loaded against an edited sequence.

mod capture;
mod codec;
mod restore;
mod saved;
mod undelivered;
#[cfg(feature = "serde")]
mod with_serde;

pub(crate) use saved::SavedPlayer;
pub use saved::{Restored, Snapshot};
