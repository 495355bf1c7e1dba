//! Between Bevy's types and Spark's.

use bevy_color::{Color, ColorToComponents, Srgba};
use bevy_ecs::entity::Entity;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use spark_sequencer::{EntityId, IntoEntityId, PartialTransform};

/// Lets a Bevy [`Entity`] be given to [`Playback::bind`](spark_sequencer::Playback::bind). It is never named in a game.
#[derive(Debug)]
pub enum Bevy {}

impl IntoEntityId<Bevy> for Entity {
    fn into_entity_id(self) -> EntityId {
        EntityId(self.to_bits())
    }
}

/// The entity that one of Spark's ids stands for, such as what [`Playback::entity`](spark_sequencer::Playback::entity) gives.
#[inline]
pub fn bevy_entity(id: EntityId) -> Option<Entity> {
    Entity::try_from_bits(id.0)
}

pub(crate) fn entity_id(entity: Entity) -> EntityId {
    IntoEntityId::<Bevy>::into_entity_id(entity)
}

pub(crate) fn spark_transform(transform: &Transform) -> spark_sequencer::Transform {
    spark_sequencer::Transform::new(transform.translation, transform.rotation, transform.scale)
}

/// `transform`, with the channels that `channels` has.
#[inline]
pub(crate) fn overlay(transform: &Transform, channels: PartialTransform) -> Transform {
    Transform {
        translation: channels.position.map_or(transform.translation, Into::into),
        rotation: channels.rotation.map_or(transform.rotation, Quat::from_array),
        scale: channels.scale.map_or(transform.scale, Into::into),
    }
}

pub(crate) fn spark_color(color: Color) -> spark_sequencer::Color {
    spark_sequencer::Color::from_srgb(color.to_srgba().to_f32_array())
}

/// One of Spark's colours as Bevy's, such as that of a subtitle or the fade.
pub fn bevy_color(color: spark_sequencer::Color) -> Color {
    Srgba::from_f32_array(color.to_srgb()).into()
}
