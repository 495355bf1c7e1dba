use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::visit::visit_fields;
use crate::value::Transform;

/// Makes a role's position and rotation follow other roles', over whatever its tracks say. No hierarchy changes.
///
/// ```
/// use spark_sequencer::{AttachTrack, Attachment, Draft, Role, Transform, TransformTrack};
///
/// let sequence = Draft::new("carry")
///     .role(Role::new("sword").rest(Transform::at([2.0, 1.0, 0.0])))
///     .track("Walk", TransformTrack::new("hero").position([(0.0, [0.0, 0.0, 0.0]), (8.0, [8.0, 0.0, 0.0])]))
///     .track("Carry", AttachTrack::new("sword").span(Attachment::new(2.0, "hero").end(5.0).keep_offset()))
///     .build()?;
/// // Picked up where it lay, and left where it was let go.
/// let sword = sequence.sample(8.0).role("sword").and_then(|sword| sword.transform.position);
/// assert_eq!(sword, Some([5.0, 1.0, 0.0]));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttachTrack {
    /// The role that is carried.
    pub target: String,
    /// In any order. The one that starts latest wins, so a prop can change hands.
    pub spans: Vec<Attachment>,
}

visit_fields!(AttachTrack { target: role, spans: nested });

/// The time `[start, end)` in which a role is carried by another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attachment {
    /// When it is taken up.
    pub start: Time,
    /// When it is let go, if ever.
    pub end: Option<Time>,
    /// The role that carries it.
    pub to: String,
    /// Where it sits on that role.
    pub offset: AttachOffset,
    /// How long it takes to get there from where it would otherwise be.
    pub blend_in: Time,
    /// What becomes of it at `end`.
    pub then: AfterAttach,
}

visit_fields!(Attachment {
    start: instant,
    end: optional_instant,
    to: role,
    offset: plain,
    blend_in: plain,
    then: plain,
});

/// Where an attached role sits on its carrier. The carrier's scale plays no part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AttachOffset {
    /// At this place, in the carrier's axes.
    #[non_exhaustive]
    Fixed {
        /// From the carrier's position.
        position: [f32; 3],
        /// After the carrier's rotation, `[x, y, z, w]`.
        quaternion: [f32; 4],
    },
    /// Wherever it is at the start, so that it does not move when it is taken up.
    Keep,
}

impl AttachOffset {
    /// At a place in the carrier's axes.
    pub fn fixed(position: impl Into<[f32; 3]>, quaternion: impl Into<[f32; 4]>) -> Self {
        Self::Fixed { position: position.into(), quaternion: quaternion.into() }
    }
}

impl Default for AttachOffset {
    /// Right on the carrier.
    fn default() -> Self {
        Self::Fixed { position: Transform::IDENTITY.position, quaternion: Transform::IDENTITY.rotation }
    }
}

/// What becomes of a role when its [`Attachment`] ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AfterAttach {
    /// It stays where it was let go.
    #[default]
    Stay,
    /// It goes back to an earlier attachment, or else to its tracks.
    Return,
}

impl AttachTrack {
    /// A track for the role `target`, with no spans.
    pub fn new(target: impl Into<String>) -> Self {
        Self { target: target.into(), spans: Vec::new() }
    }

    /// Adds a span.
    #[must_use]
    pub fn span(mut self, span: Attachment) -> Self {
        self.spans.push(span);
        self
    }
}

impl Attachment {
    /// Puts the role right on `to`, from `start` on.
    pub fn new(start: impl IntoTime, to: impl Into<String>) -> Self {
        Self {
            start: super::time(start),
            end: None,
            to: to.into(),
            offset: AttachOffset::default(),
            blend_in: Time::ZERO,
            then: AfterAttach::Stay,
        }
    }

    /// Sets when it is let go.
    #[must_use]
    pub fn end(self, end: impl IntoTime) -> Self {
        Self { end: Some(super::time(end)), ..self }
    }

    /// Sets where it sits, in the carrier's axes.
    #[must_use]
    pub fn offset(self, position: impl Into<[f32; 3]>, quaternion: impl Into<[f32; 4]>) -> Self {
        Self { offset: AttachOffset::fixed(position, quaternion), ..self }
    }

    /// Takes it up where it is at the start.
    #[must_use]
    pub fn keep_offset(self) -> Self {
        Self { offset: AttachOffset::Keep, ..self }
    }

    /// Sets how long it takes to reach its place on the carrier.
    #[must_use]
    pub fn blend_in(self, length: impl IntoTime) -> Self {
        Self { blend_in: super::time(length), ..self }
    }

    /// Sets what becomes of it at the end.
    #[must_use]
    pub fn then(self, then: AfterAttach) -> Self {
        Self { then, ..self }
    }
}
