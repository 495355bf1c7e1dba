//! Marks the entities of a glTF scene with what Spark calls them.

use bevy_asset::LoadContext;
use bevy_camera::visibility::Visibility;
use bevy_color::LinearRgba;
use bevy_ecs::prelude::*;
use bevy_gltf::extensions::{ErasedGltfExtensionHandler, GltfExtensionHandler};
use bevy_gltf::{GltfLoaderSettings, gltf};
use spark_formats::__internal::gltf_names;
use spark_sequencer::__internal::MATERIAL_ROLE_PREFIX;
#[cfg(feature = "animation")]
use {
    crate::clips::NamedClips,
    bevy_animation::{AnimationClip, AnimationPlayer},
    bevy_asset::Handle,
    bevy_platform::collections::{HashMap, HashSet},
};

use super::pointers::VISIBILITY;
use crate::roles::{CutsceneRole, SourceMaterial};

/// Bevy makes a copy of it for each file.
#[derive(Clone, Debug, Default)]
pub(super) struct RoleTagger {
    /// By index. Bevy's own names are not unique.
    nodes: Vec<String>,
    materials: Vec<String>,
    #[cfg(feature = "animation")]
    clips: NamedClips,
}

fn roles<'a>(names: impl Iterator<Item = Option<&'a str>>) -> Vec<String> {
    let names: Vec<_> = names.map(Option::unwrap_or_default).collect();
    gltf_names(&names, &vec![true; names.len()])
}

impl GltfExtensionHandler for RoleTagger {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_root(&mut self, _: &mut LoadContext<'_>, file: &gltf::Gltf, _: &GltfLoaderSettings) {
        self.nodes = roles(file.nodes().map(|node| node.name()));
        self.materials = roles(file.materials().map(|material| material.name()));
    }

    fn on_gltf_node(&mut self, _: &mut LoadContext<'_>, node: &gltf::Node, entity: &mut EntityWorldMut) {
        if let Some(role) = self.nodes.get(node.index()) {
            entity.insert(CutsceneRole::new(role));
        }
        if node.extension_value(VISIBILITY).is_some_and(|extension| extension["visible"] == false) {
            entity.insert(Visibility::Hidden);
        }
    }

    fn on_spawn_mesh_and_material(
        &mut self,
        _: &mut LoadContext<'_>,
        _: &gltf::Primitive,
        _: &gltf::Mesh,
        material: &gltf::Material,
        entity: &mut EntityWorldMut,
        _: &str,
    ) {
        let Some(name) = material.index().and_then(|index| self.materials.get(index)) else { return };
        let [red, green, blue] = material.emissive_factor();
        entity.insert(SourceMaterial {
            role: format!("{MATERIAL_ROLE_PREFIX}{name}"),
            emissive: LinearRgba::rgb(red, green, blue),
            emissive_strength: material.emissive_strength().unwrap_or(1.0),
        });
    }

    #[cfg(feature = "animation")]
    fn on_animations_collected(
        &mut self,
        _: &mut LoadContext<'_>,
        _: &[Handle<AnimationClip>],
        named: &HashMap<Box<str>, Handle<AnimationClip>>,
        _: &HashSet<usize>,
    ) {
        self.clips = named.iter().map(|(name, clip)| (&**name, clip.clone())).collect();
    }

    /// The scene then holds its clips, so the game need not hold the whole file.
    #[cfg(feature = "animation")]
    fn on_scene_completed(&mut self, _: &mut LoadContext<'_>, _: &gltf::Scene, _: Entity, scene: &mut World) {
        let animators: Vec<_> = scene.query_filtered::<Entity, With<AnimationPlayer>>().iter(scene).collect();
        scene.insert_batch(animators.into_iter().map(|animator| (animator, self.clips.clone())));
    }
}
