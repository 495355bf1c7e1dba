//! Where a role stands when no track moves it, which is where a spawned one is put.

use crate::eval::OutputSpace;
use crate::index::RoleId;
use crate::pose::Space;
use crate::sequence::Program;
use crate::value::Transform;

/// The role's rest pose, in the space in which the sink receives it.
pub(crate) fn rest_pose(program: &Program, role: RoleId, origin: Option<&Space>, space: OutputSpace) -> Transform {
    let own = &program.roles[role];
    if own.parent.is_some() && space == OutputSpace::Parent {
        return own.rest;
    }
    let ancestors = program.lineage(role).skip(1).map(|ancestor| Space::new(program.roles[ancestor].rest));
    let in_space = |local: Transform, space: Space| space.outer_channels(local.into()).unwrap_or(local);
    ancestors.chain(origin.copied()).fold(own.rest, in_space)
}
