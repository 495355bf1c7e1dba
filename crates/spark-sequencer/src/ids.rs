//! Opaque handles.

/// A game's entity: any 64 bits that its sinks understand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

impl From<u64> for EntityId {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

/// What a role can be bound to: whatever converts into an [`EntityId`], and the entities of an adapter's own ECS.
///
/// An adapter implements it for its ECS's entity, with a type of its own as `Adapter`. That parameter is only there
/// because Rust would otherwise not allow the implementation.
pub trait IntoEntityId<Adapter = ()> {
    /// The entity as sinks receive it.
    fn into_entity_id(self) -> EntityId;
}

impl<T: Into<EntityId>> IntoEntityId for T {
    fn into_entity_id(self) -> EntityId {
        self.into()
    }
}

/// A property path as a sink resolved it, so that no text is compared per frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PropertyId(pub u32);

/// A handle to one player of a [`Director`](crate::Director).
///
/// Handles are never used twice by one director, and survive its snapshots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PlayerId(pub(crate) u64);

impl PlayerId {
    /// The handle as a number, for scripts and save files.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave `bits` for.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// One sounding of an audio cue. It is unique among the players of one director.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId {
    pub(crate) player: PlayerId,
    pub(crate) serial: u64,
}

/// One showing of a subtitle. It is unique among the players of one director.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SubtitleId {
    pub(crate) player: PlayerId,
    pub(crate) serial: u64,
}

/// One run of a span. It is unique among the players of one director.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpanId {
    pub(crate) player: PlayerId,
    pub(crate) serial: u64,
}

/// One clip of one player's clip tracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClipId {
    pub(crate) player: PlayerId,
    pub(crate) track: u32,
    pub(crate) index: u32,
}

/// One life of a spawned role. A director never uses one twice, not even after a restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpawnId(pub(crate) u64);
