//! Where a layer stands with the mixer's slots.
//!
//! ```text
//!              a pose            an end is committed          a blend-out shows
//! Inactive ------------> Active ---------------------> Ended -------------------> BlendingOut
//!    ^                    |  ^          it plays again   |                           |
//!    |                    |  +---------------------------+---------------------------+
//!    |      no pose       |                              |                           |
//!    +--------------------+------------------------------+---------------------------+
//! ```
//!
//! A load that adopts saved bases also makes it `Active`, and an end may be committed in any state.

use super::inputs::LayerFrame;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lifecycle {
    /// It holds no slot.
    #[default]
    Inactive,
    /// It holds slots, and what it shows is not in their bases.
    Active,
    /// An end was committed in this update, so the values that it keeps are in the bases.
    Ended {
        /// Whether the sinks already hold those values, as they do after a stop between two updates.
        was_written: bool,
    },
    /// It ended earlier, and its last pose is blending out to the bases.
    BlendingOut,
}

/// What becomes of the values that a layer's tracks keep, when it lets go of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeptValues {
    /// There has been no end, so they are given back like any others.
    None,
    /// They are the bases now, and the sinks have to be given them.
    Unwritten,
    /// They are the bases now, and the sinks hold them.
    Written,
}

impl Lifecycle {
    #[inline]
    pub(super) fn holds_slots(self) -> bool {
        self != Self::Inactive
    }

    /// The layer has taken slots.
    #[inline]
    pub(super) fn bind(&mut self) {
        if *self == Self::Inactive {
            *self = Self::Active;
        }
    }

    pub(super) fn commit_end(&mut self, was_written: bool) {
        let earlier_end_unwritten = *self == Self::Ended { was_written: false };
        *self = Self::Ended { was_written: was_written && !earlier_end_unwritten };
    }

    /// The layer has a pose in this update.
    #[inline]
    pub(super) fn show(&mut self, frame: &LayerFrame) {
        *self = match self {
            Self::Ended { .. } | Self::BlendingOut if frame.is_leaving => Self::BlendingOut,
            Self::Inactive | Self::Active | Self::Ended { .. } | Self::BlendingOut => Self::Active,
        };
    }

    /// The layer lets go of its slots.
    pub(super) fn deactivate(&mut self) -> KeptValues {
        match core::mem::take(self) {
            Self::Inactive | Self::Active => KeptValues::None,
            Self::Ended { was_written: true } => KeptValues::Written,
            Self::Ended { was_written: false } | Self::BlendingOut => KeptValues::Unwritten,
        }
    }
}
