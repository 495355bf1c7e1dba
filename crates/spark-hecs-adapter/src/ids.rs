//! Between hecs's entities and the sequencer's ids.

use hecs::Entity;
use spark_sequencer::{EntityId, IntoEntityId};

/// Lets a hecs [`Entity`] be bound as it is: `Start::new("open").bind("door", door)`. No code needs to name it.
#[derive(Clone, Copy, Debug)]
pub enum Hecs {}

impl IntoEntityId<Hecs> for Entity {
    fn into_entity_id(self) -> EntityId {
        entity_id(self)
    }
}

/// The sequencer's id for an entity, as events and sinks have it.
#[inline]
pub fn entity_id(entity: Entity) -> EntityId {
    EntityId(entity.to_bits().get())
}

/// The entity that [`entity_id`] gave `id` for. It may have been despawned since. `None` if no entity has such an id.
#[inline]
pub fn hecs_entity(id: EntityId) -> Option<Entity> {
    Entity::from_bits(id.0)
}
