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
        /// Whether the fault is the path's or the entity's.
        cause: MissingCause,
    },
    /// A role's entity cannot play clips, so they are passed over.
    #[non_exhaustive]
    NoClips {
        /// The role's name.
        role: Arc<str>,
    },
    /// The sink cannot make a prefab, so the roles that need it are passed over.
    #[non_exhaustive]
    UnknownPrefab {
        /// The first such role.
        role: Arc<str>,
        /// The prefab's name.
        prefab: Arc<str>,
    },
    /// It left a hold by one of its choices.
    #[non_exhaustive]
    Chosen {
        /// The hold's name.
        marker: Arc<str>,
        /// The choice's id.
        choice: Arc<str>,
        /// Who chose.
        by: ChosenBy,
    },
    /// A role's entity has no clip of that name, so it is passed over.
    #[non_exhaustive]
    UnknownClip {
        /// The role's name.
        role: Arc<str>,
        /// The clip's name.
        clip: Arc<str>,
    },
}

/// What made a [choice](NoticeKind::Chosen).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChosenBy {
    /// `choose` or `resume`.
    Game,
    /// The hold's `timeout` or `until`.
    Timeout,
    /// A skip, or a player that passes holds.
    Skip,
}

/// `game`, `timeout` or `skip`.
impl fmt::Display for ChosenBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Game => "game",
            Self::Timeout => "timeout",
            Self::Skip => "skip",
        })
    }
}

/// Why a value is [`Missing`](NoticeKind::Missing).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MissingCause {
    /// The sink knows no property of that path, so it may be misspelt.
    UnknownProperty,
    /// This entity lacks what holds the value, or that holds another kind of value.
    Entity,
}

impl fmt::Display for NoticeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hold { marker } => write!(f, "reached the hold {marker:?}"),
            Self::Chosen { marker, choice, by } => write!(f, "chose {choice:?} at the hold {marker:?}, by {by}"),
            Self::Loop => f.write_str("looped"),
            Self::Finished => f.write_str("finished"),
            Self::Stopped => f.write_str("stopped"),
            Self::SilentLaps { count } => write!(f, "passed {count} laps in silence"),
            Self::Unbound { role } => write!(f, "no entity plays the role {role:?}"),
            Self::Gone { role } => write!(f, "the entity that played the role {role:?} is gone"),
            Self::Missing { role, property: None, .. } => write!(f, "the role {role:?} has no transform"),
            Self::Missing { role, property: Some(path), cause: MissingCause::UnknownProperty } => {
                write!(f, "the role {role:?} cannot take {path:?}: the game knows no such property")
            }
            Self::Missing { role, property: Some(path), cause: MissingCause::Entity } => {
                write!(f, "the role {role:?} cannot take {path:?}: its entity has no component for that value")
            }
            Self::NoClips { role } => write!(f, "the role {role:?} has no component that plays clips"),
            Self::UnknownClip { role, clip } => write!(f, "the role {role:?} has no clip {clip:?}"),
            Self::UnknownPrefab { role, prefab } => {
                write!(f, "the game knows no prefab {prefab:?}, for the role {role:?}")
            }
        }
    }
}
