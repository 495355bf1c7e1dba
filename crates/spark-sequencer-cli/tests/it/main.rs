//! Runs the built command as a user would.

mod console;
mod files;
mod pictures;
mod play;
mod poses;
mod support;
mod terminal;
