//! Sequence JSON.
//!
//! Each object of the file is described once, by a table: in `top.rs`, `roles.rs`, `markers.rs`, `choices.rs`,
//! `curves.rs`, `keys.rs` and `tracks/`. Reading, writing, the schema and the editor's forms all follow the tables.
//! `table/` says how.

mod aspect;
mod cast;
mod catalog;
mod choices;
mod codecs;
mod curves;
mod cuts;
mod frames;
mod gate;
mod goto;
mod hidden;
mod include;
mod keys;
mod markers;
mod overrun;
mod preview;
mod read;
mod relative;
mod renames;
mod roles;
mod schema;
mod starter;
mod table;
mod tables;
mod top;
mod tracks;
mod value_curve;
mod value_type;
mod variables;
mod write;

pub use catalog::descriptions;
pub use choices::ANY_LANGUAGE;
pub(crate) use overrun::warn_of_late_offsets;
pub(crate) use read::read;
pub use relative::{MarkerTimes, RelativeTime};
pub use schema::schema;
pub use starter::starter;
pub use table::{Control, Description, Field, Form, Input, ItemList, Mark, Names, Need};
pub(crate) use table::{Files, Request};
pub use tracks::TrackType;
pub use value_type::{Spelling, TypeHints, ValueType};

pub use write::to_json;
pub(crate) use write::to_json_within;
