//! The names that a game knows, and checking a sequence against them.

mod check;
mod names;
mod read;

pub(crate) use check::check_names;
pub use read::Manifest;
