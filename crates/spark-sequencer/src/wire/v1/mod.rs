//! Version 1 of `.spark` files and of snapshots. **Nothing here may change**: not a field, an order or a number.
//!
//! These types mirror the drafts and the runtime state as they were released, and are apart from them so that those can
//! change freely. What they have no place for goes in an [extension](super::extension).

mod keys;
mod numbered;
mod player;
mod sequence;
mod tracks;
mod values;

pub(crate) use player::*;
pub(crate) use sequence::*;
pub(crate) use tracks::*;
