//! Runs the built command as a user would.

mod console;
mod files;
#[cfg(target_os = "linux")]
mod memory;
mod pictures;
mod play;
mod poses;
mod support;
mod terminal;
