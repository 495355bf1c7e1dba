//! The entities that the game has made for players.

use std::collections::BTreeSet;

use spark_sequencer::*;

use super::entity::Entity;
use crate::random::{ENTITIES, KEPT, UNKNOWN_PREFAB};

/// Above the id of any entity that the game starts with.
const FIRST_ID: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Owner {
    Player(PlayerId, SpawnId),
    /// It was handed over, after this many others.
    Game(usize),
}

#[derive(Clone, Debug)]
struct Body {
    /// The same in any two games, unlike its id.
    name: String,
    owner: Owner,
    /// `None` if the game has destroyed it, and its player has yet to despawn it.
    entity: Option<Entity>,
}

/// A freed id is given to the very next entity, so that whatever a player remembers of an old one does harm.
#[derive(Clone, Default)]
pub(super) struct Spawns {
    bodies: Vec<Option<Body>>,
    /// Those that have been neither despawned nor kept.
    pub(super) unended: BTreeSet<SpawnId>,
    ended: BTreeSet<SpawnId>,
}

impl Spawns {
    pub(super) fn is_theirs(id: EntityId) -> bool {
        id.0 >= FIRST_ID
    }

    /// `Ok(None)` for a prefab that the game does not know.
    pub(super) fn spawn(&mut self, spawn: &RoleSpawn) -> Result<Option<EntityId>, String> {
        if spawn.prefab() == UNKNOWN_PREFAB {
            return Ok(None);
        }
        let what = format!("{} {}", spawn.params(), spawn.prefab());
        let name = format!("the {} that plays {} for player {}", what.trim(), spawn.role(), spawn.source().tag());
        if self.ended.contains(&spawn.id()) || !self.unended.insert(spawn.id()) {
            return Err(format!("{name} has the id of an earlier spawn"));
        }
        let mut entity = Entity::new(ENTITIES.len());
        // A prefab with a transform of its own would be the game moving the role, which is then captured live.
        entity.transform = spawn.transform().unwrap_or(Transform::IDENTITY);
        let owner = Owner::Player(spawn.source().player(), spawn.id());
        let index = self.bodies.iter().position(Option::is_none).unwrap_or(self.bodies.len());
        self.bodies.resize(self.bodies.len().max(index + 1), None);
        self.bodies[index] = Some(Body { name, owner, entity: Some(entity) });
        Ok(Some(EntityId(FIRST_ID + index as u64)))
    }

    pub(super) fn despawn(&mut self, spawn: &RoleSpawn, id: EntityId) -> Result<(), String> {
        if let Some(index) = self.end(spawn, id)? {
            self.bodies[index] = None;
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, spawn: &RoleSpawn, id: EntityId) -> Result<(), String> {
        if spawn.params() != KEPT {
            return Err(format!("{} was kept, but should be despawned", spawn.role()));
        }
        let owner = Owner::Game(self.bodies().filter(|body| matches!(body.owner, Owner::Game(_))).count());
        if let Some(index) = self.end(spawn, id)? {
            self.bodies[index].as_mut().unwrap().owner = owner;
        }
        Ok(())
    }

    /// Gives the place of the spawn's entity, unless a load has replaced that.
    fn end(&mut self, spawn: &RoleSpawn, id: EntityId) -> Result<Option<usize>, String> {
        if !self.unended.remove(&spawn.id()) {
            return Err(format!("{} was despawned or kept, and not for the first time", spawn.role()));
        }
        self.ended.insert(spawn.id());
        let owner = Owner::Player(spawn.source().player(), spawn.id());
        match self.bodies.iter().position(|body| body.as_ref().is_some_and(|body| body.owner == owner)) {
            Some(index) if FIRST_ID + index as u64 != id.0 => Err(format!("{} ended as another entity", spawn.role())),
            index => Ok(index),
        }
    }

    /// Puts those that the game owned in `saved` in the place of all. A game leaves the players' out of its saves.
    pub(super) fn replace(&mut self, saved: &Self) {
        let kept = saved.bodies().filter(|body| matches!(body.owner, Owner::Game(_)));
        self.bodies = kept.cloned().map(Some).collect();
    }

    /// For a new director, which knows nothing of the old one's spawns.
    pub(super) fn forget_ids(&mut self) {
        self.unended.clear();
        self.ended.clear();
    }

    pub(super) fn destroy_all(&mut self) {
        self.bodies.iter_mut().flatten().for_each(|body| body.entity = None);
    }

    pub(super) fn has_kept_any(&self) -> bool {
        self.bodies().any(|body| matches!(body.owner, Owner::Game(_)))
    }

    fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().flatten()
    }

    fn body(&self, id: EntityId) -> Option<&Body> {
        self.bodies.get((id.0 - FIRST_ID) as usize)?.as_ref()
    }

    pub(super) fn name(&self, id: EntityId) -> Result<&str, String> {
        self.body(id).map(|body| &*body.name).ok_or_else(|| format!("{id:?} was used after its despawn"))
    }

    pub(super) fn read(&self, id: EntityId) -> Option<&Entity> {
        self.body(id)?.entity.as_ref()
    }

    pub(super) fn write(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.bodies.get_mut((id.0 - FIRST_ID) as usize)?.as_mut()?.entity.as_mut()
    }

    pub(super) fn entities_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.bodies.iter_mut().flatten().filter_map(|body| body.entity.as_mut())
    }

    /// The player of each that is not the game's.
    pub(super) fn owners(&self) -> impl Iterator<Item = (PlayerId, &str)> {
        self.bodies().filter_map(|body| match body.owner {
            Owner::Player(player, _) => Some((player, &*body.name)),
            Owner::Game(_) => None,
        })
    }

    /// Each with its name, in an order that does not depend on ids.
    pub(super) fn listed(&self) -> Vec<(String, &Entity)> {
        let mut bodies: Vec<_> = self.bodies().collect();
        let turn = |body: &Body| if let Owner::Game(turn) = body.owner { Some(turn) } else { None };
        bodies.sort_by_key(|body| (&body.name, turn(body)));
        let name = |body: &Body| format!("{}{}", body.name, if turn(body).is_some() { ", kept" } else { "" });
        bodies.into_iter().filter_map(|body| Some((name(body), body.entity.as_ref()?))).collect()
    }
}
