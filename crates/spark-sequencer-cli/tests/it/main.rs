//! Runs the built command as a user would.

mod console;
mod files;
mod play;
mod poses;
mod support;
mod terminal;
