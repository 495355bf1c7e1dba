//! The sinks over a world.

use std::fmt;

use hecs::World;
use spark_sequencer::{
    ActiveClip, Camera, CameraSink, EntityId, EntitySink, Event, EventSink, Notice, PartialTransform, Properties,
    Property, PropertyId, RoleSpawn, Stage, Transform, Transforms, Value,
};

use crate::adapter::Adapter;
use crate::ids::{entity_id, hecs_entity};

/// A world as the [`Stage`] of one update, from [`Adapter::stage`].
///
/// It offers the entity and camera sinks, and the event and span sinks once it has handlers.
/// Put it in a tuple with the stages for sound and the screen, and after one that should take the camera instead.
#[must_use = "a stage does nothing until it is passed to `update`"]
pub struct WorldStage<'a, E = fn(&mut World, &Event), N = fn(&mut World, &Notice)> {
    sinks: Sinks<'a>,
    on_event: Option<E>,
    on_notice: Option<N>,
}

/// Apart from the handlers' types, so that this code is compiled once.
struct Sinks<'a> {
    adapter: &'a mut Adapter,
    world: &'a mut World,
    sweep: Option<&'a Sweep<'a>>,
}

/// The game's sphere cast. It is `Sync` so that a stage can be sent to another thread.
type Sweep<'a> = dyn Fn(&World, [f32; 3], [f32; 3], f32) -> Option<f32> + Sync + 'a;

impl Adapter {
    /// Lends the world to one update: `director.update(step, &mut adapter.stage(&mut world))`.
    pub fn stage<'a>(&'a mut self, world: &'a mut World) -> WorldStage<'a> {
        self.names.doubt();
        self.cameras.begin_update();
        WorldStage { sinks: Sinks { adapter: self, world, sweep: None }, on_event: None, on_notice: None }
    }
}

impl<'a, E, N> WorldStage<'a, E, N> {
    /// Calls `handler` for each event, after the update's pose has been written. It may change the world freely.
    pub fn on_event<F: FnMut(&mut World, &Event)>(self, handler: F) -> WorldStage<'a, F, N> {
        WorldStage { sinks: self.sinks, on_event: Some(handler), on_notice: self.on_notice }
    }

    /// Calls `handler` for each notice: holds, loops and ends, unknown prefabs and properties, and roles that are
    /// unbound, gone or lack a component.
    pub fn on_notice<F: FnMut(&mut World, &Notice)>(self, handler: F) -> WorldStage<'a, E, F> {
        WorldStage { sinks: self.sinks, on_event: self.on_event, on_notice: Some(handler) }
    }

    /// Keeps the cameras that [avoid](spark_sequencer::CameraTrack::avoid) walls out of them. `sweep` is given the world,
    /// with this update's pose in it, and `from`, `to` and `radius` as [`CameraSink::sweep`] is. It may borrow the game's
    /// physics.
    ///
    /// ```
    /// # use spark_hecs_adapter::Adapter;
    /// # let mut world = hecs::World::new();
    /// # let mut adapter = Adapter::default();
    /// # let mut director = spark_sequencer::Director::new();
    /// let ceiling = 3.0;
    /// let sweep = |_: &hecs::World, from: [f32; 3], to: [f32; 3], radius: f32| {
    ///     let highest = ceiling - radius;
    ///     (from[1] < highest && highest < to[1]).then(|| (highest - from[1]) / (to[1] - from[1]))
    /// };
    /// director.update(1.0 / 60.0, &mut adapter.stage(&mut world).on_sweep(&sweep));
    /// ```
    pub fn on_sweep(mut self, sweep: &'a (impl Fn(&World, [f32; 3], [f32; 3], f32) -> Option<f32> + Sync)) -> Self {
        self.sinks.sweep = Some(sweep);
        self
    }

    /// The world for a handler, which may change names in it.
    pub(crate) fn lend_world(&mut self) -> &mut World {
        self.sinks.adapter.names.doubt();
        self.sinks.world
    }
}

impl<E: FnMut(&mut World, &Event), N: FnMut(&mut World, &Notice)> Stage for WorldStage<'_, E, N> {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(&mut self.sinks)
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(&mut self.sinks)
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        if self.on_event.is_some() || self.on_notice.is_some() { Some(self) } else { None }
    }
}

impl<E: FnMut(&mut World, &Event), N: FnMut(&mut World, &Notice)> EventSink for WorldStage<'_, E, N> {
    fn event(&mut self, event: &Event) {
        if let Some(handler) = &mut self.on_event {
            handler(self.sinks.world, event);
            self.sinks.adapter.names.doubt();
        }
    }

    fn notice(&mut self, notice: &Notice) {
        if let Some(handler) = &mut self.on_notice {
            handler(self.sinks.world, notice);
            self.sinks.adapter.names.doubt();
        }
    }
}

impl<E, N> fmt::Debug for WorldStage<'_, E, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldStage").field("adapter", &self.sinks.adapter).finish_non_exhaustive()
    }
}

impl EntitySink for Sinks<'_> {
    fn transforms(&mut self, batch: Transforms<'_>) {
        self.adapter.hierarchy.transforms.write(self.world, batch);
    }

    fn properties(&mut self, batch: Properties<'_>) {
        self.adapter.properties.write(self.world, batch);
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        self.adapter.clips.write(self.world, clips);
    }

    fn takes_clips(&mut self, entity: EntityId) -> bool {
        !hecs_entity(entity).is_some_and(|entity| self.adapter.clips.lacks_component(self.world, entity))
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        let entity = entity_id(self.adapter.prefabs.spawn(self.world, spawn)?);
        self.adapter.names.doubt();
        spawn.place(entity, |batch| self.transforms(batch));
        Some(entity)
    }

    fn despawn_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        if let Some(entity) = hecs_entity(entity) {
            self.adapter.prefabs.despawn(self.world, spawn.id(), entity);
            // Another entity of its name may be the one to find now.
            self.adapter.names.doubt();
        }
    }

    fn keep_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        if let Some(entity) = hecs_entity(entity) {
            self.adapter.prefabs.keep(self.world, spawn.id(), entity);
        }
    }

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        self.adapter.names.find(self.world, role).map(entity_id)
    }

    fn resolve_property(&mut self, path: &str) -> Option<PropertyId> {
        self.adapter.properties.resolve(path)
    }

    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        let transforms = &self.adapter.hierarchy.transforms;
        hecs_entity(entity).map_or(PartialTransform::NONE, |entity| transforms.read(self.world, entity))
    }

    fn read_transforms(&mut self, entities: &[EntityId], found: &mut [PartialTransform]) {
        self.adapter.hierarchy.transforms.read_many(self.world, entities, found);
    }

    fn has_parents(&mut self) -> bool {
        (self.adapter.hierarchy.has_parents)(self.world)
    }

    fn read_world_transform(&mut self, entity: EntityId) -> Option<Transform> {
        self.adapter.world_transform(self.world, hecs_entity(entity)?)
    }

    fn read_parent_transform(&mut self, entity: EntityId) -> Option<Transform> {
        Some(self.adapter.hierarchy.parent_space(self.world, hecs_entity(entity)?)?.to_transform())
    }

    fn read_property(&mut self, entity: EntityId, property: &Property) -> Option<Value> {
        self.adapter.properties.read(self.world, hecs_entity(entity)?, property)
    }

    fn wants_world_transforms(&self) -> bool {
        self.adapter.world_space
    }

    fn forget_entities(&mut self) {
        self.adapter.clips.forget_entities();
        self.adapter.prefabs.forget_entities();
        self.adapter.cameras.leave_world();
    }
}

impl CameraSink for Sinks<'_> {
    fn set_camera(&mut self, camera: &Camera) {
        self.adapter.cameras.set(camera);
    }

    fn release_camera(&mut self, jump: bool) {
        self.adapter.cameras.release(jump);
    }

    fn gameplay_camera(&mut self) -> Option<Camera> {
        self.adapter.cameras.blend_base(self.world, &self.adapter.hierarchy)
    }

    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        self.sweep?(self.world, from, to, radius)
    }
}
