//! A small glTF file with what Bevy and Spark disagree about.

use bevy::prelude::*;
use serde_json::json;
use spark_bevy::CutsceneRole;

use crate::game::Game;

/// Its animation `Scene` takes 2 s. In that time the boat sails `distance` along X, the lamp rises from 0 to 100 candela, and the
/// steel's roughness from 0 to 1. `Wave` lifts the second arm by 1 in 2 s.
pub(crate) fn write_set(game: &Game, name: &str, distance: f32) {
    let arrays: [(&str, &[f32]); 7] = [
        ("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
        ("SCALAR", &[0.0, 2.0]),
        ("VEC3", &[0.0, 0.0, 0.0, distance, 0.0, 0.0]),
        ("SCALAR", &[0.0, 100.0]),
        ("SCALAR", &[0.0, 1.0]),
        ("VEC3", &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
        ("VEC3", &[0.0; 9]),
    ];
    let mut bytes = Vec::new();
    let mut views = Vec::new();
    let mut accessors = Vec::new();
    for (index, (kind, numbers)) in arrays.into_iter().enumerate() {
        let width = if kind == "VEC3" { 3 } else { 1 };
        views.push(json!({ "buffer": 0, "byteOffset": bytes.len(), "byteLength": 4 * numbers.len() }));
        accessors
            .push(json!({ "bufferView": index, "componentType": 5126, "type": kind, "count": numbers.len() / width }));
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    accessors[0]["min"] = json!([0, 0, 0]);
    accessors[0]["max"] = json!([1, 1, 0]);
    let pointer =
        |path: &str| json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": path } } });
    let extensions =
        ["KHR_animation_pointer", "KHR_node_visibility", "KHR_lights_punctual", "KHR_materials_emissive_strength"];
    let file = json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": extensions,
        "extensionsRequired": extensions[..2],
        "extensions": { "KHR_lights_punctual": { "lights": [{ "name": "Crate", "type": "point", "intensity": 5 }] } },
        "scene": 0,
        "scenes": [{ "nodes": [0, 1, 2, 3, 5, 6, 7, 8] }],
        "nodes": [
            { "name": "Boat", "mesh": 0 },
            { "name": "Lamp", "extensions": { "KHR_lights_punctual": { "light": 0 } } },
            { "name": "Arm" },
            { "name": "Sailor", "children": [4, 9] },
            { "name": "Arm" },
            {},
            { "name": "Ghost", "extensions": { "KHR_node_visibility": { "visible": false } } },
            { "name": "Eye", "camera": 0, "translation": [0, 0, 5] },
            { "name": "Face", "mesh": 1 },
            { "name": "Crate", "mesh": 0 },
        ],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 1, "znear": 0.1 } }],
        "meshes": [
            { "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] },
            { "primitives": [{ "attributes": { "POSITION": 0 }, "targets": [{ "POSITION": 6 }, { "POSITION": 6 }] }] },
        ],
        "materials": [{ "name": "Steel", "emissiveFactor": [1, 0.5, 0],
                        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 0 } } }],
        "animations": [
            { "name": "Scene",
              "samplers": [{ "input": 1, "output": 2 }, { "input": 1, "output": 3 }, { "input": 1, "output": 4 }],
              "channels": [
                  { "sampler": 0, "target": { "node": 0, "path": "translation" } },
                  { "sampler": 1, "target": pointer("/extensions/KHR_lights_punctual/lights/0/intensity") },
                  { "sampler": 2, "target": pointer("/materials/0/pbrMetallicRoughness/roughnessFactor") },
              ] },
            { "name": "Wave", "samplers": [{ "input": 1, "output": 5 }],
              "channels": [{ "sampler": 0, "target": pointer("/nodes/4/translation") }] },
        ],
        "buffers": [{ "byteLength": bytes.len() }],
        "bufferViews": views,
        "accessors": accessors,
    });
    let header = bevy::gltf::gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = bevy::gltf::gltf::Glb { header, json: file.to_string().into_bytes().into(), bin: Some(bytes.into()) };
    game.write(name, glb.to_vec().unwrap());
}

/// The node with this role under `root`.
#[track_caller]
pub(crate) fn node(game: &mut Game, root: Entity, role: &str) -> Entity {
    let nodes = game.all::<CutsceneRole>();
    let parent = |entity: &Entity| game.world().get::<ChildOf>(*entity).map(ChildOf::parent);
    let is_within = |entity| std::iter::successors(Some(entity), parent).any(|ancestor| ancestor == root);
    nodes.into_iter().find(|(entity, own)| own.0 == role && is_within(*entity)).expect("the scene has the role").0
}

/// The mesh or light of that node.
pub(crate) fn part(game: &mut Game, root: Entity, role: &str) -> Entity {
    let node = node(game, root, role);
    game.world().get::<Children>(node).unwrap()[0]
}
