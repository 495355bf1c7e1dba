//! A JSON tree that prints back to the very bytes that it was read from.
//!
//! Nodes are shared, so a copy of a whole file costs a pointer. That is what makes undo, a drag that starts afresh on
//! every frame, and building on another thread cheap. The parser's own editable tree has no sharing and cannot leave
//! its thread.

mod cursor;
mod parse;
mod tree;
mod trivia;
mod value;

pub use cursor::{Cursor, Step};
pub use tree::Tree;
pub use value::{Entry, Id, Json};
