//! One update of some players through one mixer. A lone player and a director both run this.

mod entry;
mod log;
mod update;

pub(crate) use entry::Entry;
pub(crate) use update::Engine;
