//! Where attachments put a role. They lie over its tracks, and over each other in the order of their starts.

use super::anchors::{AnchorKey, Anchors, Edge};
use super::groups;
use super::local::LocalPose;
use super::scene::Scene;
use super::stacks::Grip;
use crate::draft::{AttachOffset, BlendMode};
use crate::index::{AttachId, DriverId, RoleId};
use crate::pose::{Axes, lay_transform, narrow, quat, ramp, unit, widen};
use crate::sequence::{AttachSpan, Drive, Program};
use crate::value::Transform;

/// One role's attachments at the time of a pose.
#[derive(Clone, Copy)]
pub(super) struct Attached<'a> {
    pub(super) program: &'a Program,
    pub(super) pose: &'a LocalPose,
    pub(super) role: RoleId,
    /// If the pose is being evaluated for one of this role's own anchors, only what leads up to that counts.
    pub(super) goal: Option<Edge>,
}

/// Where attachments put a role, in the sequence's space.
pub(super) struct Carried {
    pub(super) pose: Transform,
    /// Whether a carrier that counts has jumped, and whether the game moves one.
    pub(super) has_jumped: bool,
    pub(super) is_games: bool,
}

impl Attached<'_> {
    /// The spans that show, from the lowest up.
    fn shown(self) -> impl Iterator<Item = (AttachId, Grip)> {
        let grip = move |id: AttachId| match self.goal {
            Some(Edge::Start(goal)) if id >= goal => None,
            Some(Edge::End(goal)) if id >= goal => (id == goal).then_some((id, Grip::Holding)),
            Some(Edge::LookEnd(_)) => None,
            _ => Some((id, self.pose.layers.as_ref()?.stacks.grips[id]?)),
        };
        let begun = self.program.attachments.of(self.role).filter_map(grip);
        let lowest = begun.clone().rfind(|&(id, grip)| self.weight(id, grip) >= 1.0);
        begun.filter(move |(id, _)| lowest.is_none_or(|(lowest, _)| *id >= lowest))
    }

    fn weight(self, id: AttachId, grip: Grip) -> f32 {
        let span = &self.program.attachments.spans[id];
        let clocks = &self.pose.clocks;
        let own = match grip {
            Grip::Holding => ramp(clocks.of(span.instance).time.min(span.end) - span.start, span.blend_in),
            Grip::Staying => 1.0,
        };
        // The child's weight is applied to the anchor when it is used, so it must not be in the anchor too.
        if self.goal == Some(Edge::End(id)) { own } else { own * groups::weight(self.program, clocks, span.instance) }
    }

    fn key(self, edge: Edge) -> AnchorKey {
        AnchorKey::new(self.program, edge, self.pose.clocks.root().time)
    }

    fn anchor_of(self, id: AttachId, grip: Grip) -> Option<AnchorKey> {
        let keeps_offset = self.program.attachments.spans[id].offset == AttachOffset::Keep;
        match grip {
            Grip::Holding => keeps_offset.then(|| self.key(Edge::Start(id))),
            Grip::Staying => Some(self.key(Edge::End(id))),
        }
    }

    /// The anchor that a look-at holds, if its layer has ended.
    pub(super) fn anchor_of_look(self, id: DriverId) -> Option<AnchorKey> {
        let driver = &self.program.drivers[id];
        let layer = self.program.tracks[driver.track].layer.as_ref()?;
        let has_ended = self.pose.clocks.of(driver.instance).time >= layer.envelope.end;
        let is_held = has_ended && !matches!(self.goal, Some(Edge::LookEnd(_)));
        (is_held && matches!(driver.drive, Drive::LookAt(_))).then(|| self.key(Edge::LookEnd(id)))
    }

    /// Every anchor that placing the role takes.
    pub(super) fn needed_anchors(self) -> impl Iterator<Item = AnchorKey> {
        let drivers = self.pose.layers.iter().flat_map(move |layers| layers.stacks.drivers_of(self.role));
        let of_looks = drivers.filter_map(move |&driver| self.anchor_of_look(driver));
        of_looks.chain(self.shown().filter_map(move |(id, grip)| self.anchor_of(id, grip)))
    }

    /// The role's joint must hold what its tracks give.
    pub(super) fn solve(self, scene: Scene<'_>, anchors: &Anchors) -> Carried {
        let mut pose = scene.joints[self.role].space.to_transform();
        let mut has_jumped = false;
        let mut is_games = false;
        // In a blend-out the base holds what is kept, which must not count again until a span hides that base.
        let layers = self.pose.layers.as_ref().filter(|_| self.goal.is_none());
        let mut holds_kept = layers.map_or(Axes::EMPTY, |layers| layers.rests_on_kept(self.role));
        for (id, grip) in self.shown() {
            let span = &self.program.attachments.spans[id];
            let anchor = self.anchor_of(id, grip).and_then(|key| anchors.get(key));
            let own = match (grip, span.offset) {
                (Grip::Staying, _) => anchor,
                (Grip::Holding, AttachOffset::Keep) => anchor.map(|offset| on_carrier(scene, span, offset)),
                (Grip::Holding, AttachOffset::Fixed { position, quaternion }) => {
                    Some(on_carrier(scene, span, Transform::at(position).with_rotation(quaternion)))
                }
            };
            is_games |= grip == Grip::Holding && scene.joints[span.carrier].is_games;
            let clock = self.pose.clocks.of(span.instance);
            let was_carried = grip == Grip::Holding || clock.previous_time < span.end;
            has_jumped |= was_carried && scene.joints[span.carrier].jumped;
            let weight = self.weight(id, grip);
            if weight >= 1.0 {
                holds_kept = Axes::EMPTY;
            }
            let counted_already =
                if self.program.tracks[span.track].is_kept { holds_kept.whole() } else { Axes::EMPTY };
            pose = lay_transform(pose, (!counted_already).filter(own.into()), BlendMode::Override, weight);
        }
        Carried { pose, has_jumped, is_games }
    }
}

fn on_carrier(scene: Scene<'_>, span: &AttachSpan, offset: Transform) -> Transform {
    let carrier = &scene.joints[span.carrier].space;
    let position = carrier.position + carrier.rotation * widen(offset.position);
    Transform::at(narrow(position)).with_rotation(unit(carrier.rotation * quat(offset.rotation)))
}

/// The offset at which a span's carrier would hold `pose`.
pub(super) fn offset_from_carrier(scene: Scene<'_>, span: &AttachSpan, pose: Transform) -> Transform {
    let carrier = &scene.joints[span.carrier].space;
    let back = carrier.rotation.conjugate();
    Transform::at(narrow(back * (widen(pose.position) - carrier.position)))
        .with_rotation(unit(back * quat(pose.rotation)))
}
