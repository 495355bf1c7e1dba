//! What the tools draw of a glTF file. Whatever cannot be read is reported and left out, and the rest is kept.

mod geometry;
mod materials;
mod read;
mod types;

pub(crate) use read::read_model;
pub use types::{
    AlphaMode, ImageId, Influence, Light, LightKind, Material, MaterialId, MeshId, Model, ModelNode, MorphTarget,
    NodeId, Primitive, Skin, SkinId, Surface, TextureUse, Wrap,
};
