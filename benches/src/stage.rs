use glam::{Quat, Vec3};
use hecs::{Entity, World};
use spark_curves::{Color, Time};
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

struct Glow {
    number: f32,
    color: Color,
}

impl Hecs {
    pub(crate) fn in_world_space(self) -> Self {
        Self { adapter: self.adapter.world_space(), ..self }
    }

    pub(crate) fn posed(mut self, pose: fn(usize) -> Pose) -> Self {
        for (index, &entity) in self.entities.iter().enumerate() {
            self.world.insert_one(entity, pose(index)).expect("it exists");
        }
        self
    }

    /// Gives each entity the properties `glow` and `tint`, which then stand in its pose's position.
    pub(crate) fn with_glows(mut self) -> Self {
        for &entity in &self.entities {
            self.world.insert_one(entity, Glow { number: 0.0, color: Color::BLACK }).expect("it exists");
        }
        let adapter = self
            .adapter
            .property("glow", |glow: &mut Glow| &mut glow.number)
            .property("tint", |glow: &mut Glow| &mut glow.color);
        Self { adapter, ..self }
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
        let pose_of = |&entity: &Entity| {
            let mut pose = *self.world.get::<&Pose>(entity).ok()?;
            if let Ok(glow) = self.world.get::<&Glow>(entity) {
                pose.position = Vec3::from_slice(&glow.color.to_linear()) + Vec3::Y * glow.number;
            }
            Some(pose)
        };
        self.entities.iter().filter_map(pose_of).collect()
    }
}
