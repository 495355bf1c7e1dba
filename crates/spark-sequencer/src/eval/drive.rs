//! What one driver writes.

use spark_curves::{CurveSet, Rotation, Time};

use super::aim;
use crate::pose::{Columns, unit, widen};
use crate::sequence::{Drive, PropertyCurve, Route, VectorLanes};
use crate::value::{PartialTransform, Transform, Value};

/// The values of one part's lanes at one time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Samples<'a> {
    /// Already in a pose, from these cells on.
    Loaded(&'a Columns, [usize; 3], Time),
    /// Worked out when asked for.
    Lazy(&'a CurveSet, Time),
}

impl Samples<'_> {
    pub(super) fn time(self) -> Time {
        let (Self::Loaded(_, _, time) | Self::Lazy(_, time)) = self;
        time
    }

    pub(super) fn number(self, lane: u32) -> f32 {
        match self {
            Self::Loaded(columns, first, _) => columns.numbers[first[0] + lane as usize],
            Self::Lazy(set, time) => set.number(lane as usize, time).unwrap_or_default(),
        }
    }

    /// Axes without keys come from `unkeyed`.
    pub(super) fn vector(self, lanes: VectorLanes, unkeyed: [f32; 3]) -> [f32; 3] {
        match (lanes, self) {
            (VectorLanes::Axes(lanes), _) => {
                [0, 1, 2].map(|axis| lanes[axis].map_or(unkeyed[axis], |lane| self.number(lane)))
            }
            (VectorLanes::Whole(lane), Self::Loaded(columns, first, _)) => columns.vectors[first[1] + lane as usize],
            (VectorLanes::Whole(lane), Self::Lazy(set, time)) => set.vector(lane as usize, time).unwrap_or(unkeyed),
        }
    }

    pub(super) fn rotation(self, lane: u32) -> [f32; 4] {
        match self {
            Self::Loaded(columns, first, _) => columns.rotations[first[2] + lane as usize],
            Self::Lazy(set, time) => set.rotation(lane as usize, time).unwrap_or(Transform::IDENTITY.rotation),
        }
    }
}

/// The channel that `drive` sets. Its unkeyed axes are those of `under`.
pub(super) fn drive(
    drive: &Drive,
    samples: Samples<'_>,
    under: PartialTransform,
    rest: &Transform,
) -> PartialTransform {
    let mut driven = PartialTransform::NONE;
    match drive {
        Drive::Position(lanes) => {
            driven.position = Some(samples.vector(*lanes, under.position.unwrap_or(rest.position)))
        }
        Drive::Travel(route) => driven.position = Some(travel(route, samples.time())),
        Drive::Quaternion(lane) => driven.rotation = Some(samples.rotation(*lane)),
        Drive::Euler(lanes, order) => {
            let needs_rest = lanes.keyed() != [true; 3] && rest.rotation != Transform::IDENTITY.rotation;
            let unkeyed = if needs_rest { Rotation::from_array(rest.rotation).to_euler(*order) } else { [0.0; 3] };
            driven.rotation = Some(Rotation::from_euler(samples.vector(*lanes, unkeyed), *order).to_array());
        }
        Drive::Orient(route) => driven.rotation = Some(orient(route, samples.time())),
        Drive::Aim(_) => {}
        Drive::Scale(lanes) => driven.scale = Some(samples.vector(*lanes, under.scale.unwrap_or(rest.scale))),
    }
    driven
}

pub(super) fn travel(route: &Route, time: Time) -> [f32; 3] {
    route.spline.point_at(route.progress.sample(time))
}

pub(super) fn orient(route: &Route, time: Time) -> [f32; 4] {
    let tangent = |time| widen(route.spline.tangent_at(route.progress.sample(time)));
    unit(aim::face(tangent(time), time, route.progress.end(), tangent))
}

/// `value` is already of the curve's kind and length.
pub(super) fn property(curve: &PropertyCurve, samples: Samples<'_>, value: &mut Value) {
    match curve {
        PropertyCurve::Numbers(first) => {
            (*first..).zip(value.numbers_mut()).for_each(|(lane, number)| *number = samples.number(lane))
        }
        PropertyCurve::Vector(lane) => *value = Value::Vec3(samples.vector(VectorLanes::Whole(*lane), [0.0; 3])),
        PropertyCurve::Quaternion(lane) => *value = Value::Quaternion(samples.rotation(*lane)),
        PropertyCurve::Color(curve) => *value = Value::Color(curve.sample(samples.time())),
        PropertyCurve::Bool(curve) => *value = Value::Bool(curve.sample(samples.time()).0),
        PropertyCurve::Text(curve) => *value = Value::Text(curve.sample(samples.time()).0),
    }
}
