//! Where a cue or notice came from.

use alloc::sync::Arc;

use spark_curves::Time;

use crate::ids::PlayerId;

/// Where and when a cue or notice came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub(crate) sequence: Arc<str>,
    pub(crate) player: PlayerId,
    pub(crate) tag: u64,
    pub(crate) time: Time,
    pub(crate) late: Time,
}

impl Source {
    /// The name of the player's sequence, also for a child's cues.
    pub fn sequence(&self) -> &str {
        &self.sequence
    }

    /// Which player.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The tag that the game gave that player; 0 by default.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The player's playhead where it happened.
    pub fn time(&self) -> Time {
        self.time
    }

    /// How much of the update's step had yet to pass when it happened. Zero for what a command caused.
    pub fn late(&self) -> Time {
        self.late
    }
}
