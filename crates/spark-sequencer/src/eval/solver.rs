//! All of an evaluation that needs roles' places in the sequence's space.

use super::backstage::Backstage;
use super::clocks::Phase;
use super::extras::Extras;
use super::local::LocalPose;
use super::lookers::Lookers;
use super::rig::{Rig, Solving};
use super::scene::Scene;
use super::skeleton::{Skeleton, world_cells};
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::RoleId;
use crate::pose::Origin;
use crate::sequence::{Program, RigPhase, RigStep};
use crate::value::Transform;

#[derive(Debug)]
pub(super) struct Solver {
    pub(super) rig: Rig,
    pub(super) backstage: Backstage,
    batch: Batch,
    /// Whether the last evaluation left the skeleton to the rig, since its numbers were too large.
    has_overflowed: bool,
}

/// The roles that are taken off the rig's hands.
#[derive(Debug)]
enum Batch {
    None,
    Lookers(Lookers),
    /// Always, and only, for [`OutputSpace::World`].
    Skeleton(Skeleton),
}

impl Solver {
    pub(super) fn new(program: &Program, space: OutputSpace) -> Self {
        let batch = match space {
            OutputSpace::Parent => Lookers::new(program).map_or(Batch::None, Batch::Lookers),
            OutputSpace::World => Batch::Skeleton(Skeleton::new(program)),
        };
        Self { rig: Rig::new(program, space), backstage: Backstage::new(program, space), batch, has_overflowed: false }
    }

    /// After a change in what is driven.
    pub(super) fn refresh(&mut self, program: &Program, pose: &LocalPose) {
        self.rig.find_placed(program, pose);
        match &mut self.batch {
            Batch::None => {}
            Batch::Lookers(lookers) => lookers.find(program, pose),
            Batch::Skeleton(skeleton) => skeleton.find_bones(program, pose, &self.rig.joints),
        }
    }

    pub(super) fn solve(
        &mut self,
        program: &Program,
        pose: &mut LocalPose,
        extras: Option<&mut Extras>,
        staging: Staging<'_>,
        game: &mut dyn Surroundings,
    ) {
        let Self { rig, backstage, batch, has_overflowed } = self;
        backstage.prepare(program, pose, staging, game);
        let solving = &mut Solving { program, pose, memory: &mut backstage.memory, staging, game, is_rehearsal: false };
        match batch {
            Batch::None => rig.solve(&program.rig, solving),
            Batch::Lookers(lookers) => {
                rig.solve(&lookers.other_steps, solving);
                lookers.turn(rig, solving);
            }
            Batch::Skeleton(skeleton) => {
                rig.solve(&skeleton.other_steps, solving);
                *has_overflowed = !skeleton.compose(program, solving.pose, &rig.joints);
                if *has_overflowed {
                    skeleton.roles().for_each(|role| rig.solve(&[RigStep { role, phase: RigPhase::Place }], solving));
                }
            }
        }
        let Some(extras) = extras else { return };
        extras.evaluate(Scene { program, pose, joints: &rig.joints }, staging, &mut |key| {
            backstage.turn(key, program, pose, staging, game)
        });
        if pose.clocks.root().phase == Phase::Running {
            backstage.forget_unused_turns();
        }
    }

    /// Puts the roles that have parents in the world, if that is the output's space.
    pub(super) fn write_world_transforms(&self, program: &Program, pose: &mut LocalPose, origin: Option<&Origin>) {
        let Batch::Skeleton(skeleton) = &self.batch else { return };
        let steps = if self.has_overflowed { &program.all_steps } else { &skeleton.other_steps };
        for role in RigStep::placed(steps) {
            let joint = &self.rig.joints[role];
            if joint.is_placed && program.roles[role].parent.is_some() {
                let in_world = origin.map_or(joint.space, |origin| origin.child(&joint.space));
                pose.columns.write(world_cells(program, role), in_world.to_transform().into());
                if joint.jumped {
                    pose.jumps.flag(role);
                }
            }
        }
        if let Some(origin) = origin.filter(|_| !self.has_overflowed) {
            skeleton.child_cells(program).for_each(|cells| origin.move_cells(cells, &mut pose.columns));
        }
    }

    /// A role's whole transform, after an evaluation in [`OutputSpace::World`] that had no origin.
    pub(super) fn world_transform(&self, program: &Program, pose: &LocalPose, role: RoleId) -> Transform {
        let own = &program.roles[role];
        match &self.batch {
            Batch::Skeleton(skeleton) if skeleton.has(role) && !self.has_overflowed => {
                let cells = if own.parent.is_some() { world_cells(program, role) } else { own.cells };
                pose.columns.read(cells).unwrap_or(own.rest)
            }
            _ => self.rig.joints[role].space.to_transform(),
        }
    }
}
