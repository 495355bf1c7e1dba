//! What a tree means as a sequence: tracks, lanes, items and curves. Nothing here changes the tree.

mod channel;
mod forms;
mod kinds;
mod lane;
mod outline;
mod selection;
mod shape;
pub mod time;

pub use channel::{Channel, Point, Side};
pub use forms::{Control, Form, Input, Names, Need, form, is_shown_elsewhere, is_time_field};
pub use kinds::{ItemKind, TrackType};
pub use lane::{Item, Lane};
pub use outline::{Borrowed, Outline, Track, TrackId};
pub use selection::Selection;
pub use shape::Shape;
