//! What a channel drives, named by a path or by `KHR_animation_pointer`.

use std::fmt;

use spark_sequencer::__internal::MATERIAL_ROLE_PREFIX;

use super::scene::{Carried, Scene};
use super::table::extension;
use crate::json::Node;
use crate::limits;
use crate::text::quote;

/// The role of a pointer that leads to no node or material.
const FILE_ROLE: &str = "gltf";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Node(usize),
    Material(usize),
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Position,
    Rotation,
    Scale,
    Fov,
    OrthoHeight,
    Near,
    Far,
    Property(String, Reading),
    /// One morph weight, by its index. It sorts last.
    Weight(usize),
}

/// How the numbers of a property are understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    /// As a number, a vector or a list, by how many there are.
    Plain,
    Weights,
    LinearColor,
    Flag,
}

impl Owner {
    pub(super) fn node(self) -> Option<usize> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub(super) fn is_in(self, scene: &Scene<'_>) -> bool {
        match self {
            Self::Node(node) => scene.node_members[node],
            Self::Material(material) => scene.material_members[material],
            Self::File => true,
        }
    }

    pub(super) fn role(self, scene: &Scene<'_>) -> String {
        match self {
            Self::Node(node) => scene.names[node].clone(),
            Self::Material(material) => format!("{MATERIAL_ROLE_PREFIX}{}", scene.material_names[material]),
            Self::File => FILE_ROLE.into(),
        }
    }
}

impl Slot {
    pub(super) fn all_weights() -> Self {
        Self::Property("weights".into(), Reading::Weights)
    }

    pub(super) fn visible() -> Self {
        Self::Property("visible".into(), Reading::Flag)
    }

    /// How many numbers one value may have.
    pub(super) fn widths(&self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Position | Self::Scale => 3..=3,
            Self::Rotation => 4..=4,
            Self::Fov | Self::OrthoHeight | Self::Near | Self::Far => 1..=1,
            Self::Property(_, Reading::Flag) | Self::Weight(_) => 1..=1,
            Self::Property(_, Reading::LinearColor) => 3..=4,
            Self::Property(_, Reading::Plain | Reading::Weights) => 1..=limits::MORPH_TARGETS,
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Position => "position",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
            Self::Fov => "field of view",
            Self::OrthoHeight => "view height",
            Self::Near => "near plane",
            Self::Far => "far plane",
            Self::Property(name, _) => name,
            Self::Weight(index) => return write!(f, "weight {index}"),
        })
    }
}

/// A camera or a light may be on several nodes. `None` for a channel that drives nothing that we know of.
pub(super) fn resolve(scene: &Scene<'_>, target: Node<'_>) -> Option<(Vec<Owner>, Slot)> {
    if let Some(pointer) = extension(target, "KHR_animation_pointer") {
        return follow(scene, pointer.need("pointer")?);
    }
    // Without a node, a channel belongs to some other extension.
    let (node, _) = scene.nodes.find(target.object()?.get("node")?)?;
    let path = target.need("path")?;
    let name = path.text()?;
    let slot = node_slot(&name).or_else(|| {
        let message = format_args!("the channel for {} is left out", quote(&name));
        path.warn(message, "a node has a translation, a rotation, a scale and weights");
        None
    });
    Some((vec![Owner::Node(node)], slot?))
}

fn node_slot(path: &str) -> Option<Slot> {
    Some(match path {
        "translation" => Slot::Position,
        "rotation" => Slot::Rotation,
        "scale" => Slot::Scale,
        "weights" => Slot::all_weights(),
        "extensions/KHR_node_visibility/visible" => Slot::visible(),
        _ => return None,
    })
}

fn single_weight(path: &str) -> Option<Slot> {
    let index = path.strip_prefix("weights/")?.parse().ok()?;
    (index < limits::MORPH_TARGETS).then_some(Slot::Weight(index))
}

fn follow(scene: &Scene<'_>, pointer: Node<'_>) -> Option<(Vec<Owner>, Slot)> {
    let text = pointer.text()?;
    let within = |list: &str| {
        let (index, rest) = text.strip_prefix(list)?.split_once('/')?;
        Some((index.parse::<usize>().ok()?, rest))
    };
    let carriers = |carried: &Carried<'_>, index| {
        let nodes = &carried.carriers[carried.table.at(index, pointer)?.0];
        if nodes.is_empty() {
            pointer.warn("this channel is left out, as no node carries what it drives", "export the node too");
        }
        Some(nodes.iter().copied().map(Owner::Node).collect()).filter(|_| !nodes.is_empty())
    };
    let property = |name: &str, reading| Some(Slot::Property(name.into(), reading));

    let (owners, slot) = if let Some((index, rest)) = within("/nodes/") {
        (vec![Owner::Node(scene.nodes.at(index, pointer)?.0)], node_slot(rest).or_else(|| single_weight(rest)))
    } else if let Some((index, rest)) = within("/cameras/") {
        let slot = match rest {
            "perspective/yfov" => Some(Slot::Fov),
            "orthographic/ymag" => Some(Slot::OrthoHeight),
            "perspective/znear" | "orthographic/znear" => Some(Slot::Near),
            "perspective/zfar" | "orthographic/zfar" => Some(Slot::Far),
            _ => None,
        };
        (carriers(&scene.cameras, index)?, slot)
    } else if let Some((index, rest)) = within("/extensions/KHR_lights_punctual/lights/") {
        let slot = match rest {
            "intensity" => property("light.intensity", Reading::Plain),
            "color" => property("light.color", Reading::LinearColor),
            "range" => property("light.range", Reading::Plain),
            "spot/innerConeAngle" => property("light.innerConeAngle", Reading::Plain),
            "spot/outerConeAngle" => property("light.outerConeAngle", Reading::Plain),
            _ => None,
        };
        (carriers(&scene.lights, index)?, slot)
    } else if let Some((index, rest)) = within("/materials/") {
        let slot = match rest {
            "pbrMetallicRoughness/baseColorFactor" => property("material.color", Reading::LinearColor),
            "pbrMetallicRoughness/metallicFactor" => property("material.metallic", Reading::Plain),
            "pbrMetallicRoughness/roughnessFactor" => property("material.roughness", Reading::Plain),
            "emissiveFactor" => property("material.emissive", Reading::LinearColor),
            "extensions/KHR_materials_emissive_strength/emissiveStrength" => {
                property("material.emissiveStrength", Reading::Plain)
            }
            "alphaCutoff" => property("material.alphaCutoff", Reading::Plain),
            _ => None,
        };
        (vec![Owner::Material(scene.materials.at(index, pointer)?.0)], slot)
    } else {
        (vec![Owner::File], None)
    };
    Some((owners, slot.or_else(|| property(&text, Reading::Plain))?))
}
