//! Morphing, skinning and projecting vertices.

use std::io;

use glam::{Affine3A, DAffine3, Mat3A, Vec3, Vec3A};
use rayon::prelude::*;
use spark_formats::__internal::{Influence, MorphTarget};

use super::scene::{Item, Placing};
use super::viewport::Viewport;
use crate::memory::filled;

const VERTICES_PER_JOB: usize = 4096;

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    /// Its position in view space, and its first texture coordinate.
    pub(super) view_and_u: [f32; 4],
    /// Its normal there, of any length, and its second. The normal is zero if the surface has none.
    pub(super) normal_and_v: [f32; 4],
}

/// A vertex on the screen. These are kept apart from the rest, since most triangles are dropped for them alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Projected {
    /// The pixel and the nearness, unless it is `outside`.
    pub(super) screen: Vec3,
    /// A bit for each of the viewport's planes.
    pub(super) outside: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: Vec3A,
    pub(super) high: Vec3A,
}

impl Bounds {
    const EMPTY: Self = Self { low: Vec3A::INFINITY, high: Vec3A::NEG_INFINITY };

    #[inline]
    fn with(self, low: Vec3A, high: Vec3A) -> Self {
        Self { low: low.min(self.low), high: high.max(self.high) }
    }

    pub(super) fn distance_squared(&self, point: Vec3A) -> f32 {
        (self.low - point).max(point - self.high).max(Vec3A::ZERO).length_squared()
    }
}

/// An item's vertices in one frame.
pub(super) struct Posed {
    pub(super) vertices: Vec<Vertex>,
    pub(super) projected: Vec<Projected>,
    /// In the sun's space.
    pub(super) from_sun: Vec<Vec3A>,
    pub(super) in_view: Bounds,
    pub(super) in_sun: Bounds,
    /// Whether its matrix turns it inside out, so that its front faces wind the other way.
    pub(super) is_mirrored: bool,
}

/// From an item's own space to another.
struct Deformer<'a> {
    item: &'a Item<'a>,
    /// One for each joint, or else one for all.
    matrices: Vec<Affine3A>,
    influences: &'a [Influence],
    /// For the normals of what is not skinned.
    normal_matrix: Mat3A,
    /// Those that have a weight.
    targets: Vec<(&'a MorphTarget, f32)>,
}

impl<'a> Deformer<'a> {
    fn new(item: &'a Item<'a>, from_world: DAffine3) -> Self {
        let (matrices, influences) = match &item.placing {
            Placing::Rigid(matrix) => (std::slice::from_ref(matrix), &[][..]),
            Placing::Skinned(joints) => (&joints[..], &item.surface.influences[..]),
        };
        // Joined in `f64`, so that a scene far from the origin does not tremble.
        let matrices: Vec<_> = matrices.iter().map(|matrix| (from_world * *matrix).as_affine3a()).collect();
        let Mat3A { x_axis, y_axis, z_axis } = matrices[0].matrix3;
        let cofactors = Mat3A::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis));
        let targets = item.surface.targets.iter().zip(item.weights.iter().copied());
        Self {
            item,
            normal_matrix: cofactors * matrices[0].matrix3.determinant().signum(),
            matrices,
            influences,
            targets: targets.filter(|(_, weight)| *weight != 0.0).collect(),
        }
    }

    /// A vertex's position and normal.
    #[inline]
    fn deform(&self, index: usize) -> (Vec3A, Vec3A) {
        let element = |list: &[[f32; 3]]| list.get(index).map_or(Vec3A::ZERO, |element| Vec3A::from(*element));
        let mut position = element(&self.item.surface.positions);
        let mut normal = element(&self.item.surface.normals);
        for (target, weight) in &self.targets {
            position += element(&target.positions) * *weight;
            normal += element(&target.normals) * *weight;
        }
        let Some(influence) = self.influences.get(index) else {
            return (self.matrices[0].transform_point3a(position), self.normal_matrix * normal);
        };
        let mut blend = Affine3A::ZERO;
        for (joint, weight) in influence.joints.into_iter().zip(influence.weights) {
            let matrix = self.matrices.get(usize::from(joint)).unwrap_or(&self.matrices[0]);
            blend.matrix3 += matrix.matrix3 * weight;
            blend.translation += matrix.translation * weight;
        }
        (blend.transform_point3a(position), blend.matrix3 * normal)
    }
}

/// Gives the place in the world of an item's vertex, by its index.
pub(crate) fn place_vertex<'a>(item: &'a Item<'a>) -> impl Fn(usize) -> Vec3A + 'a {
    let deformer = Deformer::new(item, DAffine3::IDENTITY);
    move |index| deformer.deform(index).0
}

/// The part of each list that one job fills.
type Share<'a> = (&'a mut [Vertex], &'a mut [Projected], &'a mut [Vec3A]);

pub(super) fn pose(item: &Item<'_>, viewport: &Viewport, view_to_sun: &Affine3A) -> io::Result<Posed> {
    let deformer = Deformer::new(item, viewport.to_view);
    let count = item.surface.positions.len();
    let mut vertices = filled(count, Vertex::default())?;
    let mut projected = filled(count, Projected::default())?;
    let mut from_sun = filled(count, Vec3A::ZERO)?;
    let job = |(job, (vertices, projected, from_sun)): (usize, Share<'_>)| {
        let mut in_view = Bounds::EMPTY;
        let mut in_sun = Bounds::EMPTY;
        for place in 0..vertices.len() {
            let index = job * VERTICES_PER_JOB + place;
            let (view, normal) = deformer.deform(index);
            let sun = view_to_sun.transform_point3a(view);
            in_view = in_view.with(view, view);
            in_sun = in_sun.with(sun, sun);
            let [u, v] = item.surface.uvs.get(index).copied().unwrap_or_default();
            vertices[place] = Vertex { view_and_u: view.extend(u).into(), normal_and_v: normal.extend(v).into() };
            projected[place] = Projected { screen: viewport.project(view), outside: viewport.outside(view) };
            from_sun[place] = sun;
        }
        [in_view, in_sun]
    };
    let join = |a: [Bounds; 2], b: [Bounds; 2]| [0, 1].map(|space| a[space].with(b[space].low, b[space].high));
    let jobs = (
        vertices.par_chunks_mut(VERTICES_PER_JOB),
        projected.par_chunks_mut(VERTICES_PER_JOB),
        from_sun.par_chunks_mut(VERTICES_PER_JOB),
    );
    let [in_view, in_sun] = jobs.into_par_iter().enumerate().map(job).reduce(|| [Bounds::EMPTY; 2], join);
    Ok(Posed {
        vertices,
        projected,
        from_sun,
        in_view,
        in_sun,
        is_mirrored: deformer.matrices[0].matrix3.determinant() < 0.0,
    })
}
