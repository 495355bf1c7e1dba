//! glTF 2.0, as text or as GLB: its nodes, cameras and animations. Only `model`, which is for the tools, touches
//! meshes, skins and images.

mod accessor;
mod buffers;
mod container;
mod members;
mod meshopt;
mod model;
mod names;
mod pick;
mod plan;
mod rate;
mod read;
mod repairs;
mod sampler;
mod samples;
mod scene;
mod table;
mod target;
mod tracks;
mod weights;

pub(crate) use container::{is_glb, split_glb};
pub(crate) use model::read_model;
pub use model::{
    AlphaMode, ImageId, Influence, Light, LightKind, Material, MaterialId, MeshId, Model, ModelNode, MorphTarget,
    NodeId, Primitive, Skin, SkinId, Surface, TextureUse, Wrap,
};
pub use names::unique_names;
pub(crate) use pick::{Pick, Selection, SelectionKey, Wanted};
pub(crate) use read::read;
