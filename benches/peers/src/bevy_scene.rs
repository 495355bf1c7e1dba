//! Spark playing into a `bevy_ecs` world. The sink is all the glue that a second ECS needs.

use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use spark_benches::{Pose, Scene};
use spark_sequencer::{Director, Entities, EntityId, EntitySink, PartialTransform, Time, Transforms};

struct Sink<'w, 's>(Query<'w, 's, &'static mut Transform>);

impl EntitySink for Sink<'_, '_> {
    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            let Some(Ok(transform)) = Entity::try_from_bits(item.entity().0).map(|entity| self.0.get_mut(entity))
            else {
                item.report_gone();
                continue;
            };
            let transform = transform.into_inner();
            transform.translation = item.position().map_or(transform.translation, Into::into);
            transform.rotation = item.rotation().map_or(transform.rotation, Quat::from_array);
            transform.scale = item.scale().map_or(transform.scale, Into::into);
        }
    }

    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        let found = Entity::try_from_bits(entity.0).and_then(|entity| self.0.get(entity).ok());
        found.map(|own| spark_sequencer::Transform::new(own.translation, own.rotation, own.scale)).into()
    }
}

pub struct BevyScene {
    world: World,
    entities: Vec<Entity>,
    query: QueryState<&'static mut Transform>,
}

impl Scene for BevyScene {
    fn new(count: usize) -> Self {
        let mut world = World::new();
        let entities = (0..count).map(|_| world.spawn(Transform::IDENTITY).id()).collect();
        Self { query: world.query(), world, entities }
    }

    fn id(&self, index: usize) -> EntityId {
        EntityId(self.entities[index].to_bits())
    }

    fn update(&mut self, director: &mut Director, step: Time) {
        director.update(step, &mut Entities(&mut Sink(self.query.query_mut(&mut self.world))));
    }

    fn poses(&self) -> Vec<Pose> {
        poses(&self.world, &self.entities)
    }
}

pub fn poses(world: &World, entities: &[Entity]) -> Vec<Pose> {
    let transforms = entities.iter().filter_map(|&entity| world.get::<Transform>(entity));
    let pose = |own: &Transform| Pose {
        position: own.translation.to_array().into(),
        rotation: spark_benches::Quat::from_array(own.rotation.to_array()),
        scale: own.scale.to_array().into(),
    };
    transforms.map(pose).collect()
}
