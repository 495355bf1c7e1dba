use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::visit::visit_fields;

/// Drives a role's position to the weighted mean of others', with a lag if it is damped.
///
/// The lag is a filter over the sources' own past, so it can be scrubbed and rewound, and has no jitter.
///
/// ```
/// use spark_sequencer::{CameraTrack, Draft, FollowTrack, Role, TransformTrack};
///
/// let sequence = Draft::new("chase")
///     .role(Role::new("rig").virtual_only())
///     .track("Run", TransformTrack::new("hero").position([(0.0, [0.0, 0.0, 0.0]), (4.0, [8.0, 0.0, 0.0])]))
///     .track("Lag", FollowTrack::new("rig").of("hero").damping(0.5))
///     .track("View", CameraTrack::new().attach("rig").at([0.0, 2.0, 6.0]))
///     .build()?;
/// // The hero is at 4, and the camera a sixth of a second behind him.
/// let x = sequence.sample(2.0).camera.map(|camera| camera.position[0]);
/// assert!(x.is_some_and(|x| (x - 3.667).abs() < 0.01));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowTrack {
    /// The role that follows.
    pub target: String,
    /// What it follows. There must be at least one, and none may depend on a follower.
    pub of: Vec<FollowSource>,
    /// How long it takes to come to rest after its sources have. At most 4 seconds.
    pub damping: Time,
}

visit_fields!(FollowTrack { target: role, of: nested, damping: plain });

/// One of the roles that a [`FollowTrack`] follows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowSource {
    /// Its name.
    pub role: String,
    /// The point that is followed, in that role's space, without its own look-at.
    pub offset: [f32; 3],
    /// Its share of the mean. It must be above 0.
    pub weight: f32,
}

visit_fields!(FollowSource { role: role, offset: plain, weight: plain });

impl FollowTrack {
    /// A track for the role `target`, with no sources and no lag.
    pub fn new(target: impl Into<String>) -> Self {
        Self { target: target.into(), of: Vec::new(), damping: Time::ZERO }
    }

    /// Adds a source: a role's name, or a [`FollowSource`].
    #[must_use]
    pub fn of(mut self, source: impl Into<FollowSource>) -> Self {
        self.of.push(source.into());
        self
    }

    /// Makes it lag.
    #[must_use]
    pub fn damping(self, damping: impl IntoTime) -> Self {
        Self { damping: super::time(damping), ..self }
    }
}

impl FollowSource {
    /// The role's own position, at a weight of 1.
    pub fn new(role: impl Into<String>) -> Self {
        Self { role: role.into(), offset: [0.0; 3], weight: 1.0 }
    }

    /// Follows a point in the role's space.
    #[must_use]
    pub fn offset(self, offset: impl Into<[f32; 3]>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets its share of the mean.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

impl From<&str> for FollowSource {
    fn from(role: &str) -> Self {
        Self::new(role)
    }
}

impl From<String> for FollowSource {
    fn from(role: String) -> Self {
        Self::new(role)
    }
}
