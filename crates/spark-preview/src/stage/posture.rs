//! Where every joint of a rig is at one time, and whether it shows.

use std::collections::HashMap;

use glam::{DAffine3, DQuat, DVec3};
use spark_sequencer::{PartialTransform, Pose, RolePose, Transform, Value};

use super::clips::{self, ClipMix};
use super::poses::PosePair;
use super::rig::{Instance, Joint, JointId, JointKind, Rig};
use crate::lens::{rotation, vector};

pub(super) struct Posture<'a> {
    /// For each role, unless it does not exist now.
    roles: Vec<Option<&'a RolePose>>,
    /// For each joint, to the world.
    matrices: Vec<DAffine3>,
    is_shown: Vec<bool>,
    pub(super) clips: HashMap<JointId, ClipMix>,
}

impl<'a> Posture<'a> {
    /// `offset_of` moves a role that has no place of its own.
    pub(super) fn new(rig: &Rig, poses: &'a PosePair, offset_of: impl Fn(JointId) -> DVec3) -> Self {
        let count = rig.joints.len();
        let mut posture = Self {
            roles: by_role(rig, &poses.world),
            matrices: vec![DAffine3::IDENTITY; count],
            is_shown: vec![true; count],
            clips: clips::mix(rig, &poses.world),
        };
        let driven = by_role(rig, &poses.local);
        let carrier_of =
            |role: &std::sync::Arc<str>| rig.index.get(rig.carrying.carrier(role, poses.world.time)?).copied();
        let carriers: Vec<_> = rig.roles.iter().map(carrier_of).collect();
        let carrier = |id: JointId| carriers.get(id.0).copied().flatten();

        for id in parents_first(count, |id| carrier(id).or(rig.joints[id.0].parent)) {
            let joint = &rig.joints[id.0];
            posture.matrices[id.0] = if joint.is_node && carrier(id).is_none() {
                let local = matrix(posture.local(joint, id, driven.get(id.0).copied().flatten()));
                joint.parent.map_or(local, |parent| posture.matrix(parent) * local)
            } else {
                DAffine3::from_translation(offset_of(id)) * posture.sampled(id, carrier(id).or(joint.parent))
            };
        }
        for id in parents_first(count, |id| rig.joints[id.0].parent) {
            let joint = &rig.joints[id.0];
            let is_visible = match posture.role(id) {
                Some(role) => role.property("visible").map_or(!joint.is_hidden, |flag| *flag != Value::Bool(false)),
                None => rig.role(id).is_none() && !joint.is_hidden,
            };
            // Hiding a stand-in is how a file makes a bare pivot of it, so that alone does not hide the stand-ins on it.
            let is_hidden_by = |parent: JointId| {
                !posture.is_shown(parent)
                    && (joint.part != JointKind::Bare || rig.joints[parent.0].part != JointKind::Bare)
            };
            posture.is_shown[id.0] = is_visible && !joint.parent.is_some_and(is_hidden_by);
        }
        posture
    }

    pub(super) fn role(&self, id: JointId) -> Option<&'a RolePose> {
        *self.roles.get(id.0)?
    }

    /// A joint's transform in its parent's space. `driven` is what tracks give it.
    pub(super) fn local(&self, joint: &Joint, id: JointId, driven: Option<&RolePose>) -> Transform {
        local_transform(joint, driven.map_or(PartialTransform::NONE, |role| role.transform), self.clips.get(&id))
    }

    pub(super) fn matrix(&self, id: JointId) -> DAffine3 {
        self.matrices[id.0]
    }

    pub(super) fn is_shown(&self, id: JointId) -> bool {
        self.is_shown[id.0]
    }

    /// A prefab's model is there only while its role is spawned from that prefab.
    pub(super) fn has(&self, instance: &Instance) -> bool {
        let spawned_from = instance.owner.and_then(|owner| self.role(owner)?.prefab.as_deref());
        instance.prefab.is_none() || instance.prefab.as_deref() == spawned_from
    }

    /// Where the sequence has a role. The sequence knows nothing of clips, so the role keeps its place on `base`, wherever
    /// a clip has taken that.
    fn sampled(&self, id: JointId, base: Option<JointId>) -> DAffine3 {
        let world = |id| Some(matrix(self.role(id)?.transform.unwrap_or(Transform::IDENTITY)));
        let moved = base.and_then(|base| Some(self.matrix(base) * world(base)?.inverse())).filter(DAffine3::is_finite);
        moved.unwrap_or(DAffine3::IDENTITY) * world(id).unwrap_or(DAffine3::IDENTITY)
    }
}

fn by_role<'a>(rig: &Rig, pose: &'a Pose) -> Vec<Option<&'a RolePose>> {
    if pose.roles.len() == rig.roles.len() {
        return pose.roles.iter().map(Some).collect();
    }
    let mut roles = vec![None; rig.roles.len()];
    for role in &pose.roles {
        rig.index.get(&role.name).into_iter().for_each(|id| roles[id.0] = Some(role));
    }
    roles
}

/// Tracks win over clips, channel by channel. But layers that only add are laid over the clips, as a game lays them.
fn local_transform(joint: &Joint, driven: PartialTransform, clips: Option<&ClipMix>) -> Transform {
    let rest = joint.rest;
    let Some(clips) = clips else { return driven.unwrap_or(rest) };
    let played = clips.transform(rest);
    if !joint.is_only_added_to {
        return driven.unwrap_or(played);
    }
    let sum = driven.unwrap_or(rest);
    let position = vector(played.position) + vector(sum.position) - vector(rest.position);
    let turn: DQuat = rotation(played.rotation) * rotation(rest.rotation).inverse() * rotation(sum.rotation);
    let scale = vector(played.scale) * vector(sum.scale) / vector(rest.scale);
    Transform::new(
        position.as_vec3(),
        turn.as_quat(),
        if scale.is_finite() { scale.as_vec3().into() } else { sum.scale },
    )
}

fn matrix(transform: Transform) -> DAffine3 {
    let Transform { position, rotation: turn, scale, .. } = transform;
    DAffine3::from_scale_rotation_translation(vector(scale), rotation(turn), vector(position))
}

/// Every joint, each after its parent. A cycle is cut where it is first met.
fn parents_first(count: usize, parent_of: impl Fn(JointId) -> Option<JointId>) -> Vec<JointId> {
    let mut order = Vec::with_capacity(count);
    let mut is_listed = vec![false; count];
    for start in (0..count).map(JointId) {
        let first = order.len();
        let mut next = Some(start);
        while let Some(id) = next.filter(|id| !is_listed[id.0]) {
            is_listed[id.0] = true;
            order.push(id);
            next = parent_of(id);
        }
        order[first..].reverse();
    }
    order
}
