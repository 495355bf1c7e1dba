//! A glTF document as a model.

use std::collections::BTreeSet;

use spark_sequencer::Sequence;

use super::geometry::Geometry;
use super::materials::{Textures, light};
use super::types::{ImageId, Light, MaterialId, MeshId, Model, ModelNode, NodeId, Primitive, SkinId};
use crate::gltf::buffers::{Buffers, Fetch};
use crate::gltf::pick::{Pick, Selection};
use crate::gltf::read::{check_version, read_with};
use crate::gltf::scene::{Scene, rest};
use crate::gltf::table::{Table, extension};
use crate::gltf::target::Owner;
use crate::json::Node;
use crate::placement::Placement;

/// `embedded` is a GLB's binary chunk, and `clips` are the names of the animations that are wanted.
pub(crate) fn read_model<'a>(
    root: Node<'a>,
    embedded: Option<&'a [u8]>,
    fetch: Fetch<'a>,
    pick: Option<&Pick<'_>>,
    clips: &BTreeSet<String>,
) -> Option<Model> {
    check_version(root)?;
    let scene = Scene::read(root, pick)?;
    let buffers = Buffers::new(root, embedded, fetch)?;
    let meshes = Table::new("mesh", root.get("meshes"));
    let skins = Table::new("skin", root.get("skins"));
    let textures = Textures::new(root);

    let mut model = Model { nodes: nodes(&scene, &meshes, &skins), ..Model::default() };
    let material = |(index, node): (usize, &Node<'_>)| textures.material(*node, Owner::Material(index).role(&scene));
    model.materials = scene.materials.items.iter().enumerate().map(material).collect();

    let geometry = Geometry {
        accessors: Table::new("accessor", root.get("accessors")),
        buffers: &buffers,
        material_table: &scene.materials,
        materials: &model.materials,
    };
    let used: BTreeSet<_> = model.nodes.iter().filter_map(|node| Some(node.mesh?.0)).collect();
    model.meshes = meshes.map(root, |_| Vec::new())?;
    for index in used {
        model.meshes[index] = geometry.mesh(meshes.items[index]);
    }
    model.skins = skins.map(root, |skin| geometry.skin(skin, &scene.nodes).unwrap_or_default())?;

    model.images = textures.images.map(root, |_| Vec::new())?;
    for image in used_images(&model) {
        model.images[image] = textures.image_bytes(ImageId(image), &buffers).unwrap_or_default();
    }

    model.animations = Table::new("animation", root.get("animations")).given_names();
    for name in clips {
        let index = model.animations.iter().position(|given| given == name);
        model.clips.extend(index.and_then(|index| Some((name.clone(), clip(root, &scene, &buffers, index)?))));
    }
    Some(model)
}

fn nodes(scene: &Scene<'_>, meshes: &Table<'_>, skins: &Table<'_>) -> Vec<ModelNode> {
    let lights = lights_by_node(scene);
    let parents = scene.parents();
    let read = |(index, node): (usize, &Node<'_>)| {
        let is_in_scene = scene.shown_nodes[index];
        let linked = |name, table: &Table<'_>| Some(table.find(node.get(name).filter(|_| is_in_scene)?)?.0);
        let mesh = linked("mesh", meshes).map(MeshId);
        if let Some(copies) = extension(*node, "EXT_mesh_gpu_instancing").filter(|_| is_in_scene) {
            copies.warn("this mesh is drawn once, and not as its instances", "export it without GPU instances");
        }
        let shadow = node.get("extras").and_then(|extras| extras.get("castShadow")?.spelling());
        ModelNode {
            name: scene.names[index].clone(),
            parent: parents.get(index).copied().flatten().map(NodeId),
            rest: rest(*node).unwrap_or_default(),
            is_in_scene,
            is_hidden: scene.is_hidden(index),
            casts_shadow: !matches!(shadow.as_deref(), Some("0" | "false")),
            mesh,
            skin: linked("skin", skins).map(SkinId),
            weights: mesh.and_then(|_| scene.rest_weights(index)).unwrap_or_default(),
            light: lights[index].filter(|_| is_in_scene),
        }
    };
    scene.nodes.items.iter().enumerate().map(read).collect()
}

fn lights_by_node(scene: &Scene<'_>) -> Vec<Option<Light>> {
    let mut lights = vec![None; scene.nodes.items.len()];
    for (written, carriers) in scene.lights.table.items.iter().zip(&scene.lights.carriers) {
        let read = light(*written);
        carriers.iter().for_each(|node| lights[*node] = read);
    }
    lights
}

fn used_images(model: &Model) -> BTreeSet<usize> {
    let materials = model.meshes.iter().flatten().filter_map(|primitive| match primitive {
        Primitive::Surface(surface) => surface.material,
        Primitive::Unreadable(_) => None,
    });
    let materials = materials.map(|MaterialId(index)| &model.materials[index]);
    let textures = materials.flat_map(|material| [material.color_texture, material.emissive_texture]).flatten();
    textures.map(|texture| texture.image.0).collect()
}

fn clip<'a>(root: Node<'a>, scene: &Scene<'a>, buffers: &Buffers<'a>, index: usize) -> Option<Sequence> {
    // Each clip has all the roles.
    root.spend_keys(scene.nodes.items.len())?;
    let selection = Selection { animations: Some(vec![Pick::new(&index.to_string())]), scene: None };
    let part = read_with(root, "", scene, buffers, &selection, &Placement::default())?;
    part.draft.build().map_or_else(|error| root.fail(format_args!("animation {index} cannot play: {error}")), Some)
}
