//! Makes and removes the entities of spawned roles.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;

use hecs::{DynamicBundle, Entity, World};
use spark_sequencer::{PlayerId, RoleSpawn, SpawnId};

use crate::components::{Name, Parent};
use crate::ids::hecs_entity;

/// Marks an entity that belongs to a player, which will despawn it. Leave such entities out of the game's own save: a
/// restore spawns them again. The marker is removed when a [kept](spark_sequencer::Spawn::keep) role becomes the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spawned(SpawnId);

impl Spawned {
    /// The spawn that made it. A role's entity and its parts share one.
    pub fn id(&self) -> SpawnId {
        self.0
    }
}

/// A spawned role's new entity, as the closure of an [`Adapter::prefab`](crate::Adapter::prefab) receives it.
/// It dereferences to the spawn's role and parameters.
pub struct Prefab<'a> {
    world: &'a mut World,
    spawn: &'a RoleSpawn,
    entity: Entity,
    parts: Vec<Entity>,
}

impl Prefab<'_> {
    /// Gives the role's entity these components.
    pub fn insert(&mut self, components: impl DynamicBundle) {
        // It fails only if the closure has despawned the entity, which then counts as gone.
        _ = self.world.insert(self.entity, components);
    }

    /// Spawns a further entity, such as a guard's spear, which is despawned or kept together with the role's.
    /// Its [`Parent`] is the role's entity, unless `components` has another.
    pub fn part(&mut self, components: impl DynamicBundle) -> Entity {
        let part = self.world.spawn((Spawned(self.spawn.id()), Parent(self.entity)));
        _ = self.world.insert(part, components);
        self.parts.push(part);
        part
    }

    /// The role's entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The world, to look things up in. What is spawned through it is the game's own, and stays.
    pub fn world(&mut self) -> &mut World {
        self.world
    }
}

impl Deref for Prefab<'_> {
    type Target = RoleSpawn;

    fn deref(&self) -> &RoleSpawn {
        self.spawn
    }
}

impl fmt::Debug for Prefab<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prefab").field("spawn", self.spawn).field("entity", &self.entity).finish_non_exhaustive()
    }
}

/// A role of one player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerRole {
    pub(crate) player: PlayerId,
    pub(crate) role: String,
}

/// Marks an empty entity that waits for a role to be spawned into it.
struct Reserved;

type Build = Box<dyn FnMut(&mut Prefab<'_>) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Prefabs {
    builders: HashMap<String, Build>,
    /// Of the spawns that have any. They are kept here, since the game may despawn the role's own entity.
    parts: HashMap<SpawnId, Vec<Entity>>,
    /// A restore binds other players to spawned roles, which only the next update makes. So it picks their ids.
    reserved: HashMap<PlayerRole, Entity>,
}

impl Prefabs {
    pub(crate) fn add(&mut self, name: String, build: impl FnMut(&mut Prefab<'_>) + Send + Sync + 'static) {
        self.builders.insert(name, Box::new(build));
    }

    /// `None` if the prefab is unknown.
    pub(crate) fn spawn(&mut self, world: &mut World, spawn: &RoleSpawn) -> Option<Entity> {
        let build = self.builders.get_mut(spawn.prefab())?;
        let owner = PlayerRole { player: spawn.source().player(), role: spawn.role().into() };
        let entity = match self.reserved.remove(&owner) {
            Some(entity) if world.remove_one::<Reserved>(entity).is_ok() => entity,
            _ => world.spawn(()),
        };
        let mut prefab = Prefab { world, spawn, entity, parts: Vec::new() };
        build(&mut prefab);
        prefab.insert((Spawned(spawn.id()), Name(owner.role)));
        if let Some(parent) = spawn.parent().and_then(hecs_entity) {
            prefab.insert((Parent(parent),));
        }
        if !prefab.parts.is_empty() {
            self.parts.insert(spawn.id(), prefab.parts);
        }
        Some(entity)
    }

    pub(crate) fn despawn(&mut self, world: &mut World, spawn: SpawnId, entity: Entity) {
        for entity in self.take_entities(world, spawn, entity) {
            _ = world.despawn(entity);
        }
    }

    pub(crate) fn keep(&mut self, world: &mut World, spawn: SpawnId, entity: Entity) {
        for entity in self.take_entities(world, spawn, entity) {
            _ = world.remove_one::<Spawned>(entity);
        }
    }

    /// Forgets a spawn, and gives those of its entities that still carry its marker. Any other id may be a stranger's.
    fn take_entities(&mut self, world: &World, spawn: SpawnId, entity: Entity) -> Vec<Entity> {
        let mut entities = self.parts.remove(&spawn).unwrap_or_default();
        entities.push(entity);
        entities.retain(|entity| world.get::<&Spawned>(*entity).is_ok_and(|marker| marker.id() == spawn));
        entities
    }

    /// The entity that `owner` will be when it is next spawned.
    pub(crate) fn reserve(&mut self, world: &mut World, owner: PlayerRole) -> Entity {
        let entity = self.reserved.entry(owner).or_insert(Entity::DANGLING);
        if !world.satisfies::<&Reserved>(*entity) {
            *entity = world.spawn((Reserved,));
        }
        *entity
    }

    pub(crate) fn reservations(&self) -> impl Iterator<Item = (Entity, PlayerRole)> {
        self.reserved.iter().map(|(owner, entity)| (*entity, owner.clone()))
    }

    pub(crate) fn forget_entities(&mut self) {
        self.parts.clear();
        self.reserved.clear();
    }
}
