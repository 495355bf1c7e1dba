//! The editor's tests. None needs a display or a GPU.

mod disk;
mod driver;
mod edits;
mod history;
mod interface;
mod support;
