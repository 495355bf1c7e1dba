//! What plays for one player, as flags.

use alloc::sync::Arc;

use crate::index::{ConditionId, Id, TrackId};

/// Which of a program's tracks play, and which of its conditions hold. Clones share their storage until one is
/// changed, so whoever keeps a clone can tell at once that nothing has changed.
///
/// The tracks are counted from the first flag, and the conditions from the last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TrackSet(Arc<[bool]>);

/// What a cue or a child needs in order to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub(crate) track: TrackId,
    pub(crate) when: Option<ConditionId>,
}

impl TrackSet {
    /// With no track playing.
    pub(super) fn new(tracks: usize, conditions: impl DoubleEndedIterator<Item = bool>) -> Self {
        Self(core::iter::repeat_n(false, tracks).chain(conditions.rev()).collect())
    }

    pub(crate) fn from_flags(flags: &[bool]) -> Self {
        Self(flags.into())
    }

    pub(crate) fn flags(&self) -> &[bool] {
        &self.0
    }

    #[inline]
    pub(crate) fn contains(&self, track: TrackId) -> bool {
        self.0.get(track.index()) == Some(&true)
    }

    /// True if there is no condition.
    #[inline]
    pub(crate) fn allows(&self, when: Option<ConditionId>) -> bool {
        when.is_none_or(|condition| self.0.iter().nth_back(condition.index()) == Some(&true))
    }

    #[inline]
    pub(crate) fn opens(&self, gate: Gate) -> bool {
        self.contains(gate.track) && self.allows(gate.when)
    }

    pub(crate) fn set(&mut self, track: TrackId, contained: bool) {
        Arc::make_mut(&mut self.0)[track.index()] = contained;
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(other.flags()).map(|(ours, theirs)| *ours && *theirs).collect())
    }

    /// Whether it is an unchanged clone of `other`.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
