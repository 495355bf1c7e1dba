//! Property tracks: from a path to the fields of components.

mod lens;
mod reflected;
mod standard;
mod table;

#[cfg(feature = "render")]
pub(crate) use lens::{Lens, Refusal, field};
pub use standard::{Letterbox, Wipe};
pub use table::CutsceneProperties;
