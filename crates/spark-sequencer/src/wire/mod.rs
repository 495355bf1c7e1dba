//! The stored forms: the container, and drafts inside it.
//!
//! Every body is in postcard's format and is frozen: a released tag is read for ever, and growth adds tags.

mod container;
mod draft;
mod keys;
mod pack;
mod tracks;

pub(crate) use container::{Chunk, Container, Writer};
pub(crate) use pack::{Pack, Reader, pack_enum, pack_struct};

/// How deeply child sequences may nest.
pub(crate) const MAX_DEPTH: usize = 16;
