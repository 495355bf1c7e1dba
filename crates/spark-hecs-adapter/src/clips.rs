//! Hands each entity its clips.

use hecs::{Component, Entity, World};
use spark_sequencer::{ActiveClip, EntityId};

use crate::ids::hecs_entity;

type Write = Box<dyn Fn(&mut World, EntityId, &[ActiveClip]) + Send + Sync>;

pub(crate) struct ClipWriter {
    write: Write,
    has_component: fn(&World, Entity) -> bool,
    /// Those that had clips in the last update.
    playing: Vec<EntityId>,
}

impl ClipWriter {
    pub(crate) fn new<C: Component>(write: impl Fn(&mut C, &[ActiveClip]) + Send + Sync + 'static) -> Self {
        let write: Write = Box::new(move |world, id, clips| {
            if let Some(component) = hecs_entity(id).and_then(|entity| world.query_one_mut::<&mut C>(entity).ok()) {
                write(component, clips);
            }
        });
        let has_component = |world: &World, entity| world.satisfies::<&C>(entity);
        Self { write, has_component, playing: Vec::with_capacity(64) }
    }

    /// An entity that is gone lacks no component: that is another notice.
    pub(crate) fn lacks_component(&self, world: &World, entity: Entity) -> bool {
        world.contains(entity) && !(self.has_component)(world, entity)
    }

    pub(crate) fn forget_entities(&mut self) {
        self.playing.clear();
    }

    /// `clips` are sorted by entity.
    pub(crate) fn write(&mut self, world: &mut World, clips: &[ActiveClip]) {
        for entity in self.playing.drain(..) {
            if clips.binary_search_by_key(&entity, |clip| clip.entity).is_err() {
                (self.write)(world, entity, &[]);
            }
        }
        for own in clips.chunk_by(|a, b| a.entity == b.entity) {
            (self.write)(world, own[0].entity, own);
            self.playing.push(own[0].entity);
        }
    }
}
