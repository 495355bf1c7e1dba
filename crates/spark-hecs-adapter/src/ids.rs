//! Between hecs's entities and the sequencer's ids.

use hecs::Entity;
use spark_sequencer::EntityId;

/// The sequencer's id for an entity, to bind a role with: `Start::new("open").bind("door", entity_id(door))`.
#[inline]
pub fn entity_id(entity: Entity) -> EntityId {
    EntityId(entity.to_bits().get())
}

/// The entity that [`entity_id`] gave `id` for. It may have been despawned since. `None` if no entity has such an id.
#[inline]
pub fn hecs_entity(id: EntityId) -> Option<Entity> {
    Entity::from_bits(id.0)
}
