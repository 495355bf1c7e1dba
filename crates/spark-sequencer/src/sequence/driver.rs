//! What writes transforms and properties. A lane is a curve's index within its kind in its part's `CurveSet`.

use alloc::sync::Arc;

use spark_curves::{ColorCurve, Curve, EulerOrder, Rotation, Spline, Stepped, Time};

use crate::pose::Axes;

#[derive(Clone, Copy, Debug)]
pub(crate) enum VectorLanes {
    /// A vector lane.
    Whole(u32),
    /// A number lane for each axis that has keys.
    Axes([Option<u32>; 3]),
}

impl VectorLanes {
    pub(crate) fn keyed(self) -> [bool; 3] {
        match self {
            Self::Whole(_) => [true; 3],
            Self::Axes(lanes) => lanes.map(|lane| lane.is_some()),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Route {
    pub(crate) spline: Spline,
    pub(crate) progress: Curve<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Point(VectorLanes),
    /// One of the part's own roles.
    Role(u32),
}

/// One way of setting one channel of a transform.
#[derive(Clone, Debug)]
pub(crate) enum Drive {
    Position(VectorLanes),
    Travel(Arc<Route>),
    Quaternion(u32),
    Euler(VectorLanes, EulerOrder),
    Orient(Arc<Route>),
    /// Waits for the rig, since it needs the positions of other roles.
    Aim(Target),
    Scale(VectorLanes),
}

impl Drive {
    pub(crate) fn axes(&self) -> Axes {
        match self {
            Self::Position(lanes) => Axes::of(Axes::POSITION, lanes.keyed()),
            Self::Travel(_) => Axes::POSITION,
            Self::Quaternion(_) | Self::Euler(..) | Self::Orient(_) | Self::Aim(_) => Axes::ROTATION,
            Self::Scale(lanes) => Axes::of(Axes::SCALE, lanes.keyed()),
        }
    }
}

/// A [`Drive`] of one instance. The indexes are the whole program's.
#[derive(Debug)]
pub(crate) struct Driver {
    pub(crate) instance: u32,
    pub(crate) track: u32,
    pub(crate) role: u32,
    /// Its lane is the role's cell, because nothing else drives that channel. Sampling the curves is all it needs.
    pub(crate) in_place: bool,
    pub(crate) drive: Drive,
}

#[derive(Clone, Debug)]
pub(crate) enum PropertyCurve {
    /// Consecutive number lanes, one for each of the value's numbers.
    Numbers(u32),
    Vector(u32),
    Quaternion(u32),
    Color(Arc<ColorCurve>),
    Bool(Arc<Curve<Stepped<bool>>>),
    Text(Arc<Curve<Stepped<Arc<str>>>>),
}

#[derive(Debug)]
pub(crate) struct PropertyDriver {
    pub(crate) instance: u32,
    pub(crate) track: u32,
    pub(crate) slot: u32,
    pub(crate) curve: PropertyCurve,
}

/// A curve whose value jumps somewhere, kept to tell when a step passes that place.
#[derive(Debug)]
pub(crate) enum Cuts {
    Number(Curve<f32>),
    Vector(Curve<[f32; 3]>),
    Rotation(Curve<Rotation>),
}

impl Cuts {
    pub(crate) fn between(&self, from: Time, to: Time) -> bool {
        match self {
            Self::Number(curve) => curve.cuts_between(from, to),
            Self::Vector(curve) => curve.cuts_between(from, to),
            Self::Rotation(curve) => curve.cuts_between(from, to),
        }
    }
}
