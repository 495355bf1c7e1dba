//! Places roles in the sequence's space, turns those that look at something, and puts the result in the world.

use glam::{DQuat, DVec3};
use spark_curves::Time;

use super::aim;
use super::drive::{self, Samples};
use super::frame::{Frame, Staging, Surroundings, loaded};
use crate::pose::{Axes, Space, narrow, unit, widen};
use crate::sequence::{Drive, Driver, Program, Target};
use crate::value::{PartialTransform, Transform};

#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    /// Whether the sequence drives it or one of its ancestors.
    pub(super) placed: bool,
    /// Whether it or an ancestor jumped.
    pub(super) jumped: bool,
    local: Transform,
    /// In the sequence's space.
    pub(super) space: Space,
}

impl Joint {
    pub(super) const AT_REST: Self =
        Self { placed: false, jumped: false, local: Transform::IDENTITY, space: Space::IDENTITY };
}

impl Frame {
    /// Where a role of the rig is in the world.
    pub(crate) fn world_position(&self, role: u32, origin: Option<&Space>) -> [f32; 3] {
        let position = self.joints.get(role as usize).map_or(DVec3::ZERO, |joint| joint.space.position);
        narrow(origin.map_or(position, |origin| origin.point(position)))
    }

    /// A role's whole transform in the sequence's space. Only for a frame in world space.
    pub(crate) fn world_transform(&self, role: usize) -> Transform {
        self.joints[role].space.to_transform()
    }

    fn solved<'p>(&self, program: &'p Program) -> &'p [u32] {
        if self.world_space { &program.role_order } else { &program.rig }
    }

    pub(super) fn find_placed(&mut self, program: &Program) {
        for &role in self.solved(program) {
            let carried = program.roles[role as usize].parent.is_some_and(|parent| self.joints[parent as usize].placed);
            self.joints[role as usize].placed = carried || !self.live.driven[role as usize].is_empty();
        }
    }

    pub(super) fn solve_rig(&mut self, program: &Program, staging: Staging<'_>, game: &mut dyn Surroundings) {
        for &role in self.solved(program) {
            let (index, slot) = (role as usize, &program.roles[role as usize]);
            let (placed, driven) = (self.joints[index].placed, self.live.driven[index]);
            let parent = slot.parent.map(|parent| self.joints[parent as usize]);
            let in_world = || game.world(role).map(PartialTransform::from);
            if let Some(found) = (!placed).then(in_world).flatten() {
                let local = staging.inward(true, found).unwrap_or(slot.rest);
                self.joints[index] = Joint { placed, jumped: false, local, space: Space::new(local) };
                continue;
            }

            // A sink in world space holds a child's world transform, which is our own output once it is placed.
            let (flat, carried) = (self.world_space && parent.is_some(), parent.is_some_and(|parent| parent.placed));
            let unasked = driven.whole() == Axes::ALL || (flat && placed);
            let found = if unasked { PartialTransform::NONE } else { game.local(role) };
            let free = flat && !carried && Axes::present(&found) == Axes::ALL;
            let found =
                if flat && !free { PartialTransform::NONE } else { staging.inward(parent.is_none() || free, found) };
            let mut local = self.columns.read(driven.select(slot.cells)).or(found).unwrap_or(slot.rest);
            let parent = parent.filter(|_| !free);
            let compose = |local| parent.map_or(Space::new(local), |parent| parent.space.child(&Space::new(local)));
            let mut jumped = self.flags[index].jump || parent.is_some_and(|parent| parent.jumped);
            self.joints[index] = Joint { placed, jumped, local, space: compose(local) };

            let aim = self.live.aims.get(index).and_then(|&aim| program.drivers.get(aim as usize));
            if let Some(driver @ Driver { drive: Drive::Aim(target), .. }) = aim {
                let facing = self.aim(program, driver, *target);
                local.rotation = unit(parent.map_or(facing, |parent| parent.space.rotation.conjugate() * facing));
                self.columns.write(Axes::ROTATION.select(slot.cells), local.into());
                if self.target_jumped(program, driver.instance, *target) {
                    jumped = true;
                    self.flag_jump(index);
                }
                self.joints[index] = Joint { placed, jumped, local, space: compose(local) };
            }
        }
    }

    fn aim(&self, program: &Program, driver: &Driver, target: Target) -> DQuat {
        let samples = loaded(&self.columns, &self.live, program, driver.instance);
        let direction = self.target_point(program, driver.instance, target, samples, None)
            - self.joints[driver.role as usize].space.position;
        aim::face(direction, self.live.root.time, program.end, |time| {
            let part = &program.instances[driver.instance as usize].part;
            let samples = Samples::Lazy(&part.curves, program.local_time(driver.instance, time));
            self.target_point(program, driver.instance, target, samples, Some(time))
                - self.space_of(program, driver.role, Some(time)).position
        })
    }

    /// A look-at target in the sequence's space: now, or at another `time` of the root.
    pub(super) fn target_point(
        &self,
        program: &Program,
        instance: u32,
        target: Target,
        samples: Samples<'_>,
        time: Option<Time>,
    ) -> DVec3 {
        match target {
            Target::Point(lanes) => widen(samples.vector(lanes, [0.0; 3])),
            Target::Role(role) => {
                self.space_of(program, program.instances[instance as usize].roles[role as usize], time).position
            }
        }
    }

    pub(super) fn target_jumped(&self, program: &Program, instance: u32, target: Target) -> bool {
        matches!(target, Target::Role(role) if self.joints[program.instances[instance as usize].roles[role as usize] as usize].jumped)
    }

    /// Where a solved role is now, or where the tracks that drive it now would have it at another `time`.
    pub(super) fn space_of(&self, program: &Program, role: u32, time: Option<Time>) -> Space {
        let (joint, slot) = (&self.joints[role as usize], &program.roles[role as usize]);
        let Some(time) = time.filter(|_| joint.placed) else { return joint.space };
        let live = program.drivers_of(role).filter(|driver| self.live.tracks[driver.track as usize]);
        let local = Space::new(live.fold(joint.local, |local, driver| {
            let part = &program.instances[driver.instance as usize].part;
            let samples = Samples::Lazy(&part.curves, program.local_time(driver.instance, time));
            drive::drive(&driver.drive, samples, local.into(), &slot.rest).unwrap_or(local)
        }));
        slot.parent.map_or(local, |parent| self.space_of(program, parent, Some(time)).child(&local))
    }

    /// Applies the origin to the root roles, and fills the cells of the others if the output is in world space.
    pub(super) fn put_in_world(&mut self, program: &Program, origin: Option<&Space>) {
        for (index, slot) in program.roles.iter().enumerate() {
            let (axes, cells) = self.output(program, index);
            match (slot.parent, origin) {
                _ if axes.is_empty() => {}
                (None, Some(origin)) => self.columns.write(cells, origin.place(self.columns.read(cells))),
                (Some(_), _) if self.world_space => {
                    let Joint { space, jumped, .. } = self.joints[index];
                    self.columns
                        .write(cells, origin.map_or(space, |origin| origin.child(&space)).to_transform().into());
                    if jumped {
                        self.flag_jump(index);
                    }
                }
                _ => {}
            }
        }
    }
}
