//! Finds entities by name.
//!
//! A hit takes constant time, since the index is checked against that one entity. A miss is harder: hecs does not say
//! when a component changes, so only a pass over all names proves that none is the one. Between two doubts, there is at
//! most one pass that compares and one that indexes, however many names are missing.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::marker::PhantomData;

use hecs::{Component, Entity, World};

trait NameSource: Send + Sync {
    fn visit(&self, world: &World, entity: Entity, visitor: &mut dyn FnMut(&str));
    fn visit_all(&self, world: &World, visitor: &mut dyn FnMut(Entity, &str));
    fn search(&self, world: &World, name: &str) -> Option<Entity>;
    /// Takes time by the number of archetypes, not of entities.
    fn count(&self, world: &World) -> usize;
}

struct Source<C, F>(F, PhantomData<C>);

impl<C: Component, F: Fn(&C) -> &str + Send + Sync> NameSource for Source<C, F> {
    fn visit(&self, world: &World, entity: Entity, visitor: &mut dyn FnMut(&str)) {
        if let Ok(component) = world.get::<&C>(entity) {
            visitor(self.0(&component));
        }
    }

    fn visit_all(&self, world: &World, visitor: &mut dyn FnMut(Entity, &str)) {
        for (entity, component) in &mut world.query::<(Entity, &C)>() {
            visitor(entity, self.0(component));
        }
    }

    fn search(&self, world: &World, name: &str) -> Option<Entity> {
        let mut named = world.query::<(Entity, &C)>();
        named.iter().find(|(_, component)| self.0(component) == name).map(|(entity, _)| entity)
    }

    fn count(&self, world: &World) -> usize {
        world.archetypes().filter(|archetype| archetype.has::<C>()).map(|archetype| archetype.len() as usize).sum()
    }
}

pub(crate) struct Names {
    source: Box<dyn NameSource>,
    /// By the name's hash, so that indexing again copies no text. Every hit is checked against the world.
    index: HashMap<u64, Entity>,
    /// How many entities had a name when the index was made.
    indexed: usize,
    freshness: Freshness,
}

/// What has been done since the game last had the world.
#[derive(Clone, Copy, PartialEq)]
enum Freshness {
    Doubted,
    /// One name was searched for in vain.
    Searched,
    /// The index was made again, so a miss is final.
    Indexed,
}

impl Names {
    pub(crate) fn new<C: Component>(name: impl Fn(&C) -> &str + Send + Sync + 'static) -> Self {
        let source = Box::new(Source(name, PhantomData));
        Self { source, index: HashMap::new(), indexed: 0, freshness: Freshness::Doubted }
    }

    /// The game may have changed the world.
    pub(crate) fn doubt(&mut self) {
        self.freshness = Freshness::Doubted;
    }

    pub(crate) fn find(&mut self, world: &World, name: &str) -> Option<Entity> {
        let hash = self.index.hasher().hash_one(name);
        let checked = |names: &Self| names.index.get(&hash).copied().filter(|hit| names.is_named(world, *hit, name));
        if let Some(entity) = checked(self) {
            return Some(entity);
        }
        // A lone absent name is the usual case, and comparing names is far cheaper than hashing them.
        let is_worth_a_search = self.freshness == Freshness::Doubted && self.source.count(world) == self.indexed;
        if is_worth_a_search && self.source.search(world, name).is_none() {
            self.freshness = Freshness::Searched;
            return None;
        }
        if self.freshness != Freshness::Indexed {
            self.index_again(world);
        }
        self.index.get(&hash)?;
        // Another name has the same hash.
        checked(self).or_else(|| self.source.search(world, name))
    }

    fn index_again(&mut self, world: &World) {
        let hasher = self.index.hasher().clone();
        self.index.clear();
        self.source.visit_all(world, &mut |entity, name| {
            self.index.entry(hasher.hash_one(name)).or_insert(entity);
        });
        self.indexed = self.source.count(world);
        self.freshness = Freshness::Indexed;
    }

    fn is_named(&self, world: &World, entity: Entity, name: &str) -> bool {
        let mut same = false;
        self.source.visit(world, entity, &mut |own| same = own == name);
        same
    }

    pub(crate) fn name_of(&self, world: &World, entity: Entity) -> Option<String> {
        let mut name = None;
        self.source.visit(world, entity, &mut |own| name = Some(own.into()));
        name
    }

    /// The entities that share their name with no other.
    pub(crate) fn unique(&self, world: &World) -> HashMap<Entity, String> {
        let mut owners = HashMap::<String, Option<Entity>>::new();
        self.source.visit_all(world, &mut |entity, name| {
            owners.entry(name.into()).and_modify(|owner| *owner = None).or_insert(Some(entity));
        });
        owners.into_iter().filter_map(|(name, owner)| Some((owner?, name))).collect()
    }
}
