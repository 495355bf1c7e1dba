//! Every property path that the game knows.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use smallvec::SmallVec;
use spark_sequencer::__internal::StandardProperty;
use spark_sequencer::field::Field;
use spark_sequencer::{Properties, Property, PropertyId, Value};

use super::lens::{Lens, Refusal, field};
use super::reflected::reflected_lens;
use super::standard::standard_lens;
use crate::convert::bevy_entity;
use crate::hierarchy::{children_of, subtree};
use crate::roles::CutsceneRole;

/// Gives property paths of the game's own, such as the custom properties of a Blender export, a field to drive.
///
/// The standard paths, and those of reflected components such as `Door.angle`, need no entry.
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::CutsceneProperties;
///
/// #[derive(Component)]
/// struct Torch { flicker: f32 }
///
/// fn register(mut properties: ResMut<CutsceneProperties>) {
///     properties.add("flicker", |torch: &mut Torch| &mut torch.flicker);
/// }
/// ```
#[derive(Resource, Default)]
pub struct CutsceneProperties {
    ids: HashMap<String, PropertyId>,
    /// By id. Of a path's lenses, the last that fits an entity is used.
    lenses: Vec<Vec<Box<dyn Lens>>>,
    /// By path, why it was last refused. Spark's notice knows only that it was.
    refusals: HashMap<String, String>,
}

impl CutsceneProperties {
    /// Has `path` drive a field of the component `C`. A path may be given several components, and the latest that an entity has
    /// is used. So this also teaches a standard path a component of the game's own.
    pub fn add<C: Component<Mutability = Mutable>, F: Field + Clone + PartialEq>(
        &mut self,
        path: &str,
        pick: impl Fn(&mut C) -> &mut F + Send + Sync + 'static,
    ) -> &mut Self {
        let to_read = Arc::new(pick);
        let to_write = to_read.clone();
        self.add_lens(path, field(move |own| Some(to_read(own).clone()), move |own, value| *to_write(own) = value));
        self
    }

    pub(crate) fn standard() -> Self {
        let mut table = Self::default();
        for (path, property) in StandardProperty::PATHS {
            if let Some(lens) = standard_lens(property) {
                table.add_lens(path, lens);
            }
        }
        table
    }

    pub(crate) fn add_lens(&mut self, path: &str, lens: Box<dyn Lens>) -> PropertyId {
        let id = *self.ids.entry(path.into()).or_insert_with(|| {
            self.lenses.push(Vec::new());
            PropertyId(self.lenses.len() as u32 - 1)
        });
        self.lenses[id.0 as usize].push(lens);
        id
    }

    pub(crate) fn resolve(&mut self, world: &mut World, path: &str) -> Option<PropertyId> {
        if let Some(id) = self.ids.get(path) {
            return Some(*id);
        }
        match reflected_lens(world, path) {
            Ok(lens) => Some(self.add_lens(path, lens)),
            Err(reason) => {
                self.refusals.insert(path.into(), reason);
                None
            }
        }
    }

    pub(crate) fn refusal(&self, path: &str) -> Option<&str> {
        self.refusals.get(path).map(String::as_str)
    }

    pub(crate) fn read(&self, world: &mut World, entity: Entity, property: &Property) -> Option<Value> {
        let (carrier, lens) = *carriers(world, entity, self.lenses.get(property.id().0 as usize)?).first()?;
        lens.read(world, carrier, property.kind())
    }

    pub(crate) fn write(&mut self, world: &mut World, batch: Properties<'_>) {
        let property = batch.property();
        let lenses = self.lenses.get(property.id().0 as usize).map_or(&[][..], Vec::as_slice);
        for item in batch {
            let Some(entity) = bevy_entity(item.entity()).filter(|entity| world.get_entity(*entity).is_ok()) else {
                item.report_gone();
                continue;
            };
            if let Err(refusal) = write_to_carriers(world, entity, lenses, item.value()) {
                item.report_missing();
                let reason = match refusal {
                    Refusal::NoComponent => "neither its entity nor any descendant has the component".into(),
                    Refusal::WrongKind => format!("that field takes no value of the kind {:?}", property.kind()),
                    Refusal::BadPath(reason) => reason,
                };
                self.refusals.insert(property.path().into(), reason);
            }
        }
    }
}

impl fmt::Debug for CutsceneProperties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CutsceneProperties").field("paths", &self.ids.keys()).finish_non_exhaustive()
    }
}

fn write_to_carriers(
    world: &mut World,
    entity: Entity,
    lenses: &[Box<dyn Lens>],
    value: &Value,
) -> Result<(), Refusal> {
    let carriers = carriers(world, entity, lenses);
    if carriers.is_empty() {
        return Err(Refusal::NoComponent);
    }
    carriers.into_iter().try_for_each(|(carrier, lens)| lens.write(world, carrier, value))
}

type Carriers<'a> = SmallVec<[(Entity, &'a dyn Lens); 8]>;

/// What holds a role's property: its entity; else the children that are no roles themselves, as a glTF node's meshes and light
/// are; else every descendant, as for the root of a character.
fn carriers<'a>(world: &World, entity: Entity, lenses: &'a [Box<dyn Lens>]) -> Carriers<'a> {
    let with_lens = |entity: Entity| {
        let own = world.get_entity(entity).ok()?;
        Some((entity, &**lenses.iter().rfind(|lens| lens.fits(own))?))
    };
    let mut found: Carriers = with_lens(entity).into_iter().collect();
    if found.is_empty() {
        let parts = children_of(world, entity).iter().filter(|child| world.get::<CutsceneRole>(**child).is_none());
        found.extend(parts.copied().filter_map(with_lens));
    }
    if found.is_empty() {
        found.extend(subtree(world, entity).into_iter().filter_map(with_lens));
    }
    found
}
