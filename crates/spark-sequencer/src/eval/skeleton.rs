//! World transforms of the roles that nothing else depends on, for a sink that has no hierarchy.
//!
//! Such a role needs no word from the game and none of the rig's care, so all of them are composed in one tight pass,
//! parents first. The rig places the others, some of which may be their ancestors.

use alloc::vec::Vec;

use super::local::LocalPose;
use super::scene::Joint;
use crate::index::{Id, RoleId, Table};
use crate::pose::{Affine, Axes, Cells};
use crate::sequence::{Program, RigStep};
use crate::value::{PartialTransform, Transform};

/// Few enough bones to stay in the first cache.
const NEIGHBOURS: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Bone {
    role: RoleId,
    parent: Option<RoleId>,
    /// Those that are driven. Its other channels are at rest.
    cells: Cells,
    has_children: bool,
}

#[derive(Debug)]
pub(super) struct Skeleton {
    is_in_rig: Table<RoleId, bool>,
    is_bone: Table<RoleId, bool>,
    has_children: Table<RoleId, bool>,
    /// How many ancestors each role has.
    depths: Table<RoleId, u32>,
    bones: Vec<Bone>,
    /// The parents of bones that are not bones themselves.
    mounts: Vec<RoleId>,
    /// Only those of the bones and the mounts mean anything.
    spaces: Table<RoleId, Affine>,
    /// What is left for the rig.
    pub(super) other_steps: Vec<RigStep>,
}

/// Where a role's world transform goes: after the program's own cells.
#[inline]
pub(super) fn world_cells(program: &Program, role: RoleId) -> Cells {
    Cells::of_transform(program.column_sizes, role.index())
}

impl Skeleton {
    pub(super) fn new(program: &Program) -> Self {
        let count = program.roles.len();
        let mut is_in_rig: Table<_, _> = Table::filled(false, count);
        for step in &program.rig {
            is_in_rig[step.role] = true;
        }
        let mut has_children: Table<_, _> = Table::filled(false, count);
        for parent in program.roles.iter().filter_map(|role| role.parent) {
            has_children[parent] = true;
        }
        Self {
            is_in_rig,
            has_children,
            depths: program.role_depths(),
            is_bone: Table::filled(false, count),
            bones: Vec::with_capacity(count),
            mounts: Vec::with_capacity(count),
            spaces: Table::filled(Affine::IDENTITY, count),
            other_steps: program.all_steps.clone(),
        }
    }

    /// After a change in what is driven.
    pub(super) fn find_bones(&mut self, program: &Program, pose: &LocalPose, joints: &Table<RoleId, Joint>) {
        self.bones.clear();
        self.mounts.clear();
        for role in RigStep::placed(&program.all_steps) {
            let own = &program.roles[role];
            let driven = pose.live.driven[role];
            let needs_no_game = if own.parent.is_some() { joints[role].is_placed } else { driven.whole() == Axes::ALL };
            self.is_bone[role] = needs_no_game && !self.is_in_rig[role];
            if self.is_bone[role] {
                self.bones.push(Bone {
                    role,
                    parent: own.parent,
                    cells: own.cells.only(driven),
                    has_children: self.has_children[role],
                });
                self.mounts.extend(own.parent.filter(|parent| !self.is_bone[*parent]));
            }
        }
        // A child has to wait for its parent's result. Taken level by level, neighbours do not, and the processor overlaps them.
        for neighbours in self.bones.chunks_mut(NEIGHBOURS) {
            neighbours.sort_unstable_by_key(|bone| (self.depths[bone.role], bone.role));
        }
        self.mounts.sort_unstable();
        self.mounts.dedup();
        self.other_steps.clear();
        self.other_steps.extend(program.all_steps.iter().filter(|step| !self.is_bone[step.role]));
    }

    /// Parents first.
    pub(super) fn roles(&self) -> impl Iterator<Item = RoleId> {
        self.bones.iter().map(|bone| bone.role)
    }

    pub(super) fn has(&self, role: RoleId) -> bool {
        self.is_bone[role]
    }

    /// The world cells that [`compose`](Self::compose) writes.
    pub(super) fn child_cells(&self, program: &Program) -> impl Iterator<Item = Cells> {
        self.bones.iter().filter(|bone| bone.parent.is_some()).map(|bone| world_cells(program, bone.role))
    }

    /// Writes each bone that has a parent, in the sequence's space. The rig must have taken the other steps. False if
    /// something overflowed.
    pub(super) fn compose(&mut self, program: &Program, pose: &mut LocalPose, joints: &Table<RoleId, Joint>) -> bool {
        for &role in &self.mounts {
            self.spaces[role] = Affine::of_space(&joints[role].space);
        }
        for bone in &self.bones {
            let local = match pose.columns.read(bone.cells) {
                PartialTransform { position: Some(position), rotation: Some(rotation), scale: Some(scale) } => {
                    Transform { position, rotation, scale }
                }
                // The rest pose is fetched only where it is needed.
                partial => partial.unwrap_or(program.roles[bone.role].rest),
            };
            let Some(parent) = bone.parent else {
                self.spaces[bone.role] = Affine::new(&local);
                continue;
            };
            // A leaf's basis is never used, and so never worked out.
            let transform = if bone.has_children {
                self.spaces[bone.role] = self.spaces[parent].child(&local);
                self.spaces[bone.role].to_transform()
            } else {
                self.spaces[parent].child(&local).to_transform()
            };
            let Some(transform) = transform else { return false };
            pose.columns.write(world_cells(program, bone.role), transform.into());
        }
        if pose.jumps.any {
            for (role, parent) in self.bones.iter().filter_map(|bone| Some((bone.role, bone.parent?))) {
                let has_parent_jumped =
                    if self.is_bone[parent] { pose.jumps.has(parent) } else { joints[parent].jumped };
                if has_parent_jumped {
                    pose.jumps.flag(role);
                }
            }
        }
        true
    }
}
