//! The adapter, driven by a real director.

mod allocation;
mod cameras;
mod game;
mod hierarchy;
mod levels;
mod properties;
mod roles;
mod saving;
mod spans;
mod spawning;
mod transforms;
mod triggers;
