//! Changes to a tree. Each takes the tree and says where; none knows of windows, files or undo.
//!
//! An edit returns `None` if its place is not there, and may then have done part of its work:
//! [`Document`](crate::document::Document) throws such a tree away.

mod clipboard;
mod create;
mod fields;
mod items;
mod place;
mod posing;
mod references;
mod tracks;

pub use clipboard::Clipboard;
pub use create::{add_item, add_marker};
pub use fields::{Change, Subject, change};
pub use items::{Edge, Targets, set_handle, set_number};
pub use posing::{key_camera, key_curve};
pub use references::{add_include, rebase, relative};
pub use tracks::{add_track, duplicate_track, move_track, remove_track};
