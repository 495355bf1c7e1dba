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
    /// Whether the game has a part in where it or an ancestor is.
    pub(super) is_games: bool,
    pub(super) local: Transform,
    /// The rotation of `local` without the role's own look-at.
    pub(super) unturned: [f32; 4],
    pub(super) parent: Parent,
    /// In the sequence's space.
    pub(super) space: Space,
}

impl Joint {
    pub(super) const AT_REST: Self = Self {
        is_placed: false,
        jumped: false,
        is_games: false,
        unturned: Transform::IDENTITY.rotation,
        parent: Parent::None,
        local: Transform::IDENTITY,
        space: Space::IDENTITY,
    };
}

/// What a role's own transform is in the space of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Parent {
    None,
    Role(RoleId),
    /// Something that only the game knows, in the sequence's space.
    Game(Transform),
}

impl Parent {
    pub(super) fn role(self) -> Option<RoleId> {
        if let Self::Role(role) = self { Some(role) } else { None }
    }

    #[inline]
    pub(super) fn space(self, joints: &Table<RoleId, Joint>) -> Option<Space> {
        match self {
            Self::None => None,
            Self::Role(role) => Some(joints[role].space),
            Self::Game(transform) => Some(Space::new(transform)),
        }
    }
}

/// When a question is about.
#[derive(Clone, Copy, Debug)]
pub(super) enum At {
    Now,
    /// Another time of the root, with the tracks that drive now, and with layered roles and what the game moves where
    /// they are now.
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
    pub(super) fn parent_space(&self, role: RoleId) -> Option<Space> {
        self.joints[role].parent.space(self.joints)
    }

    pub(super) fn space_of(&self, role: RoleId, at: At) -> Space {
        let joint = &self.joints[role];
        match at {
            At::Time(_) if joint.is_placed => self.space_from(role, joint.local, at),
            At::Time(_) | At::Now => joint.space,
        }
    }

    /// A point in a role's space, without the role's own look-at.
    pub(super) fn point_of(&self, role: RoleId, offset: [f32; 3], at: At) -> DVec3 {
        if offset == [0.0; 3] {
            return self.space_of(role, at).position;
        }
        let joint = &self.joints[role];
        self.space_from(role, joint.local.with_rotation(joint.unturned), at).point(widen(offset))
    }

    /// The same with its look-at, for a follow.
    pub(super) fn followed_point(&self, role: RoleId, offset: [f32; 3]) -> DVec3 {
        let space = &self.joints[role].space;
        if offset == [0.0; 3] { space.position } else { space.point(widen(offset)) }
    }

    /// A role's space, if its own transform is `local` now.
    fn space_from(&self, role: RoleId, mut local: Transform, at: At) -> Space {
        let own = &self.program.roles[role];
        if let (At::Time(time), false) = (at, own.is_layered) {
            let drivers = self.program.drivers_of(role).iter().map(|&driver| &self.program.drivers[driver]);
            for driver in drivers.filter(|driver| self.pose.live.tracks[driver.track]) {
                let curves = &self.program.instances[driver.instance].draft.curves;
                let samples = Samples::Lazy { curves, time: self.program.local_time(driver.instance, time) };
                local = drive::channel(&driver.drive, samples, local.into(), &own.rest, None).unwrap_or(local);
            }
        }
        let local = Space::new(local);
        let parent =
            self.joints[role].parent.role().map(|parent| self.space_of(parent, at)).or_else(|| self.parent_space(role));
        parent.map_or(local, |parent| parent.child(&local))
    }

    /// `samples` must be the instance's at the time asked about.
    pub(super) fn target_point(&self, instance: InstanceId, target: Target, samples: Samples<'_>, at: At) -> DVec3 {
        match target {
            Target::Point(lanes) => widen(samples.vector(lanes, [0.0; 3])),
            Target::Role { point, .. } => {
                self.point_of(self.program.instances[instance].roles[point.role], point.offset, at)
            }
        }
    }

    pub(super) fn target_role(&self, instance: InstanceId, target: Target) -> Option<RoleId> {
        target.role().map(|role| self.program.instances[instance].roles[role])
    }

    /// The role that is looked at, and those of its axes that matter for that.
    pub(super) fn target_axes(&self, instance: InstanceId, target: Target) -> Option<(RoleId, Axes)> {
        let Target::Role { point, .. } = target else { return None };
        Some((
            self.program.instances[instance].roles[point.role],
            if point.offset == [0.0; 3] { Axes::POSITION } else { Axes::ALL },
        ))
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
                if self.program.roles[role].is_layered {
                    from_present = Axes::ALL;
                }
                let axes = if role == first { from_present & wanted } else { from_present };
                let used = axes.overlay(Transform::IDENTITY.into(), self.joints[role].local.into());

                let joint = &self.joints[role];
                let unturned = joint.unturned.into_iter().filter(|_| role == first && axes.touches(Axes::ROTATION));
                let parent = if let Parent::Game(parent) = joint.parent { parent } else { Transform::IDENTITY };
                for number in numbers(used.unwrap_or(Transform::IDENTITY)).chain(unturned).chain(numbers(parent)) {
                    hash = mix_bits(hash, number.to_bits().into());
                }
            }
        }
        moves.then_some(hash)
    }
}

/// From an eye to the point that it looks at. One that is to stay upright looks level.
pub(super) fn line_of_sight(eye: DVec3, point: DVec3, target: Target) -> DVec3 {
    let line = point - eye;
    if matches!(target, Target::Role { is_upright: true, .. }) { line.with_y(0.0) } else { line }
}

fn numbers(Transform { position, rotation, scale }: Transform) -> impl Iterator<Item = f32> {
    position.into_iter().chain(rotation).chain(scale)
}

fn mix_bits(hash: u64, bits: u64) -> u64 {
    (hash ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
