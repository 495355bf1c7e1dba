//! Players that have nothing to do but move on.
//!
//! Most players of a busy game are far from their ends, at full weight, alone on their entities, and have no cues or
//! cameras. An update takes several passes over each player, and with thousands of them the time goes on fetching each one
//! again and again. So at the end of an update such a player is given a [`Cruise`], which says for how long that will last.
//! Until then it is kept off the stack, and only has its playhead moved, and its curves sampled and handed on.
//!
//! ```text
//!               nothing is due
//! on the stack ----------------> cruising
//!              <----------------
//!               the time is up, it is lent to the game, or another player comes to one of its entities
//! ```
//!
//! A cruise changes no output. Whoever is given `&mut` to a playback between updates must end its cruise.

use spark_curves::Time;

use crate::mixer::{Rank, Solo};

/// What an update has to do for a player.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a cruise is kept inline, so that it costs no allocation and no fetch")]
pub(super) enum Activity {
    /// It has to look.
    Unknown,
    Cruising(Cruise),
    /// Nothing, until the game reaches for the player.
    Resting,
}

#[derive(Debug)]
pub(super) struct Cruise {
    /// Steps that add up to less than this reach nothing.
    pub(super) left: Time,
    pub(super) rank: Rank,
    pub(super) solo: Option<Solo>,
}

/// A player that cruises in this update.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cruiser {
    pub(super) rank: Rank,
    /// Its place among the entries.
    pub(super) entry: usize,
    /// Where its playhead has been moved to.
    pub(super) time: Time,
}
