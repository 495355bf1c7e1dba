//! What a tree means as a sequence: tracks, lanes, items and curves. Nothing here changes the tree.

mod branches;
mod channel;
mod forms;
mod kinds;
mod lane;
mod lanes;
mod outline;
pub mod reference;
mod selection;
mod shape;
pub mod time;
mod time_base;

pub use branches::{Branch, BranchKind, branches, goto_marker, marker_named_by};
pub use channel::{Channel, Point, Side};
pub use forms::{Control, Form, Input, Names, Need, form, is_row_for, is_shown_elsewhere, is_time_field};
pub use kinds::{ItemKind, TrackType};
pub use lane::{Item, Lane};
pub use lanes::{LAYER_RANGE_FIELDS, shape_of_span_value};
pub use outline::{Borrowed, Outline, Track, TrackId, source_file};
pub use selection::Selection;
pub use shape::Shape;
pub use time_base::{TimeBase, at_rate, has_relative_times, with_renamed_marker};
