//! Places roles in the sequence's space, and turns those that look at something.

use glam::DVec3;
use spark_curves::Time;

use super::drive::Samples;
use super::heading::{HeadingCache, Sight};
use super::local::LocalPose;
use super::scene::{At, Joint, Scene};
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::{RoleId, Table};
use crate::pose::{Axes, Space, unit};
use crate::sequence::{Drive, Driver, Program, Target};
use crate::value::{PartialTransform, Transform};

#[derive(Debug)]
pub(super) struct Rig {
    space: OutputSpace,
    /// Only those of the roles that are solved mean anything.
    pub(super) joints: Table<RoleId, Joint>,
    /// For each role that looks at something. Empty if none does.
    headings: Table<RoleId, HeadingCache>,
}

/// A role's own transform, and the role in whose space that is.
struct Placement {
    local: Transform,
    parent: Option<RoleId>,
}

impl Rig {
    pub(super) fn new(program: &Program, space: OutputSpace) -> Self {
        let has_look_ats = program.drivers.iter().any(|driver| matches!(driver.drive, Drive::LookAt(_)));
        Self {
            space,
            joints: Table::filled(Joint::AT_REST, program.roles.len()),
            headings: Table::filled(HeadingCache::default(), if has_look_ats { program.roles.len() } else { 0 }),
        }
    }

    /// Works out which roles the sequence places, after a change in what it drives.
    pub(super) fn find_placed(&mut self, program: &Program, pose: &LocalPose) {
        for &role in solved_roles(program, self.space) {
            let is_carried = program.roles[role].parent.is_some_and(|parent| self.joints[parent].is_placed);
            self.joints[role].is_placed = is_carried || !pose.live.driven[role].is_empty();
        }
    }

    pub(super) fn solve(
        &mut self,
        program: &Program,
        pose: &mut LocalPose,
        staging: Staging<'_>,
        game: &mut dyn Surroundings,
    ) {
        for &role in solved_roles(program, self.space) {
            if !self.joints[role].is_placed
                && let Some(in_world) = game.world(role)
            {
                let local = staging.to_sequence_space(in_world.into()).unwrap_or(in_world);
                self.set_joint(role, &Placement { local, parent: None }, false);
                continue;
            }
            let placement = self.placement(program, pose, role, staging, game);
            self.set_joint(role, &placement, pose.jumps.has(role));
            if let Some(driver) = pose.live.look_at(role) {
                self.look_at(program, pose, &program.drivers[driver], placement);
            }
        }
    }

    /// Each channel is the tracks', else the game's, else the rest pose's.
    fn placement(
        &self,
        program: &Program,
        pose: &LocalPose,
        role: RoleId,
        staging: Staging<'_>,
        game: &mut dyn Surroundings,
    ) -> Placement {
        let own = &program.roles[role];
        let driven = pose.live.driven[role];
        let mut parent = own.parent;
        let from_game = match (own.parent, self.space) {
            _ if driven.whole() == Axes::ALL => PartialTransform::NONE,
            (None, _) => staging.to_sequence_space(game.local(role)),
            (Some(_), OutputSpace::Parent) => game.local(role),
            // Such a sink holds a child's world transform, which is our own output once the child is placed.
            (Some(_), OutputSpace::World) if self.joints[role].is_placed => PartialTransform::NONE,
            (Some(_), OutputSpace::World) => {
                let in_world = game.local(role);
                if Axes::present(&in_world) == Axes::ALL {
                    parent = None;
                    staging.to_sequence_space(in_world)
                } else {
                    PartialTransform::NONE
                }
            }
        };
        let local = pose.columns.read(own.cells.only(driven)).or(from_game).unwrap_or(own.rest);
        Placement { local, parent }
    }

    fn set_joint(&mut self, role: RoleId, placement: &Placement, mut jumped: bool) {
        let mut space = Space::new(placement.local);
        if let Some(parent) = placement.parent {
            space = self.joints[parent].space.child(&space);
            jumped |= self.joints[parent].jumped;
        }
        let joint = &mut self.joints[role];
        *joint = Joint { is_placed: joint.is_placed, jumped, local: placement.local, space };
    }

    fn look_at(&mut self, program: &Program, pose: &mut LocalPose, driver: &Driver, mut placement: Placement) {
        let Drive::LookAt(target) = driver.drive else { return };
        let role = driver.role;
        let scene = Scene { program, pose, joints: &self.joints };
        let point = scene.target_point(driver.instance, target, pose.samples(program, driver.instance), At::Now);
        let direction = point - self.joints[role].space.position;
        let sight = RoleSight { scene, driver, target };
        let facing = self.headings[role].face(direction, pose.clocks.root().time, program.end, &sight);
        if scene.target_jumped(driver.instance, target) {
            pose.jumps.flag(role);
        }

        let parent = placement.parent.map(|parent| &self.joints[parent].space);
        placement.local.rotation = unit(parent.map_or(facing, |parent| parent.local_view_rotation(facing)));
        pose.columns.write(program.roles[role].cells.only(Axes::ROTATION), placement.local.into());
        self.set_joint(role, &placement, pose.jumps.has(role));
    }
}

/// In an order in which each comes after its parent and whatever it may look at.
fn solved_roles(program: &Program, space: OutputSpace) -> &[RoleId] {
    match space {
        OutputSpace::Parent => &program.rig,
        OutputSpace::World => &program.role_order,
    }
}

/// From a role to what it looks at.
struct RoleSight<'a> {
    scene: Scene<'a>,
    driver: &'a Driver,
    target: Target,
}

impl Sight for RoleSight<'_> {
    fn direction_at(&self, time: Time) -> DVec3 {
        let Self { scene, driver, target } = *self;
        let curves = &scene.program.instances[driver.instance].draft.curves;
        let samples = Samples::Lazy { curves, time: scene.program.local_time(driver.instance, time) };
        let point = scene.target_point(driver.instance, target, samples, At::Time(time));
        point - scene.space_of(driver.role, At::Time(time)).position
    }

    fn inputs(&self) -> Option<u64> {
        let roles = [Some(self.driver.role), self.scene.target_role(self.driver.instance, self.target)];
        self.scene.inputs(roles.map(|role| Some((role?, Axes::POSITION))), false)
    }
}
