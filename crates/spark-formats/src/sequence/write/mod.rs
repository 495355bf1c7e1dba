//! Writing a sequence, so that it reads back the same. Defaults are left out, and each key has a line.

mod camera;
mod curves;
mod top;
mod tracks;
mod values;

pub use top::to_json;
pub(crate) use top::to_json_within;
