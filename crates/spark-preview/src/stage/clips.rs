//! Blending the clips that roles play.

use std::collections::HashMap;

use glam::{Quat, Vec3, Vec4};
use spark_sequencer::{Pose, RolePose, Transform};

use super::rig::{JointId, Rig};

/// A weighted sum. What its weights leave of 1 goes to the rest pose.
#[derive(Clone, Copy, Default)]
struct Sum<T> {
    value: T,
    weight: f32,
}

impl<T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>> Sum<T> {
    fn add(&mut self, value: T, weight: f32) {
        self.value = self.value + value * weight;
        self.weight += weight;
    }

    fn over(self, rest: T) -> T {
        (self.value + rest * (1.0 - self.weight).max(0.0)) * (1.0 / self.weight.max(1.0))
    }
}

/// What the clips do to one joint.
#[derive(Default)]
pub(super) struct ClipMix {
    position: Sum<Vec3>,
    rotation: Sum<Vec4>,
    scale: Sum<Vec3>,
    weights: Vec<Sum<f32>>,
}

impl ClipMix {
    fn add(&mut self, node: &RolePose, weight: f32) {
        if let Some(position) = node.transform.position {
            self.position.add(position.into(), weight);
        }
        if let Some(rotation) = node.transform.rotation {
            self.rotation.add(on_side_of(rotation.into(), self.rotation.value), weight);
        }
        if let Some(scale) = node.transform.scale {
            self.scale.add(scale.into(), weight);
        }
        let morphs = node.property("weights").map_or(&[][..], |weights| weights.numbers());
        self.weights.resize(self.weights.len().max(morphs.len()), Sum::default());
        self.weights.iter_mut().zip(morphs).for_each(|(sum, morph)| sum.add(*morph, weight));
    }

    pub(super) fn transform(&self, rest: Transform) -> Transform {
        let rotation = self.rotation.over(on_side_of(rest.rotation.into(), self.rotation.value));
        let rotation = Quat::from_vec4(rotation.normalize_or(Vec4::W));
        Transform::new(self.position.over(rest.position.into()), rotation, self.scale.over(rest.scale.into()))
    }

    pub(super) fn weights(&self, rest: &[f32]) -> Vec<f32> {
        let mixed = |(index, rest): (usize, &f32)| self.weights.get(index).map_or(*rest, |sum| sum.over(*rest));
        rest.iter().enumerate().map(mixed).collect()
    }
}

/// A quaternion and its negative are one rotation, and must not cancel out.
fn on_side_of(rotation: Vec4, other: Vec4) -> Vec4 {
    if rotation.dot(other) < 0.0 { -rotation } else { rotation }
}

pub(super) fn mix(rig: &Rig, pose: &Pose) -> HashMap<JointId, ClipMix> {
    let mut mixes: HashMap<_, ClipMix> = HashMap::new();
    for role in pose.roles.iter().filter(|role| !role.clips.is_empty()) {
        let Some(models) = rig.index.get(&role.name).and_then(|joint| rig.players.get(joint)) else { continue };
        for clip in role.clips.iter().filter(|clip| clip.weight > 0.0) {
            let instances = models.iter().map(|index| &rig.instances[*index]);
            let mut present =
                instances.filter(|it| it.prefab.is_none() || it.prefab.as_deref() == role.prefab.as_deref());
            let Some((instance, nodes)) =
                present.find_map(|it| Some((it, it.asset.sample_clip(&clip.clip, clip.time)?)))
            else {
                continue;
            };
            for node in &nodes.roles {
                if let Some(id) = instance.asset.node_named(&node.name) {
                    mixes.entry(instance.joints[id.0]).or_default().add(node, clip.weight);
                }
            }
        }
    }
    mixes
}
