//! Saved players, and hot reload, which is a save that is loaded against an edited sequence.

mod capture;
mod codec;
mod extensions;
mod live;
mod restore;
mod saved;
mod story;
mod undelivered;
#[cfg(feature = "serde")]
mod with_serde;

pub(crate) use saved::SavedPlayer;
pub use saved::{Restored, Snapshot};
