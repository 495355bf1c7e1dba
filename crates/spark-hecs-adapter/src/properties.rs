//! Which fields of which components each property path drives.

use hecs::{Component, Entity, World};
use spark_sequencer::__internal::StandardProperty;
use spark_sequencer::field::Field;
use spark_sequencer::{Projection, Properties, Property, PropertyId, PropertyItem, Value, ValueKind};

use crate::components::{GameCamera, Letterbox, Light, Material, MorphWeights, Visible, Wipe};
use crate::ids::hecs_entity;
use crate::views::Views;

trait Accessor: Send + Sync {
    fn write(&self, world: &mut World, entity: Entity, value: &Value) -> bool;
    fn read(&self, world: &mut World, entity: Entity, kind: ValueKind) -> Option<Value>;

    /// One dynamic call for the whole batch. What this accessor cannot take is offered to the `earlier` ones.
    fn write_batch(&mut self, world: &mut World, batch: Properties<'_>, earlier: &[Box<dyn Accessor>]);
}

fn fall_back(world: &mut World, item: PropertyItem<'_>, earlier: &[Box<dyn Accessor>]) {
    match hecs_entity(item.entity()).filter(|entity| world.contains(*entity)) {
        None => item.report_gone(),
        Some(entity) if earlier.iter().rev().any(|accessor| accessor.write(world, entity, item.value())) => {}
        Some(_) => item.report_missing(),
    }
}

struct Closures<C: Component, W, R> {
    write: W,
    read: R,
    views: Views<C>,
}

impl<C, W, R> Accessor for Closures<C, W, R>
where
    C: Component,
    W: Fn(&mut C, &Value) -> bool + Send + Sync,
    R: Fn(&mut C, ValueKind) -> Option<Value> + Send + Sync,
{
    #[inline]
    fn write(&self, world: &mut World, entity: Entity, value: &Value) -> bool {
        world.query_one_mut::<&mut C>(entity).is_ok_and(|component| (self.write)(component, value))
    }

    fn read(&self, world: &mut World, entity: Entity, kind: ValueKind) -> Option<Value> {
        (self.read)(world.query_one_mut::<&mut C>(entity).ok()?, kind)
    }

    fn write_batch(&mut self, world: &mut World, batch: Properties<'_>, earlier: &[Box<dyn Accessor>]) {
        let mut rest = batch.clone();
        if let Some(mut view) = self.views.open(world, batch.len()) {
            let refused = rest.find(|item| {
                let component = hecs_entity(item.entity()).and_then(|entity| view.get_mut(entity));
                !component.is_some_and(|component| (self.write)(component, item.value()))
            });
            if let Some(item) = refused {
                fall_back(world, item, earlier);
            }
        }
        for item in rest {
            if !hecs_entity(item.entity()).is_some_and(|entity| self.write(world, entity, item.value())) {
                fall_back(world, item, earlier);
            }
        }
    }
}

/// Indexed by [`PropertyId`]. A path's accessors are in the order in which they were added.
#[derive(Default)]
pub(crate) struct PropertyTable(Vec<(String, Vec<Box<dyn Accessor>>)>);

impl PropertyTable {
    pub(crate) fn ready_made() -> Self {
        let mut table = Self::default();
        for (path, property) in StandardProperty::PATHS {
            table.add_standard(path, property);
        }
        table
    }

    fn add_standard(&mut self, path: &str, property: StandardProperty) {
        use StandardProperty as Standard;
        match property {
            Standard::LightColor => self.field(path, |own: &mut Light| Some(&mut own.color)),
            Standard::LightIntensity => self.field(path, |own: &mut Light| Some(&mut own.intensity)),
            Standard::LightRange => self.field(path, |own: &mut Light| Some(&mut own.range)),
            Standard::MaterialColor => self.field(path, |own: &mut Material| Some(&mut own.color)),
            Standard::MaterialOpacity => self.field(path, |own: &mut Material| Some(&mut own.opacity)),
            Standard::MaterialRoughness => self.field(path, |own: &mut Material| Some(&mut own.roughness)),
            Standard::MaterialMetallic => self.field(path, |own: &mut Material| Some(&mut own.metallic)),
            Standard::MaterialEmissive => self.field(path, |own: &mut Material| Some(&mut own.emissive)),
            Standard::MaterialEmissiveStrength => {
                self.field(path, |own: &mut Material| Some(&mut own.emissive_strength))
            }
            Standard::MaterialAlphaCutoff => self.field(path, |own: &mut Material| Some(&mut own.alpha_cutoff)),
            Standard::CameraNear => self.field(path, |own: &mut GameCamera| Some(&mut own.near)),
            Standard::CameraFar => self.field(path, |own: &mut GameCamera| Some(&mut own.far)),
            Standard::CameraActive => self.field(path, |own: &mut GameCamera| Some(&mut own.active)),
            Standard::CameraFov => self.field(path, |own: &mut GameCamera| match &mut own.projection {
                Projection::Perspective { fov } => Some(fov),
                _ => None,
            }),
            Standard::CameraOrthoHeight => self.field(path, |own: &mut GameCamera| match &mut own.projection {
                Projection::Orthographic { height } => Some(height),
                _ => None,
            }),
            Standard::Visible => self.field(path, |own: &mut Visible| Some(&mut own.0)),
            Standard::Weights => self.field(path, |own: &mut MorphWeights| Some(&mut own.0)),
            Standard::Letterbox => self.field(path, |own: &mut Letterbox| Some(&mut own.0)),
            Standard::Wipe => self.field(path, |own: &mut Wipe| Some(&mut own.0)),
        }
    }

    pub(crate) fn field<C: Component, F: Field>(
        &mut self,
        path: &str,
        field: impl Fn(&mut C) -> Option<&mut F> + Send + Sync + 'static,
    ) {
        let reader = std::sync::Arc::new(field);
        let writer = reader.clone();
        self.add(
            path,
            move |component: &mut C, value| writer(component).is_some_and(|field| field.set(value)),
            move |component, kind| reader(component)?.get(kind),
        );
    }

    pub(crate) fn add<C: Component>(
        &mut self,
        path: &str,
        write: impl Fn(&mut C, &Value) -> bool + Send + Sync + 'static,
        read: impl Fn(&mut C, ValueKind) -> Option<Value> + Send + Sync + 'static,
    ) {
        let accessor = Box::new(Closures { write, read, views: Views::new() });
        match self.resolve(path) {
            Some(id) => self.0[id.0 as usize].1.push(accessor),
            None => self.0.push((path.into(), vec![accessor])),
        }
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }

    pub(crate) fn resolve(&self, path: &str) -> Option<PropertyId> {
        self.paths().position(|known| known == path).map(|index| PropertyId(index as u32))
    }

    fn accessors(&self, property: &Property) -> &[Box<dyn Accessor>] {
        self.0.get(property.id().0 as usize).map_or(&[], |(_, accessors)| accessors)
    }

    pub(crate) fn write(&mut self, world: &mut World, batch: Properties<'_>) {
        let accessors = self.0.get_mut(batch.property().id().0 as usize);
        match accessors.and_then(|(_, accessors)| accessors.split_last_mut()) {
            Some((latest, earlier)) => latest.write_batch(world, batch, earlier),
            None => batch.for_each(|item| item.report_missing()),
        }
    }

    pub(crate) fn read(&self, world: &mut World, entity: Entity, property: &Property) -> Option<Value> {
        self.accessors(property).iter().rev().find_map(|accessor| accessor.read(world, entity, property.kind()))
    }
}
