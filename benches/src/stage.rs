use glam::Quat;
use hecs::{Entity, World};
use spark_curves::Time;
use spark_hecs_adapter::{Adapter, entity_id};
use spark_sequencer::{Director, EntityId, Transform, TransformItem};

use crate::crowd::Pose;
use crate::played::Scene;

/// A hecs world, and the adapter for a game's own transform component.
#[expect(missing_debug_implementations, reason = "a hecs world has none")]
pub struct Hecs {
    pub(crate) world: World,
    pub(crate) entities: Vec<Entity>,
    adapter: Adapter,
}

fn write(pose: &mut Pose, item: TransformItem<'_>) {
    if let Some(position) = item.position() {
        pose.position = position.into();
    }
    if let Some(rotation) = item.rotation() {
        pose.rotation = Quat::from_array(rotation);
    }
    if let Some(scale) = item.scale() {
        pose.scale = scale.into();
    }
}

impl Scene for Hecs {
    fn new(count: usize) -> Self {
        let mut world = World::new();
        let entities = (0..count).map(|_| world.spawn((Pose::default(),))).collect();
        Self {
            world,
            entities,
            adapter: Adapter::new(write, |pose| Transform::new(pose.position, pose.rotation, pose.scale)),
        }
    }

    fn id(&self, index: usize) -> EntityId {
        entity_id(self.entities[index])
    }

    fn update(&mut self, director: &mut Director, step: Time) {
        director.update(step, &mut self.adapter.stage(&mut self.world));
    }

    fn poses(&self) -> Vec<Pose> {
        self.entities.iter().filter_map(|&entity| self.world.get::<&Pose>(entity).ok().map(|pose| *pose)).collect()
    }
}
