//! The editor's tests. None needs a display or a GPU.

mod arranging;
mod cameras;
mod disk;
mod driver;
mod edits;
mod forms;
mod history;
mod interface;
mod relative;
mod sound;
mod staging;
mod story;
mod support;
mod timing;
mod viewport;
