//! Roles that only turn to look at something, and that nothing else depends on.
//!
//! A crowd that watches a hero is the usual case. Such a role needs no place in the hierarchy, only a direction, so all of
//! them are turned in one tight pass after the rig. One that turns out to need more is handed to the rig after all.

use alloc::vec::Vec;

use glam::DVec3;

use super::heading::facing_along;
use super::local::LocalPose;
use super::rig::{Rig, Solving};
use super::scene::{At, Scene};
use crate::index::{RoleId, Table};
use crate::pose::{Axes, Cells, has_heading, widen};
use crate::sequence::{Drive, Program, RigPhase, RigStep, Target};

/// For fewer, asking after each one's parent is cheaper than asking whether anything has one.
const MANY: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Looker {
    role: RoleId,
    cells: Cells,
    target: RoleId,
    offset: [f32; 3],
    is_upright: bool,
}

#[derive(Debug)]
pub(super) struct Lookers {
    lookers: Vec<Looker>,
    is_looker: Table<RoleId, bool>,
    /// What is left for the rig.
    pub(super) other_steps: Vec<RigStep>,
}

impl Lookers {
    /// `None` if no role can be one.
    pub(super) fn new(program: &Program) -> Option<Self> {
        let most = program.roles.iter().filter(|role| role.only_looks).count();
        (most > 0).then(|| Self {
            lookers: Vec::with_capacity(most),
            is_looker: Table::filled(false, program.roles.len()),
            other_steps: program.rig.clone(),
        })
    }

    /// After a change in what is driven.
    pub(super) fn find(&mut self, program: &Program, pose: &LocalPose) {
        self.lookers.clear();
        for role in RigStep::placed(&program.rig) {
            let looker = Looker::new(program, pose, role);
            self.is_looker[role] = looker.is_some();
            self.lookers.extend(looker);
        }
        self.other_steps.clear();
        self.other_steps.extend(program.rig.iter().filter(|step| !self.is_looker[step.role]));
    }

    /// The rig must have taken the other steps.
    pub(super) fn turn(&self, rig: &mut Rig, solving: &mut Solving<'_>) {
        let may_have_parents = self.lookers.len() < MANY || solving.game.has_parents();
        let has_origin = solving.staging.origin.is_some();
        for crowd in self.lookers.chunk_by(|a, b| a.target == b.target && a.offset == b.offset) {
            let Looker { target, offset, .. } = crowd[0];
            let scene = Scene { program: solving.program, pose: solving.pose, joints: &rig.joints };
            let point = scene.point_of(target, offset, At::Now);
            let has_jumped = rig.joints[target].jumped;
            for looker in crowd {
                let role = looker.role;
                let is_placed_by_game = (may_have_parents && solving.game.parent(role).is_some())
                    || (has_origin && !solving.game.takes_origin(role));
                if is_placed_by_game || !looker.face(point, solving.pose) {
                    rig.solve(&[RigPhase::Place, RigPhase::Turn].map(|phase| RigStep { role, phase }), solving);
                } else if has_jumped {
                    solving.pose.jumps.flag(role);
                }
            }
        }
    }
}

impl Looker {
    fn new(program: &Program, pose: &LocalPose, role: RoleId) -> Option<Self> {
        let own = &program.roles[role];
        let is_positioned = pose.live.driven[role] & Axes::POSITION == Axes::POSITION;
        let driver = &program.drivers[pose.live.look_at(role).filter(|_| own.only_looks && is_positioned)?];
        let Drive::LookAt(Target::Role { point, is_upright }) = driver.drive else { return None };
        let target = program.instances[driver.instance].roles[point.role];
        Some(Self { role, cells: own.cells, target, offset: point.offset, is_upright })
    }

    /// False if the point is straight above or below, where the heading has to be searched for.
    #[inline(always)]
    fn face(&self, point: DVec3, pose: &mut LocalPose) -> bool {
        let line = point - widen(pose.columns.vectors[self.cells.position as usize]);
        let direction = if self.is_upright { line.with_y(0.0) } else { line };
        let is_facing = has_heading(direction);
        if is_facing {
            pose.columns.rotations[self.cells.rotation as usize] = facing_along(direction).as_quat().to_array();
        }
        is_facing
    }
}
