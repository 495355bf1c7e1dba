//! The editor's tests. None needs a display or a GPU.

mod disk;
mod driver;
mod edits;
mod forms;
mod history;
mod interface;
mod support;
