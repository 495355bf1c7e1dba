//! Sequence JSON.
//!
//! Each object of the file is described once, by a table: in `top.rs`, `markers.rs`, `curves.rs`, `keys.rs` and
//! `tracks/`. Reading, writing, the schema and the editor's forms all follow the tables. `table/` says how.

mod cast;
mod catalog;
mod codecs;
mod curves;
mod hidden;
mod include;
mod keys;
mod markers;
mod overrun;
mod read;
mod renames;
mod schema;
mod starter;
mod table;
mod top;
mod tracks;
mod value_type;
mod write;

pub use catalog::descriptions;
pub(crate) use read::read;
pub use schema::schema;
pub use starter::starter;
pub use table::{Control, Description, Field, Form, Input, ItemList, Mark, Names, Need};
pub(crate) use table::{Files, Request};
pub use tracks::TrackType;
pub use value_type::{Spelling, TypeHints, ValueType};
pub use write::to_json;
pub(crate) use write::to_json_within;
