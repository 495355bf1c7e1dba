//! The disk: opening, noticing changes, and keeping unsaved work.

mod open;
mod recovery;
mod stamp;

pub use open::{Opened, open, parse};
pub use recovery::{Orphan, Recovery};
pub use stamp::{Digest, Stamp, read};
