//! What there is to render, in the world's space and in linear light.

use glam::{DAffine3, DVec3, Vec3A, Vec4};
use spark_formats::__internal::{AlphaMode, Surface};

use super::texture::Map;

pub(crate) struct Scene<'a> {
    pub(crate) items: Vec<Item<'a>>,
    pub(crate) lighting: Lighting,
    pub(crate) floor: Option<Floor>,
    /// The size of a usual object, which says how far fine shadows must reach. With `None` there are no shadows.
    pub(crate) shadow_scale: Option<f32>,
}

/// A place in [`Scene::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ItemId(pub(crate) u32);

/// One surface, where it stands and as it looks now.
pub(crate) struct Item<'a> {
    pub(crate) surface: &'a Surface,
    pub(crate) placing: Placing,
    /// Of its morph targets. Those that are missing are 0.
    pub(crate) weights: Vec<f32>,
    pub(crate) look: Look<'a>,
    pub(crate) casts_shadow: bool,
}

#[derive(Clone)]
pub(crate) enum Placing {
    Rigid(DAffine3),
    /// For each joint, from the mesh's space to the world. There is at least one.
    Skinned(Vec<DAffine3>),
}

#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub(crate) color: Vec4,
    pub(crate) color_map: Option<Map<'a>>,
    pub(crate) emissive: Vec3A,
    pub(crate) emissive_map: Option<Map<'a>>,
    pub(crate) alpha: AlphaMode,
    pub(crate) is_double_sided: bool,
    pub(crate) is_unlit: bool,
}

impl Look<'_> {
    pub(crate) fn plain(color: Vec4) -> Self {
        Self {
            color,
            color_map: None,
            emissive: Vec3A::ZERO,
            emissive_map: None,
            alpha: if color.w < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque },
            is_double_sided: false,
            is_unlit: false,
        }
    }
}

/// A light's colour is what it makes of a white surface that faces it, from one unit away if distance matters.
pub(crate) struct Lighting {
    /// The way to the one light that casts shadows, as a unit vector.
    pub(crate) to_sun: DVec3,
    pub(crate) sun: Vec3A,
    /// How much of the lamps' light the sun's shadows take too, from 0 to 1. Lamps cast none of their own.
    pub(crate) shade_on_lamps: f32,
    /// What a surface gets from all round if it faces up, and if it faces down.
    pub(crate) ambient: [Vec3A; 2],
    pub(crate) lamps: Vec<Lamp>,
}

#[derive(Clone, Copy)]
pub(crate) struct Lamp {
    pub(crate) color: Vec3A,
    pub(crate) position: DVec3,
    /// The way that it shines, as a unit vector.
    pub(crate) direction: DVec3,
    pub(crate) beam: Beam,
}

#[derive(Clone, Copy)]
pub(crate) enum Beam {
    Parallel,
    Spreading {
        /// Within this distance it hardly grows any brighter.
        radius: f32,
        /// Beyond this distance it gives nothing. It may be infinite.
        range: f32,
        /// The cosines of the angles at which a spot begins to fall off, and has fallen off.
        cone: Option<[f32; 2]>,
    },
}

/// A plane with a grid, behind all else.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    /// Where the grid's two axes cross.
    pub(crate) origin: DVec3,
    /// The world's axes that it lies along.
    pub(crate) axes: [DVec3; 2],
    pub(crate) cell: f64,
    /// The grid fades out around this point.
    pub(crate) middle: DVec3,
    /// If not, it is only a grid in the air.
    pub(crate) is_ground: bool,
}
