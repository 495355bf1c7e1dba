//! Changes to a tree. Each takes the tree and says where; none knows of windows, files or undo.
//!
//! An edit returns `None` if its place is not there, and may then have done part of its work:
//! [`Document`](crate::document::Document) throws such a tree away.

mod actors;
mod clipboard;
mod create;
mod fields;
mod items;
mod markers;
mod place;
mod posing;
mod references;
mod retime;
mod roles;
mod tracks;
mod variables;

pub use actors::{Actor, TransformField, key_property};
pub use clipboard::Clipboard;
pub use create::{USUAL_LENGTH, add_item, add_marker};
pub use fields::{Change, Subject, change};
pub use items::{Edge, Targets, set_handle, set_number};
pub use place::unused;
pub use posing::{key_camera, key_curve};
pub use references::{add_include, rebase, relative, set_frame_rate};
pub use retime::{Retiming, retime, spawn_in_the_way};
pub use roles::rename_role;
pub use tracks::{add_track, duplicate_track, move_track, put_in_folder, remove_track};
pub use variables::rename_variable;
