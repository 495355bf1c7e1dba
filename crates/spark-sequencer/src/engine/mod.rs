//! One update of some players through one mixer. A lone player and a director both run this.

mod casting;
mod cruise;
mod entry;
mod life;
mod log;
mod spawner;
mod stack;
mod time_scale;
mod update;

pub(crate) use entry::Entry;
pub(crate) use update::Engine;
