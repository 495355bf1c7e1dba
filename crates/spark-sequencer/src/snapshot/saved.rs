//! What a snapshot holds.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::ids::PlayerId;
use crate::sequence::Sequence;
use crate::wire::v1;

/// The state of a [`Player`](crate::Player), or of all a [`Director`](crate::Director)'s players.
///
/// It holds no entity ids and no sequence, so it can be restored into a new world. It is stored as one byte string,
/// by [`to_bytes`](Self::to_bytes) or with the `serde` feature, and every later release opens it.
///
/// ```
/// use spark_sequencer::{Draft, Player, Snapshot, Time};
///
/// let sequence = Draft::new("intro").duration(10.0).build()?;
/// let mut player = Player::new(sequence.clone());
/// player.seek(4.0);
/// let bytes = player.snapshot().to_bytes();
///
/// let mut loaded = Player::new(sequence);
/// assert!(loaded.restore(&Snapshot::from_bytes(&bytes)?)?.is_exact());
/// assert_eq!(loaded.time(), Time::from_secs(4));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// By id.
    pub(crate) players: Vec<SavedPlayer>,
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

/// One player: its version 1 chunk, and what its extensions add.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedPlayer {
    pub(super) stored: v1::Player,
    /// Version 1 does not say in which order different players were commanded since the last update.
    pub(super) order: PendingOrder,
    /// For each pending end, the roles that it must pass over, because they have had other entities since.
    pub(super) lost_roles: Vec<Vec<Arc<str>>>,
}

/// For each of a player's pending ends, and each of its undelivered cues, its place among those of all players.
///
/// Both lists are empty if the snapshot is in the order that version 1 implies: ends by layer, and cues by player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PendingOrder {
    pub(super) ends: Vec<u32>,
    pub(super) undelivered: Vec<u32>,
}

impl SavedPlayer {
    pub(crate) fn id(&self) -> PlayerId {
        PlayerId(self.stored.id)
    }

    /// The name of its sequence.
    pub(crate) fn sequence(&self) -> &str {
        &self.stored.sequence
    }

    /// Whether it was playing this very sequence, unedited.
    pub(crate) fn is_of(&self, sequence: &Sequence) -> bool {
        self.stored.fingerprint == sequence.fingerprint()
    }

    /// Whether it only waits to deliver its last output.
    pub(crate) fn is_removed(&self) -> bool {
        self.stored.settings.removed
    }
}
