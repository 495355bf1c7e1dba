#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod css;
mod detect;
mod diagnostic;
mod error;
mod format;
mod gltf;
mod json;
mod keyframes;
mod limits;
mod loaded;
mod loader;
mod mentions;
mod places;
mod provenance;
mod report;
mod save;
mod sequence;
mod session;
mod store;
mod subtitles;
mod text;
mod usage;
mod values;
#[cfg(feature = "watch")]
mod watch;

pub use diagnostic::{Diagnostic, JsonStep, Severity};
pub use error::Error;
pub use format::Format;
pub use loaded::Loaded;
pub use loader::{Loader, load};
pub use provenance::{Provenance, Provenances};
pub use save::{save, write_atomically};
pub use sequence::{schema, starter, to_json};
#[cfg(feature = "watch")]
pub use watch::Watcher;

// What the editor needs from this crate, and games must not rely on. It may change in any release, so the editor
// depends on this crate's exact version.
#[doc(hidden)]
pub mod __internal {
    pub use crate::css::color as css_color;
    pub use crate::sequence::{
        Control, Description, Field, Form, Input, ItemList, Mark, Names, Need, Spelling, TrackType, TypeHints,
        ValueType, descriptions,
    };
}
