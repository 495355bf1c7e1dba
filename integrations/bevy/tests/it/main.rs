//! The plugin, tested through its public API in apps with no renderer.

mod assets;
mod cameras;
mod clips;
mod clocks;
mod events;
mod game;
mod players;
mod prefabs;
mod properties;
mod saving;
mod scenes;
mod set;
mod sound;
mod ui;
