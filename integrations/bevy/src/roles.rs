//! Finding the entity that plays a role.

use std::collections::HashMap;

use bevy_color::LinearRgba;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_world_serialization::WorldAssetRoot;
use spark_sequencer::__internal::MATERIAL_ROLE_PREFIX;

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

#[derive(Debug, Default)]
struct Index(HashMap<String, (Claim, Entity)>);

impl Index {
    /// Of equal claims, the first counts.
    fn of(world: &World, entities: impl IntoIterator<Item = Entity>) -> Self {
        let mut index = Self::default();
        for entity in entities.into_iter().filter_map(|entity| world.get_entity(entity).ok()) {
            let role = entity.get::<CutsceneRole>();
            if let Some(role) = role {
                index.add(&role.0, Claim::Role, entity.id());
            }
            if let Some(name) = entity.get::<Name>() {
                index.add(name, if role.is_some() { Claim::NodeName } else { Claim::Name }, entity.id());
            }
            if let Some(material) = entity.get::<SourceMaterial>() {
                index.add(&material.role, Claim::Material, entity.id());
            }
        }
        index
    }

    fn add(&mut self, name: &str, claim: Claim, entity: Entity) {
        if self.0.get(name).is_none_or(|(known, _)| claim < *known) {
            self.0.insert(name.into(), (claim, entity));
        }
    }
}

/// Indexes each subtree, and the world, when it is first searched. Keep one only while the game cannot change the world.
#[derive(Debug, Default)]
pub(crate) struct RoleFinder {
    subtrees: HashMap<Entity, Index>,
    world: Option<Index>,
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
            let index = self.subtrees.entry(root).or_insert_with(|| Index::of(world, subtree(world, root)));
            index.0.get(role).copied()
        });
        let (claim, entity) = in_subtree.or_else(|| self.world_index(world).0.get(role).copied())?;
        Some(if claim == Claim::Material { material_entity(world, entity, role) } else { entity })
    }

    fn world_index(&mut self, world: &mut World) -> &Index {
        self.world.get_or_insert_with(|| {
            let mut named = world.query_filtered::<Entity, Or<(With<Name>, With<CutsceneRole>)>>();
            Index::of(world, named.iter(world))
        })
    }
}

/// A material has no entity, so one is made for its role. It is a child of `mesh`, and so goes with its scene.
fn material_entity(world: &mut World, mesh: Entity, role: &str) -> Entity {
    debug_assert!(role.starts_with(MATERIAL_ROLE_PREFIX));
    let scene = lineage(world, mesh).find(|&entity| world.get::<WorldAssetRoot>(entity).is_some());
    let mut members = subtree(world, scene.unwrap_or(mesh));
    let plays_it = |entity: &Entity| world.get::<CutsceneRole>(*entity).is_some_and(|own| own.0 == role);
    if let Some(made) = members.iter().copied().find(plays_it) {
        return made;
    }
    members.retain(|&entity| world.get::<SourceMaterial>(entity).is_some_and(|material| material.role == role));
    world.spawn((CutsceneRole::new(role), MaterialUsers(members), ChildOf(mesh))).id()
}
