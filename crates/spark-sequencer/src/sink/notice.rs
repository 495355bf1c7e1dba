use alloc::sync::Arc;
use core::fmt;

use super::Source;

/// Something that a player reports about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub(crate) source: Source,
    pub(crate) kind: NoticeKind,
}

impl Notice {
    /// Where and when it came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What happened.
    pub fn kind(&self) -> &NoticeKind {
        &self.kind
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {}: {}", self.source.sequence, self.source.time, self.kind)
    }
}

/// What a [`Notice`] reports.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// It arrived at a hold.
    #[non_exhaustive]
    Hold {
        /// The marker's name.
        marker: Arc<str>,
    },
    /// It crossed a seam or turned.
    Loop,
    /// It reached its end, by playing or by a skip.
    Finished,
    /// It was stopped or removed before its end.
    Stopped,
    /// The update passed more laps than it delivers cues for.
    #[non_exhaustive]
    SilentLaps {
        /// How many were passed in silence.
        count: u64,
    },
    /// No entity plays a role, so it is passed over.
    #[non_exhaustive]
    Unbound {
        /// The role's name.
        role: Arc<str>,
    },
    /// A role's entity no longer exists, so it is passed over.
    #[non_exhaustive]
    Gone {
        /// The role's name.
        role: Arc<str>,
    },
    /// A role's entity cannot take a value, so that value is passed over.
    #[non_exhaustive]
    Missing {
        /// The role's name.
        role: Arc<str>,
        /// The property's path; `None` for the transform.
        property: Option<Arc<str>>,
    },
}

impl fmt::Display for NoticeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hold { marker } => write!(f, "reached the hold {marker:?}"),
            Self::Loop => f.write_str("looped"),
            Self::Finished => f.write_str("finished"),
            Self::Stopped => f.write_str("stopped"),
            Self::SilentLaps { count } => write!(f, "passed {count} laps in silence"),
            Self::Unbound { role } => write!(f, "no entity plays the role {role:?}"),
            Self::Gone { role } => write!(f, "the entity that played the role {role:?} is gone"),
            Self::Missing { role, property: None } => write!(f, "the role {role:?} has no transform"),
            Self::Missing { role, property: Some(path) } => write!(f, "the role {role:?} cannot take {path:?}"),
        }
    }
}
