//! Questions about where roles are in the sequence's space: now, or at another time.

use glam::DVec3;
use spark_curves::Time;

use super::drive::{self, Samples};
use super::local::LocalPose;
use crate::index::{InstanceId, RoleId, Table};
use crate::pose::{Axes, Space, widen};
use crate::sequence::{Program, Target};
use crate::value::Transform;

/// A role's place in the hierarchy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    /// Whether the sequence drives it or one of its ancestors. If not, it is wherever the game has it.
    pub(super) is_placed: bool,
    /// Whether it or an ancestor jumped.
    pub(super) jumped: bool,
    pub(super) local: Transform,
    /// In the sequence's space.
    pub(super) space: Space,
}

impl Joint {
    pub(super) const AT_REST: Self =
        Self { is_placed: false, jumped: false, local: Transform::IDENTITY, space: Space::IDENTITY };
}

/// When a question is about.
#[derive(Clone, Copy, Debug)]
pub(super) enum At {
    Now,
    /// Another time of the root, with the tracks that drive now, and with what the game moves where it is now.
    Time(Time),
}

/// A pose whose roles are placed, at least those that are asked about.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) program: &'a Program,
    pub(super) pose: &'a LocalPose,
    pub(super) joints: &'a Table<RoleId, Joint>,
}

impl Scene<'_> {
    pub(super) fn space_of(&self, role: RoleId, at: At) -> Space {
        let joint = &self.joints[role];
        let (At::Time(time), true) = (at, joint.is_placed) else { return joint.space };
        let own = &self.program.roles[role];
        let mut local = joint.local;
        for driver in self.program.drivers_of(role).filter(|driver| self.pose.live.tracks[driver.track]) {
            let curves = &self.program.instances[driver.instance].draft.curves;
            let samples = Samples::Lazy { curves, time: self.program.local_time(driver.instance, time) };
            local = drive::channel(&driver.drive, samples, local.into(), &own.rest, None).unwrap_or(local);
        }
        let local = Space::new(local);
        own.parent.map_or(local, |parent| self.space_of(parent, at).child(&local))
    }

    /// `samples` must be the instance's at the time asked about.
    pub(super) fn target_point(&self, instance: InstanceId, target: Target, samples: Samples<'_>, at: At) -> DVec3 {
        match target {
            Target::Point(lanes) => widen(samples.vector(lanes, [0.0; 3])),
            Target::Role(role) => self.space_of(self.program.instances[instance].roles[role], at).position,
        }
    }

    pub(super) fn target_role(&self, instance: InstanceId, target: Target) -> Option<RoleId> {
        target.role().map(|role| self.program.instances[instance].roles[role])
    }

    pub(super) fn target_jumped(&self, instance: InstanceId, target: Target) -> bool {
        self.target_role(instance, target).is_some_and(|role| self.joints[role].jumped)
    }

    /// For [`Sight::inputs`](super::heading::Sight::inputs): a hash of all that [`space_of`](Self::space_of) takes
    /// from the present, for the given axes of the given roles. `None` if nothing `moves` and they never do either.
    pub(super) fn inputs(&self, roles: [Option<(RoleId, Axes)>; 2], mut moves: bool) -> Option<u64> {
        let mut hash = mix_bits(0, self.pose.live.version);
        for (first, wanted) in roles.into_iter().flatten() {
            for role in self.program.lineage(first) {
                moves |= self.program.roles[role].moves;
                let mut from_present = !self.pose.live.driven[role];
                if self.pose.live.look_at(role).is_some() {
                    from_present |= Axes::ROTATION;
                }
                let axes = if role == first { from_present & wanted } else { from_present };
                let used = axes.overlay(Transform::IDENTITY.into(), self.joints[role].local.into());
                let Transform { position, rotation, scale } = used.unwrap_or(Transform::IDENTITY);
                for number in position.into_iter().chain(rotation).chain(scale) {
                    hash = mix_bits(hash, number.to_bits().into());
                }
            }
        }
        moves.then_some(hash)
    }
}

fn mix_bits(hash: u64, bits: u64) -> u64 {
    (hash ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
