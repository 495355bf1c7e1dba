//! Whether a player has all that it needs in order to start.

use bevy_asset::{AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_world_serialization::{WorldAsset, WorldAssetRoot, WorldInstance, WorldInstanceSpawner};

use super::library::{awaits_dependencies, is_loading};
use crate::asset::Cutscene;
use crate::hierarchy::is_within;
use crate::player::CutscenePlayer;
use crate::prefabs::CutscenePrefabs;
use crate::roles::RoleFinder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Readiness {
    Waiting,
    Ready,
    /// Its cutscene has not loaded, and is not loading.
    Unloadable,
}

/// Looks at the waiting players of one frame.
pub(super) struct ReadinessCheck {
    /// The roots whose scenes are on their way.
    pending_scenes: Vec<Entity>,
    roles: RoleFinder,
}

impl ReadinessCheck {
    pub(super) fn new(world: &mut World) -> Self {
        let mut roots = world.query::<(Entity, &WorldAssetRoot, Option<&WorldInstance>)>();
        let pending = roots.iter(world).filter(|(_, root, instance)| is_pending(world, root, *instance));
        Self { pending_scenes: pending.map(|(entity, ..)| entity).collect(), roles: RoleFinder::default() }
    }

    pub(super) fn pending_scenes(&self) -> &[Entity] {
        &self.pending_scenes
    }

    /// `other_scenes` are those that may yet bring it a role.
    pub(super) fn check(
        &mut self,
        world: &mut World,
        entity: Entity,
        player: &CutscenePlayer,
        other_scenes: &[Entity],
    ) -> Readiness {
        let Some(cutscene) = world.resource::<Assets<Cutscene>>().get(&player.cutscene) else {
            let is_coming = world.resource::<AssetServer>().load_state(&player.cutscene).is_loading();
            return if is_coming { Readiness::Waiting } else { Readiness::Unloadable };
        };
        if awaits_dependencies(world, cutscene) || awaits_prefabs(world, cutscene) {
            return Readiness::Waiting;
        }
        if self.pending_scenes.is_empty() {
            return Readiness::Ready;
        }

        let bound = player.bindings.iter().map(|(_, entity)| *entity);
        let roots: Vec<_> = std::iter::once(player.scene.unwrap_or(entity)).chain(bound).collect();
        if self.pending_scenes.iter().any(|&scene| roots.iter().any(|&root| is_within(world, scene, root))) {
            return Readiness::Waiting;
        }
        if other_scenes.is_empty() {
            return Readiness::Ready;
        }
        let sequence = cutscene.sequence().clone();
        let needs_no_search = |role: &str| {
            player.bindings.iter().any(|(bound, _)| bound == role)
                || sequence.virtual_roles().chain(sequence.spawned_roles()).any(|own| own == role)
        };
        let mut sought = sequence.roles().filter(|role| !needs_no_search(role));
        let has_all = sought.all(|role| self.roles.find(world, roots.iter().copied(), role).is_some());
        if has_all { Readiness::Ready } else { Readiness::Waiting }
    }
}

fn is_pending(world: &World, root: &WorldAssetRoot, instance: Option<&WorldInstance>) -> bool {
    let (Some(spawner), Some(scenes)) =
        (world.get_resource::<WorldInstanceSpawner>(), world.get_resource::<Assets<WorldAsset>>())
    else {
        return false;
    };
    let is_spawned = instance.is_some_and(|instance| spawner.instance_is_ready(**instance));
    is_loading(world, &root.0) || (!is_spawned && scenes.contains(&root.0))
}

fn awaits_prefabs(world: &World, cutscene: &Cutscene) -> bool {
    let scenes = world.resource::<CutscenePrefabs>().scenes.iter();
    let mut loading = scenes.filter(|(_, scene)| is_loading(world, *scene));
    loading.any(|(prefab, _)| cutscene.sequence().assets().prefabs.contains(&prefab.as_str()))
}
