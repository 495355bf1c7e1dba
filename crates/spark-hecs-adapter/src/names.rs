//! Finds entities by name, in constant time.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::marker::PhantomData;

use hecs::{Component, Entity, World};

trait NameSource: Send + Sync {
    fn visit(&self, world: &World, entity: Entity, visitor: &mut dyn FnMut(&str));
    fn visit_all(&self, world: &World, visitor: &mut dyn FnMut(Entity, &str));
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
}

pub(crate) struct Names {
    source: Box<dyn NameSource>,
    /// By the name's hash, so that indexing again copies no text. Every hit is checked against the world.
    index: HashMap<u64, Entity>,
    /// Whether the index was made after the game last had the world, so that a miss is final.
    is_current: bool,
}

impl Names {
    pub(crate) fn new<C: Component>(name: impl Fn(&C) -> &str + Send + Sync + 'static) -> Self {
        Self { source: Box::new(Source(name, PhantomData)), index: HashMap::new(), is_current: false }
    }

    /// The game may have changed the world.
    pub(crate) fn doubt(&mut self) {
        self.is_current = false;
    }

    /// Goes through the world at most once between two doubts, however many names are missing.
    pub(crate) fn find(&mut self, world: &World, name: &str) -> Option<Entity> {
        let hasher = self.index.hasher().clone();
        let hash = hasher.hash_one(name);
        let checked = |names: &Self| names.index.get(&hash).copied().filter(|hit| names.is_named(world, *hit, name));
        if let Some(entity) = checked(self) {
            return Some(entity);
        }
        if !std::mem::replace(&mut self.is_current, true) {
            self.index.clear();
            self.source.visit_all(world, &mut |entity, name| {
                self.index.entry(hasher.hash_one(name)).or_insert(entity);
            });
        }
        self.index.get(&hash)?;
        checked(self).or_else(|| self.find_despite_collision(world, name))
    }

    #[cold]
    fn find_despite_collision(&self, world: &World, name: &str) -> Option<Entity> {
        let mut found = None;
        self.source.visit_all(world, &mut |entity, own| found = found.or((own == name).then_some(entity)));
        found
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
