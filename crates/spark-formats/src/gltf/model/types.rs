//! A glTF file's meshes, materials, lights and clips as plain data. Every index in a [`Model`] is valid.
#![expect(missing_docs, reason = "the fields are glTF's, and mean what its specification says")]

use spark_sequencer::{Sequence, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SkinId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageId(pub usize);

/// What no node of the shown scene uses is left empty.
#[derive(Debug, Default)]
pub struct Model {
    pub nodes: Vec<ModelNode>,
    pub meshes: Vec<Vec<Primitive>>,
    pub skins: Vec<Skin>,
    pub materials: Vec<Material>,
    /// The bytes of each image's file. There are none if it is not used or cannot be read.
    pub images: Vec<Vec<u8>>,
    /// The name of every animation.
    pub animations: Vec<String>,
    /// The animations that were asked for. Their roles are the nodes' names.
    pub clips: Vec<(String, Sequence)>,
}

#[derive(Debug)]
pub struct ModelNode {
    /// As a role would be called.
    pub name: String,
    /// Parents may form a cycle.
    pub parent: Option<NodeId>,
    pub rest: Transform,
    /// Whether it is in the scene that is drawn.
    pub is_in_scene: bool,
    pub is_hidden: bool,
    pub casts_shadow: bool,
    pub mesh: Option<MeshId>,
    pub skin: Option<SkinId>,
    pub weights: Vec<f32>,
    pub light: Option<Light>,
}

#[derive(Debug)]
pub enum Primitive {
    Surface(Box<Surface>),
    /// It cannot be read. These are the corners of the box that it says it fills, if it does.
    Unreadable(Option<[[f32; 3]; 2]>),
}

/// Each list of attributes is empty, or as long as `positions`.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// The set that its material's textures use.
    pub uvs: Vec<[f32; 2]>,
    pub colors: Vec<[f32; 4]>,
    pub influences: Vec<Influence>,
    pub targets: Vec<MorphTarget>,
    pub triangles: Vec<[u32; 3]>,
    pub material: Option<MaterialId>,
}

/// The four strongest joints of a vertex, as places in a skin, which may lack them. The weights add up to 1.
#[derive(Clone, Copy, Debug)]
pub struct Influence {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

#[derive(Clone, Debug, Default)]
pub struct MorphTarget {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
}

/// Each joint, with its inverse bind matrix by columns.
pub type Skin = Vec<(NodeId, [f32; 16])>;

/// Colours are linear.
#[derive(Clone, Debug)]
pub struct Material {
    /// The role whose properties drive it.
    pub role: String,
    pub color: [f32; 4],
    pub color_texture: Option<TextureUse>,
    pub emissive: [f32; 3],
    pub emissive_strength: f32,
    pub emissive_texture: Option<TextureUse>,
    pub alpha: AlphaMode,
    pub is_double_sided: bool,
    pub is_unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            role: String::new(),
            color: [1.0; 4],
            color_texture: None,
            emissive: [0.0; 3],
            emissive_strength: 1.0,
            emissive_texture: None,
            alpha: AlphaMode::Opaque,
            is_double_sided: false,
            is_unlit: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    Opaque,
    /// With the cutoff.
    Mask(f32),
    Blend,
}

#[derive(Clone, Copy, Debug)]
pub struct TextureUse {
    pub image: ImageId,
    /// Which of a mesh's sets of coordinates it uses.
    pub set: usize,
    pub wrap: [Wrap; 2],
    /// Whether its texels stay square when they are magnified.
    pub is_blocky: bool,
    /// From a mesh's coordinates to the image's, by columns.
    pub transform: [[f32; 2]; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub kind: LightKind,
    pub color: [f32; 3],
    /// In lux if it is directional, and else in candela.
    pub intensity: f32,
    pub range: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    Directional,
    Point,
    /// The angles are from its axis, in radians.
    Spot {
        inner: f32,
        outer: f32,
    },
}
