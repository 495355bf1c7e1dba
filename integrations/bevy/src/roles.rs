//! Finding the entity that plays a role.

use std::collections::HashMap;

use bevy_color::LinearRgba;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_world_serialization::WorldAssetRoot;

use crate::hierarchy::{lineage, subtree};

/// The role that an entity plays. It counts before any [`Name`], which serves as well where names are unique.
///
/// The nodes of glTF scenes are given one as they load.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct CutsceneRole(pub String);

impl CutsceneRole {
    /// The role called `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// On a mesh of a glTF scene: what Bevy does not keep of its material.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
pub(crate) struct SourceMaterial {
    pub(crate) role: String,
    /// Bevy keeps only the product of these two.
    pub(crate) emissive: LinearRgba,
    pub(crate) emissive_strength: f32,
}

/// On the entity that plays a material's role: the meshes of one scene that have the material.
#[derive(Component, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "there are no materials to write"))]
pub(crate) struct MaterialUsers(pub(crate) Vec<Entity>);

/// How an entity answers to a role. The earlier variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Role,
    /// For a node whose role has an index, since another scene of its file has the name too.
    NodeName,
    Name,
    Material,
}

/// The names that an entity answers to.
fn claims(world: &World, entity: Entity) -> impl Iterator<Item = (&str, Claim)> {
    let role = world.get::<CutsceneRole>(entity).map(|role| (role.0.as_str(), Claim::Role));
    let by_name = if role.is_some() { Claim::NodeName } else { Claim::Name };
    let name = world.get::<Name>(entity).map(|name| (name.as_str(), by_name));
    let material = world.get::<SourceMaterial>(entity).map(|material| (material.role.as_str(), Claim::Material));
    [role, name, material].into_iter().flatten()
}

/// Entities to search. Of equal claims, the first counts.
#[derive(Debug)]
enum Scope {
    /// A cue asks for one role, and comparing names is far cheaper than indexing them.
    Unsearched(Vec<Entity>),
    SearchedOnce(Vec<Entity>),
    Indexed(HashMap<String, (Claim, Entity)>),
}

impl Scope {
    fn find(&mut self, world: &World, role: &str) -> Option<(Claim, Entity)> {
        match self {
            Self::Unsearched(entities) => {
                let matching = |&entity: &Entity| {
                    claims(world, entity).filter(|(name, _)| *name == role).map(move |(_, claim)| (claim, entity))
                };
                let found = entities.iter().flat_map(matching).min_by_key(|(claim, _)| *claim);
                *self = Self::SearchedOnce(std::mem::take(entities));
                found
            }
            Self::SearchedOnce(entities) => {
                *self = Self::Indexed(index(world, entities));
                self.find(world, role)
            }
            Self::Indexed(index) => index.get(role).copied(),
        }
    }
}

fn index(world: &World, entities: &[Entity]) -> HashMap<String, (Claim, Entity)> {
    let mut index = HashMap::new();
    for &entity in entities {
        for (name, claim) in claims(world, entity) {
            if index.get(name).is_none_or(|(known, _)| claim < *known) {
                index.insert(name.to_owned(), (claim, entity));
            }
        }
    }
    index
}

/// Remembers what it has searched, so keep one only while the game cannot change the world.
#[derive(Debug, Default)]
pub(crate) struct RoleFinder {
    subtrees: HashMap<Entity, Scope>,
    world: Option<Scope>,
}

impl RoleFinder {
    /// Searches under each of `roots` in turn, and then everywhere.
    pub(crate) fn find(
        &mut self,
        world: &mut World,
        roots: impl IntoIterator<Item = Entity>,
        role: &str,
    ) -> Option<Entity> {
        let in_subtree = roots.into_iter().find_map(|root| {
            self.subtrees.entry(root).or_insert_with(|| Scope::Unsearched(subtree(world, root))).find(world, role)
        });
        let (claim, entity) =
            in_subtree.or_else(|| self.world.get_or_insert_with(|| all_named(world)).find(world, role))?;
        Some(if claim == Claim::Material { material_entity(world, entity, role) } else { entity })
    }
}

fn all_named(world: &mut World) -> Scope {
    let mut named = world.query_filtered::<Entity, Or<(With<Name>, With<CutsceneRole>)>>();
    Scope::Unsearched(named.iter(world).collect())
}

/// A material has no entity, so one is made for its role. It is a child of `mesh`, and so goes with its scene.
fn material_entity(world: &mut World, mesh: Entity, role: &str) -> Entity {
    let scene = lineage(world, mesh).find(|&entity| world.get::<WorldAssetRoot>(entity).is_some());
    let mut members = subtree(world, scene.unwrap_or(mesh));
    let plays_it = |entity: &Entity| world.get::<CutsceneRole>(*entity).is_some_and(|own| own.0 == role);
    if let Some(made) = members.iter().copied().find(plays_it) {
        return made;
    }
    members.retain(|&entity| world.get::<SourceMaterial>(entity).is_some_and(|material| material.role == role));
    world.spawn((CutsceneRole::new(role), MaterialUsers(members), ChildOf(mesh))).id()
}
