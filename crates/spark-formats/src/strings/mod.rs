//! Translating subtitles and choices through a table.
//!
//! ```text
//! sequence --lines.rs--> lines --matching.rs--> rows of a table
//!                          |                       |
//!                          |  listing.rs, write.rs |  translate.rs
//!                          v                       v
//!                   the table, updated      a track's cues, and the texts of choices
//! ```

mod homes;
mod lines;
mod listing;
mod matching;
mod pairing;
mod translate;
mod write;

pub(crate) use listing::Listing;
pub(crate) use translate::{TableTrack, translate};
pub use write::Written;
pub(crate) use write::write_table;
