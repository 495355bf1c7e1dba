//! The stored forms. `docs/compatibility.md` gives the layout of the container, and the rules for growing it.
//!
//! | File | Holds |
//! |---|---|
//! | `container` | the header, the checksum and chunks |
//! | `pack` | numbers, text and lists in postcard's format |
//! | `v1/` | the bodies of version 1's chunks, as types of their own. They never change |
//! | `freeze`, `thaw` | drafts to and from those types |
//! | `extension`, `extensions` | chunks for whatever version 1 has no place for |
//! | `staging` | the bodies of those for layers, spawns, attachments, spans and trimmed children |
//! | `cameras` | those for composing, lenses, aiming, shots, following and shakes |
//! | `live` | those for what a player remembers of the game |
//! | `file` | a `.spark` file |

mod cameras;
mod container;
mod extension;
mod extensions;
mod file;
mod freeze;
pub(crate) mod live;
mod pack;
pub(crate) mod staging;
pub(crate) mod story;
mod thaw;
pub(crate) mod v1;

pub(crate) use container::{Container, Need};
pub(crate) use extension::{Extension, read_extension, write_extensions};
pub(crate) use file::MAX_DEPTH;
pub(crate) use freeze::event as freeze_event;
pub(crate) use pack::Reader;
pub(crate) use thaw::event as thaw_event;
