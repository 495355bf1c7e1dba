//! What a snapshot holds.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::cues::SavedVoices;
use crate::draft::VariableValue;
use crate::error::Error;
use crate::ids::PlayerId;
use crate::mixer::SavedLive;
use crate::playback::Queued;
use crate::pose::CompiledSpan;
use crate::sequence::Sequence;
use crate::sink::ChosenBy;
use crate::value::{PartialTransform, Value};
use crate::wire::v1;

/// The state of a [`Player`](crate::Player), or of all a [`Director`](crate::Director)'s players.
///
/// It holds no entity ids, and no sequence that has a name in the library, so
/// it can be restored into a new world. It is stored as one byte string,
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
    pub(crate) fn of(saved: &SavedPlayer, sequence: &Sequence) -> Self {
        Self { edited: if saved.is_of(sequence) { Vec::new() } else { vec![sequence.name().into()] } }
    }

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
    /// The places among the pending ends of the finishes that have roles to hand to the game.
    pub(super) hand_overs: Vec<usize>,
    pub(super) live: SavedLive,
    /// For each base, what was last written over it, if the player rereads its bases.
    pub(super) written_transforms: Vec<PartialTransform>,
    pub(super) written_properties: Vec<Option<Value>>,
    pub(super) spans: Vec<SavedSpan>,
    /// As a `.spark` file, if the library does not have it.
    pub(super) own_sequence: Option<Vec<u8>>,
    pub(crate) queued: Option<Queued>,
    pub(super) origin_role: Option<Arc<str>>,
    pub(super) story: SavedStory,
    pub(super) voices: SavedVoices,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SavedStory {
    pub(super) variables: BTreeMap<Arc<str>, VariableValue>,
    pub(super) voice_language: Option<String>,
    pub(super) time_left: Option<Time>,
    pub(super) has_passed_gotos: bool,
    /// By place among the undelivered cues.
    pub(super) chosen: BTreeMap<usize, SavedChoice>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct SavedChoice {
    pub(super) choice: Arc<str>,
    pub(super) by: ChosenBy,
}

/// A span that a skip has passed, and that has not been delivered. Version 1 has no such cue, so two events stand in
/// for it among the undelivered ones.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SavedSpan {
    pub(super) span: Arc<CompiledSpan>,
    /// The places of those events.
    pub(super) begin: usize,
    pub(super) end: usize,
    /// The span's own times there.
    pub(super) begin_time: Time,
    pub(super) end_time: Time,
}

/// For each of a player's pending ends, and each of its undelivered cues, its place among those of all players.
///
/// Both lists are empty if the snapshot is in the order that version 1 implies: ends by layer, and cues by player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PendingOrder {
    pub(super) ends: Vec<u32>,
    pub(super) undelivered: Vec<u32>,
}

impl Snapshot {
    /// The handle of each saved player, oldest first, with the name of its sequence.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &str)> {
        self.players.iter().filter(|saved| !saved.is_removed()).map(|saved| (saved.id(), saved.sequence()))
    }
}

impl SavedPlayer {
    /// With no extensions.
    pub(super) fn new(stored: v1::Player) -> Self {
        Self {
            order: PendingOrder::default(),
            lost_roles: vec![Vec::new(); stored.ends.len()],
            hand_overs: Vec::new(),
            live: SavedLive::default(),
            written_transforms: vec![PartialTransform::NONE; stored.transform_bases.len()],
            written_properties: vec![None; stored.property_bases.len()],
            spans: Vec::new(),
            own_sequence: None,
            queued: None,
            origin_role: None,
            story: SavedStory::default(),
            voices: SavedVoices::default(),
            stored,
        }
    }

    /// The sequence that it brings along, if it was not started by name.
    pub(crate) fn own_sequence(&self) -> Option<Result<Sequence, Error>> {
        let built = Sequence::from_bytes(self.own_sequence.as_deref()?);
        Some(built.map(|sequence| sequence.renamed(self.sequence())))
    }

    pub(crate) fn tag(&self) -> u64 {
        self.stored.settings.tag
    }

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
