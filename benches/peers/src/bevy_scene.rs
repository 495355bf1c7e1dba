//! Spark playing into a `bevy_ecs` world. The sink is all the glue that a second ECS needs.

use bevy_color::{ColorToComponents, Srgba};
use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use spark_benches::{Pose, Scene};
use spark_sequencer::{
    Director, Entities, EntityId, EntitySink, PartialTransform, Properties, Time, Transforms, Value,
};

use crate::glow::Glow;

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

struct GlowSink<'w, 's>(Query<'w, 's, &'static mut Glow>);

impl EntitySink for GlowSink<'_, '_> {
    fn transforms(&mut self, batch: Transforms<'_>) {
        batch.for_each(|item| item.report_missing());
    }

    fn properties(&mut self, batch: Properties<'_>) {
        for item in batch {
            match (Entity::try_from_bits(item.entity().0).map(|entity| self.0.get_mut(entity)), item.value()) {
                (Some(Ok(mut glow)), Value::Number(number)) => glow.number = *number,
                (Some(Ok(mut glow)), Value::Color(color)) => glow.encoded = Srgba::from_f32_array(color.to_srgb()),
                _ => item.report_missing(),
            }
        }
    }
}

pub struct BevyScene {
    world: World,
    entities: Vec<Entity>,
    query: QueryState<&'static mut Transform>,
    /// If properties are played, and no transforms.
    glows: Option<QueryState<&'static mut Glow>>,
}

impl BevyScene {
    pub fn with_glows(count: usize) -> Self {
        let mut scene = Self::new(count);
        scene.entities.iter().for_each(|&entity| _ = scene.world.entity_mut(entity).insert(Glow::DARK));
        Self { glows: Some(scene.world.query()), ..scene }
    }
}

impl Scene for BevyScene {
    fn new(count: usize) -> Self {
        let mut world = World::new();
        let entities = (0..count).map(|_| world.spawn(Transform::IDENTITY).id()).collect();
        Self { query: world.query(), world, entities, glows: None }
    }

    fn id(&self, index: usize) -> EntityId {
        EntityId(self.entities[index].to_bits())
    }

    fn update(&mut self, director: &mut Director, step: Time) {
        match &mut self.glows {
            Some(glows) => director.update(step, &mut Entities(&mut GlowSink(glows.query_mut(&mut self.world)))),
            None => director.update(step, &mut Entities(&mut Sink(self.query.query_mut(&mut self.world)))),
        }
    }

    fn poses(&self) -> Vec<Pose> {
        poses(&self.world, &self.entities)
    }
}

pub fn poses(world: &World, entities: &[Entity]) -> Vec<Pose> {
    let pose = |own: &Transform| Pose {
        position: own.translation.to_array().into(),
        rotation: spark_benches::Quat::from_array(own.rotation.to_array()),
        scale: own.scale.to_array().into(),
    };
    let pose_of = |&entity: &Entity| world.get(entity).map(Glow::as_pose).or_else(|| world.get(entity).map(pose));
    entities.iter().filter_map(pose_of).collect()
}
