//! Makes glTF scenes fit for cutscenes as they load.

mod loader;
mod pointers;
mod roles;

use bevy_app::prelude::*;
use bevy_camera::Camera;
use bevy_ecs::prelude::*;
use bevy_gltf::extensions::GltfExtensionHandlers;
use bevy_world_serialization::WorldInstanceReady;

use crate::camera::CutsceneCamera;
use crate::player::CutscenePlayer;
use crate::prefabs::CutsceneActor;
use crate::roles::{CutsceneRole, SourceMaterial};

/// Gives the nodes of every glTF scene their [roles](CutsceneRole), and its animations their names. It also lets Bevy load a
/// file that has `KHR_animation_pointer` or needs `KHR_node_visibility`, and turns off the cameras in a player's scene.
#[derive(Debug, Default)]
pub struct SparkGltfPlugin;

impl Plugin for SparkGltfPlugin {
    fn build(&self, app: &mut App) {
        let handlers = app.world_mut().get_resource_or_init::<GltfExtensionHandlers>().0.clone();
        bevy_tasks::block_on(handlers.write()).push(Box::new(roles::RoleTagger::default()));
        app.register_type::<SourceMaterial>().add_observer(on_ready_scene).add_observer(on_new_player);
    }

    fn finish(&self, app: &mut App) {
        loader::replace_bevys_loader(app);
    }
}

/// Bevy makes a file's first camera active. In a cutscene's scene it is only a mark for a shot, and would draw over the game's.
type MarkCameras<'w, 's> = Query<'w, 's, &'static mut Camera, (With<CutsceneRole>, Without<CutsceneCamera>)>;

fn turn_off_cameras(root: Entity, children: &Query<&Children>, cameras: &mut MarkCameras) {
    for entity in children.iter_descendants(root) {
        if let Ok(mut camera) = cameras.get_mut(entity) {
            camera.is_active = false;
        }
    }
}

fn on_ready_scene(
    ready: On<WorldInstanceReady>,
    players: Query<(Entity, &CutscenePlayer)>,
    actors: Query<(), With<CutsceneActor>>,
    parents: Query<&ChildOf>,
    children: Query<&Children>,
    mut cameras: MarkCameras,
) {
    if cameras.is_empty() {
        return;
    }
    let lineage: Vec<_> = std::iter::once(ready.entity).chain(parents.iter_ancestors(ready.entity)).collect();
    let is_in_scene = players.iter().any(|(entity, player)| lineage.contains(&player.scene.unwrap_or(entity)));
    if is_in_scene || lineage.iter().any(|entity| actors.contains(*entity)) {
        turn_off_cameras(ready.entity, &children, &mut cameras);
    }
}

fn on_new_player(
    insert: On<Insert<CutscenePlayer>>,
    players: Query<&CutscenePlayer>,
    children: Query<&Children>,
    mut cameras: MarkCameras,
) {
    if let Ok(player) = players.get(insert.entity) {
        turn_off_cameras(player.scene.unwrap_or(insert.entity), &children, &mut cameras);
    }
}
