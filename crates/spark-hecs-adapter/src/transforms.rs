//! Writes batches of transforms into one type of component.

use hecs::{Component, Entity, PreparedView, With, World};
use spark_sequencer::{EntityId, PartialTransform, Transform, TransformItem, Transforms};

use crate::components::Jumped;
use crate::ids::hecs_entity;
use crate::views::Views;

/// Hides the component and its closures behind one call per batch.
pub(crate) trait TransformStore: Send + Sync {
    fn write(&mut self, world: &mut World, batch: Transforms<'_>);
    fn read(&self, world: &World, entity: Entity) -> PartialTransform;
    fn read_many(&mut self, world: &mut World, entities: &[EntityId], found: &mut [PartialTransform]);
}

pub(crate) fn store<C: Component>(
    write: impl Fn(&mut C, TransformItem<'_>) + Send + Sync + 'static,
    read: impl Fn(&C) -> PartialTransform + Send + Sync + 'static,
) -> Box<dyn TransformStore> {
    Box::new(Store { views: Views::new(), write, read })
}

#[inline]
pub(crate) fn write_ready_made(transform: &mut Transform, item: TransformItem<'_>) {
    if let Some(position) = item.position() {
        transform.position = position;
    }
    if let Some(rotation) = item.rotation() {
        transform.rotation = rotation;
    }
    if let Some(scale) = item.scale() {
        transform.scale = scale;
    }
}

struct Store<C: Component, W, R> {
    views: Views<C>,
    write: W,
    read: R,
}

impl<C, W, R> TransformStore for Store<C, W, R>
where
    C: Component,
    W: Fn(&mut C, TransformItem<'_>) + Send + Sync,
    R: Fn(&C) -> PartialTransform + Send + Sync,
{
    fn write(&mut self, world: &mut World, batch: Transforms<'_>) {
        let written =
            self.views.open(world, batch.len()).map(|mut view| write_while_found(&self.write, &mut view, &batch));
        // A view cannot tell why an entity is not in it. That is rare, since what is reported is not sent again.
        for item in batch.clone().skip(written.unwrap_or(0)) {
            match hecs_entity(item.entity()).and_then(|entity| world.query_one_mut::<&mut C>(entity).ok()) {
                Some(component) => (self.write)(component, item),
                None => report(world, item),
            }
        }
        if written.is_none() || world.archetypes().any(|archetype| archetype.has::<Jumped>()) {
            for entity in batch.filter(TransformItem::is_jump).filter_map(|item| hecs_entity(item.entity())) {
                if let Ok(jumped) = world.query_one_mut::<With<&mut Jumped, &C>>(entity) {
                    jumped.0 = true;
                }
            }
        }
    }

    fn read(&self, world: &World, entity: Entity) -> PartialTransform {
        world.get::<&C>(entity).map_or(PartialTransform::NONE, |component| (self.read)(&component))
    }

    fn read_many(&mut self, world: &mut World, entities: &[EntityId], found: &mut [PartialTransform]) {
        let pairs = entities.iter().map(|entity| hecs_entity(*entity)).zip(found);
        if let Some(mut view) = self.views.open(world, entities.len()) {
            for (entity, found) in pairs {
                *found = entity
                    .and_then(|entity| view.get_mut(entity))
                    .map_or(PartialTransform::NONE, |own| (self.read)(own));
            }
            return;
        }
        for (entity, found) in pairs {
            *found = entity.map_or(PartialTransform::NONE, |entity| self.read(world, entity));
        }
    }
}

/// Stops at the first entity that the view lacks, and says how many came before it. It is apart so that its loop has
/// every register.
#[inline(never)]
fn write_while_found<C: Component>(
    write: &impl Fn(&mut C, TransformItem<'_>),
    view: &mut PreparedView<'_, &'static mut C>,
    batch: &Transforms<'_>,
) -> usize {
    let mut rest = batch.clone();
    while let Some(item) = rest.next() {
        match hecs_entity(item.entity()).and_then(|entity| view.get_mut(entity)) {
            Some(component) => write(component, item),
            None => return batch.len() - rest.len() - 1,
        }
    }
    batch.len()
}

#[cold]
fn report(world: &World, item: TransformItem<'_>) {
    if hecs_entity(item.entity()).is_some_and(|entity| world.contains(entity)) {
        item.report_missing();
    } else {
        item.report_gone();
    }
}
