//! Makes the entities of spawned roles.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use bevy_app::SpawnScene;
use bevy_asset::Handle;
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use bevy_world_serialization::{WorldAsset, WorldAssetRoot};
use spark_sequencer::RoleSpawn;

use crate::convert::{bevy_entity, overlay};
use crate::roles::CutsceneRole;

/// Marks an entity that a player has spawned, and will despawn. Leave it out of the game's own save. It dereferences to the
/// spawn's role, prefab and parameters, and is removed when a kept role becomes the game's.
#[derive(Component, Clone, Debug)]
pub struct CutsceneActor {
    /// The player that it belongs to.
    pub player: Entity,
    spawn: RoleSpawn,
}

impl Deref for CutsceneActor {
    type Target = RoleSpawn;

    fn deref(&self) -> &RoleSpawn {
        &self.spawn
    }
}

type Build = Arc<dyn Fn(&mut EntityWorldMut, &RoleSpawn) + Send + Sync>;

/// What spawned roles are made from, by the names that cutscenes use. A prefab may be a scene, a function, or both. One whose
/// name is a glTF file, such as `guard.glb`, needs no entry.
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::CutscenePrefabs;
///
/// #[derive(Component)]
/// struct Health(u32);
///
/// fn register(mut prefabs: ResMut<CutscenePrefabs>, assets: Res<AssetServer>) {
///     prefabs.add_scene("npc/guard", assets.load("guard.glb#Scene0")).add("npc/guard", |guard, spawn| {
///         guard.insert(Health(spawn.params().parse().unwrap_or(10)));
///     });
/// }
/// ```
#[derive(Resource, Default)]
pub struct CutscenePrefabs {
    pub(crate) scenes: HashMap<String, Handle<WorldAsset>>,
    builders: HashMap<String, Build>,
}

impl CutscenePrefabs {
    /// Has the prefab be a scene. A player that needs it waits until it has loaded.
    pub fn add_scene(&mut self, prefab: impl Into<String>, scene: Handle<WorldAsset>) -> &mut Self {
        self.scenes.insert(prefab.into(), scene);
        self
    }

    /// Has `build` give each new entity of the prefab its components and children.
    pub fn add(
        &mut self,
        prefab: impl Into<String>,
        build: impl Fn(&mut EntityWorldMut, &RoleSpawn) + Send + Sync + 'static,
    ) -> &mut Self {
        self.builders.insert(prefab.into(), Arc::new(build));
        self
    }
}

impl fmt::Debug for CutscenePrefabs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CutscenePrefabs")
            .field("scenes", &self.scenes)
            .field("builders", &self.builders.keys())
            .finish()
    }
}

/// `own_scene` is the cutscene's own for the prefab. `None` if nothing is known of it.
pub(crate) fn spawn_actor(
    world: &mut World,
    player: Entity,
    spawn: &RoleSpawn,
    own_scene: Option<Handle<WorldAsset>>,
) -> Option<Entity> {
    let prefabs = world.resource::<CutscenePrefabs>();
    let scene = prefabs.scenes.get(spawn.prefab()).cloned().or(own_scene);
    let build = prefabs.builders.get(spawn.prefab()).cloned();
    if scene.is_none() && build.is_none() {
        return None;
    }
    let parent = spawn.parent().and_then(bevy_entity).filter(|parent| world.get_entity(*parent).is_ok());

    let actor = CutsceneActor { player, spawn: spawn.clone() };
    let names = (Name::new(spawn.role().to_owned()), CutsceneRole::new(spawn.role()));
    let place = overlay(&Transform::IDENTITY, spawn.transform());
    let mut entity = world.spawn((actor, names, place, Visibility::default()));
    if let Some(parent) = parent {
        entity.insert(ChildOf(parent));
    }
    if let Some(scene) = scene {
        entity.insert(WorldAssetRoot(scene));
    }
    if let Some(build) = build {
        build(&mut entity, spawn);
    }
    let entity = entity.id();
    if let Some(mut transform) = world.get_mut::<Transform>(entity) {
        *transform = overlay(&transform, spawn.transform());
    }
    // Bevy has spawned this frame's scenes already. Left to the next, the actor would be unseen for a frame, with no bones.
    if world.get::<WorldAssetRoot>(entity).is_some() {
        _ = world.try_run_schedule(SpawnScene);
    }
    Some(entity)
}
