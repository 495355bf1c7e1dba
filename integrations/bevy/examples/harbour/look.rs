//! Makes the harbour look as it does in Blender. None of this is about cutscenes.

use bevy::camera::Exposure;
use bevy::gltf::GltfExtras;
use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster};
use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use bevy::world_serialization::WorldInstanceReady;

/// A glTF export has 683 lux for each unit of a Blender sun's strength.
const LUX_PER_UNIT: f32 = 683.0;
/// A GLB shows everything. The cutscene hides these too, but only once it plays.
const OF_THE_NIGHT: [&str; 4] = ["Night", "Straggler", "Beam 1", "Beam 2"];

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(GlobalAmbientLight { color: Color::srgb(0.8, 0.7, 1.0), brightness: 110.0, ..default() })
        .add_observer(dress);
}

pub(crate) fn camera() -> impl Bundle {
    (Exposure { ev100: (LUX_PER_UNIT / 1.2).log2() }, Tonemapping::Linear)
}

fn dress(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    children: Query<&Children>,
    nodes: Query<(&Name, Option<&GltfExtras>)>,
    mut suns: Query<&mut DirectionalLight>,
) {
    for entity in children.iter_descendants(ready.entity) {
        let Ok((name, extras)) = nodes.get(entity) else { continue };
        if OF_THE_NIGHT.contains(&name.as_str()) && children.contains(entity) {
            commands.entity(entity).insert(Visibility::Hidden);
        }
        if extras.is_some_and(|extras| extras.value.contains("castShadow")) {
            for mesh in children.get(entity).into_iter().flatten() {
                commands.entity(*mesh).insert(NotShadowCaster);
            }
        }
        if let Ok(mut sun) = suns.get_mut(entity) {
            sun.shadow_maps_enabled = name.as_str() == "Sun";
            commands
                .entity(entity)
                .insert(CascadeShadowConfigBuilder { num_cascades: 2, maximum_distance: 90.0, ..default() }.build());
        }
    }
}
