//! Places in the world as of now. `GlobalTransform` is a frame behind until transforms propagate, which is after us.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use spark_sequencer::__internal::Space;

use crate::convert::spark_transform;

pub(crate) fn parent_of(world: &World, entity: Entity) -> Option<Entity> {
    world.get::<ChildOf>(entity).map(ChildOf::parent)
}

pub(crate) fn children_of(world: &World, entity: Entity) -> &[Entity] {
    world.get::<Children>(entity).map_or(&[], |children| children)
}

/// The entity, its parent, and so on. Bevy allows no cycles.
pub(crate) fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| parent_of(world, entity))
}

pub(crate) fn is_within(world: &World, entity: Entity, root: Entity) -> bool {
    lineage(world, entity).any(|ancestor| ancestor == root)
}

/// `root` and all its descendants, the nearest first.
pub(crate) fn subtree(world: &World, root: Entity) -> Vec<Entity> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&entity) = found.get(next) {
        found.extend_from_slice(children_of(world, entity));
        next += 1;
    }
    found
}

/// `None` if the entity has no transform.
pub(crate) fn world_space(world: &World, entity: Entity) -> Option<Space> {
    let own = Space::new(spark_transform(world.get(entity)?));
    let local = |entity| Space::new(world.get::<Transform>(entity).map(spark_transform).unwrap_or_default());
    own.in_world(entity, |entity| parent_of(world, entity), local)
}

pub(crate) fn parent_space(world: &World, entity: Entity) -> Option<Space> {
    world_space(world, parent_of(world, entity)?)
}
