//! The disk: opening, noticing changes, and keeping unsaved work.

mod digest;
mod listing;
mod open;
mod recovery;

pub use digest::{Digest, read};
pub use listing::list;
pub use open::{Opened, open, parse};
pub use recovery::{Orphan, Recovery};
