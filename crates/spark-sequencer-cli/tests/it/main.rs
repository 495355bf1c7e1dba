//! Runs the built command as a user would.

mod actors;
mod cameras;
mod checks;
mod console;
mod files;
#[cfg(target_os = "linux")]
mod memory;
mod pictures;
mod play;
mod poses;
mod sound;
mod stories;
mod strings;
mod support;
mod terminal;
mod usage;
mod video;
