//! Saved players.

mod capture;
mod codec;
mod record;

use alloc::string::String;
use alloc::vec::Vec;

pub(crate) use record::Record;

/// The state of a [`Player`](crate::Player), or of all a [`Director`](crate::Director)'s players.
///
/// It holds no entity ids and no sequence, so it can be restored into a new world. It is stored as one byte string,
/// by [`to_bytes`](Self::to_bytes) or with the `serde` feature, and every later release opens it.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// By id.
    pub(crate) records: Vec<Record>,
    pub(crate) next_id: u64,
}

/// How a [`Snapshot`] fitted the sequences that it was restored against.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Restored {
    pub(crate) edited: Vec<String>,
}

impl Restored {
    /// Whether every sequence is the one that was playing when the snapshot was taken.
    pub fn is_exact(&self) -> bool {
        self.edited.is_empty()
    }

    /// The names of the sequences that differ. Their players kept their time and state, and fire nothing again.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        self.edited.iter().map(String::as_str)
    }
}
