//! The window. Widgets read the session, and change it only through its edits.

mod app;
mod bidi;
mod browser;
mod command;
mod console;
mod dialogs;
mod help;
mod inspector;
mod menu;
mod retime;
mod sums;
mod theme;
mod timeline;
mod transport_bar;
mod variables;
mod viewport;
mod widgets;
mod words;

pub use app::App;
pub use bidi::in_visual_order;
pub use dialogs::{FileRequest, SystemDialog};
pub use theme::add_system_fonts;
