//! The meshes of the models as items to render, with what tracks do to their materials.

use std::sync::LazyLock;

use glam::{DAffine3, DMat4, DQuat, Vec3A, Vec4};
use spark_formats::__internal::{AlphaMode, Material, ModelNode, NodeId, Primitive, Surface};
use spark_sequencer::{RolePose, Value};

use super::cube::CUBE;
use super::posture::Posture;
use super::rig::{Instance, JointId, Rig};
use crate::assets::Asset;
use crate::lens::vector;
use crate::palette;
use crate::render::{Item, Look, Placing, linear};

/// What is less opaque than this casts no shadow.
const SOLID: f32 = 0.5;

/// Items, each with the joint that it belongs to.
#[derive(Default)]
pub(super) struct Items<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) joints: Vec<JointId>,
}

impl<'a> Items<'a> {
    pub(super) fn of_models(rig: &'a Rig, posture: &Posture<'_>) -> Self {
        let mut all = Self::default();
        for instance in rig.instances.iter().filter(|instance| posture.has(instance)) {
            for node in &instance.meshes {
                let joint = instance.joints[node.0];
                if posture.is_shown(joint) {
                    all.add_mesh(instance, &instance.asset.model.nodes[node.0], joint, posture);
                }
            }
        }
        all
    }

    pub(super) fn push(
        &mut self,
        joint: JointId,
        surface: &'a Surface,
        placing: Placing,
        look: Look<'a>,
    ) -> &mut Item<'a> {
        let coverage = look.color.w * look.color_map.map_or(1.0, |map| map.texture.mean_alpha());
        let casts_shadow = look.alpha == AlphaMode::Opaque || coverage >= SOLID;
        let index = self.items.len();
        self.items.push(Item { surface, placing, weights: Vec::new(), look, casts_shadow });
        self.joints.push(joint);
        &mut self.items[index]
    }

    fn add_mesh(&mut self, instance: &'a Instance, node: &ModelNode, joint: JointId, posture: &Posture<'_>) {
        let model = &instance.asset.model;
        let rigid = posture.matrix(joint);
        let bone = |(bone, inverse_bind): &(NodeId, [f32; 16])| {
            let inverse_bind = DAffine3::from_mat4(DMat4::from_cols_array(&inverse_bind.map(f64::from)));
            posture.matrix(instance.joints[bone.0]) * inverse_bind
        };
        let bones: Vec<_> = node.skin.iter().flat_map(|skin| &model.skins[skin.0]).map(bone).collect();
        // Moving a skinned mesh's own node does nothing, so it belongs to its skeleton.
        let first_bone =
            node.skin.and_then(|skin| model.skins[skin.0].first()).map(|(bone, _)| instance.joints[bone.0]);
        // The nearer role has the last word.
        let roles = [instance.owner, Some(joint)].map(|role| posture.role(role?));
        let weights = match roles.iter().flatten().rev().find_map(|role| role.property("weights")) {
            Some(driven) => driven.numbers().into(),
            None => posture.clips.get(&joint).map_or_else(|| node.weights.clone(), |mix| mix.weights(&node.weights)),
        };
        for primitive in node.mesh.iter().flat_map(|mesh| &model.meshes[mesh.0]) {
            let item = match primitive {
                Primitive::Surface(surface) => {
                    let is_skinned = !bones.is_empty() && !surface.influences.is_empty();
                    let placing = if is_skinned { Placing::Skinned(bones.clone()) } else { Placing::Rigid(rigid) };
                    let look = match surface.material {
                        Some(id) => {
                            let own_role = instance.materials[id.0].and_then(|role| posture.role(role));
                            look(&instance.asset, &model.materials[id.0], own_role, roles)
                        }
                        None => look(&instance.asset, &PLAIN, None, roles),
                    };
                    self.push(if is_skinned { first_bone.unwrap_or(joint) } else { joint }, surface, placing, look)
                }
                Primitive::Unreadable(bounds) => {
                    let [low, high] = bounds.unwrap_or([[-0.5; 3], [0.5; 3]]).map(vector);
                    let fit =
                        DAffine3::from_scale_rotation_translation(high - low, DQuat::IDENTITY, (low + high) / 2.0);
                    self.push(joint, &CUBE, Placing::Rigid(rigid * fit), Look::plain(linear(palette::PINK)))
                }
            };
            item.weights.clone_from(&weights);
            item.casts_shadow &= node.casts_shadow;
        }
    }
}

static PLAIN: LazyLock<Material> = LazyLock::new(Material::default);

/// `own_role` is the material's, and `wearers` are those of what it is on.
fn look<'a>(
    asset: &'a Asset,
    material: &'a Material,
    own_role: Option<&RolePose>,
    wearers: [Option<&RolePose>; 2],
) -> Look<'a> {
    let property = |paths: &[&str]| {
        let roles = [own_role].into_iter().chain(wearers).flatten();
        roles.rev().find_map(|role| paths.iter().find_map(|path| role.property(path)))
    };
    let number = |paths: &[&str]| property(paths).and_then(Value::as_number);
    let mut color = property(&["material.color"]).and_then(linear_color).unwrap_or(material.color.into());
    let opacity = number(&["material.opacity", "opacity"]);
    color.w = opacity.unwrap_or(color.w);
    let emissive = property(&["material.emissive"]).and_then(linear_color);
    let strength = number(&["material.emissiveStrength", "material.emissiveIntensity"]);
    Look {
        color,
        color_map: asset.map(&material.color_texture),
        emissive: emissive.map_or(material.emissive.into(), Vec3A::from_vec4)
            * strength.unwrap_or(material.emissive_strength),
        emissive_map: asset.map(&material.emissive_texture),
        alpha: match material.alpha {
            _ if opacity.is_some_and(|opacity| opacity < 1.0) => AlphaMode::Blend,
            AlphaMode::Mask(cutoff) => AlphaMode::Mask(number(&["material.alphaCutoff"]).unwrap_or(cutoff)),
            other => other,
        },
        is_double_sided: material.is_double_sided,
        is_unlit: material.is_unlit,
    }
}

/// Bare numbers count as linear, as glTF's do.
pub(super) fn linear_color(value: &Value) -> Option<Vec4> {
    match *value {
        Value::Color(color) => Some(color.to_linear().into()),
        Value::Vec3([red, green, blue]) => Some(Vec4::new(red, green, blue, 1.0)),
        Value::Vec4(parts) => Some(parts.into()),
        _ => None,
    }
}
