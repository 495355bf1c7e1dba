//! How large the models are, and where.

use std::collections::{BTreeMap, HashMap};

use glam::DVec3;
use spark_sequencer::{Sequence, Time};

use super::lights::light_joints;
use super::meshes::Items;
use super::poses::PairSampler;
use super::posture::Posture;
use super::rig::{JointId, JointKind, Rig};
use crate::render::place_vertex;

/// The models are measured at this many times, by this many vertices of each surface.
const TIMES: i64 = 5;
const VERTICES: usize = 200;

/// A mesh that is this many times the usual size is the sea or the sky, and is not framed.
const VAST: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) low: DVec3,
    pub(super) high: DVec3,
}

impl Bounds {
    pub(super) fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, |all, point| Self { low: all.low.min(point), high: all.high.max(point) })
    }

    pub(super) fn size(self) -> DVec3 {
        self.high - self.low
    }

    pub(super) fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|bits| DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), self.high, self.low))
    }
}

/// One node's mesh at one time.
#[derive(Debug)]
struct Piece {
    bounds: Bounds,
    /// The role whose model it belongs to.
    actor: Option<JointId>,
}

#[derive(Debug, Default)]
pub(super) struct Extent {
    pieces: Vec<Piece>,
    /// Where each light first is.
    lights: HashMap<JointId, DVec3>,
    /// The longest side of a usual mesh. `None` if there are no meshes.
    pub(super) usual: Option<f64>,
}

impl Extent {
    pub(super) fn new(sequence: &Sequence, rig: &Rig) -> Self {
        if rig.instances.iter().all(|instance| instance.meshes.is_empty()) {
            return Self::default();
        }
        let mut sampler = PairSampler::new(sequence.sampler());
        let mut pieces = Vec::new();
        let mut lights = HashMap::new();
        for step in 0..TIMES {
            let poses = sampler.sample(Time::from_ticks(sequence.end().ticks() / (TIMES - 1) * step));
            let posture = Posture::new(rig, &poses, |_| DVec3::ZERO);
            for joint in light_joints(rig) {
                lights.entry(joint).or_insert(posture.matrix(joint).translation);
            }
            let meshes = Items::of_models(rig, &posture);
            let mut points: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (item, joint) in meshes.items.iter().zip(&meshes.joints) {
                let count = item.surface.positions.len();
                let placed = (0..count).step_by(count.div_ceil(VERTICES).max(1)).map(place_vertex(item));
                let Bounds { low, high } = Bounds::of(placed.map(|point| point.as_dvec3()));
                points.entry(*joint).or_default().extend([low, high]);
            }
            for (joint, points) in points {
                let bounds = Bounds::of(points);
                let actor = rig.ancestry(joint).find(|joint| rig.joints[joint.0].part == JointKind::Actor);
                pieces.extend(bounds.size().is_finite().then_some(Piece { bounds, actor }));
            }
        }
        let mut sizes: Vec<_> = pieces.iter().map(|piece| piece.bounds.size().max_element()).collect();
        sizes.retain(|size| *size > 0.0);
        sizes.sort_by(f64::total_cmp);
        Self { usual: sizes.get(sizes.len().saturating_sub(1) / 2).copied(), pieces, lights }
    }

    /// How far a light is from the nearer meshes: a quarter of them have their middles within this.
    pub(super) fn distance_to_meshes(&self, light: JointId) -> f32 {
        let Some(light) = self.lights.get(&light).filter(|_| !self.pieces.is_empty()) else { return f32::INFINITY };
        let middles = self.pieces.iter().map(|piece| piece.bounds.low.midpoint(piece.bounds.high));
        let mut distances: Vec<_> = middles.map(|middle| middle.distance(*light)).collect();
        *distances.select_nth_unstable_by(self.pieces.len() / 4, f64::total_cmp).1 as f32
    }

    /// How wide the widest mesh of a role's model is.
    pub(super) fn widest_actor(&self) -> f64 {
        let actors = self.pieces.iter().filter(|piece| piece.actor.is_some());
        actors.map(|piece| piece.bounds.size().x).fold(0.0, f64::max)
    }

    /// Those of what is worth framing. `offset_of` is how far a role has been moved since it was measured.
    pub(super) fn corners(&self, offset_of: impl Fn(JointId) -> DVec3) -> impl Iterator<Item = DVec3> {
        let vast = VAST * self.usual.unwrap_or_default();
        let framed =
            self.pieces.iter().filter(move |piece| piece.actor.is_some() || piece.bounds.size().max_element() < vast);
        framed.flat_map(move |piece| {
            let offset = piece.actor.map_or(DVec3::ZERO, &offset_of);
            piece.bounds.corners().map(|corner| corner + offset)
        })
    }

    /// Whether some mesh is ground: flat, and wider than a usual one both ways.
    pub(super) fn has_ground(&self) -> bool {
        self.pieces.iter().filter(|piece| piece.actor.is_none()).any(|piece| {
            let size = piece.bounds.size();
            size.x.min(size.z) > (4.0 * size.y).max(1.5 * self.usual.unwrap_or_default())
        })
    }
}
