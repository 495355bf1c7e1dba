//! The editor's tests. None needs a display or a GPU.

mod cameras;
mod disk;
mod driver;
mod edits;
mod forms;
mod history;
mod interface;
mod relative;
mod staging;
mod story;
mod support;
