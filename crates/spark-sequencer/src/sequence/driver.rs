//! Drivers: what turns sampled curves into a channel of a transform, or into a property.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::__internal::span_without_cuts;
use spark_curves::{Curve, EulerOrder, Rotation, Stepped, Time};

use super::path::CompiledPath;
use crate::index::{InstanceId, Lane, LocalRole, RoleId, RolePropertyId, TrackId};
use crate::pose::{Axes, Channel};

#[derive(Clone, Copy, Debug)]
pub(crate) enum VectorLanes {
    /// A vector lane.
    Whole(Lane),
    /// A number lane for each axis that has keys.
    Axes([Option<Lane>; 3]),
}

impl VectorLanes {
    pub(crate) fn keyed(self) -> [bool; 3] {
        match self {
            Self::Whole(_) => [true; 3],
            Self::Axes(lanes) => lanes.map(|lane| lane.is_some()),
        }
    }
}

/// A point that a role carries, in its space without its own look-at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RolePoint {
    pub(crate) role: LocalRole,
    pub(crate) offset: [f32; 3],
}

/// What is looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Point(VectorLanes),
    Role { point: RolePoint, is_upright: bool },
}

impl Target {
    pub(crate) fn role(self) -> Option<LocalRole> {
        match self {
            Self::Point(_) => None,
            Self::Role { point, .. } => Some(point.role),
        }
    }
}

/// A damped follow samples its sources this far apart.
pub(crate) const FOLLOW_CELL: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 60);

#[derive(Debug)]
pub(crate) struct CompiledFollow {
    pub(crate) sources: Vec<FollowedRole>,
    /// Of the filter, from the newest sample back. They add up to 1. Empty if there is no damping.
    pub(crate) weights: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FollowedRole {
    pub(crate) point: RolePoint,
    /// Those of one follow add up to 1.
    pub(crate) share: f64,
}

/// One way of setting one channel of a transform.
#[derive(Clone, Debug)]
pub(crate) enum Drive {
    Position(VectorLanes),
    PathPosition(Arc<CompiledPath>),
    Quaternion(Lane),
    Euler(VectorLanes, EulerOrder),
    PathRotation(Arc<CompiledPath>),
    /// The rig runs this one, since it needs the positions of other roles.
    LookAt(Target),
    /// And this one.
    Follow(Arc<CompiledFollow>),
    Scale(VectorLanes),
}

impl Drive {
    pub(crate) fn channel(&self) -> Channel {
        match self {
            Self::Position(_) | Self::PathPosition(_) | Self::Follow(_) => Channel::Position,
            Self::Quaternion(_) | Self::Euler(..) | Self::PathRotation(_) | Self::LookAt(_) => Channel::Rotation,
            Self::Scale(_) => Channel::Scale,
        }
    }

    pub(crate) fn axes(&self) -> Axes {
        match self {
            Self::Position(lanes) => Axes::of(Axes::POSITION, lanes.keyed()),
            Self::PathPosition(_) | Self::Follow(_) => Axes::POSITION,
            Self::Quaternion(_) | Self::Euler(..) | Self::PathRotation(_) | Self::LookAt(_) => Axes::ROTATION,
            Self::Scale(lanes) => Axes::of(Axes::SCALE, lanes.keyed()),
        }
    }

    /// The lane whose sample is the channel's value as it stands, if there is one.
    pub(crate) fn plain_lane(&self) -> Option<Lane> {
        match self {
            Self::Position(VectorLanes::Whole(lane)) | Self::Scale(VectorLanes::Whole(lane)) => Some(*lane),
            Self::Quaternion(lane) => Some(*lane),
            Self::Position(VectorLanes::Axes(_)) | Self::Scale(VectorLanes::Axes(_)) => None,
            Self::PathPosition(_) | Self::Euler(..) | Self::PathRotation(_) | Self::LookAt(_) | Self::Follow(_) => None,
        }
    }
}

/// A [`Drive`] of one instance.
#[derive(Debug)]
pub(crate) struct Driver {
    pub(crate) instance: InstanceId,
    pub(crate) track: TrackId,
    pub(crate) role: RoleId,
    /// Its lane is the role's cell, because nothing else drives that channel. Sampling the curves is all it needs.
    pub(crate) in_place: bool,
    pub(crate) drive: Drive,
}

#[derive(Clone, Debug)]
pub(crate) enum PropertyCurve {
    /// The first of consecutive number lanes, one for each of the value's numbers.
    Numbers(Lane),
    Vector(Lane),
    Quaternion(Lane),
    Color(Lane),
    Bool(Arc<Curve<Stepped<bool>>>),
    Text(Arc<Curve<Stepped<Arc<str>>>>),
}

#[derive(Debug)]
pub(crate) struct PropertyDriver {
    pub(crate) instance: InstanceId,
    pub(crate) track: TrackId,
    pub(crate) property: RolePropertyId,
    pub(crate) curve: PropertyCurve,
}

/// A curve whose value jumps somewhere, kept to tell when a step passes that place.
#[derive(Debug)]
pub(crate) enum CutCurve {
    Number(Curve<f32>),
    Vector(Curve<[f32; 3]>),
    Rotation(Curve<Rotation>),
    Path(Arc<CompiledPath>),
}

impl CutCurve {
    /// Two times, one on each side of `time`, between which it does not jump.
    pub(crate) fn span_without_cuts(&self, time: Time) -> [Time; 2] {
        match self {
            Self::Number(curve) => span_without_cuts(curve, time),
            Self::Vector(curve) => span_without_cuts(curve, time),
            Self::Rotation(curve) => span_without_cuts(curve, time),
            Self::Path(_) => [time; 2],
        }
    }

    pub(crate) fn cuts_between(&self, from: Time, to: Time) -> bool {
        match self {
            Self::Number(curve) => curve.cuts_between(from, to),
            Self::Vector(curve) => curve.cuts_between(from, to),
            Self::Rotation(curve) => curve.cuts_between(from, to),
            Self::Path(path) => path.jumps_between(from, to),
        }
    }
}
