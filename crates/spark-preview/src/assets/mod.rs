//! The models and sounds that a sequence's files name, read from disk and kept for as long as they do not change.

mod asset;
mod library;
mod recording;
mod stamp;

pub(crate) use asset::Asset;
pub use library::{Library, Scenery, Soundtrack};
pub use recording::Recording;
pub use stamp::Stamp;
