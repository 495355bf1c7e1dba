//! glTF 2.0, as text or as GLB: its nodes, cameras and animations. Meshes, skins and images are never touched.

mod accessor;
mod buffers;
mod container;
mod pick;
mod read;
mod sampler;
mod scene;
mod table;
mod target;
mod tracks;

pub(crate) use container::{is_glb, split_glb};
pub(crate) use pick::Animation;
pub(crate) use read::read;
