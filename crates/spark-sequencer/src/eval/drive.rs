//! What one driver writes.

use glam::DVec3;
use spark_curves::{Color, CurveSet, EulerOrder, Rotation, Time};

use super::clocks::Clocks;
use super::heading::{HeadingCache, Sight};
use crate::index::{Id, InstanceId, Lane};
use crate::pose::{ColumnSizes, Columns, unit, widen};
use crate::sequence::{CompiledPath, Drive, PathFacing, Program, PropertyCurve, VectorLanes};
use crate::value::{PartialTransform, Transform, Value};

/// The values of one draft's lanes at one time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Samples<'a> {
    /// Already in a pose, from the cells `first` on.
    Loaded { columns: &'a Columns, first: &'a ColumnSizes, time: Time },
    /// Worked out when asked for.
    Lazy { curves: &'a CurveSet, time: Time },
}

impl Samples<'_> {
    pub(super) fn time(self) -> Time {
        let (Self::Loaded { time, .. } | Self::Lazy { time, .. }) = self;
        time
    }

    pub(super) fn number(self, lane: Lane) -> f32 {
        match self {
            Self::Loaded { columns, first, .. } => columns.numbers[first.numbers + lane.index()],
            Self::Lazy { curves, time } => curves.number(lane.index(), time).unwrap_or_default(),
        }
    }

    /// Axes without keys come from `unkeyed`.
    pub(super) fn vector(self, lanes: VectorLanes, unkeyed: [f32; 3]) -> [f32; 3] {
        match (lanes, self) {
            (VectorLanes::Axes(lanes), _) => {
                [0, 1, 2].map(|axis| lanes[axis].map_or(unkeyed[axis], |lane| self.number(lane)))
            }
            (VectorLanes::Whole(lane), Self::Loaded { columns, first, .. }) => {
                columns.vectors[first.vectors + lane.index()]
            }
            (VectorLanes::Whole(lane), Self::Lazy { curves, time }) => {
                curves.vector(lane.index(), time).unwrap_or(unkeyed)
            }
        }
    }

    fn color(self, lane: Lane) -> Color {
        match self {
            Self::Loaded { columns, first, .. } => columns.colors[first.colors + lane.index()],
            Self::Lazy { curves, time } => curves.color(lane.index(), time).unwrap_or(Color::BLACK),
        }
    }

    pub(super) fn rotation(self, lane: Lane) -> [f32; 4] {
        match self {
            Self::Loaded { columns, first, .. } => columns.rotations[first.rotations + lane.index()],
            Self::Lazy { curves, time } => curves.rotation(lane.index(), time).unwrap_or(Transform::IDENTITY.rotation),
        }
    }
}

/// The channel that `drive` sets. Its unkeyed axes are those of `under`. A look-at or a follow sets nothing here.
pub(super) fn channel(
    drive: &Drive,
    samples: Samples<'_>,
    under: PartialTransform,
    rest: &Transform,
    heading: Option<&mut HeadingCache>,
) -> PartialTransform {
    let mut driven = PartialTransform::NONE;
    match drive {
        Drive::Position(lanes) => {
            driven.position = Some(samples.vector(*lanes, under.position.unwrap_or(rest.position)));
        }
        Drive::PathPosition(path) => driven.position = Some(path_position(path, samples.time())),
        Drive::Quaternion(lane) => driven.rotation = Some(samples.rotation(*lane)),
        Drive::Euler(lanes, order) => {
            let unkeyed = unkeyed_angles(*lanes, rest, *order);
            driven.rotation = Some(Rotation::from_euler(samples.vector(*lanes, unkeyed), *order).to_array());
        }
        Drive::PathRotation(path) => {
            let time = samples.time();
            driven.rotation = Some(path_rotation(path, time, heading.unwrap_or(&mut HeadingCache::default())));
        }
        Drive::LookAt(_) | Drive::Follow(_) => {}
        Drive::Scale(lanes) => driven.scale = Some(samples.vector(*lanes, under.scale.unwrap_or(rest.scale))),
    }
    driven
}

/// The angles for the axes of an Euler rotation that have no keys.
pub(super) fn unkeyed_angles(lanes: VectorLanes, rest: &Transform, order: EulerOrder) -> [f32; 3] {
    let needs_rest = lanes.keyed() != [true; 3] && rest.rotation != Transform::IDENTITY.rotation;
    if needs_rest { Rotation::from_array(rest.rotation).to_euler(order) } else { [0.0; 3] }
}

pub(super) fn path_position(path: &CompiledPath, time: Time) -> [f32; 3] {
    path.spline.point_at(path.progress.sample(time))
}

/// `heading` must serve this path alone.
pub(super) fn path_rotation(path: &CompiledPath, time: Time, heading: &mut HeadingCache) -> [f32; 4] {
    unit(match &path.facing {
        PathFacing::Free(stations) => stations.rotation_at(&path.spline, path.progress.sample(time)),
        PathFacing::Upright { .. } | PathFacing::None => {
            heading.face(path.direction_at(time), time, path.progress.end(), path)
        }
    })
}

impl Sight for CompiledPath {
    fn direction_at(&self, time: Time) -> DVec3 {
        widen(self.spline.tangent_at(self.progress.sample(time)))
    }

    fn inputs(&self) -> Option<u64> {
        Some(0)
    }
}

/// `value` is already of the curve's kind and length.
pub(super) fn property(curve: &PropertyCurve, samples: Samples<'_>, value: &mut Value) {
    match curve {
        PropertyCurve::Numbers(first) => {
            for (offset, number) in value.numbers_mut().iter_mut().enumerate() {
                *number = samples.number(Lane::new(first.index() + offset));
            }
        }
        PropertyCurve::Vector(lane) => *value = Value::Vec3(samples.vector(VectorLanes::Whole(*lane), [0.0; 3])),
        PropertyCurve::Quaternion(lane) => *value = Value::Quaternion(samples.rotation(*lane)),
        PropertyCurve::Color(lane) => *value = Value::Color(samples.color(*lane)),
        PropertyCurve::Bool(curve) => *value = Value::Bool(curve.sample(samples.time()).0),
        PropertyCurve::Text(curve) => *value = Value::Text(curve.sample(samples.time()).0),
    }
}

/// The lanes of an instance, as they were last sampled.
pub(super) fn loaded<'a>(
    columns: &'a Columns,
    clocks: &Clocks,
    program: &'a Program,
    instance: InstanceId,
) -> Samples<'a> {
    Samples::Loaded { columns, first: &program.instances[instance].first_cell, time: clocks.of(instance).time }
}
