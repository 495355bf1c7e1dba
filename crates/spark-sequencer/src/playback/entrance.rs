//! Where a new player begins, and when.

use spark_curves::Time;

use crate::ids::PlayerId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Entrance {
    #[default]
    Beginning,
    /// As a seek does.
    At(Time),
    /// As a skip does.
    CatchUp(Time),
}

/// A stopped player that starts by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Queued {
    /// An older player of the same director.
    pub(crate) after: PlayerId,
    /// How many of that player's undelivered finishes and stops came before this one was queued.
    pub(crate) ends_before: usize,
    pub(crate) entrance: Entrance,
}
