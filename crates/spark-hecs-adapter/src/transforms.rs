//! Writes batches of transforms into one type of component.

use std::sync::{Mutex, PoisonError};

use hecs::{Component, Entity, PreparedQuery, World};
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

type Target<C> = (&'static mut C, Option<&'static mut Jumped>);

struct Prepared<C: Component>(PreparedQuery<Target<C>>);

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
    fn write(&mut self, world: &mut World, mut batch: Transforms<'_>) {
        if batch.len() * ARCHETYPES_PER_LOOKUP > world.archetypes().len() {
            let query = &mut self.query.get_mut().unwrap_or_else(PoisonError::into_inner).0;
            let mut view = query.view_mut(world);
            let failed = loop {
                let Some(item) = batch.next() else { return };
                match hecs_entity(item.entity()).and_then(|entity| view.get_mut(entity)) {
                    Some(target) => apply(&self.write, target, item),
                    None => break item,
                }
            };
            // A view cannot tell why. This is rare, since what is reported is not sent again.
            report(world, failed);
        }
        for item in batch {
            match hecs_entity(item.entity()).and_then(|entity| world.query_one_mut::<Target<C>>(entity).ok()) {
                Some(target) => apply(&self.write, target, item),
                None => report(world, item),
            }
        }
    }

    fn read(&self, world: &World, entity: Entity) -> PartialTransform {
        world.get::<&C>(entity).map_or(PartialTransform::NONE, |component| (self.read)(&component))
    }
}

#[inline(always)]
fn apply<C>(
    write: &impl Fn(&mut C, TransformItem<'_>),
    (component, jumped): (&mut C, Option<&mut Jumped>),
    item: TransformItem<'_>,
) {
    write(component, item);
    if let Some(jumped) = jumped {
        jumped.0 |= item.is_jump();
    }
}

#[inline(always)]
fn report(world: &World, item: TransformItem<'_>) {
    if hecs_entity(item.entity()).is_some_and(|entity| world.contains(entity)) {
        item.report_missing();
    } else {
        item.report_gone();
    }
}
