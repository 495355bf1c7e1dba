//! Sequence JSON.

mod cast;
mod include;
mod names;
mod read;
mod schema;
mod shapes;
mod starter;
mod track_shapes;
mod visit;
mod write;

pub(crate) use read::{Files, Request, read};
pub use schema::schema;
pub use starter::starter;
pub(crate) use visit::count_times;
pub use write::to_json;
pub(crate) use write::to_json_within;
