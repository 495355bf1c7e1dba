//! One way to read and write a property.

use std::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use spark_sequencer::field::Field;
use spark_sequencer::{Value, ValueKind};

/// Why a value was not written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    NoComponent,
    WrongKind,
    /// A reflected path that leads nowhere, with the reason.
    BadPath(String),
}

/// A write that changes nothing must not count as a change in Bevy.
pub(crate) trait Lens: Send + Sync {
    /// Whether the entity has what holds the property.
    fn fits(&self, entity: EntityRef) -> bool;
    fn read(&self, world: &mut World, entity: Entity, kind: ValueKind) -> Option<Value>;
    fn write(&self, world: &mut World, entity: Entity, value: &Value) -> Result<(), Refusal>;
}

/// What `field` becomes by taking `value`, unless that changes nothing.
pub(super) fn with_value<F: Field + Clone + PartialEq>(field: &F, value: &Value) -> Result<Option<F>, Refusal> {
    let mut wanted = field.clone();
    if !wanted.set(value) {
        return Err(Refusal::WrongKind);
    }
    Ok((wanted != *field).then_some(wanted))
}

struct FieldLens<C, Get, Set> {
    get: Get,
    set: Set,
    component: PhantomData<C>,
}

/// A lens on a value of one component, which `get` and `set` may convert.
pub(crate) fn field<C: Component<Mutability = Mutable>, F: Field + Clone + PartialEq>(
    get: impl Fn(&mut C) -> Option<F> + Send + Sync + 'static,
    set: impl Fn(&mut C, F) + Send + Sync + 'static,
) -> Box<dyn Lens> {
    Box::new(FieldLens { get, set, component: PhantomData })
}

impl<C, F, Get, Set> Lens for FieldLens<C, Get, Set>
where
    C: Component<Mutability = Mutable>,
    F: Field + Clone + PartialEq,
    Get: Fn(&mut C) -> Option<F> + Send + Sync,
    Set: Fn(&mut C, F) + Send + Sync,
{
    fn fits(&self, entity: EntityRef) -> bool {
        entity.contains::<C>()
    }

    fn read(&self, world: &mut World, entity: Entity, kind: ValueKind) -> Option<Value> {
        (self.get)(world.get_mut::<C>(entity)?.bypass_change_detection())?.get(kind)
    }

    fn write(&self, world: &mut World, entity: Entity, value: &Value) -> Result<(), Refusal> {
        let mut component = world.get_mut::<C>(entity).ok_or(Refusal::NoComponent)?;
        let unwatched = component.bypass_change_detection();
        let before = (self.get)(unwatched).ok_or(Refusal::NoComponent)?;
        let Some(wanted) = with_value(&before, value)? else { return Ok(()) };
        (self.set)(unwatched, wanted);
        // A conversion may round, so that what is read never equals what is wanted.
        if (self.get)(unwatched) != Some(before) {
            component.set_changed();
        }
        Ok(())
    }
}
