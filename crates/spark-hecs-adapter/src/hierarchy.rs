//! World transforms, from local ones and parents.

use hecs::{Component, Entity, World};
use spark_sequencer::__internal::Space;
use spark_sequencer::{PartialTransform, Transform};

use crate::components::{Parent, WorldTransform};
use crate::transforms::TransformStore;

type ParentOf = Box<dyn Fn(&World, Entity) -> Option<Entity> + Send + Sync>;

pub(crate) struct Hierarchy {
    pub(crate) transforms: Box<dyn TransformStore>,
    parent_of: ParentOf,
    pub(crate) has_parents: fn(&World) -> bool,
    /// By entity index: the propagation that last met it, and its space, which is `None` in or under a cycle.
    placed: Vec<(u64, Option<Space>)>,
    pass: u64,
    unplaced: Vec<Entity>,
}

fn parent_of<C: Component>(parent: impl Fn(&C) -> Option<Entity> + Send + Sync + 'static) -> ParentOf {
    Box::new(move |world, entity| parent(&*world.get::<&C>(entity).ok()?).filter(|parent| world.contains(*parent)))
}

fn has_any<C: Component>(world: &World) -> bool {
    world.archetypes().any(|archetype| !archetype.is_empty() && archetype.has::<C>())
}

impl Hierarchy {
    pub(crate) fn new(transforms: Box<dyn TransformStore>) -> Self {
        let parent_of = parent_of(|parent: &Parent| Some(parent.0));
        Self {
            transforms,
            parent_of,
            has_parents: has_any::<Parent>,
            placed: Vec::new(),
            pass: 0,
            unplaced: Vec::new(),
        }
    }

    pub(crate) fn set_parents<C: Component>(&mut self, parent: impl Fn(&C) -> Option<Entity> + Send + Sync + 'static) {
        self.parent_of = parent_of(parent);
        self.has_parents = has_any::<C>;
    }

    fn local(&self, world: &World, entity: Entity) -> Space {
        Space::new(self.transforms.read(world, entity).unwrap_or(Transform::IDENTITY))
    }

    /// `None` if the entity is gone, has neither a transform nor a parent, or its ancestors form a cycle.
    pub(crate) fn space(&self, world: &World, entity: Entity) -> Option<Space> {
        let own = self.transforms.read(world, entity);
        let parent_of = |entity| (self.parent_of)(world, entity);
        if own == PartialTransform::NONE && parent_of(entity).is_none() {
            return None;
        }
        Space::new(own.unwrap_or(Transform::IDENTITY)).in_world(entity, parent_of, |parent| self.local(world, parent))
    }

    /// `None` if the entity has no parent, or that has no place in the world.
    pub(crate) fn parent_space(&self, world: &World, entity: Entity) -> Option<Space> {
        self.space(world, (self.parent_of)(world, entity)?)
    }

    pub(crate) fn propagate(&mut self, world: &World) {
        self.pass += 1;
        for (entity, placed) in &mut world.query::<(Entity, &mut WorldTransform)>() {
            if let Some(space) = self.place(world, entity) {
                placed.0 = space.to_transform();
            }
        }
    }

    /// Climbs to a root or to an entity already met, and comes down again, so that each is composed once.
    fn place(&mut self, world: &World, entity: Entity) -> Option<Space> {
        let mut next = Some(entity);
        while let Some(at) = next {
            let index = at.id() as usize;
            if index >= self.placed.len() {
                self.placed.resize(index + 1, (0, None));
            }
            if self.placed[index].0 == self.pass {
                break;
            }
            self.placed[index] = (self.pass, None);
            self.unplaced.push(at);
            next = (self.parent_of)(world, at);
        }
        while let Some(at) = self.unplaced.pop() {
            let local = self.local(world, at);
            self.placed[at.id() as usize].1 = match next.replace(at) {
                Some(parent) => self.placed[parent.id() as usize].1.map(|parent| parent.child(&local)),
                None => Some(local),
            };
        }
        self.placed[entity.id() as usize].1
    }
}
