//! glTF 2.0, as text or as GLB: its nodes, cameras and animations. Meshes, skins and images are never touched.

mod accessor;
mod buffers;
mod container;
mod members;
mod meshopt;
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
pub use names::unique_names;
pub(crate) use pick::{Pick, Selection, SelectionKey};
pub(crate) use read::read;
