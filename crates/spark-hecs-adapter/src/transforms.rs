//! Writes batches of transforms into one type of component.

use std::sync::{Mutex, PoisonError};

use hecs::{Component, Entity, PreparedQuery, PreparedView, With, World};
use spark_sequencer::{PartialTransform, Transform, TransformItem, Transforms};

use crate::components::Jumped;
use crate::ids::hecs_entity;

/// Hides the component and its closures behind one call per batch.
pub(crate) trait TransformStore: Send + Sync {
    fn write(&mut self, world: &mut World, batch: Transforms<'_>);
    fn read(&self, world: &World, entity: Entity) -> PartialTransform;
}

pub(crate) fn store<C: Component>(
    write: impl Fn(&mut C, TransformItem<'_>) + Send + Sync + 'static,
    read: impl Fn(&C) -> PartialTransform + Send + Sync + 'static,
) -> Box<dyn TransformStore> {
    Box::new(Store { query: Mutex::new(Prepared(PreparedQuery::new())), write, read })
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

struct Prepared<C: Component>(PreparedQuery<&'static mut C>);

// SAFETY: `PreparedQuery` is `!Send` only because it keeps the column pointers of its last view. They own nothing, and
// `view_mut` overwrites them all from the world that it is lent before any is read.
#[allow(unsafe_code)]
unsafe impl<C: Component> Send for Prepared<C> {}

struct Store<C: Component, W, R> {
    /// Never locked: the mutex only makes the adapter `Sync`.
    query: Mutex<Prepared<C>>,
    write: W,
    read: R,
}

/// A view visits every archetype when it is opened, at about this many for the price of finding one entity without it.
const ARCHETYPES_PER_LOOKUP: usize = 2;

impl<C, W, R> TransformStore for Store<C, W, R>
where
    C: Component,
    W: Fn(&mut C, TransformItem<'_>) + Send + Sync,
    R: Fn(&C) -> PartialTransform + Send + Sync,
{
    fn write(&mut self, world: &mut World, batch: Transforms<'_>) {
        let (mut written, is_long) = (0, batch.len() * ARCHETYPES_PER_LOOKUP > world.archetypes().len());
        if is_long {
            let query = &mut self.query.get_mut().unwrap_or_else(PoisonError::into_inner).0;
            written = write_while_found(&self.write, &mut query.view_mut(world), &batch);
        }
        // A view cannot tell why an entity is not in it. That is rare, since what is reported is not sent again.
        for item in batch.clone().skip(written) {
            match hecs_entity(item.entity()).and_then(|entity| world.query_one_mut::<&mut C>(entity).ok()) {
                Some(component) => (self.write)(component, item),
                None => report(world, item),
            }
        }
        if !is_long || world.archetypes().any(|archetype| archetype.has::<Jumped>()) {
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
