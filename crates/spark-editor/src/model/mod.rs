//! What a tree means as a sequence: tracks, lanes, items and curves. Nothing here changes the tree.

mod channel;
mod forms;
mod kinds;
mod lane;
mod outline;
mod selection;
pub mod time;

pub use channel::{Channel, Point, Side};
pub use forms::{Field, Form, INCLUDE, Input, Names, Need, ROLE, SEQUENCE};
pub use kinds::{ItemKind, Shape, TrackType};
pub use lane::{Item, Lane};
pub use outline::{Borrowed, Outline, Track, TrackId};
pub use selection::Selection;
