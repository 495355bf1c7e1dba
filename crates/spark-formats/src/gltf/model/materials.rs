//! Materials, their textures, and lights. A field that cannot be read keeps its default.

use std::f32::consts::FRAC_PI_4;

use super::types::{AlphaMode, ImageId, Light, LightKind, Material, TextureUse, Wrap};
use crate::gltf::buffers::Buffers;
use crate::gltf::table::{Table, extension, offset};
use crate::json::Node;

/// How much of fully transmissive glass is left to see.
const GLASS_OPACITY: f32 = 0.2;

pub(super) struct Textures<'d> {
    textures: Table<'d>,
    samplers: Table<'d>,
    pub(super) images: Table<'d>,
}

impl<'d> Textures<'d> {
    pub(super) fn new(root: Node<'d>) -> Self {
        Self {
            textures: Table::new("texture", root.get("textures")),
            samplers: Table::new("sampler", root.get("samplers")),
            images: Table::new("image", root.get("images")),
        }
    }

    pub(super) fn material(&self, node: Node<'_>, role: String) -> Material {
        let mut material = Material { role, ..Material::default() };
        let (surface, factor, texture) = match extension(node, "KHR_materials_pbrSpecularGlossiness") {
            Some(surface) => (Some(surface), "diffuseFactor", "diffuseTexture"),
            None => (node.get("pbrMetallicRoughness"), "baseColorFactor", "baseColorTexture"),
        };
        material.color = surface.and_then(|surface| surface.get(factor)?.numbers()).unwrap_or(material.color);
        material.color_texture = surface.and_then(|surface| self.texture(surface.get(texture)?));
        material.emissive = node.get("emissiveFactor").and_then(Node::numbers).unwrap_or_default();
        let strength = extension(node, "KHR_materials_emissive_strength");
        material.emissive_strength = number(strength, "emissiveStrength").unwrap_or(1.0);
        material.emissive_texture = node.get("emissiveTexture").and_then(|info| self.texture(info));
        material.is_double_sided = node.get("doubleSided").and_then(Node::flag).unwrap_or(false);
        material.is_unlit = extension(node, "KHR_materials_unlit").is_some();

        let cutoff = number(Some(node), "alphaCutoff").unwrap_or(0.5);
        let modes = [("OPAQUE", AlphaMode::Opaque), ("MASK", AlphaMode::Mask(cutoff)), ("BLEND", AlphaMode::Blend)];
        let mode = node.get("alphaMode").and_then(|mode| mode.choice("alpha mode", &modes));
        material.alpha = mode.unwrap_or(AlphaMode::Opaque);
        let transmission = number(extension(node, "KHR_materials_transmission"), "transmissionFactor");
        if let Some(share) = transmission.filter(|share| *share > 0.0) {
            material.alpha = AlphaMode::Blend;
            material.color[3] *= 1.0 - share.min(1.0) * (1.0 - GLASS_OPACITY);
        }
        material
    }

    fn texture(&self, info: Node<'_>) -> Option<TextureUse> {
        const NEAREST: u32 = 9728;
        let texture = self.textures.reuse(info.need("index")?)?;
        let other_source = || texture.get("extensions")?.members().find_map(|(_, other)| other.get("source"));
        let Some(source) = texture.get("source").or_else(other_source) else {
            return texture.fail("this texture has no image");
        };
        let sampler = texture.get("sampler").and_then(|reference| self.samplers.reuse(reference));
        let code = |name| sampler?.get(name)?.whole::<u32>();
        let moved = extension(info, "KHR_texture_transform");
        Some(TextureUse {
            image: ImageId(self.images.find(source)?.0),
            set: offset(moved.filter(|moved| moved.get("texCoord").is_some()).unwrap_or(info), "texCoord")?,
            wrap: ["wrapS", "wrapT"].map(|name| wrap(code(name))),
            is_blocky: code("magFilter") == Some(NEAREST),
            transform: uv_transform(moved),
        })
    }

    pub(super) fn image_bytes(&self, ImageId(index): ImageId, buffers: &Buffers<'_>) -> Option<Vec<u8>> {
        let image = self.images.items[index];
        let bytes = match image.get("uri") {
            Some(uri) => buffers.behind(uri)?,
            None => image.collect(buffers.view(image.need("bufferView")?)?.0.iter().copied())?,
        };
        // Many images may name one large view.
        image.spend_keys(bytes.len() / crate::limits::IMAGE_BYTES_PER_KEY)?;
        if bytes.is_empty() { image.fail("this image is empty") } else { Some(bytes) }
    }
}

fn number(object: Option<Node<'_>>, name: &str) -> Option<f32> {
    object?.get(name)?.number()
}

fn wrap(code: Option<u32>) -> Wrap {
    match code {
        Some(33071) => Wrap::Clamp,
        Some(33648) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

/// `KHR_texture_transform` scales, then turns, then moves.
fn uv_transform(moved: Option<Node<'_>>) -> [[f32; 2]; 3] {
    let pair = |name| moved?.get(name)?.numbers::<2>();
    let [across, down] = pair("scale").unwrap_or([1.0; 2]);
    let (sin, cos) = number(moved, "rotation").unwrap_or(0.0).sin_cos();
    [[cos * across, -sin * across], [sin * down, cos * down], pair("offset").unwrap_or_default()]
}

pub(super) fn light(node: Node<'_>) -> Option<Light> {
    let cone = node.get("spot");
    let spot = LightKind::Spot {
        inner: number(cone, "innerConeAngle").unwrap_or(0.0),
        outer: number(cone, "outerConeAngle").unwrap_or(FRAC_PI_4),
    };
    let kinds = [("directional", LightKind::Directional), ("point", LightKind::Point), ("spot", spot)];
    Some(Light {
        kind: node.need("type")?.choice("type of light", &kinds)?,
        color: node.get("color").and_then(Node::numbers).unwrap_or([1.0; 3]),
        intensity: number(Some(node), "intensity").unwrap_or(1.0),
        range: number(Some(node), "range"),
    })
}
