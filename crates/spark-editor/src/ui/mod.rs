//! The window. Widgets read the session, and change it only through its edits.

mod app;
mod browser;
mod command;
mod console;
mod dialogs;
mod help;
mod inspector;
mod menu;
mod theme;
mod timeline;
mod transport_bar;
mod variables;
mod viewport;
mod widgets;

pub use app::App;
pub use theme::add_system_fonts;
